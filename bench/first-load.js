// What a browser downloads before the front door is running.

import { gzipSync } from "node:zlib";

/** Steps that its race takes before the count ends, so that whatever follows the start unasked is counted too. */
const STEPS = 30;

/**
 * Counts the requests of the page and its workers. A file that both ask for is counted once, as a cache would serve it.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url Of index.html.
 * @returns {Promise<{ total: number, files: { name: string, gzipped: number }[] }>} In bytes, the largest file first.
 */
export async function firstLoad(browser, url) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, reducedMotion: "no-preference" });
  try {
    /** @type {Set<string>} */
    const requested = new Set();
    context.on("request", (request) => requested.add(request.url().split("#")[0]));
    const page = await context.newPage();
    await page.goto(url);
    await page.waitForFunction((steps) => Number(document.querySelector("main")?.dataset.stepsDone) >= steps, STEPS);

    const folder = new URL(".", url).href;
    const files = await Promise.all(
      [...requested].map(async (address) => {
        const response = await context.request.get(address, { failOnStatusCode: true });
        return { name: address.replace(folder, "") || "index.html", gzipped: gzipSync(await response.body()).length };
      }),
    );
    files.sort((one, other) => other.gzipped - one.gzipped);
    return { total: files.reduce((sum, { gzipped }) => sum + gzipped, 0), files };
  } finally {
    await context.close();
  }
}
