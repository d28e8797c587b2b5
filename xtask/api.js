// Writes the JavaScript API as one module that holds the compiled core, so that it needs no fetch, path or set-up call.

import { cp, writeFile } from "node:fs/promises";
import { bundle } from "./inline-page.js";

export async function writeApi() {
  const api = await bundle("www/js/api/index.js", {
    format: "esm",
    // With no target, the bytes would be decoded by a function that Node 20 lacks.
    target: "es2022",
    alias: { "sightline:core": "./www/pkg/sightline_bg.wasm" },
    loader: { ".wasm": "binary" },
    // Node prints the whole line on which an uncaught error was thrown, and the names in its stack.
    minify: false,
  });
  await writeFile("dist/api.js", api);
  await cp("www/js/api/api.d.ts", "dist/api.d.ts");
}
