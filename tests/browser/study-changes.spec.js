// An entry's card in Compare shows every change that its row's runs have.

import { expectNoViolations } from "./axe.js";
import {
  PHONE,
  expect,
  experimentIn,
  linkTo,
  named,
  press,
  runsDone,
  sightline,
  studyLink,
  test,
  typeIn,
} from "./fixtures.js";

const OPEN = ["S...G", ".....", "....."];
const WALLED = ["S.#.G", ".....", "....."];
const TWICE = ["S.#.G", ".....", "..#.."];
const RUN = { world: { rows: OPEN }, horizon: 8, episodes: 12 };

const card = (page, number) => page.getByRole("group", { name: `Entry ${number}` });
const changesOf = (page, number) => card(page, number).locator(".change");
const remove = (page, number, episode) =>
  card(page, number)
    .getByRole("button", { name: `Remove the change at episode ${episode}` })
    .click();

// The experiment of each row's first run, as the Lab opens it.
async function rowsOf(page) {
  const rows = [];
  await typeIn(page, "Seeds", "seed 1");
  const count = await page.locator(".entry").count();
  await named(page, "Run study").dispatchEvent("click");
  await expect.poll(() => runsDone(page)).toBe(count);
  for (let place = 0; place < count; place++) {
    if ((await page.locator(`#row-${place}`).getAttribute("aria-expanded")) === "false")
      await page.locator(`#row-${place}`).click();
    await page.getByRole("button", { name: "Seed 1:" }).click();
    await expect.poll(() => page.url()).toContain("#v1.");
    rows.push(experimentIn(page));
    await press(page, "Compare");
    await expect.poll(() => page.url()).toContain("#s1.");
  }
  return rows;
}

test("a card shows its own changes and the study's, and each can be removed", async ({ open }) => {
  const changes = [
    { episode: 3, world: { rows: WALLED } },
    { episode: 5, agent: { kind: "ucrl-fa" } },
    { episode: 7, world: { rows: TWICE } },
    { episode: 9, agent: { lipschitz: 4 } },
  ];
  const page = await open(linkTo({ ...RUN, changes }));
  await press(page, "Compare");
  const own = [/episode 3: .*study's/, /episode 5: .*UCRL-FA/, /episode 7: .*study's/, /episode 9: L₁.*4/];
  await expect(changesOf(page, 1)).toHaveText(own);
  await expect(changesOf(page, 2)).toHaveText([own[0], own[2]]);
  await expectNoViolations(page);

  for (const leave of [() => press(page, "Lab"), () => press(page, "Lab").then(() => page.reload())]) {
    await leave();
    await press(page, "Compare");
    await expect(changesOf(page, 1)).toHaveText(own);
  }

  await typeIn(page, "Seeds", "seed 1");
  // The later maze keeps only its own stroke.
  const later = { episode: 7, world: { rows: ["S...G", ".....", "..#.."] } };
  for (const number of [1, 2]) {
    await remove(page, number, 3);
    await expect(changesOf(page, 1)).toHaveText(own.slice(1));
    await expect(changesOf(page, 2)).toHaveText([own[2]]);
    const [first, second] = await rowsOf(page);
    expect([first.changes[1], second.changes]).toEqual([later, [later]]);
    if (number === 1) await press(page, "Undo");
  }

  // L₁ goes with the agent that it was meant for.
  await remove(page, 1, 5);
  await expect(changesOf(page, 1)).toHaveText([own[2]]);
  await remove(page, 1, 7);
  await expect(page.locator(".entry .change")).toHaveCount(0);
  expect((await rowsOf(page)).map((row) => [row.agent.kind, row.changes])).toEqual([
    ["metric-e3", undefined],
    ["ucrl-fa", undefined],
  ]);
});

