// The playground as HTML that refers to no other file.

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "esbuild";
import { sandboxScript, startersModule } from "./code.js";
import { FOR_OLDEST } from "./targets.js";

const WORKERS = ["worker", "study-worker"];

/** @type {import("esbuild").Plugin} */
const STANDALONE_SOURCES = {
  name: "standalone-sources",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/sources\.js$/ }, () => ({ path: resolve("www/js/standalone/sources.js") })),
};

/**
 * In ASCII, so that it reads the same whatever encoding a host declares.
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
export async function bundle(entry, options) {
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, minify: true, ...options, write: false });
  return outputFiles[0].text;
}

/**
 * @param {string} attributes
 * @param {string} text
 */
function script(attributes, text) {
  if (/<\/script|<!--/i.test(text)) throw new Error(`<script ${attributes}> holds text that HTML would misread`);
  return `<script ${attributes}>${text}</script>`;
}

/**
 * A block that the browser does not run, for www/js/standalone/sources.js to read.
 * @param {string} name
 * @param {string} text
 */
export const carry = (name, text) => script(`type="text/plain" data-carries="${name}"`, text);

/**
 * The text before and after a part of the page. It fails the build if index.html no longer has that part.
 * @param {string} html
 * @param {string | RegExp} part
 */
export function around(html, part) {
  const pieces = html.split(part);
  if (pieces.length !== 2) throw new Error(`www/index.html should have ${part} exactly once`);
  return pieces;
}

/**
 * With everything but the compiled core.
 * @param {string} page As it refers to the files in www/.
 */
export async function inlinePage(page) {
  const { target, plugins } = FOR_OLDEST;
  const styles = await bundle("www/styles/main.css", { target, plugins, loader: { ".woff2": "dataurl" } });
  const main = await bundle("www/js/main.js", {
    format: "esm",
    target,
    plugins: [...plugins, STANDALONE_SOURCES, await startersModule()],
  });
  const blocks = [carry("font-licence", await readFile("dist/fonts/LICENSE.txt", "utf8"))];
  for (const name of WORKERS) blocks.push(carry(name, await bundle(`www/js/${name}.js`, { format: "iife", target })));
  blocks.push(carry("code-worker", await sandboxScript()));
  const icon = `data:image/svg+xml;base64,${await readFile("www/icon.svg", "base64")}`;

  let html = page.replaceAll('"icon.svg"', `"${icon}"`);
  html = around(html, /<link rel="preload"[^>]*>/).join("");
  html = around(html, '<link rel="stylesheet" href="styles/main.css" />').join(`<style>${styles}</style>`);
  html = around(html, '<script type="module" src="js/main.js"></script>').join("");
  return around(html, "</body>").join(`${blocks.join("\n")}\n${script('type="module"', main)}\n</body>`);
}
