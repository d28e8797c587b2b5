// Writes the pages that are read: the lessons, About and the manual. Also the files that a lecturer's own lessons need.

import { cp, readFile, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";
import { bundleAssets } from "./assets.js";
import { readLessons, writeLessons } from "./lessons.js";
import { readManual } from "./manual/read.js";
import { writeManual } from "./manual/write.js";
import { readPage, writePage } from "./page.js";
import { EARLY_SYNTAX, FOR_OLDEST } from "./targets.js";

const KIT = "dist/lesson-kit";
const STIX = "node_modules/@fontsource/stix-two-math";
const TEMML_LICENCE = "node_modules/temml/LICENSE";
const WHOLE_FONT = `${STIX}/files/stix-two-math-latin-400-normal.woff2`;
/** Where lesson.css looks for it. MathML needs a font with a MATH table, which many phones lack. */
const MATH_FONT = "www/fonts/math.woff2";
/** A browser draws a one-letter name with its italic twin: Latin, the h that Unicode keeps apart, and Greek. */
const ITALICS = [
  [0x1d434, 0x1d467],
  [0x210e, 0x210e],
  [0x1d6e2, 0x1d71b],
].flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => String.fromCodePoint(first + at)));

export async function writeProse() {
  const about = await readPage("www/about.md");
  const lessons = await readLessons();
  const manual = await readManual([about, ...lessons]);

  await writeKit();
  await writeMathFont([...lessons, ...manual.pages]);
  const assets = await bundleLessonAssets();
  await writeAbout(about, assets);
  await writeLessons(lessons, assets);
  await writeManual(manual, assets);
}

/** @param {import("esbuild").BuildOptions} options */
function bundleLessonAssets(options = {}) {
  return bundleAssets(["www/lessons/lesson.js", "www/lessons/lesson.css"], {
    target: [...FOR_OLDEST.target, EARLY_SYNTAX],
    format: "iife",
    splitting: false,
    ...options,
  });
}

/** Other people's formulas may need any symbol, so the kit has the whole font. */
async function writeKit() {
  await cp(WHOLE_FONT, MATH_FONT);
  await bundleLessonAssets({ outdir: KIT, entryNames: "[name]", sourcemap: false });
  await cp("www/icon.svg", `${KIT}/icon.svg`);
  await cp("LICENSE", `${KIT}/LICENSE.txt`);
  await cp("dist/fonts/LICENSE.txt", `${KIT}/LICENSE-inter.txt`);
  await cp(`${STIX}/LICENSE`, `${KIT}/LICENSE-math.txt`);
  await cp(TEMML_LICENCE, `${KIT}/LICENSE-temml.txt`);
}

/**
 * @param {import("./page.js").Page} about
 * @param {string[]} assets
 */
async function writeAbout(about, assets) {
  const { version } = JSON.parse(await readFile("package.json", "utf8"));
  await writePage("", { ...about, body: about.body.replaceAll("VERSION", version) }, { assets });
  await cp("LICENSE", "dist/LICENSE.txt");
}

/** @param {{ body: string }[]} pages */
async function writeMathFont(pages) {
  const formulas = pages.flatMap(({ body }) => body.match(/<math.*?<\/math>/gs) ?? []);
  const subset = await subsetFont(await readFile(WHOLE_FONT), [...formulas, ...ITALICS, "√"].join(""), {
    targetFormat: "woff2",
    keepFeatures: ["ssty"],
    variationAxes: {},
  });
  await writeFile(MATH_FONT, subset);
  await cp(`${STIX}/LICENSE`, "dist/fonts/LICENSE-math.txt");
  await cp(TEMML_LICENCE, "dist/fonts/LICENSE-temml.txt");
}
