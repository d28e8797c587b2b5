// What the Lab shows at first, what it folds away, and that presenting always has something to show.

import { expectNoViolations } from "./axe.js";
import {
  SIDE_BY_SIDE,
  ROOM,
  drag,
  example,
  expect,
  experimentIn,
  inked,
  linkTo,
  named,
  press,
  runToEnd,
  sightline,
  test,
} from "./fixtures.js";

const LAPTOP = { viewport: { width: 1440, height: 900 } };
const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const MOST_CONTROLS = 50;
const EXAMPLES = [...sightline(["examples"]).matchAll(/^([a-z][\w-]*) {2,}/gm)].map(([, name]) => name);
const room = (agent) => linkTo({ world: { rows: ROOM }, agent: { kind: agent }, horizon: 12, episodes: 20 });
const choose = (page, path, value) => page.locator(`#form [data-path="${path}"] select`).selectOption(value);

// Even one that is disabled, or has a single pixel on the screen.
const controlsOnScreen = (page) =>
  page.locator("button, a, input, select, textarea, summary").evaluateAll((all) =>
    all
      .filter((control) => {
        const { top, bottom } = control.getBoundingClientRect();
        return control.checkVisibility() && bottom > 0 && top < innerHeight;
      })
      .map((control) => control.ariaLabel ?? (control.id || control.textContent)),
  );

async function expectCalm(page, label) {
  const controls = await controlsOnScreen(page);
  expect(controls).toContain("run");
  expect(controls.length, `${label}: ${controls.join(", ")}`).toBeLessThanOrEqual(MOST_CONTROLS);
}

async function show(page, name) {
  const title = sightline(["examples"]).match(new RegExp(`^${name} +(.*)`, "m"))[1];
  await page.evaluate((link) => (location.hash = link.slice(link.indexOf("#"))), example(name));
  await expect(page.locator("#caption")).toContainText(title);
  await expect(page.locator("#clock")).toContainText("step 0");
}

test("the first screen has at most 50 controls with any agent, also after a run and an edit", async ({ open }) => {
  const page = await open("", LAPTOP);
  await expectCalm(page, "at first");
  await runToEnd(page);
  await drag(page, [2, 3]);
  await expect(named(page, "Undo")).toBeEnabled();
  await expectCalm(page, "after an edit");
  await press(page, "Reset");
  const agents = page.locator('#form [data-path="agent.kind"] option');
  for (const kind of await agents.evaluateAll((all) => all.map(({ value }) => value))) {
    await choose(page, "agent.kind", kind);
    await expect(page.locator("#clock")).toContainText("episode");
    await expectCalm(page, kind);
  }
});

test("the first screen of every example has at most 50 controls", async ({ open }) => {
  test.slow();
  const page = await open(room("random"), LAPTOP);
  expect(EXAMPLES).toContain("gallery");

  for (const name of EXAMPLES.filter((other) => !SIDE_BY_SIDE.includes(other))) {
    await show(page, name);
    await expectCalm(page, name);
  }
});

test("shapes, terrain and zoom unfold, and folding them puts down what is in hand", async ({ open }) => {
  const page = await open(room("ucrl-fa"), LAPTOP);
  const folded = ["Box", "Ice", "Zoom in", "Save map"].map((name) => named(page, name));
  for (const control of folded) await expect(control).toBeHidden();
  await press(page, "More tools");
  for (const name of ["Ice", "Box"]) await named(page, name).click();
  await drag(page, [3, 2], [4, 3]);
  await named(page, "Zoom in").click();
  await press(page, "More tools");
  await expect(page.locator("#terrain-key li")).toHaveText(["Ice"]);
  await named(page, "Show the whole maze").click();
  await expect(named(page, "Show the whole maze")).toBeHidden();
  await drag(page, [5, 1], [7, 3]);
  await expect.poll(() => experimentIn(page).world.rows[1].slice(5)).toMatch(/^#.\.#$/);

  await page.locator("#map").press("l");
  await expect(named(page, "Line")).toHaveAttribute("aria-pressed", "true");
  await expectNoViolations(page);
});

test("a key names the layers that are on, and their switches and the charts' tools unfold", async ({ open }) => {
  const page = await open(room("ucrl-fa"), LAPTOP);
  const key = page.locator("#layer-key li");
  await expect(key).toHaveText(["Known", "Cover", "Paths"]);
  await named(page, "Layers").click();
  for (const name of ["Cover", "Best path"]) await named(page, name).click();
  await named(page, "Layers").click();
  await expect(key).toHaveText(["Known", "Paths", "Best path"]);

  await expect(named(page, "Table of regret")).toBeHidden();
  await named(page, "Chart tools").click();
  for (const name of ["Table of regret", "Save returns"]) await expect(named(page, name)).toBeVisible();
  await named(page, "Log-log").click();
  await named(page, "Chart tools").click();
  await expect(named(page, "Log-log")).toBeVisible();
  await expect(named(page, "Bounds")).toBeHidden();
});

test("the metric, the cover and its chart are folded for an agent that uses no metric", async ({ open }) => {
  const page = await open(room("ucrl-fa"), LAPTOP);
  const [metric, chart] = ['[data-path="metric.kind"]', "[data-chart=cover]"].map((part) => page.locator(part));
  const cover = page.locator("#layer-key li", { hasText: "Cover" });
  const expectShown = async (visible) => {
    await expect(page.locator("#layer-key")).toContainText("Paths");
    for (const part of [metric, chart, cover]) await expect(part).toBeVisible({ visible });
  };
  await choose(page, "agent.kind", "q-learning");
  await runToEnd(page);
  await expectShown(false);
  await expect(page.locator("#map [data-layer=cover]")).toBeHidden();
  await choose(page, "agent.kind", "ucrl-fa");
  await expectShown(true);
  await press(page, "Undo");
  await page.reload();
  await expectShown(false);

  await page.getByText("Metric and cover").click();
  await expectShown(true);
  await runToEnd(page);
  await expect.poll(() => inked(page, "#map [data-layer=cover]")).toBeGreaterThan(100);
  await expectNoViolations(page);
});

test("in Present the theorem fits a 1280 × 720 screen, and no panel is blank", async ({ open }) => {
  test.slow();
  const page = await open(room("random"), PROJECTOR);
  const panel = page.getByRole("combobox", { name: "Panel" });
  const shown = page.locator("#charts > :visible, .figures:visible, #theorem:visible, #present-absent:visible");
  const absences = new Set();
  // The longest cards of each theorem, and runs with no theorem and with no cover.
  for (const name of [
    "gallery",
    "learned",
    "oil-overconfident",
    "smooth-2",
    "tree",
    "frozen-lake",
    "random-walk",
    "ucb",
  ]) {
    await show(page, name);
    await runToEnd(page);
    await expect(page.locator("#theorem")).not.toContainText(/measuring/i, { useInnerText: true });
    await press(page, "Present");
    for (const value of await panel.evaluate(({ options }) => [...options].map((option) => option.value))) {
      await panel.selectOption(value);
      await expect(shown, `${name}: ${value}`).toHaveCount(1);
      await expect(shown).toContainText(/\w{4}/);
      if ((await shown.getAttribute("id")) === "present-absent") absences.add(value);
    }
    expect(await page.evaluate(() => document.documentElement.scrollHeight), name).toBeLessThanOrEqual(720);
    await expect(shown).toBeInViewport({ ratio: 0.99 });
    await press(page, "Leave");
  }
  expect([...absences].sort()).toEqual(["cover", "theorem"]);
});
