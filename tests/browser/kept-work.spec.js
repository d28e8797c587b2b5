// Nothing that the user made or waited for goes without an undo.

import {
  ROOM,
  drag,
  enter,
  expect,
  expectSteps,
  experimentIn,
  linkTo,
  named,
  press,
  runToEnd,
  runsDone,
  studyLink,
  test,
  typeIn,
} from "./fixtures.js";

const room = linkTo({ world: { rows: ROOM }, horizon: 12, episodes: 20 });
const OTHER = ["S....", ".###.", "....G"];
const count = (page) => page.locator("#study-count");

test("each screen is an entry in the browser's history, and keeps its document over a reload", async ({ open }) => {
  const page = await open(room);
  await drag(page, [4, 1], [4, 3]);
  const drawn = page.url();
  await press(page, "Episode");
  await expectSteps(page, 12);
  await press(page, "Compare");
  await typeIn(page, "Seeds", "3");
  const study = page.url();
  await page.goBack();
  await expect(page.locator("#map")).toBeVisible();
  await expectSteps(page, 12);

  await page.goForward();
  await expect(page.locator("#compare")).toBeVisible();
  const entries = await page.evaluate(() => history.length);
  await page.reload();
  await expect(count(page)).toHaveText("0 of 6 runs");
  expect([page.url(), await page.evaluate(() => history.length)]).toEqual([study, entries]);
  await press(page, "Compare");
  await expect(page).toHaveURL(drawn);
  await page.reload();
  await press(page, "Undo");
  expect(experimentIn(page).world.rows).toEqual(ROOM);
  await press(page, "Compare");
  await expect(page).toHaveURL(study);
  await page.goBack();
  await page.goBack();
  await page.goBack();
  await expect(page).toHaveURL(drawn);
});

test("a study's results outlast a new name, a reload, Back, another world and Undo", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: OTHER } }));
  await page.goto(
    new URL(
      studyLink({ world: { rows: ROOM }, episodes: 10, seeds: [1, 2], entries: [{}, { agent: { kind: "random" } }] }),
      page.url(),
    ).href,
  );
  await press(page, "Run study");
  await expect(count(page)).toHaveText("4 of 4 runs");
  const figures = () => page.locator("#study-rows td").allInnerTexts();
  await expect.poll(figures).toContain("exact");
  const finished = await figures();
  const expectKept = async () => {
    await expect(count(page)).toHaveText("4 of 4 runs");
    await expect.poll(figures).toEqual(finished);
  };
  await typeIn(page, "Entry's name", "Chance");
  await expectKept();
  await press(page, "Take the Lab's world");
  await expect(count(page)).toHaveText("0 of 4 runs");
  await press(page, "Undo");
  await expectKept();
  await page.getByRole("button", { name: "Remove entry" }).last().click();
  await page.keyboard.press("Control+z");
  await expectKept();
  await page.reload();
  await expectKept();

  const otherTab = await page.context().newPage();
  await otherTab.goto(page.url());
  await expect(count(otherTab)).toHaveText("4 of 4 runs");
  await press(page, "Runs of Chance");
  await page.getByRole("button", { name: "Seed 2:" }).click();
  await expect(page.locator("#map")).toBeVisible();
  await page.goBack();
  await expect(count(page)).toBeVisible();
  await expect(count(page)).toHaveText("4 of 4 runs");
});

test("a running study goes on under a new name, and works where storage is blocked", async ({ page, site }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Blocked.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get: refuse });
  });
  await page.goto(site + room);
  await press(page, "Compare");
  await typeIn(page, "Seeds", "40");
  await press(page, "Run study");
  await expect.poll(() => runsDone(page), { intervals: [20] }).toBeGreaterThan(0);
  await typeIn(page, "Entry's name", "Mine");
  await expect(count(page)).toHaveText("80 of 80 runs");
  await enter(page, "Episodes in a run", 7);
  await expect(count(page)).toHaveText("0 of 80 runs");
  await press(page, "Undo");
  await expect(count(page)).toHaveText("80 of 80 runs");
});

