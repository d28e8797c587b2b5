// Shows that a figure's run is at rest. Its count of steps cannot: a frame that is off screen may not be drawn, and
// then the count stands still while the run goes on.

import { expect } from "./fixtures.js";

// Each frame that loads from now on notes the last mode that its worker was told, and the last that it reported.
export const watchModes = (page) =>
  page.addInitScript(() => {
    const modes = (window.modes = {});
    window.Worker = class extends Worker {
      constructor(...options) {
        super(...options);
        this.addEventListener("message", ({ data }) => (modes.reported = data.mode ?? modes.reported));
      }

      postMessage(message, ...options) {
        modes.told = message.mode ?? modes.told;
        super.postMessage(message, ...options);
      }
    };
  });

// Observers hear in the order in which they were made, so the page's own have acted by the time this one answers.
export const isOnScreen = (part) =>
  part.evaluate(
    (element) =>
      new Promise((resolve) => new IntersectionObserver(([entry]) => resolve(entry.isIntersecting)).observe(element)),
  );

// The steps that the run has taken, once its worker has stopped and has no order to go on.
export async function stepsAtRest(frame) {
  const body = frame.locator("body");
  await expect.poll(() => body.evaluate(() => window.modes)).toEqual({ told: "paused", reported: "paused" });
  await expect(frame.locator("#run")).toHaveText("Run");
  return Number(await frame.locator("main").getAttribute("data-steps-done"));
}
