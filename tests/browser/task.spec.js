// A task in the Lab: its banner, its marks on the form, and what the page itself must leave alone.

import { pathToFileURL } from "node:url";
import { expectNoViolations } from "./axe.js";
import { PHONE, ROOM, enter, example, expect, experimentIn, linkTo, named, press, runToEnd, test } from "./fixtures.js";

const START = { world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, horizon: 12, episodes: 30 };
const taskOf = (paths, start = START) =>
  linkTo({ ...start, view: { task: { may_change: paths, goal: { under: 1000 } } } });
const marked = (page) =>
  page.locator("#form [data-may-change]:visible").evaluateAll((all) => all.map(({ dataset }) => dataset.path));

test("a task names its controls as the screen does, and shows them unfolded and marked", async ({ open }) => {
  const start = { ...START, agent: { kind: "q-learning" } };
  const page = await open(taskOf(["agent.rate", "metric.scale", "episodes", "world.rows"], start));
  const banner = page.locator("#task");
  expect(await marked(page)).toEqual(["episodes", "metric.scale", "agent.rate"]);
  await expect(page.locator("#tools")).toHaveAttribute("data-may-change");
  for (const path of await marked(page)) {
    const field = page.locator(`[data-path="${path}"]`);
    await named(banner, `“${await field.locator("label").first().textContent()}”`).click();
    await expect(field.getByRole("spinbutton")).toBeFocused();
    await expect(field.getByRole("spinbutton")).toBeInViewport();
  }
  await enter(page, "Steps per episode", 20);
  await expect(banner).toContainText("does not allow this change to “Steps per episode H”");
  await expect(banner).not.toContainText(/\w\.\w|horizon/, { useInnerText: true });
  await expectNoViolations(page);
  await press(page, "Put back “Steps per episode H”");
  await expect(banner).toContainText("Run it to the end");
});

test("choosing agents under a task changes nothing else, in the page's eyes or the marker's", async ({ open }) => {
  const { judge } = await import(pathToFileURL("dist/api.js").href);
  const task = taskOf(["agent.kind"], { ...START, agent: { kind: "metric-e3", epsilon: 0.3 }, episodes: 12 });
  const page = await open(task);
  const agent = page.getByRole("combobox", { name: "Agent", exact: true });
  for (const kind of ["r-max", "ucrl-fa", "kernel-ucbvi", "q-learning", "metric-e3"]) {
    await agent.selectOption(kind);
    await expect.poll(() => experimentIn(page).agent.kind).toBe(kind);
    await runToEnd(page);
    await expect(page.locator("#task")).toContainText("Goal met.");
    expect(experimentIn(page).episodes).toBe(12);
    expect(judge(task, page.url()).isMet).toBe(true);
    if (kind === "ucrl-fa") await enter(page, "Cover radius", 3.5);
  }
  expect(experimentIn(page).agent.epsilon).toBe(0.3);
});

test("a generated maze keeps the task's horizon, and a change keeps its episodes", async ({ open }) => {
  const page = await open(taskOf(["world.rows", "changes"]));
  await press(page, "Generate");
  await press(page, "Use this maze");
  await expect.poll(() => experimentIn(page).world.rows.length).toBe(15);
  expect(experimentIn(page)).toMatchObject({ horizon: 12, episodes: 30 });
  await runToEnd(page);
  await press(page, "Change it from here");
  await enter(page, "Lipschitz constant", 3);
  await expect(page.locator('[data-path="agent.lipschitz"] .error')).toContainText("would also change “Episodes K”");
  await expect(page.locator("#task")).not.toContainText("does not allow");
});

test("on a phone the verdict stays in view at the setting that decides it", async ({ open }) => {
  const page = await open(taskOf(["agent.lipschitz"]), PHONE);
  await runToEnd(page);
  await named(page, "“Lipschitz constant L₁”").tap();
  await expect(page.locator("#task-goal")).not.toBeInViewport();
  await expect(page.locator("#task-verdict")).toContainText("Goal met.");
  const [map, slider, verdict] = await Promise.all(
    ["#map", '[data-path="agent.lipschitz"] [type=range]', "#task-verdict"].map((part) =>
      page.locator(part).boundingBox(),
    ),
  );
  expect(slider.y).toBeGreaterThan(map.y + map.height);
  expect(verdict.y).toBeGreaterThan(slider.y + slider.height);
  await expect(page.locator("#task-verdict")).toBeInViewport({ ratio: 0.99 });
});

test("a task can be set from Side by side, and starts from the left run", async ({ visit }) => {
  const page = await visit(example("cliff"));
  await expect(page.locator("#side-clock")).toContainText("episode");
  await press(page, "Share");
  await page.locator("#share-note").fill("Due on Friday.");
  await press(page, "Set as a task");
  await expect(page.locator("#set-task")).toContainText("With nothing changed, regret is 20,925");
  await page.getByRole("checkbox", { name: "Chance of a random move" }).check();
  await page.getByRole("spinbutton", { name: "Under" }).fill("5000");
  await press(page, "Try it");
  await expect
    .poll(() => experimentIn(page).view)
    .toMatchObject({ note: "Due on Friday.", task: { goal: { under: 5000 } } });
});
