// Writes dist/lessons/ from the Markdown in www/lessons/.

import { readdir, writeFile } from "node:fs/promises";
import { neighbours, pageHtml } from "../bin/lesson/page.js";
import { readPage, writePage } from "./page.js";

/** @import { Page } from "./page.js" */

const SOURCES = "www/lessons";
/** Course pages link to these addresses, whose lessons now have other numbers. */
const FORMER_NAMES = [
  "1-chance",
  "2-near",
  "3-explore-or-exploit",
  "4-grid",
  "5-optimism",
  "6-walls",
  "7-limits",
  "8-change",
];
/** @type {[string, string]} */
const ENDS = [
  '<a href="index.html"><span>Contents</span> All lessons</a>',
  '<a href="../index.html"><span>Your turn</span> Open the playground</a>',
];

/** @returns The index, and then the lessons in order. */
export async function readLessons() {
  const files = (await readdir(SOURCES))
    .filter((file) => /^\d.*\.md$/.test(file))
    .sort((a, b) => parseInt(a) - parseInt(b));
  return Promise.all(["index.md", ...files].map((file) => readPage(`${SOURCES}/${file}`)));
}

/**
 * @param {Page[]} pages
 * @param {string[]} assets
 */
export async function writeLessons([index, ...lessons], assets) {
  const body = index.body.replace("<!-- contents -->", contents(lessons));
  await writePage("lessons", { ...index, body }, { assets });
  for (const [at, lesson] of lessons.entries()) {
    const place = `<p class="place">Lesson ${at + 1} of ${lessons.length}</p>`;
    const nav = neighbours(lessons, at, ENDS);
    await writePage("lessons", { ...lesson, body: place + lesson.body }, { assets, nav });
  }
  for (const name of FORMER_NAMES) await writeRedirect(name, lessons);
}

/** @param {Page[]} lessons */
function contents(lessons) {
  const items = lessons.map(
    ({ file, title, lead }, at) => `<li><a href="${file}">${at + 1}. ${title} <span>${lead}</span></a></li>`,
  );
  return `<ol class="contents">${items.join("\n")}</ol>`;
}

/**
 * @param {string} name
 * @param {Page[]} lessons
 */
function writeRedirect(name, lessons) {
  const withoutNumber = (/** @type {string} */ file) => file.replace(/^\d+/, "");
  const lesson = lessons.find(({ file }) => withoutNumber(file) === withoutNumber(`${name}.html`));
  if (!lesson) throw new Error(`No lesson is left for the address ${name}.html.`);
  const head = `<link rel="icon" href="../icon.svg" />\n<script>location.replace("${lesson.file}" + location.hash)</script>`;
  const body = `<p>This lesson has moved: <a href="${lesson.file}">${lesson.title}</a>.</p>`;
  return writeFile(`dist/lessons/${name}.html`, pageHtml({ ...lesson, body }, { head }));
}
