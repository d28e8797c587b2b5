// Writes dist/ from www/: bundled scripts and styles, the compiled modules, and fonts cut down to what is used.

import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import subsetFont from "subset-font";
import { writeApi } from "./api.js";
import { writeLessons } from "./lessons.js";
import { writeStandalone } from "./standalone.js";
import { FOR_OLDEST } from "./targets.js";

const INTER = "node_modules/@fontsource-variable/inter";
/** As the `@font-face` rules in base.css declare them. */
const WEIGHTS = { min: 400, max: 700, default: 400 };
const FONTS = [
  { name: "latin", source: "latin", letters: span(0x20, 0x7e) + span(0xa0, 0xbf) + span(0x2000, 0x206f) + "×−" },
  { name: "accents", source: "latin", letters: span(0xc0, 0xff) },
  { name: "greek", source: "greek", letters: span(0x3b1, 0x3c9) + "ΔΣΦΩ" },
];
/** The OpenType features that are on by default, and tabular figures. */
const FEATURES = ["calt", "ccmp", "kern", "locl", "mark", "mkmk", "tnum"];
const COPIED = ["index.html", "icon.svg", "pkg/sightline_bg.wasm", "pkg/complete_bg.wasm"];
const BUNDLED = ["js/main.js", "js/worker.js", "js/study-worker.js", "styles/main.css"];

/**
 * @param {number} first
 * @param {number} last
 */
function span(first, last) {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, place) => first + place));
}

await build({
  ...FOR_OLDEST,
  entryPoints: BUNDLED.map((name) => `www/${name}`),
  outdir: "dist",
  // Beside the entries, so that `import.meta.url` means the same in every script.
  chunkNames: "js/shared-[hash]",
  external: ["*.woff2"],
  bundle: true,
  splitting: true,
  format: "esm",
  charset: "utf8",
  minify: true,
  sourcemap: true,
});
for (const name of COPIED) await cp(`www/${name}`, `dist/${name}`);

await mkdir("dist/fonts");
await cp(`${INTER}/LICENSE`, "dist/fonts/LICENSE.txt");
for (const { name, source, letters } of FONTS) {
  const whole = await readFile(`${INTER}/files/inter-${source}-wght-normal.woff2`);
  const subset = await subsetFont(whole, letters, {
    targetFormat: "woff2",
    keepFeatures: FEATURES,
    variationAxes: { wght: WEIGHTS },
  });
  await writeFile(`dist/fonts/inter-${name}.woff2`, subset);
}

await writeStandalone();
await writeLessons();
await writeApi();
