// Writes the offline file, and the two scripts of <sightline-playground>.

import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { around, bundle, carry, inlinePage } from "./inline-page.js";
import { EARLY_SYNTAX } from "./targets.js";

const CHARSET = '<meta charset="utf-8" />';
/** What leads to files that the offline file does not have. */
const NEEDS_THE_SITE = 'a[href^="lessons/"], #open-embed';

/** @typedef {{ lean: string, complete: string }} Modules As base64. */

export async function writeStandalone() {
  const page = await inlinePage();
  const modules = {
    lean: await readFile("dist/pkg/sightline_bg.wasm", "base64"),
    complete: await readFile("dist/pkg/complete_bg.wasm", "base64"),
  };
  await writeOfflineFile(page, modules);
  await writeElement(page, modules);
}

/**
 * @param {string} page
 * @param {Modules} modules
 */
async function writeOfflineFile(page, { lean, complete }) {
  const styled = around(page, "</head>").join(`<style>${NEEDS_THE_SITE} { display: none !important; }</style></head>`);
  const html = around(styled, "</body>").join(`${carry("lean", lean)}\n${carry("complete", complete)}\n</body>`);
  await writeFile("dist/sightline.html", html);
}

/**
 * @param {string} page
 * @param {Modules} modules
 */
async function writeElement(page, { lean, complete }) {
  // As main.js would mark it, but before the first paint.
  const embedded = around(page, "<html ").join('<html data-embed="loading" ');
  const [start, rest] = around(embedded, CHARSET);
  // The query keeps a cache from pairing the script with an older module.
  const version = createHash("sha256").update(complete).digest("hex").slice(0, 8);
  const built = { page: [start + CHARSET, rest], lean, completeScript: `sightline-complete.js?${version}` };
  /** @type {import("esbuild").Plugin} */
  const plugin = {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^sightline:built$/ }, ({ path }) => ({ path, namespace: "built" }));
      bundler.onLoad({ filter: /./, namespace: "built" }, () => ({ contents: JSON.stringify(built), loader: "json" }));
    },
  };
  await writeFile(
    "dist/sightline.js",
    await bundle("www/js/standalone/element.js", { format: "iife", target: EARLY_SYNTAX, plugins: [plugin] }),
  );
  await writeFile(
    "dist/sightline-complete.js",
    `document.currentScript.dispatchEvent(new CustomEvent("module", { detail: "${complete}" }));\n`,
  );
}
