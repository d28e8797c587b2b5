// A page for each file or folder of the project that the manual links to. A browser would only download most of them.

import { existsSync } from "node:fs";
import { readFile, readdir, stat } from "node:fs/promises";
import { dirname, extname, join, sep } from "node:path";
import { escapeHtml } from "markdown-it/lib/common/utils.mjs";
import { parseFragment } from "parse5";
import { linksIn } from "../../bin/lesson/html.js";
import { readLesson } from "../../bin/lesson/markdown.js";
import { codeHtml } from "./code.js";

/** @import { Page } from "../page.js" */

/** A browser shows these as they are. */
const PICTURE = /\.(gif|png|svg|webp)$/;

/**
 * @param {Page[]} pages
 * @returns {Promise<(Page & { originals: string[] })[]>} Each offers its originals for download, from `files/`.
 */
export function readLinkedFiles(pages) {
  const paths = pages.flatMap(({ source, body }) =>
    linksIn(parseFragment(body))
      .map((address) => address.replace(/\/?(#.*)?$/, ""))
      .filter(Boolean)
      .map((path) => join(dirname(source), path)),
  );
  const isPage = (/** @type {string} */ path) => pages.some(({ source }) => join(source) === path);
  const wanted = [...new Set(paths)].filter((path) => existsSync(path) && !isPage(path) && !PICTURE.test(path));
  return Promise.all(wanted.map(pageFor));
}

/** @param {string} source */
async function pageFor(source) {
  const isFolder = (await stat(source)).isDirectory();
  const originals = (isFolder ? await filesIn(source) : [source]).map((path) => path.replaceAll(sep, "/"));
  const title = escapeHtml(source.replaceAll(sep, "/"));
  const parts = await Promise.all(originals.map(fileHtml));
  return {
    source,
    originals,
    // With no other dot, since a host may try to run a file whose name has ".py" in it.
    file: `${source.replace(/\W/g, "-")}.html`,
    title,
    lead: "",
    body: `<h1 class="path">${title}</h1>\n${parts.join("\n")}`,
    text: "",
    doubts: [],
  };
}

/** @param {string} folder */
async function filesIn(folder) {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ name }) => join(folder, name));
}

/** @param {string} path */
async function fileHtml(path) {
  const text = await readFile(path, "utf8");
  const name = escapeHtml(path.replace(/.*\//, ""));
  const download = `<p class="download"><a href="files/${escapeHtml(path)}" download>Download ${name}</a></p>\n`;
  return download + (path.endsWith(".ipynb") ? notebookHtml(text, path) : codeHtml(text, extname(path).slice(1)));
}

/**
 * @param {string} json
 * @param {string} path
 */
function notebookHtml(json, path) {
  /** @type {{ cells: { cell_type: string, source: string | string[] }[] }} */
  const { cells } = JSON.parse(json);
  const blocks = cells.map(({ cell_type: type, source }) => {
    const text = [source].flat().join("");
    return type === "code" ? `~~~python\n${text}\n~~~` : text;
  });
  return readLesson(blocks.join("\n\n"), path, { codeHtml }).body;
}
