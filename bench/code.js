// Write an agent: from the press of Run my agent to the whole curve.

import { WALL } from "./mazes.js";
import { sightline } from "./programs.js";

/** @import { Browser, Page } from "@playwright/test" */
/** @import { Figure } from "./types.js" */

const RUN = { world: WALL, agent: { kind: "random" }, horizon: 40, episodes: 1000 };
const TARGETS = { JavaScript: 1, Python: 5 };

/**
 * @param {Browser} browser
 * @param {string} url Of the site's index.html.
 * @returns {Promise<Figure[]>}
 */
export async function codeFigures(browser, url) {
  /** @type {Figure[]} */
  const figures = [];
  for (const [language, atMost] of Object.entries(TARGETS)) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    try {
      await page.goto(url + sightline(["link", "-"], RUN));
      await page.getByRole("button", { name: "Write an agent" }).click();
      await page.getByLabel("Starters and drafts").selectOption({ label: "A count bonus" });
      const chosen = performance.now();
      await page.getByLabel("Language").selectOption({ label: language });
      await page.locator("#code progress").waitFor({ state: "hidden" });
      const loading = (performance.now() - chosen) / 1000;
      if (language === "Python")
        figures.push({ work: "Loading Python from a local server", figure: loading, unit: "s" });
      const work = `The count-bonus starter in ${language}, 40,000 steps, from the press to the whole curve`;
      figures.push({ work, figure: await secondsToCurve(page), unit: "s", atMost });
    } finally {
      await page.close();
    }
  }
  return figures;
}

/** @param {Page} page */
const secondsToCurve = (page) =>
  page.evaluate(async () => {
    const pressed = performance.now();
    document.getElementById("run-code")?.click();
    while (!document.querySelector("main")?.dataset.digest) await new Promise(requestAnimationFrame);
    // The chart is drawn in the next frame.
    await new Promise(requestAnimationFrame);
    return (performance.now() - pressed) / 1000;
  });
