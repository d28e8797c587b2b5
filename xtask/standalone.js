// Writes the offline file, the script of <sightline-playground>, and that of the notebook widget.

import { readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { dataModule } from "./assets.js";
import { around, bundle, carry, inlinePage } from "./inline-page.js";
import { EARLY_SYNTAX } from "./targets.js";

const CHARSET = '<meta charset="utf-8" />';
/** What leads to files that the offline file does not have. */
const NEEDS_THE_SITE = 'a[href^="lessons/"], a[href^="manual/"], a[href="about.html"], #open-embed';

/**
 * @param {string} source The page, as it refers to the files in www/.
 * @param {Record<string, Buffer>} gallery
 */
export async function writeStandalone(source, gallery) {
  const page = await inlinePage(source);
  const core = await readFile("www/pkg/sightline_bg.wasm", "base64");
  const pictures = Object.entries(gallery).map(([name, bytes]) => carry(`picture-${name}`, bytes.toString("base64")));
  await writeOfflineFile(around(page, "</body>").join(`${pictures.join("\n")}\n</body>`), core);
  await writeElement(page, core);
}

/**
 * @param {string} page
 * @param {string} core As base64.
 */
async function writeOfflineFile(page, core) {
  const styled = around(page, "</head>").join(`<style>${NEEDS_THE_SITE} { display: none !important; }</style></head>`);
  await writeFile("dist/sightline.html", around(styled, "</body>").join(`${carry("core", core)}\n</body>`));
}

/**
 * @param {string} page
 * @param {string} core As base64.
 */
async function writeElement(page, core) {
  // As main.js would mark it, but before the first paint.
  const embedded = around(page, "<html ").join('<html data-embed="loading" ');
  const [start, rest] = around(embedded, CHARSET);
  const plugins = [dataModule("sightline:built", { page: [start + CHARSET, rest], core })];
  const script = await bundle("www/js/standalone/element.js", { format: "iife", target: EARLY_SYNTAX, plugins });
  await writeFile("dist/sightline.js", script);
  await writeWidget(script);
}

/** @param {string} element Its script. */
async function writeWidget(element) {
  const plugins = [dataModule("sightline:packed", { element: gzipSync(element, { level: 9 }).toString("base64") })];
  await writeFile(
    "python/sightline/widget.js",
    await bundle("www/js/standalone/widget.js", { format: "esm", plugins }),
  );
}
