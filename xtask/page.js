// A page of prose on the site: reading its Markdown, and writing it under the site's header.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { parse } from "node:path";
import { readLesson } from "../bin/lesson/markdown.js";
import { pageHtml } from "../bin/lesson/page.js";

/** @typedef {import("../bin/lesson/links.js").Page} Page */

/**
 * @param {string} source The path of its Markdown.
 * @param {import("../bin/lesson/markdown.js").Style} [style]
 * @returns {Promise<Page>}
 */
export async function readPage(source, style) {
  const text = await readFile(source, "utf8");
  return { ...readLesson(text, source, style), source, text, file: `${parse(source).name.toLowerCase()}.html` };
}

/**
 * @param {string} folder Within dist/, or "" for its top.
 * @param {Page} page
 * @param {object} frame
 * @param {string[]} frame.assets The names of its styles and scripts, in dist/assets/.
 * @param {string} [frame.head] More HTML for its head.
 * @param {string} [frame.before] The HTML between the header and the text.
 * @param {string} [frame.nav] The HTML after the text.
 */
export async function writePage(folder, page, { assets, head = "", before = "", nav }) {
  const root = folder ? "../" : "";
  const tags = [
    `<link rel="icon" href="${root}icon.svg" />`,
    ...assets.map((name) =>
      name.endsWith(".css")
        ? `<link rel="stylesheet" href="${root}assets/${name}" />`
        : `<script defer src="${root}assets/${name}"></script>`,
    ),
    page.body.includes("<sightline-playground") ? `<script defer src="${root}sightline.js"></script>` : "",
    head,
  ];
  const header = `<header>
<a href="${root}index.html"><img src="${root}icon.svg" alt="" width="24" height="24" /> Sightline</a>
<a href="${root}lessons/index.html">All lessons</a>
<a href="${root}manual/index.html">Manual</a>
</header>
${before}`;
  const html = pageHtml(
    { ...page, title: `${page.title} · Sightline` },
    { head: tags.filter(Boolean).join("\n"), header, nav },
  );
  await mkdir(`dist/${folder}`, { recursive: true });
  await writeFile(`dist/${folder}/${page.file}`, html);
}
