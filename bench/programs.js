// The programs that the benchmarks time.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** @import { Browser } from "@playwright/test" */
/** @import { Timing } from "./types.js" */

const RELEASE = join(process.env.CARGO_TARGET_DIR ?? "target", "release");

/**
 * @param {string} program
 * @param {string[]} words
 * @param {object} [document] Goes to its standard input.
 */
function output(program, words, document) {
  const input = JSON.stringify(document);
  return execFileSync(program, words, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 }).trim();
}

/** @type {(words: string[], document?: object) => string} */
export const sightline = (words, document) => output(join(RELEASE, "sightline"), words, document);

/** @type {(work: "run" | "narrow" | "halt" | "plain", experiment: object) => Timing} */
export const natively = (work, experiment) =>
  JSON.parse(output(join(RELEASE, "examples", "stopwatch"), [work], experiment));

/** @type {(experiment: object) => number} The most that a run has allocated at once. */
export const peakMegabytes = (experiment) => Number(output(join(RELEASE, "examples", "heap"), [], experiment)) / 1e6;

/** The time that rlberry's kernel agent spends learning on the wall maze. Absent without the reference material. */
export const rlberry =
  process.env.RLBERRY_PYTHON &&
  (() => {
    const words = ["../shared/peers/run_rlberry.py", "RSKernelUCBVIAgent", "1000", "0"];
    return { seconds: Number(JSON.parse(output(String(process.env.RLBERRY_PYTHON), words)).wall_s) };
  });

/** @type {(agent: string, experiment: object) => Timing} The experiment's world must be an `mdp`. */
export const rlberryOnTables = (agent, experiment) =>
  JSON.parse(output(String(process.env.RLBERRY_PYTHON), ["bench/tables_in_rlberry.py", agent], experiment));

/**
 * In a fresh page, so that the time includes the browser's warming up unless there are rehearsals.
 * @param {Browser} browser
 * @param {string} url Of the site's index.html.
 * @param {object} experiment
 * @param {number} rehearsals Runs that come first, and are not timed.
 * @returns {Promise<Timing>}
 */
export async function inBrowser(browser, url, experiment, rehearsals = 0) {
  const page = await browser.newPage();
  try {
    await page.route("**/blank.html", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.route("**/glue.js", (route) => route.fulfill({ path: "www/pkg/sightline.js" }));
    await page.route("**/core.wasm", (route) => route.fulfill({ path: "www/pkg/sightline_bg.wasm" }));
    await page.goto(new URL("blank.html", url).href);
    return await page.evaluate(
      async ({ glue, text, untimed }) => {
        const core = await import(glue);
        await core.default({ module_or_path: "core.wasm" });
        const resolved = core.Experiment.fromText(text);
        for (let run = 0; run < untimed; run++) core.runWithoutOptimum(resolved);
        const started = performance.now();
        const digest = core.runWithoutOptimum(resolved);
        return { seconds: (performance.now() - started) / 1000, digest };
      },
      { glue: "./glue.js", text: JSON.stringify(experiment), untimed: rehearsals },
    );
  } finally {
    await page.close();
  }
}