test("a saved name stays with its document, and what a save replaces can be had back", async ({ open }) => {
  const page = await open(room);
  const name = page.getByRole("textbox", { name: "Name", exact: true });
  const stored = (key) => page.evaluate((each) => localStorage[`sightline.experiment.${each}`], key);
  await press(page, "Files");
  await typeIn(page, "Name", "Week 3");
  await page.keyboard.press("Escape");
  await drag(page, [4, 2]);
  await press(page, "Files");
  await expect(name).toHaveValue("Week 3");
  await press(page, "Replace");
  expect(await stored("Week 3")).not.toBe(room);
  await press(page, "Put it back");
  expect(await stored("Week 3")).toBe(room);

  for (const [example, saved] of [
    ["oil", "Untitled"],
    ["tree", "Untitled 2"],
  ]) {
    await press(page, "Examples");
    await page.locator(`[data-example=${example}]`).click();
    await press(page, "Files");
    await expect(name).toHaveValue("");
    await press(page, "Save");
    expect(await stored(saved)).toBe(new URL(page.url()).hash);
  }
  expect(await stored("Week 3")).toBe(room);
});

test("what Redo can no longer reach is in Files, and unpinning can be undone", async ({ open }) => {
  const page = await open(room);
  await drag(page, [4, 2]);
  const undone = page.url();
  await press(page, "Undo");
  await drag(page, [5, 3]);
  await expect(named(page, "Redo")).toHaveAttribute("aria-disabled", "true");
  await press(page, "Files");
  await page.getByText("Undone or replaced").click();
  await page.locator("#set-aside-list button").click();
  await expect(page).toHaveURL(undone);

  await runToEnd(page);
  await press(page, "Pin");
  await press(page, "Unpin all");
  await press(page, "Put them back");
  await page.reload();
  await expect(page.locator("[data-chart=regret] .legend")).toContainText("pinned run");
});

test("Undo, Generate and Import leave the layers, the speed and the episodes alone", async ({ open }) => {
  const page = await open();
  await press(page, "Pause");
  await press(page, "Best path");
  await page.locator("#speed").selectOption("300");
  await page.getByText("More: episodes and rules").click();
  await enter(page, "Episodes", 77);
  const view = async () => [
    await page.locator("#layers [aria-pressed=true]").allTextContents(),
    await page.locator("#speed").inputValue(),
  ];
  const chosen = await view();
  const expectAsChosen = async () => expect([await view(), experimentIn(page).episodes]).toEqual([chosen, 77]);
  const before = page.url();
  await page.locator("#tools").scrollIntoViewIfNeeded();
  await drag(page, [2, 2], [2, 4]);
  await expect.poll(() => page.url()).not.toBe(before);
  await press(page, "Undo");
  await expectAsChosen();
  await press(page, "Examples");
  await page.locator("[data-example=oil]").click();
  await press(page, "Undo");
  await expectAsChosen();
  await press(page, "Generate");
  await press(page, "Use this maze");
  await expectAsChosen();
  await press(page, "Import");
  await page.getByRole("textbox", { name: "The world as text" }).fill(OTHER.join("\n"));
  await press(page, "Import this maze");
  expect(experimentIn(page).world.rows).toEqual(OTHER);
  await expectAsChosen();
});

test("the theme is remembered, in the lessons too", async ({ open }) => {
  const page = await open(room);
  await press(page, "Dark theme");
  await page.reload();
  await press(page, "More");
  await expect(named(page, "Dark theme")).toHaveAttribute("aria-pressed", "true");
  await page.getByRole("link", { name: "Lessons" }).click();
  await expect(page).toHaveURL(/lessons/);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the start and the goal leave no hole in a wall", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: OTHER } }));
  await drag(page, [0, 0], [2, 1]);
  await drag(page, [4, 2], [3, 1]);
  expect(experimentIn(page).world.rows).toEqual(OTHER);
  await press(page, "Start");
  await drag(page, [1, 1]);
  await expect(page.locator("#notices")).toContainText("cannot go in a wall");
  await drag(page, [0, 0], [2, 2]);
  expect(experimentIn(page).world.rows).toEqual([".....", ".###.", "..S.G"]);
});
