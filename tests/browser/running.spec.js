import {
  ROOM,
  cells,
  digestOf,
  enter,
  example,
  expect,
  expectSteps,
  experimentIn,
  inked,
  linkTo,
  press,
  runToEnd,
  sightline,
  test,
} from "./fixtures.js";

const gallery = example("gallery");

test("Reset replays the run, and a new seed does not", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM }, agent: { kind: "random" } }));
  const digest = await runToEnd(page);
  await press(page, "Reset");
  await expect(page.locator("main")).not.toHaveAttribute("data-digest");
  expect(await runToEnd(page)).toBe(digest);
  await press(page, "New seed");
  expect(await runToEnd(page)).not.toBe(digest);
});

test("the scrubber brings the fog back", async ({ open }) => {
  const page = await open(gallery);
  const cleared = () => inked(page, "[data-layer=known]", "floor");
  await expect.poll(cleared).toBeGreaterThan(0);
  const atFirst = await cleared();
  await runToEnd(page);
  await expect.poll(cleared).toBeGreaterThan(10 * atFirst);
  await page.getByRole("slider", { name: "Scrub" }).fill("0");
  await expectSteps(page, 0);
  await expect.poll(cleared).toBe(atFirst);
});

test("a change restarts the run and leaves a ghost, whose values show on hover", async ({ open }) => {
  const page = await open(gallery);
  await runToEnd(page);
  await enter(page, "Radius", 1.5);
  await expectSteps(page, 0);
  const chart = page.locator("[data-chart=regret]");
  await expect(chart).toContainText("this run (with a sensor): α = 1.5previous: α = 2.5");
  await expect.poll(() => inked(page, "[data-chart=regret] canvas", "ghost")).toBeGreaterThan(300);
  await chart.locator("canvas").hover();
  await expect(chart.locator(".tooltip")).toContainText(
    JSON.parse(sightline(["run", gallery, "--json"])).regret.toFixed(2),
  );
  await runToEnd(page);
  await chart.locator("canvas").hover();
  await expect(chart.locator(".tooltip")).toContainText("this run");
});

test("each layer draws something, and can be switched", async ({ open }) => {
  const page = await open(gallery);
  await page.clock.install();
  await press(page, "Episode");
  for (let step = 0; step < 5; step++) await press(page, "Step");
  await expectSteps(page, 65);
  // The last step is drawn, and its glide ends.
  await page.clock.runFor(1000);
  for (const [name, ink] of [
    ["Explore plan", "explore"],
    ["Exploit plan", "reward"],
    ["Paths", "plain"],
    ["Cover", "run"],
  ]) {
    const count = () => inked(page, "[data-layer=overlay]", ink);
    const shown = await count();
    await press(page, name);
    await expect.poll(count, name).toBeLessThan(shown - 30);
    const without = await count();
    await press(page, name);
    await expect.poll(count, name).toBeGreaterThan(without + 30);
  }
  await press(page, "Best path");
  await expect.poll(() => inked(page, "[data-layer=overlay]", "best")).toBeGreaterThan(2000);
  await press(page, "Value");
  await expect(page.locator("#heat-key")).toContainText("estimated");
  await expect.poll(() => inked(page, "[data-layer=value]")).toBeGreaterThan(50_000);
});

test("a refused value is explained, and changes nothing", async ({ open }) => {
  const page = await open(gallery);
  await enter(page, "Steps per episode", 0);
  await expect(page.getByText("Steps per episode must be a whole number from 1 to 100000, not 0.")).toBeVisible();
  expect(experimentIn(page).horizon).toBe(60);
});

test("a long run shows progress and can be paused", async ({ open }) => {
  const page = await open(
    linkTo({ world: { rows: ROOM }, agent: { kind: "random" }, horizon: 100, episodes: 100_000 }),
  );
  await press(page, "Run to end");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await press(page, "Pause");
  await expect(page.getByRole("progressbar")).toBeHidden();
  const steps = Number(await page.locator("main").getAttribute("data-steps-done"));
  await press(page, "Step");
  await expectSteps(page, steps + 1);
});

