// Writes dist/lessons/ from www/lessons/, and the About page. A source is the inside of <main>: an <h1>, a <p class="lead">, and then
// HTML with TeX between \( \) or \[ \]. Lessons are in the order of their files' names.

import { cp, mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";
import temml from "temml";
import { bundleAssets } from "./assets.js";
import { EARLY_SYNTAX, FOR_OLDEST } from "./targets.js";

const SOURCES = "www/lessons";
const STIX = "node_modules/@fontsource/stix-two-math";
/** A browser draws a one-letter name with its italic twin: Latin, the h that Unicode keeps apart, and Greek. */
const ITALICS = [
  [0x1d434, 0x1d467],
  [0x210e, 0x210e],
  [0x1d6e2, 0x1d71b],
].flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at)));

/** @typedef {{ file: string, title: string, lead: string, body: string }} Page */

export async function writeLessons() {
  const files = (await readdir(SOURCES)).filter((file) => /^\d.*\.html$/.test(file)).sort();
  const [index, ...lessons] = await Promise.all(["index.html", ...files].map((file) => read(SOURCES, file)));

  await writeMathFont(lessons);
  const [script, styles] = await bundleAssets([`${SOURCES}/lesson.js`, `${SOURCES}/lesson.css`], {
    target: [...FOR_OLDEST.target, EARLY_SYNTAX],
    format: "iife",
    splitting: false,
  });
  /** @param {string} root */
  const tags = (root) =>
    `<link rel="stylesheet" href="${root}assets/${styles}" />\n<script defer src="${root}assets/${script}"></script>`;
  const assets = `${tags("../")}\n<script defer src="../sightline.js"></script>`;
  await writeAbout(tags(""));

  await mkdir("dist/lessons", { recursive: true });
  await write(index, index.body.replace("<!-- contents -->", contents(lessons)), "", assets);
  for (const [at, lesson] of lessons.entries()) {
    const place = `<p class="place">Lesson ${at + 1} of ${lessons.length}</p>`;
    await write(lesson, place + lesson.body, neighbours(lessons[at - 1], lessons[at + 1]), assets);
  }
}

/** @param {string} assets */
async function writeAbout(assets) {
  const about = await read("www", "about.html");
  const { version } = JSON.parse(await readFile("package.json", "utf8"));
  await write(about, about.body.replaceAll("<!-- version -->", version), "", assets, "");
  await cp("LICENSE", "dist/LICENSE.txt");
}

/**
 * @param {string} folder
 * @param {string} file
 * @returns {Promise<Page>}
 */
async function read(folder, file) {
  const source = await readFile(`${folder}/${file}`, "utf8");
  const head = source.match(/^<h1>(.+)<\/h1>\s*<p class="lead">([^<]+)<\/p>/);
  if (!head) throw new Error(`${folder}/${file} must begin with an <h1> and a <p class="lead"> of plain text.`);
  return { file, title: head[1], lead: head[2], body: typeset(source) };
}

/** @param {string} html */
function typeset(html) {
  /** @type {(tex: string, displayMode: boolean) => string} */
  const mathml = (tex, displayMode) => temml.renderToString(tex, { displayMode, throwOnError: true });
  return html
    .replace(/\\\[(.+?)\\\]/gs, (_, tex) => `<div class="formula">${mathml(tex, true)}</div>`)
    .replace(/\\\((.+?)\\\)([-.,:;?]?)/gs, (_, tex, mark) => `<span class="whole">${mathml(tex, false)}${mark}</span>`);
}

/** @param {Page[]} lessons */
function contents(lessons) {
  const items = lessons.map(
    ({ file, title, lead }, at) => `<li><a href="${file}">${at + 1}. ${title} <span>${lead}</span></a></li>`,
  );
  return `<ol class="contents">${items.join("\n")}</ol>`;
}

/**
 * @param {Page | undefined} previous
 * @param {Page | undefined} next
 */
function neighbours(previous, next) {
  const back = previous
    ? `<a rel="prev" href="${previous.file}"><span>Previous</span> ${previous.title}</a>`
    : `<a href="index.html"><span>Contents</span> All lessons</a>`;
  const onward = next
    ? `<a rel="next" href="${next.file}"><span>Next</span> ${next.title}</a>`
    : `<a href="../index.html"><span>Your turn</span> Open the playground</a>`;
  return `<nav aria-label="Lessons">${back}${onward}</nav>`;
}

/**
 * @param {Page} page
 * @param {string} main
 * @param {string} nav
 * @param {string} assets The tags of the styles and the scripts.
 * @param {string} root The way from the page to the top of the site.
 */
function write({ file, title, lead }, main, nav, assets, root = "../") {
  const folder = root ? "lessons/" : "";
  return writeFile(
    `dist/${folder}${file}`,
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="light dark" />
<meta name="description" content="${lead.replaceAll('"', "&quot;")}" />
<title>${title} · Sightline</title>
<link rel="icon" href="${root}icon.svg" />
${assets}
</head>
<body>
<header>
<a href="${root}index.html"><img src="${root}icon.svg" alt="" width="24" height="24" /> Sightline</a>
<a href="${root}lessons/index.html">All lessons</a>
</header>
<main>
${main}</main>
${nav}
</body>
</html>
`,
  );
}

/**
 * MathML needs a font with a MATH table, which many phones lack.
 *
 * @param {Page[]} lessons
 */
async function writeMathFont(lessons) {
  const formulas = lessons.flatMap(({ body }) => body.match(/<math.*?<\/math>/gs) ?? []);
  const whole = await readFile(`${STIX}/files/stix-two-math-latin-400-normal.woff2`);
  const subset = await subsetFont(whole, [...formulas, ...ITALICS, "√"].join(""), {
    targetFormat: "woff2",
    keepFeatures: ["ssty"],
    variationAxes: {},
  });
  await writeFile("www/fonts/math.woff2", subset);
  await cp(`${STIX}/LICENSE`, "dist/fonts/LICENSE-math.txt");
}
