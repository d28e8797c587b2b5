// Times each feature through each interface that has it, with a small input and one ten times as large.
// FEATURE=words keeps to the rows whose names have those words.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NATIVE_FEATURES, PYTHON_FEATURES, secondsInPython } from "./native-features.js";
import { PAGE_FEATURES } from "./page-features.js";
import { API_FEATURES, COMMAND_FEATURES } from "./script-features.js";
import { longestSilence, watchSigns } from "./silence.js";

/** @import { Browser } from "@playwright/test" */
/** @import { PageFeature } from "./page-features.js" */
/** @import { ScriptFeature } from "./script-features.js" */
/** @import { Figure } from "./types.js" */

/** @typedef {{ seconds: number, silence?: number }} Wait */

/** Ten times the input may take this many times as long, which leaves room for noise and for sorting. */
const MAX_GROWTH = 15;
/** In seconds. */
const MAX_SILENCE = 1;

/**
 * @param {Browser} browser
 * @param {string} url Of the site's index.html.
 * @returns {AsyncGenerator<Figure>}
 */
export async function* featureFigures(browser, url) {
  yield* figuresOf("Page", PAGE_FEATURES, (feature, size) => inPage(browser, url, feature, size));
  yield* figuresOf("API", API_FEATURES, inNode);
  yield* figuresOf("npm command", COMMAND_FEATURES, inNode);
  yield* figuresOf("Command line", NATIVE_FEATURES, inNode);
  yield* figuresOf("Python", PYTHON_FEATURES, (feature, size) => ({ seconds: secondsInPython(feature, size) }));
}

/**
 * @template Feature
 * @param {string} door
 * @param {Record<string, Feature>} features
 * @param {(feature: Feature, size: number) => Wait | Promise<Wait>} time
 * @returns {AsyncGenerator<Figure>}
 */
async function* figuresOf(door, features, time) {
  for (const [name, feature] of Object.entries(features)) {
    const work = `${door}, ${name}`;
    if (!new RegExp(process.env.FEATURE ?? "").test(work)) continue;
    const [small, large] = [await time(feature, 1), await time(feature, 10)];
    const from = `${large.seconds.toFixed(2)} s ÷ ${small.seconds.toFixed(2)} s`;
    yield { work, figure: large.seconds / small.seconds, unit: "×", from, atMost: MAX_GROWTH };
    if (small.silence === undefined || large.silence === undefined) continue;
    yield {
      work: `${work}: no sign of progress`,
      figure: Math.max(small.silence, large.silence),
      unit: "s",
      from: `${large.silence.toFixed(2)} s, ${small.silence.toFixed(2)} s`,
      atMost: MAX_SILENCE,
    };
  }
}

/** @type {(browser: Browser, url: string, feature: PageFeature, size: number) => Promise<Wait>} */
async function inPage(browser, url, feature, size) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    page.setDefaultTimeout(120_000);
    await page.addInitScript(watchSigns);
    const act = await feature(size, page, url);
    const began = Date.now();
    await act();
    // The result must be on screen too.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    const ended = Date.now();
    return { seconds: (ended - began) / 1000, silence: (await longestSilence(page, began, ended)) / 1000 };
  } finally {
    await page.close();
  }
}

/** @type {(feature: ScriptFeature, size: number) => Wait} */
function inNode(feature, size) {
  const folder = mkdtempSync(join(tmpdir(), "sightline-"));
  try {
    const work = feature(size, folder);
    const began = performance.now();
    work();
    return { seconds: (performance.now() - began) / 1000 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
