// Cuts the fonts down to what is used, into www/fonts/, where the styles look for them.

import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";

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

/**
 * @param {number} first
 * @param {number} last
 */
function span(first, last) {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, place) => first + place));
}

export async function writeFonts() {
  await mkdir("www/fonts", { recursive: true });
  await cp(`${INTER}/LICENSE`, "dist/fonts/LICENSE.txt");
  for (const { name, source, letters } of FONTS) {
    const whole = await readFile(`${INTER}/files/inter-${source}-wght-normal.woff2`);
    const subset = await subsetFont(whole, letters, {
      targetFormat: "woff2",
      keepFeatures: FEATURES,
      variationAxes: { wght: WEIGHTS },
    });
    await writeFile(`www/fonts/inter-${name}.woff2`, subset);
  }
}
