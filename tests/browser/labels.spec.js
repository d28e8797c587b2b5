// A label is derived from the run that it names.

import {
  ROOM,
  drag,
  enter,
  example,
  expect,
  expectSteps,
  experimentIn,
  inked,
  linkTo,
  press,
  runToEnd,
  saved,
  sightline,
  studyLink,
  test,
  typeIn,
} from "./fixtures.js";

const optimist = (changes) =>
  linkTo({ world: { rows: ROOM }, agent: { kind: "ucrl-fa", lipschitz: 1.5 }, horizon: 12, episodes: 40, ...changes });
const legend = (page, chart = "regret") => page.locator(`[data-chart=${chart}] .legend > span:not(.axis)`);
const figure = (page, label) => page.locator(`#figures dt:text-is("${label}") + dd`);
const STUDY = {
  world: { rows: ROOM },
  horizon: 12,
  episodes: 10,
  seeds: [1, 2],
  entries: [{ agent: { kind: "ucrl-fa" } }],
};

test("a curve is named by all that sets it apart, and stays with its maze", async ({ open }) => {
  const page = await open(optimist());
  await runToEnd(page);
  await enter(page, "Lipschitz constant", 0.5);
  await runToEnd(page);
  await press(page, "Undo");
  await runToEnd(page);
  await press(page, "Pin");
  await expect(legend(page)).toHaveText(["this run: L₁ = 1.5", "L₁ = 1.5", "previous: L₁ = 0.5"]);
  await enter(page, "Lipschitz constant", 3);
  await enter(page, "Seed", 9);
  await expect(legend(page)).toHaveText(["this run: L₁ = 3 · seed 9", "L₁ = 1.5 · seed 1"]);

  await drag(page, [4, 2]);
  await expect(legend(page)).toHaveText(["this run: L₁ = 3 · seed 9", "previous: another maze · L₁ = 1.5 · seed 1"]);
  await press(page, "Undo");
  await expect(legend(page)).toHaveCount(2);
});

test("a pin and a run that a change sets apart are named by that change", async ({ open }) => {
  const page = await open(optimist());
  await runToEnd(page);
  await press(page, "Pin");
  await expect(legend(page)).toHaveText(["this run", "pinned run"]);
  await press(page, "Change it from here");
  await enter(page, "Lipschitz constant", 4.1);
  await expect(legend(page).first()).toHaveText("this run: L₁ 1.5 → 4.1 at episode 41");
  await expect(legend(page).nth(1)).toHaveText("no change");
});

test("a curve ends only where its run does", async ({ open }) => {
  const page = await open(optimist());
  const { returns, optimum, regret } = JSON.parse(sightline(["run", optimist(), "--json"]));
  const after = (episodes) =>
    returns
      .slice(0, episodes)
      .reduce((sum, earned) => sum + optimum.lower - earned, 0)
      .toFixed(2);
  const pins = () => legend(page).evaluateAll((all) => all.slice(1, 3).map(({ dataset }) => dataset.ending));
  await press(page, "Episode");
  await expectSteps(page, 12);
  await press(page, "Pin");
  await runToEnd(page);
  await press(page, "Pin");
  await expect
    .poll(pins)
    .toEqual([` (${after(1)} at episode 1)`, ` (ends at ${regret.toFixed(regret < 100 ? 2 : 0)})`]);
  await page.getByText("More: episodes and rules").click();
  await enter(page, "Episodes", 5);
  await expect.poll(pins).toEqual([` (${after(1)} at episode 1)`, ` (${after(5)} at episode 5)`]);
});

test("a table stops at the moment shown, and a box holds the value that runs", async ({ open }) => {
  const page = await open(optimist());
  await runToEnd(page);
  await page.getByRole("slider", { name: "Scrub" }).fill("84");
  await expectSteps(page, 84);
  await press(page, "Table of regret");
  await expect(page.locator("#reader tbody tr").last().locator("> *").first()).toHaveText("7");
  await press(page, "Close");

  const box = page.getByRole("spinbutton", { name: "Lipschitz constant" });
  const expectInForce = async (value) => {
    await expect(box).toHaveValue(`${value}`);
    expect(experimentIn(page).agent.lipschitz).toBe(value);
  };
  await enter(page, "Lipschitz constant", -4);
  await expect(page.locator("[data-path='agent.lipschitz'] .error")).toContainText("not -4");
  await expectInForce(1.5);
  await box.press("Control+a");
  await box.pressSequentially("2");
  await box.press("Enter");
  await box.pressSequentially("7");
  await box.press("Control+z");
  await expectInForce(2);
  await box.press("Control+z");
  await expectInForce(1.5);
  await box.press("Control+Shift+z");
  await expectInForce(2);
});

test("under noise, regret waits for the optimum, and the optimum is an average", async ({ open }) => {
  const page = await open(example("ambulance"));
  await press(page, "Episode");
  await expect(page.locator("#sentence")).toContainText("the best average is 4.37");
  await expect(figure(page, "Optimum on average")).toHaveText("4.37 (exact)");

  await page.evaluate(() => {
    window.seen = new Set();
    const figures = document.querySelector("#figures");
    new MutationObserver(() => window.seen.add(figures.children[3].textContent)).observe(figures, { childList: true });
  });
  await page.goto(new URL(example("noisy-ground"), page.url()).href);
  await expect(figure(page, "Regret")).toHaveText("measuring…");
  await runToEnd(page);
  await expect(figure(page, "Regret")).toContainText("(estimate)");
  expect((await page.evaluate(() => [...window.seen])).filter((text) => /^[-−]|tightening/.test(text))).toEqual([]);
});

