import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  ROOM,
  cells,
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
  sightline,
  test,
} from "./fixtures.js";

const figure = (page, name) => page.locator("#figures dt", { hasText: name }).locator("+ dd");

for (const [name, planner] of [
  ["skier", "search"],
  ["noisy-ground", "value-iteration"],
  ["sparse-sampling", "sparse-sampling"],
  ["policy-iteration", "cpi"],
]) {
  test(`the planner ${planner} solves its example, and reports its work and β`, async ({ open }) => {
    const page = await open(example(name));
    await expect(page.getByRole("combobox", { name: "Planner" })).toHaveValue(planner);
    await runToEnd(page);
    await expect(figure(page, "Halted")).toContainText("after");
    const { beta, calls } = JSON.parse(sightline(["run", name, "--json", "--beta"]));
    await expect(page.locator("#checks")).toContainText(`β = ${Number(beta.value.toPrecision(3))} `);
    await expect(page.locator("#work")).toContainText(calls.model.toLocaleString("en"));
    await expect(page.locator(".claim dd").last()).toContainText("(");
    const lost = parseFloat((await page.locator(".claim dd").last().textContent()).replace("−", "-"));
    const optimum = parseFloat(await figure(page, "Optimum").textContent());
    expect(lost * experimentIn(page).horizon).toBeLessThan(0.1 * optimum);
  });
}

test("sparse sampling that would take too long is refused with its cost", async ({ open }) => {
  const page = await open(example("sparse-sampling"));
  await page.getByText("More: finer points").click();
  await enter(page, "Tree depth", 14);
  await expect(page.getByText("would call the model 357,913,940 times for every move")).toBeVisible();
  expect(experimentIn(page).agent.depth).toBe(6);
});

test("δ changes the bound and keeps the run, beside the theorem's charts", async ({ open }) => {
  const page = await open(example("gallery"));
  const digest = await runToEnd(page);
  const upper = JSON.parse(sightline(["cover", "gallery", "--json"])).upper;
  await enter(page, "Chance of failure", 0.01);
  const bound = Math.ceil((60 * upper * Math.log(100)) / 0.1 + upper);
  await expect(page.locator("#promise")).toContainText(
    `probability 0.99, it halts within ${bound.toLocaleString("en")} actions`,
  );
  await expect(page.locator("main")).toHaveAttribute("data-digest", digest);
  for (const [chart, ink] of [
    ["explore", "explore"],
    ["unknown", "explore"],
    ["packing", "run"],
  ]) {
    await expect.poll(() => inked(page, `[data-chart=${chart}] canvas`, ink), chart).toBeGreaterThan(300);
  }
});

test("each terrain has a brush, and noise makes the optimum an estimate", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM } }));
  await press(page, "More tools");
  const brushes = ["Ice", "Mud", "Slope left", "Slope right", "Slope up", "Slope down", "Hole", "Lottery"];
  for (const [index, brush] of brushes.entries()) {
    await press(page, brush);
    await drag(page, [2 + (index % 4), 2 + Math.floor(index / 4)]);
  }
  expect(experimentIn(page).world.rows.slice(2, 4)).toEqual(["#.IM<>..#", "#.^vH?..#"]);
  await page.getByText("More: episodes").click();
  await enter(page, "Noise in moves", 0.2);
  await expect(figure(page, "Optimum")).toHaveText(/± .* \(estimate\)/);
  await expect(page.locator("[data-chart=returns]")).toContainText("optimum, estimate");
});

test("the learned model's fog thins for one action at a time", async ({ open }) => {
  const page = await open(example("learned"));
  await press(page, "Step");
  await expectSteps(page, 1);
  await press(page, "Layers");
  const trace = join(mkdtempSync(join(tmpdir(), "trace-")), "steps.jsonl");
  sightline(["run", linkTo({ ...experimentIn(page), episodes: 1 }), "--trace", trace]);
  const taken = JSON.parse(readFileSync(trace, "utf8").split("\n")[0]).action;
  const show = (action) => page.getByRole("combobox", { name: "Action shown" }).selectOption(`${action}`);
  const cleared = () => inked(page, "[data-layer=known]", "floor");
  // The action that was taken comes in between, so that each of the others has to bring the fog back.
  for (const other of [0, 1, 2, 3, 4, 5, 6, 7].filter((action) => action !== taken)) {
    await show(taken);
    await expect.poll(cleared).toBeGreaterThan(0);
    await show(other);
    await expect.poll(cleared, `action ${other}`).toBe(0);
  }
  await press(page, "Error");
  await expect(page.locator("#heat-key")).toContainText(/Nothing is known yet|predicted and the real landing/);
});

test("Figure 1: points are placed, judged, moved, removed and shared", async ({ open }) => {
  const page = await open(example("figure-1-euclid"));
  const verdict = page.locator("#challenge");
  await expect(verdict).toContainText("Try it yourself");
  const at = await cells(page);
  await page.mouse.click(...at(1, 1));
  await page.mouse.click(...at(2, 2));
  await expect(verdict).toContainText("1 point too near another");
  await drag(page, [2, 2], [12, 2]);
  await expect(verdict).toContainText("You have 2 points");
  await expect((await open(page.url())).locator("#challenge")).toContainText("You have 2 points");
  await page.mouse.click(...at(1, 1));
  await expect(verdict).toContainText("You have 1 point.");
  await drag(page, [12, 2], [12, -1]);
  expect(experimentIn(page).points[0][1]).toBeGreaterThan(0);
  await press(page, "Remove mine");
  await press(page, "Start from ours");
  await expect(verdict).toContainText(/You have (matched it|\d+ points)/);
});

test("Figure 2 shows the measured split", async ({ open }) => {
  const page = await open(example("figure-2"));
  await runToEnd(page);
  await expect(page.locator("#heat-key")).toContainText(/C₂ from \d\d% of its area, in C₃ from \d\d%/);
  await expect.poll(() => inked(page, "[data-layer=split]", "best")).toBeGreaterThan(1000);
});