test("a change of slip opens with rivals, and each agent's settings follow it", async ({ open }) => {
  const slipping = { ...RUN, changes: [{ episode: 5, world: { slip: 0.2 } }] };
  const resolved = (kind) => JSON.parse(sightline(["show", linkTo({ ...slipping, agent: { kind } })])).changes;
  const page = await open(linkTo({ ...slipping, agent: { kind: "metric-e3" } }));
  expect(experimentIn(page).changes[0].agent).toHaveProperty("planner");
  await press(page, "Compare");
  await press(page, "Add an entry");
  await press(page, "Add the Lab's agent");
  await card(page, 4).getByRole("combobox", { name: "Agent" }).selectOption("q-learning");
  await card(page, 2).getByRole("combobox", { name: "Agent" }).selectOption("metric-e3");
  for (const number of [1, 2, 3, 4]) await expect(changesOf(page, number)).toHaveText([/episode 5: .*slip.*0\.2/i]);
  const rows = await rowsOf(page);
  expect(rows.map(({ agent }) => agent.kind)).toEqual(["metric-e3", "metric-e3", "kernel-ucbvi", "q-learning"]);
  for (const { changes } of rows) expect(changes[0].world).toEqual({ slip: 0.2 });
  for (const { changes } of rows.slice(0, 2))
    expect(changes[0].agent.planner).toBe(resolved("metric-e3")[0].agent.planner);

  // The planner was only there for the slip.
  await remove(page, 3, 5);
  await expect(page.locator(".entry .change")).toHaveCount(0);
});

test("another agent in a card drops the changes that were meant for the old one", async ({ visit }) => {
  const entries = [{ agent: { kind: "ucrl-fa" } }, { agent: { kind: "ucrl-fa", lipschitz: 2 } }];
  const page = await visit(studyLink({ ...RUN, changes: [{ episode: 5, agent: { lipschitz: 4 } }], entries }));
  await card(page, 1).getByRole("combobox", { name: "Agent" }).selectOption("random");
  await expect(changesOf(page, 1)).toHaveCount(0);
  await expect(changesOf(page, 2)).toHaveText([/episode 5: L₁/]);
  expect((await rowsOf(page)).map(({ changes }) => changes?.length)).toEqual([undefined, 1]);
});

test("a card offers no value that a sweep replaces", async ({ open }) => {
  const page = await open(linkTo({ ...RUN, agent: { kind: "ucrl-fa" } }));
  await press(page, "Compare");
  const field = card(page, 1).locator("[data-path='agent.lipschitz']");
  await expect(field).toHaveCount(1);
  await page.getByRole("combobox", { name: "Sweep", exact: true }).selectOption("agent.lipschitz");
  await expect(field).toHaveCount(0);
  await expect(card(page, 1)).toContainText("Set by the sweep: Lipschitz constant");
});

test("a sweep that a change would override is refused in view, and runs once the change is removed", async ({
  open,
}) => {
  const run = { ...RUN, agent: { kind: "ucrl-fa" }, changes: [{ episode: 5, agent: { lipschitz: 4 } }] };
  const page = await open(linkTo(run), PHONE);
  const sweep = page.getByRole("combobox", { name: "Sweep", exact: true });
  const expectRefusal = async (act, entry) => {
    const link = page.url();
    await act();
    await expect(page.locator("#study-error")).toContainText(`in entry ${entry}, the change at episode 5 replaces`);
    await expect(page.locator("#study-error")).toBeInViewport({ ratio: 0.9 });
    expect(page.url()).toBe(link);
  };
  await press(page, "Compare");
  await press(page, "Run study");
  await expect.poll(() => runsDone(page)).toBe(10);
  await expectRefusal(() => sweep.selectOption("agent.lipschitz"), 1);
  await expect(sweep).toHaveValue("");
  await expect(changesOf(page, 1)).toHaveCount(1);
  expect(await runsDone(page)).toBe(10);

  await remove(page, 1, 5);
  await expect(page.locator("#study-error")).toBeEmpty();
  await sweep.selectOption("agent.lipschitz");
  await typeIn(page, "Values of sweep 1", "1, 2");
  await expect(page.locator("#study-count")).toContainText("of 20 runs");
  await expectRefusal(() => press(page, "Add the Lab's agent"), 3);
  await expect(page.getByRole("textbox", { name: "Values of sweep 1" })).toHaveValue("1, 2");
  await expect(page.locator(".entry")).toHaveCount(2);
});
