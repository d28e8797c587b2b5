// Writes dist/manual/: each page with the contents, its own sections and the search.

import { cp, mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { escapeHtml } from "markdown-it/lib/common/utils.mjs";
import { neighbours } from "../../bin/lesson/page.js";
import { bundleAssets, dataModule } from "../assets.js";
import { writePage } from "../page.js";
import { FOR_OLDEST } from "../targets.js";

/** @import { Page } from "../page.js" */
/** @import { Manual } from "./read.js" */
/** @import { Section } from "./sections.js" */

const OUT = "dist/manual";
const SEARCH = `<a class="skip" href="#text">Skip to the text</a>
<div class="search" role="search">
<input id="query" type="search" placeholder="Search the manual" aria-label="Search the manual" aria-keyshortcuts="/" autocomplete="off" spellcheck="false" />
<div id="found" hidden><p id="found-count" role="status"></p><ol id="found-list"></ol></div>
</div>`;

/**
 * @param {Manual} manual
 * @param {string[]} lessonAssets
 */
export async function writeManual(manual, lessonAssets) {
  const { pages, files, copies } = manual;
  const [script, styles] = await bundleAssets(["www/manual/manual.js", "www/manual/manual.css"], {
    plugins: [...FOR_OLDEST.plugins, dataModule("sightline:passages", pages.flatMap(passagesOf))],
  });
  const frame = {
    assets: [...lessonAssets, styles],
    head: `<script type="module" src="../assets/${script}"></script>`,
  };
  /** @type {(page: Page, sections: Section[], nav?: string) => Promise<void>} */
  const write = (page, sections, nav) => {
    const before = `<div class="side">\n${SEARCH}\n${contentsHtml(manual, page)}\n</div>\n${sectionsHtml(sections)}`;
    const body = `<span id="text"></span>${withScrollingTables(page.body)}`;
    return writePage("manual", { ...page, body }, { ...frame, before, nav });
  };

  for (const [at, page] of pages.entries()) {
    const nav = neighbours(pages, at, ["<span></span>", ""], "Previous and next");
    await write(at === 0 ? asIndex(page) : page, at === 0 ? [] : page.sections, nav);
  }
  for (const page of files) {
    await write(page, []);
    for (const path of page.originals) await cp(path, `${OUT}/files/${path}`);
  }
  for (const { name, contents } of copies) {
    await mkdir(dirname(`${OUT}/${name}`), { recursive: true });
    await writeFile(`${OUT}/${name}`, contents);
  }
  await cp("node_modules/minisearch/LICENSE.txt", `${OUT}/LICENSE-minisearch.txt`);
}

/**
 * @param {Manual["pages"][number]} page
 * @returns {import("../../www/manual/passage.js").Passage[]}
 */
function passagesOf({ file, sections }) {
  const page = sections[0].heading;
  return sections.map(({ id, heading, text }, at) => ({
    address: at === 0 ? file : `${file}#${id}`,
    page,
    heading,
    text: text.trim(),
  }));
}

/**
 * Each heading of the index, with its list, becomes a part that the styles can lay out.
 * @param {Page} page
 */
function asIndex(page) {
  const lists = /<h2[^]*<\/ul>/;
  const parts = (/** @type {string} */ html) => html.replace(/<h2[^]*?<\/ul>/g, "<section>$&</section>");
  return { ...page, body: page.body.replace(lists, (html) => `<div class="index">${parts(html)}</div>`) };
}

/** @param {string} html */
const withScrollingTables = (html) =>
  html.replace(/<table>[^]*?<\/table>/g, '<div class="scrolls" tabindex="0" role="group" aria-label="Table">$&</div>');

/**
 * @param {Manual} manual
 * @param {Page} current
 */
function contentsHtml({ groups, pages }, current) {
  const lists = groups.map(({ heading, entries }) => {
    const items = entries.map(({ source, name }) => {
      const file = pages.find((page) => page.source === source)?.file;
      return `<li><a href="${file}"${file === current.file ? ' aria-current="page"' : ""}>${escapeHtml(name)}</a></li>`;
    });
    return `<p class="label">${escapeHtml(heading)}</p>\n<ul>${items.join("\n")}</ul>`;
  });
  return foldable("pages", "Contents", lists.join("\n"));
}

/** @param {Section[]} sections */
function sectionsHtml(sections) {
  const items = sections
    .filter(({ level }) => level > 1)
    .map(({ id, level, heading }) => {
      const depth = level > 2 ? ' class="within"' : "";
      return `<li${depth}><a href="#${escapeHtml(id)}">${escapeHtml(heading)}</a></li>`;
    });
  return items.length > 1 ? foldable("sections", "On this page", `<ul>${items.join("\n")}</ul>`) : "";
}

/**
 * It has its links twice, since styles cannot open a fold. They show one copy where there is room, and else the other.
 * @param {string} name
 * @param {string} label
 * @param {string} html
 */
const foldable = (name, label, html) => `<div class="${name}" role="navigation" aria-label="${label}">
<details><summary>${label}</summary><div>${html}</div></details>
<div class="unfolded">${html}</div>
</div>`;