test("a slider survives the fields that it brings, and its whole drag is one edit", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM }, agent: { model: "learned" } }));
  await page.getByText("More: finer points").click();
  const slider = page.getByRole("slider", { name: "Experiences needed" });
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 12 });
  await page.mouse.up();
  await expect.poll(() => experimentIn(page).agent).toMatchObject({ m: 12, planner: "value-iteration" });
  await press(page, "Undo");
  await expect.poll(() => experimentIn(page).agent).toMatchObject({ m: 1, planner: "search" });
});

test("the whole regret curve follows a slider, over the curve from before the drag", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM }, agent: { kind: "ucrl-fa", lipschitz: 1 }, episodes: 200 }));
  await runToEnd(page);
  const main = page.locator("main");
  const chart = page.locator("[data-chart=regret]");
  const slider = page.locator("[data-path='agent.lipschitz'] [type=range]");
  const expectWholeRun = async (before) => {
    await expect.poll(() => experimentIn(page).agent.lipschitz).toBe(Number(await slider.inputValue()));
    await expect(main).toHaveAttribute("data-digest", digestOf(page.url()));
    await expect(chart).toContainText(
      new RegExp(`this run: L₁ = ${await slider.inputValue()}\\s*previous: L₁ = ${before}\\s*episode`),
    );
  };
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 0.4 * width, y + height / 2);
  await page.mouse.down();
  for (const share of [0.6, 0.8]) {
    await page.mouse.move(x + share * width, y + height / 2, { steps: 10 });
    await expectWholeRun(1);
  }
  await page.mouse.up();
  await expectWholeRun(1);

  // A key that repeats is one drag too.
  const released = await slider.inputValue();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("ArrowLeft");
  await page.keyboard.up("ArrowLeft");
  await expectWholeRun(released);
  await press(page, "Undo");
  await expect(slider).toHaveValue(released);
});

test("the last whole curve stays, on the same axis, while a slider's next run is under way", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM }, agent: { kind: "random" }, horizon: 40, episodes: 50_000 }));
  const chart = page.locator("[data-chart=regret]");
  // What the chart shows is noted in the page, as the run may end at any moment.
  await chart.evaluate((card) => {
    window.legends = new Set();
    const note = () => window.legends.add(card.querySelector(".legend").textContent);
    new MutationObserver(note).observe(card, { childList: true, subtree: true });
  });
  const slider = page.locator("[data-path=horizon] [type=range]");
  await slider.focus();
  for (const horizon of [39, 38]) {
    await page.keyboard.down("ArrowLeft");
    await expectSteps(page, horizon * 50_000);
  }
  await page.keyboard.up("ArrowLeft");
  expect(await page.evaluate(() => [...window.legends].join())).toContain("this runearlier value");
  await expect(chart).not.toContainText("earlier value");
});

test("UCRL-FA shows where its optimism fails, and its Q under the pointer", async ({ open }) => {
  const page = await open(example("leaky-metric"));
  await expect(page.locator("#heat-key")).toContainText("no path was found that earns more");
  await runToEnd(page);
  await expect(page.locator("#heat-key")).toContainText("Optimism fails");
  await expect.poll(() => inked(page, "[data-layer=value]")).toBeGreaterThan(20_000);
  const labels = () => inked(page, "[data-layer=overlay]", "floor");
  const before = await labels();
  await page.mouse.move(...(await cells(page))(3, 4));
  await expect.poll(labels).toBeGreaterThan(before + 1500);
});

test("an agent that ends with nothing says why, and its offer mends the run", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ["S..", "##.", "G.."] }, agent: { model: "learned", alpha: 1 } }));
  await expect(page.locator("#advice")).toBeHidden();
  await runToEnd(page);
  await expect(page.locator("#advice")).toContainText("earned nothing");
  await press(page, "Set α to 0.7");
  await expect.poll(() => experimentIn(page).agent.alpha).toBe(0.7);
  await runToEnd(page);
  await expect(page.locator("#sentence")).toContainText("earned 13.50");
  await expect(page.locator("#advice")).toBeHidden();
});
