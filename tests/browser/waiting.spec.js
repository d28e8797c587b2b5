// Curves that are run ahead of a slider, and the warning before a long run.

import { ROOM, digestOf, expect, linkTo, press, sightline, test } from "./fixtures.js";

const optimist = { world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, episodes: 30 };
const sliderIn = (page) => page.locator("[data-path='agent.lipschitz'] [type=range]");

// Notes the link of each shift that a worker is asked to do on a curve.
const watchShifts = (page) =>
  page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.shifts = [];
    Worker.prototype.postMessage = function (message) {
      if (message.curve) window.shifts.push(message.curve);
      postMessage.call(this, message);
    };
  });
const begun = (page) => page.evaluate(() => [...new Set(window.shifts)]);

// The digest on the page straight after a move, before any worker can have answered.
const move = (page, value) =>
  sliderIn(page).evaluate((slider, to) => {
    slider.value = to;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    return document.querySelector("main").dataset.digest;
  }, value);

test("a touched slider's stops are run nearest first, and one that is ready shows at once", async ({ open }) => {
  const page = await open(linkTo(optimist));
  await watchShifts(page);
  await sliderIn(page).focus();
  await expect.poll(async () => (await begun(page)).length).toBeGreaterThan(12);
  const stops = (await begun(page)).slice(0, 4).map((link) => JSON.parse(sightline(["show", link])).agent.lipschitz);
  expect(stops).toEqual([1.6, 1.4, 1.7, 1.3]);

  const digestAt = (lipschitz, seed = 1) =>
    digestOf(linkTo({ ...optimist, agent: { kind: "ucrl-fa", lipschitz }, seed }));
  expect(await move(page, 1.3)).toBe(digestAt(1.3));
  await sliderIn(page).blur();
  await expect(page.locator("#run")).toHaveText("Run");
  await expect(page.locator("main")).toHaveAttribute("data-digest", digestAt(1.3));

  // Nothing that was kept is shown for another experiment.
  await page.locator("#field-seed").fill("2");
  await page.keyboard.press("Enter");
  expect(await move(page, 1.4)).toBeUndefined();
  await expect(page.locator("main")).toHaveAttribute("data-digest", digestAt(1.4, 2));
});

test("nothing is run ahead while the user's own run goes on, or on a hidden page", async ({ open }) => {
  const page = await open(linkTo({ ...optimist, view: { speed: 1 } }));
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await watchShifts(page);
  // The first shift is asked for by a timer, which the clock runs.
  await page.clock.install();
  await press(page, "Run");
  await sliderIn(page).focus();
  await page.clock.runFor(2000);
  await expect(page.locator("#run")).toHaveText("Pause");
  expect(await begun(page)).toEqual([]);

  await setHidden(true);
  await page.locator("#run").dispatchEvent("click");
  await expect(page.locator("#run")).toHaveText("Run");
  await page.clock.runFor(2000);
  expect(await begun(page)).toEqual([]);
  await setHidden(false);
  await expect.poll(async () => (await begun(page)).length).toBeGreaterThan(0);
});

test("a run that would take long says so before it is played, and offers a quicker setting", async ({ open }) => {
  // A square maze leaves the least room below it.
  const rows = [...ROOM.slice(0, 2), ...Array(5).fill(ROOM[2]), ...ROOM.slice(-2)];
  const page = await open(
    linkTo({ ...optimist, world: { rows, moves: "any" }, horizon: 40, episodes: 2000, view: { at: 1 } }),
  );
  await expect(page.locator("#advice")).toContainText(/This run may .* about \d+ \w+\. That is a rough estimate/);
  await expect(page.locator("main")).toHaveAttribute("data-episodes-done", "0");
  await expect(page.locator("#advice button")).toBeInViewport({ ratio: 1 });
  await press(page, "Use 8 directions");
  await expect(page.locator("#advice")).toBeHidden();
});
