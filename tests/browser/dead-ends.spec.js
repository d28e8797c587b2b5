// Places where the page must give a way on, and not a blank or an old picture.

import { ROOM, example, expect, inked, linkTo, press, saved, studyLink, test, typeIn } from "./fixtures.js";

const room = linkTo({ world: { rows: ROOM }, horizon: 12 });
const STUDY = {
  world: { rows: ROOM },
  horizon: 12,
  episodes: 4,
  seeds: [1, 2],
  entries: [{ agent: { kind: "metric-e3" } }],
};

async function openStudy(open, changes, options) {
  const page = await open(room, options);
  await page.goto(new URL(studyLink({ ...STUDY, ...changes }), page.url()).href);
  return page;
}

test("a race starts again after its end, and says so where no entry runs", async ({ open }) => {
  const page = await openStudy(open, { sweeps: [{ path: "world.moves", values: [8, "any"] }] });
  await press(page, "Race");
  await press(page, "Race them side by side");
  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.selectOption("300");
  await press(page, "Run");
  await expect(page.locator(".lane .sentence")).toContainText(["Finished", "Finished"]);
  await speed.selectOption("10");
  await press(page, "Run");
  await expect(page.locator("#side-clock")).toContainText("episode 1 ");
  await expect(page.locator("#side-clock")).toContainText("episode 2 ");

  await page.goBack();
  await page.locator("#study-point").selectOption({ index: 1 });
  await expect(page.locator("#race-absent")).toBeVisible();
  await expect(page.locator("#race-controls")).toBeHidden();
  await press(page, "Play it yourself");
  await expect(page.locator("#play-sentence")).toContainText("No entry runs");
  await page.locator("#study-point").selectOption({ index: 0 });
  await press(page, "Race");
  await expect(page.locator("#race-controls")).toBeVisible();
});

test("a sweep of one value is drawn, and seeds are read as people mean them", async ({ open }) => {
  const page = await openStudy(open, { sweeps: [{ path: "agent.alpha", values: [3] }] });
  await press(page, "Run study");
  await expect.poll(() => inked(page, "[data-chart=study-sweep] canvas", "s1")).toBeGreaterThan(20);

  const seeds = page.getByRole("textbox", { name: "Seeds" });
  for (const [typed, shown, runs] of [
    ["5", "1-5", 5],
    ["seed 7", "seed 7", 1],
    ["7 9", "7, 9", 2],
  ]) {
    await typeIn(page, "Seeds", typed);
    await expect(seeds).toHaveValue(shown);
    await expect(page.locator("#study-count")).toContainText(`of ${runs} runs`);
  }
  for (const [typed, cause] of [
    ["abc", "“abc” is no whole number"],
    ["9-3", "runs backward"],
    ["0", "needs a seed"],
    ["50000", "at most 10,000"],
  ]) {
    await typeIn(page, "Seeds", typed);
    await expect(page.locator("#study-error")).toContainText(cause);
    await expect(seeds).toHaveValue("7, 9");
  }
});

test("on a phone the results fit, and their CSV suits a spreadsheet", async ({ open, site }) => {
  const page = await openStudy(open, {}, { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true });
  await press(page, "Run study");
  const opener = page.getByRole("button", { name: /^Runs of/ });
  await expect(opener).toHaveText("2 ▾");
  const { x, width, height } = await opener.boundingBox();
  expect(x + width).toBeLessThanOrEqual(320);
  expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  expect(
    await page
      .locator("#pane-study .scrolls")
      .first()
      .evaluate((box) => box.scrollWidth - box.clientWidth),
  ).toBe(0);

  for (const csv of [await saved(page, "Runs as CSV"), await saved(page, "Files", "Episodes as CSV")]) {
    expect([...csv.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(`${csv}`).toContain("Metric-E³");
    expect(`${csv}`).toContain(`,${site}#v1.`);
  }
});

test("the oil deposit and DeepSea's treasure are drawn", async ({ open }) => {
  const page = await open(example("oil"));
  await expect.poll(() => inked(page, "[data-layer=walls]", "reward")).toBeGreaterThan(100);
  await page.goto(new URL(example("deep-sea"), page.url()).href);
  await expect(page.locator("#heat-key")).toContainText("at the step when the agent gets there");
  await expect.poll(() => inked(page, "[data-layer=overlay]", "reward")).toBeGreaterThan(300);
});
