// Writes dist/ from www/ and the compiled core.

import { cp, readFile, readdir, writeFile } from "node:fs/promises";
import { initSync } from "../www/pkg/sightline.js";
import { writeApi } from "./api.js";
import { bundleAssets, dataModule, writeAsset } from "./assets.js";
import { sandboxScript, startersModule, writePython } from "./code.js";
import { firstFrame } from "./first-frame.js";
import { writeFonts } from "./fonts.js";
import { around } from "./inline-page.js";

import { galleryPictures } from "./pictures.js";
import { writeStandalone } from "./standalone.js";
import { FOR_OLDEST } from "./targets.js";

await writeFonts();
await cp("www/icon.svg", "dist/icon.svg");
const core = await readFile("www/pkg/sightline_bg.wasm");
initSync({ module: core });
const module = await writeAsset("sightline.wasm", core);
const gallery = await galleryPictures();
/** @type {Record<string, string>} */
const pictures = {};
for (const [name, bytes] of Object.entries(gallery)) pictures[name] = await writeAsset(`${name}.webp`, bytes);
const [worker, studyWorker] = await bundleAssets(["www/js/worker.js", "www/js/study-worker.js"]);
const sandbox = await writeAsset("code-worker.js", Buffer.from(await sandboxScript()));
const python = await writePython();
const assets = dataModule("sightline:assets", {
  module,
  worker,
  "study-worker": studyWorker,
  sandbox,
  python,
  pictures,
});
const [script, styles] = await bundleAssets(["www/js/main.js", "www/styles/main.css"], {
  plugins: [...FOR_OLDEST.plugins, assets, await startersModule()],
});
const font = (await readdir("dist/assets")).find((name) => name.startsWith("inter-latin-"));

const page = around(await readFile("www/index.html", "utf8"), '<svg id="first-frame"></svg>').join(firstFrame());
let linked = page;
for (const [source, asset] of [
  ["js/main.js", script],
  ["styles/main.css", styles],
  ["fonts/inter-latin.woff2", font],
]) {
  linked = around(linked, `"${source}"`).join(`"assets/${asset}"`);
}
await writeFile("dist/index.html", linked);

await writeStandalone(page, gallery);
await writeApi();
// Lessons and the manual check their figures with the API that has just been written.
const { writeProse } = await import("./prose.js");
await writeProse();