test("the packing number says when it is still growing", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM } }));
  await page.goto(new URL(example("small-steps"), page.url()).href);
  await enter(page, "Radius", 0.7);
  await page.waitForFunction(() =>
    /Packing number[^)]*tightening/.test(document.querySelector("#figures").textContent),
  );
  const { packing, upper } = JSON.parse(sightline(["cover", page.url(), "--json"]));
  await expect(figure(page, "Packing number")).toHaveText(`${packing.length} to ${upper} (bounds)`);
});

test("a race's lanes are measured from one optimum", async ({ open }) => {
  const world = { rows: ROOM, move_noise: 0.2 };
  const link = studyLink({ ...STUDY, world, seeds: [1], entries: [{}, { agent: { kind: "random" } }] });
  const page = await open(optimist());
  await page.goto(new URL(link, page.url()).href);
  await press(page, "Race");
  await press(page, "Race them side by side");
  await press(page, "Run to end");
  const rows = JSON.parse(sightline(["study", link, "--json"]));
  const endings = rows.map(({ regret: { mean } }) => ` (ends at ${mean.toFixed(Math.abs(mean) < 100 ? 2 : 0)})`);
  await expect
    .poll(() => legend(page, "race-regret").evaluateAll((all) => all.map(({ dataset }) => dataset.ending)))
    .toEqual(endings);
});

test("Compare shows its world, says when the Lab has another, and embeds no hidden experiment", async ({ open }) => {
  const page = await open(optimist());
  await press(page, "Compare");
  await expect(page.locator("#study-world-words")).toContainText("Maze of 9 × 6 cells");
  await expect.poll(() => inked(page, "#study-map", "wall")).toBeGreaterThan(1000);
  await expect(page.locator("#study-other-world")).toBeHidden();
  expect(`${await saved(page, "Save study-regret", "Save as SVG")}`).toContain("World: Maze of 9 × 6 cells");
  await press(page, "Compare");
  await drag(page, [4, 2]);
  await press(page, "Compare");
  await expect(page.locator("#study-other-world")).toContainText("The Lab has another world");

  await press(page, "Share");
  await press(page, "Embed");
  await expect(page.getByRole("dialog")).toBeHidden();
  await press(page, "Open its first run");
  expect(experimentIn(page).world.rows).toEqual(ROOM);
});

test("a study's names follow its sweeps, and an unfinished export says so", async ({ open }) => {
  const page = await open(optimist());
  await page.goto(new URL(studyLink(STUDY), page.url()).href);
  await press(page, "Run study");
  await expect(page.locator("#study-count")).toHaveText("2 of 2 runs");
  await typeIn(page, "Seeds", "2, 3");
  await expect(page.locator("[data-chart=study-regret] .status")).toHaveText(
    "unfinished, 1 of 2 runs; estimate: one run each, so no interval",
  );
  expect(`${await saved(page, "Save study-regret", "Save as SVG")}`).toMatch(
    /unfinished, 1 of 2 runs[^]*\(1 of 2 runs\)/,
  );
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Runs as CSV")]);
  expect(download.suggestedFilename()).toBe("runs-unfinished-1-of-2-runs.csv");

  const sweep = page.getByRole("combobox", { name: "Sweep", exact: true });
  await sweep.selectOption("metric.kind");
  await expect(page.getByRole("textbox", { name: "Entry's name" })).toHaveValue("UCRL-FA");
  await expect(page.locator("#study-point option").first()).toHaveText(/^Metric = [A-Z]/);
  await sweep.selectOption("agent.lipschitz");
  await expect(page.getByRole("textbox", { name: "Entry's name" })).toHaveValue(/^UCRL-FA · /);
  await expect(page.locator("[data-chart=study-sweep] .axis")).toHaveText("Lipschitz constant L₁ →");
  await expect(page.locator("#pane-study")).not.toContainText("agent.");
});

test("a heat map's cells are rounded to the nearest", async ({ open }) => {
  const sweeps = [{ path: "metric.kind", values: ["euclid", "manhattan", "sight-euclid"] }];
  const link = studyLink({
    ...STUDY,
    episodes: 90,
    entries: [...STUDY.entries, { agent: { kind: "random" } }],
    sweeps,
  });
  const means = JSON.parse(sightline(["study", link, "--json"])).map(({ regret }) => regret.mean);
  expect(means.some((mean) => mean > 100 && Math.round(mean) < mean)).toBe(true);
  const page = await open(link);
  await press(page, "Run study");
  await expect(page.locator("#study-count")).toHaveText("12 of 12 runs");
  const svg = `${await saved(page, "Save heat-map", "Save as SVG")}`;
  for (const mean of means) expect(svg).toContain(`\n${mean.toFixed(mean < 100 ? 1 : 0)}\n`);
});

test("the slice holds still while the run plays", async ({ open }) => {
  const page = await open(example("oil"));
  const title = page.locator("[data-chart=slice] h2");
  await expect(title).toHaveText("Q at state 0.500, step 1");
  await title.evaluate((heading) =>
    new MutationObserver(() => (window.hasJumped = true)).observe(heading, { childList: true }),
  );
  await press(page, "Run");
  await expect(page.locator("#clock")).toContainText("episode 4");
  expect(await page.evaluate(() => window.hasJumped)).toBeUndefined();
});
