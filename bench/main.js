// Prints every figure of docs/performance.md as a Markdown table. `cargo xtask bench` builds what this needs.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { codeFigures } from "./code.js";
import { engineFigures, growthFigures, riverFigures, studyFigures } from "./engine.js";
import { featureFigures } from "./features.js";
import { firstLoad } from "./first-load.js";
import { nearFigures } from "./near.js";
import { pageFigures } from "./page.js";
import { sightline } from "./programs.js";
import { realtimeFigures } from "./realtime.js";
import { waitFigures } from "./waits.js";

/** @import { AddressInfo } from "node:net" */
/** @import { Figure } from "./types.js" */

const server = createServer(sirv("dist")).listen(0, "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/index.html`;
const browser = await chromium.launch({ executablePath: process.env.CHROME });

/** @type {Record<string, () => Figure[] | Promise<Figure[]> | AsyncIterable<Figure>>} */
const parts = {
  engine: () => engineFigures(browser, url),
  river: riverFigures,
  waits: waitFigures,
  realtime: realtimeFigures,
  near: () => nearFigures(browser, url),
  study: studyFigures,
  growth: growthFigures,
  page: () => pageFigures(browser, url, (experiment) => sightline(["link", "-"], experiment)),
  code: () => codeFigures(browser, url),
  features: () => featureFigures(browser, url),
  python: () =>
    JSON.parse(execFileSync(process.env.PYTHON ?? "python3", ["bench/gymnasium_steps.py"], { encoding: "utf8" })),
  async load() {
    const { total } = await firstLoad(browser, url);
    return [{ work: "First load, gzipped", figure: total / 1000, unit: "kB", atMost: 1800 }];
  },
};

/** @param {Figure} row */
function line({ work, figure, unit, atMost, atLeast, from = "" }) {
  const target = atMost ? `at most ${atMost}` : atLeast ? `at least ${atLeast}` : "";
  const isMet = figure <= (atMost ?? Infinity) && figure >= (atLeast ?? 0);
  const shown = figure.toLocaleString("en", { maximumSignificantDigits: 3 });
  return `| ${work} | ${shown} ${unit} | ${from} | ${target}${isMet ? "" : ": **missed**"} |`;
}

try {
  console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}\n`);
  console.log("| Work | Figure | From | Target |\n|---|---|---|---|");
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
    for await (const figure of await parts[name]()) console.log(line(figure));
  }
} finally {
  await browser.close();
  server.close();
}
