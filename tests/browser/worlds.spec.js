import { digestOf, enter, example, expect, experimentIn, inked, press, runToEnd, test } from "./fixtures.js";

const choice = (page, name) => page.getByRole("combobox", { name, exact: true });
const offered = (page, name) =>
  choice(page, name).evaluate((select) => [...select.options].map((option) => option.value));

test("each world can be chosen, is drawn, and runs as on the command line", async ({ open }) => {
  const page = await open(example("gallery"));
  const kinds = await offered(page, "World");
  expect(kinds).toHaveLength(14);
  for (const kind of kinds.slice(1)) {
    await choice(page, "World").selectOption(kind);
    await expect.poll(() => experimentIn(page).world.kind).toBe(kind);
    expect(await runToEnd(page), kind).toBe(digestOf(page.url()));
    await expect.poll(() => inked(page, "[data-layer=overlay]"), kind).toBeGreaterThan(100);
    await expect(page.locator("main")).not.toContainText("NaN");
  }
});

test("the form offers only what suits the world, and undo brings the maze back", async ({ open }) => {
  const page = await open(example("gallery"));
  const { rows } = experimentIn(page).world;
  await choice(page, "World").selectOption("oil");
  await expect
    .poll(() => offered(page, "Agent"))
    .toEqual([
      "ucrl-fa",
      "ucrl-realtime",
      "q-learning",
      "sarsa",
      "dyna-q",
      "dqn",
      "net-q",
      "adaptive-q",
      "kernel-ucbvi",
      "random",
    ]);
  expect(await offered(page, "Oracle")).toEqual(["nearest", "regression", "network"]);
  expect(await offered(page, "Metric")).not.toContain("geodesic");
  await expect(page.getByRole("button", { name: "Wall" })).toBeHidden();
  await press(page, "Undo");
  await expect.poll(() => experimentIn(page).world.rows).toEqual(rows);
});

test("the slice shows Q above Q*, and the card withdraws when L₁ is too small", async ({ open }) => {
  const page = await open(example("oil"));
  await runToEnd(page);
  for (const ink of ["run", "reward"]) {
    await expect.poll(() => inked(page, "[data-chart=slice] canvas", ink), ink).toBeGreaterThan(50);
  }
  await expect(page.locator("#to-theorem")).toContainText("The theorem applies");
  await expect(page.locator("#checks")).toContainText(/Q\* has a slope of at least .* between/);
  await enter(page, "Lipschitz constant", 0.5);
  await expect(page.locator("#to-theorem")).toContainText("does not apply");
});

test("bounds and the fitted slope can be laid over the regret", async ({ open }) => {
  const page = await open(example("smooth-2"));
  await runToEnd(page);
  await press(page, "Bounds");
  await press(page, "Log-log");
  for (const label of ["Theorem 3", "its sharp step", "fitted slope", "slope d/(d + 1) ≈ 0.6"]) {
    await expect(page.locator("[data-chart=regret] .legend")).toContainText(label);
  }
});
