import {
  digestOf,
  drag,
  enter,
  saved,
  example,
  expect,
  experimentIn,
  inked,
  linkTo,
  named,
  press,
  runToEnd,
  runsDone,
  test,
} from "./fixtures.js";

const choice = (page, name) => page.getByRole("combobox", { name, exact: true });
const worldIn = (page) => experimentIn(page).world;
const OPEN = ["......", "......", "S....G"];

test("a maze becomes a gridworld, in which the cliff is painted and two agents are compared", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: OPEN } }));
  await choice(page, "World").selectOption("gridworld");
  await expect.poll(() => worldIn(page)).toMatchObject({ kind: "gridworld", rows: OPEN });

  await press(page, "Paint cells");
  await drag(page, [1, 2], [4, 2]);
  await expect.poll(() => worldIn(page).rows[2]).toBe("SAAAAG");
  expect(worldIn(page).cells.A).toEqual({ reward: -100, restarts: true });
  await expect(page.locator("#figures")).toContainText("−7.00 (exact)");

  // The brush gives a goal its reward, in one step of the history.
  await page.getByLabel("Reward of the painted cells").fill("2.5");
  await page.getByLabel("What else the painted cells do").selectOption("ends");
  await drag(page, [5, 2]);
  await expect(page.locator("#figures")).toContainText("−3.50 (exact)");
  await press(page, "Undo");
  await expect.poll(() => worldIn(page).cells.G).toEqual({ ends: true });

  expect(await runToEnd(page)).toBe(digestOf(page.url()));
  await press(page, "Visits");
  await expect(page.locator("main")).toContainText("Visits to each place so far");
  await expect.poll(() => inked(page, "[data-layer=value]")).toBeGreaterThan(1000);

  await enter(page, "Chance of a random move", 0.1);
  await press(page, "Compare");
  await press(page, "Run study");
  await expect.poll(() => runsDone(page)).toBe(10);
  await page.locator("#study-measure").selectOption("final_return");
  await expect(page.locator("[data-chart=study-regret]")).toContainText("Return per episode");
  await expect(page.locator("[data-chart=study-regret] .legend")).toContainText(/Q-learning.*SARSA/s);
  // The rival has the same ε, or it would fall less.
  const study = JSON.parse(await saved(page, "Files", "Save as a file"));
  expect(study.entries.map(({ agent }) => agent.epsilon)).toEqual([0.1, 0.1]);
});

test("a gridworld comes back as it was, until the maze has been redrawn", async ({ open }) => {
  const page = await open(example("four-by-three"));
  const before = worldIn(page);
  await choice(page, "World").selectOption("maze");
  await expect(named(page, "Paint cells")).toBeHidden();
  await choice(page, "World").selectOption("gridworld");
  await expect.poll(() => worldIn(page)).toEqual(before);
  await choice(page, "World").selectOption("maze");
  await expect.poll(() => worldIn(page).kind).toBe("maze");
  await drag(page, [4, 4], [5, 4]);
  await expect(page.locator("#caption, #headline").first()).toBeHidden();
  const { rows } = worldIn(page);
  await choice(page, "World").selectOption("gridworld");
  await expect.poll(() => worldIn(page)).toMatchObject({ kind: "gridworld", rows });
});

test("a step after an episode's end begins the next, with no steps of rest between", async ({ open }) => {
  const agent = { kind: "replay", actions: [0, 0, 0, 0, 0, 0, 0, 0] };
  const page = await open(
    linkTo({ world: { kind: "gridworld", rows: ["SG"] }, agent, horizon: 4, episodes: 2, view: { at: 0 } }),
  );
  await press(page, "Step");
  await expect(page.locator("#sentence")).toContainText("Episode 1 is over. It earned −1.00");
  await press(page, "Step");
  await expect(page.locator("#sentence")).toContainText("Finished");
});

test("normal arms are typed as a list, and only agents that can take them are offered", async ({ open }) => {
  const page = await open(linkTo({ world: { kind: "bandit", means: [-2, 5], deviation: 3 } }));
  await page.getByRole("textbox", { name: "Means" }).fill("[-2, 5, 40]");
  await page.keyboard.press("Tab");
  await expect.poll(() => worldIn(page).means).toEqual([-2, 5, 40]);
  await expect(choice(page, "Agent").locator("option[value=ucbvi]")).toHaveCount(0);
  await choice(page, "Agent").selectOption("thompson");
  await expect.poll(() => experimentIn(page).agent).toEqual({ kind: "thompson", deviation: 3 });
  expect(await runToEnd(page)).toBe(digestOf(page.url()));
  await expect(page.locator("#figures")).toContainText("Share of best actions");
});

test("the gallery's testbed runs 2,000 seeds of three agents", async ({ open }) => {
  const page = await open(example("ucb"));
  await press(page, "Examples");
  await page.locator("[data-example=testbed]").click();
  await expect(page.locator("#study-count")).toHaveText("6,000 of 6,000 runs");
  await expect(page.locator("[data-chart=study-regret]")).toContainText("Share of best actions");
  await expect(page.locator("#study-rows tr", { hasText: "Greedy" })).toContainText(/0\.3\d ± 0\.02/);
});
