// The page by keyboard, to a screen reader, and to axe.

import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expectNoViolations } from "./axe.js";
import {
  LESSONS,
  ROOM,
  digestOf,
  example,
  expect,
  expectSteps,
  experimentIn,
  linkTo,
  named,
  press,
  runToEnd,
  sightline,
  test,
  unfold,
} from "./fixtures.js";

const room = linkTo({ world: { rows: ROOM }, horizon: 12, episodes: 5 });
const oil = example("oil");
const STUDY = {
  world: { rows: ROOM },
  horizon: 12,
  episodes: 10,
  entries: [{ agent: { kind: "ucrl-fa" } }, { agent: { kind: "random" } }],
  seeds: [1, 2],
  sweeps: [
    { path: "world.goal_radius", values: [2, 3] },
    { path: "horizon", values: [10, 12] },
  ],
};

const spoken = (page, topic) => page.locator(`[aria-live][data-topic=${topic}]`);
const numberIn = (text) => Number(text.split(" ")[0].replaceAll(",", ""));

async function type(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

// Presses Tab until the target has the focus. Every stop on the way must be on screen, with a ring.
async function tabTo(page, target, key = "Tab") {
  const wanted = await target.elementHandle();
  for (let stop = 0; stop < 60; stop++) {
    await page.keyboard.press(key);
    const { isThere, isSeen, html } = await wanted.evaluate((part) => {
      const focused = document.activeElement;
      const { left, top, width, height } = focused.getBoundingClientRect();
      const isOnTop = focused.contains(document.elementFromPoint(left + width / 2, top + height / 2));
      const hasRing = getComputedStyle(focused).outlineStyle !== "none";
      return { isThere: focused === part, isSeen: isOnTop && hasRing, html: focused.outerHTML.slice(0, 100) };
    });
    expect(isSeen, html).toBe(true);
    if (isThere) return;
  }
  throw new Error(`Tab never reached ${target}`);
}

// The body rows of the first table that a chart's button opens, and all the dialog's text.
async function tableOf(page, chart) {
  await unfold(page, page.getByLabel(`Table of ${chart}`));
  await named(page, `Table of ${chart}`).press("Enter");
  const table = await page.locator("#reader").evaluate((dialog) => ({
    rows: [...dialog.querySelector("tbody").rows].map(({ cells }) => [...cells].map((cell) => cell.textContent)),
    text: dialog.innerText,
  }));
  await page.keyboard.press("Escape");
  await expect(named(page, `Table of ${chart}`)).toBeFocused();
  return table;
}

async function openStudy(open) {
  const page = await open(room);
  const buffer = Buffer.from(JSON.stringify(STUDY));
  await page.locator("#picker").setInputFiles({ name: "study.json", mimeType: "application/json", buffer });
  await named(page, "Run study").press("Enter");
  await expect(spoken(page, "study")).toHaveText("16 of 16 runs done.");
  await expect(named(page, "Run study")).toBeFocused();
  return page;
}

test("the keyboard alone draws, chooses a metric, runs and copies a link", async ({ open }) => {
  const page = await open(room);
  await tabTo(page, page.locator("#map"));
  await type(page, "ArrowRight ArrowRight l Space ArrowDown ArrowDown Space");
  await expect(spoken(page, "cursor")).toHaveText("Column 3, row 3: wall.");
  await type(page, "n");
  await expectSteps(page, 1);
  await expect(page.locator("#sentence")).toBeVisible();
  await tabTo(page, page.getByRole("combobox", { name: "Metric" }));
  await type(page, "g");
  await expectSteps(page, 0);
  await tabTo(page, named(page, "Run to end"), "Shift+Tab");
  await type(page, "Enter");
  await expect(spoken(page, "sentence")).toContainText("Finished");
  await tabTo(page, named(page, "Copy link"), "Shift+Tab");
  await type(page, "Enter");
  await expect(page.locator("#notices")).toContainText("Link copied");

  const link = await page.evaluate(() => navigator.clipboard.readText());
  const { world, metric } = JSON.parse(sightline(["show", link]));
  expect([world.rows.map((row) => row[3]).join(""), metric.kind]).toEqual(["####.#", "geodesic"]);
  await expect(page.locator("main")).toHaveAttribute("data-digest", digestOf(link));
});

test("shortcuts drive the run, keep out of fields, and can be switched off", async ({ open }) => {
  const page = await open(room);
  await type(page, "n n");
  await expectSteps(page, 2);
  await type(page, "Shift+N");
  await expectSteps(page, 12);
  await type(page, "p");
  await expect(page.locator("#run")).toHaveText("Pause");
  await type(page, "p");
  await expect(page.locator("#run")).toHaveText("Run");
  await type(page, "t");
  await expectSteps(page, 60);
  await type(page, "r");
  await expectSteps(page, 0);

  // Presses add up, so a step that got through would show in the count after the next.
  await page.getByRole("spinbutton", { name: "Seed" }).press("Shift+N");
  await page.getByRole("combobox", { name: "Speed" }).press("Shift+N");
  await named(page, "Reset").press("Alt+Shift+N");
  await type(page, "? Shift+N");
  await expect(page.getByRole("row", { name: "Shift+N Go to the end of the episode" })).toBeVisible();
  await type(page, "Tab Space Escape Shift+N");
  await named(page, "Step").press("Enter");
  await expectSteps(page, 1);

  await page.reload();
  await expect(page.locator("#clock")).toContainText("episode");
  await press(page, "Keyboard shortcuts");
  await expect(page.getByRole("checkbox", { name: "one-key shortcuts" })).not.toBeChecked();
});

test("the focus outlives its control, and is never left under a menu", async ({ open }) => {
  const page = await open(room);
  await tabTo(page, named(page, "Skip to the results"));
  await type(page, "Enter Tab");
  await expect(page.locator("[data-chart=regret] canvas")).toBeFocused();
  await named(page, "Pin").press("Enter");
  await type(page, "Tab Enter");
  await expect(page.locator("#regret-switches")).toBeFocused();

  await named(page, "Layers").press("Enter");
  await named(page, "Packing").press("Enter");
  await expect(spoken(page, "challenge")).toContainText("Our packing has");
  await named(page, "Start from ours").press("Enter");
  await expect(named(page, "Remove mine")).toBeFocused();
  // Ours are not at the centres of cells.
  const { points } = experimentIn(page);
  const [column, row] = points[0].map(Math.floor);
  await page.locator("#map").focus();
  await type(page, `Home PageUp ${"ArrowRight ".repeat(column)}${"ArrowDown ".repeat(row)}Space`);
  await expect.poll(() => experimentIn(page).points.length).toBe(points.length - 1);
  await named(page, "Undo").focus();
  await type(page, "Enter Enter Enter");
  await expect(named(page, "Undo")).toBeDisabled();
  await expect(named(page, "Undo")).toBeFocused();

  await named(page, "Maze").press("Enter");
  await tabTo(page, page.locator("#map"));
  await expect(page.locator("#maze-menu")).toBeHidden();

  await page.evaluate(() => (location.hash = "#v1.damaged"));
  await named(page, "Skip to the message").press("Enter");
  await type(page, "Tab Enter");
  await expect(page.locator("#notices")).toBeEmpty();
  await expect(page.locator(":focus-visible")).toBeVisible();
});

test("a run is announced seldom, and a pause or a step at once", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM }, horizon: 12, episodes: 500 }));
  await page.getByRole("combobox", { name: "Speed" }).selectOption("30");
  await expect(spoken(page, "sentence")).toContainText("Ready");
  // Every change to any live region, with its time.
  await page.evaluate(() => {
    window.heard = [];
    const note = (changes) => {
      const parts = changes.map(({ target }) => (target instanceof Element ? target : target.parentElement));
      if (parts.some((part) => part?.closest("[aria-live], [role=status], [role=alert]")))
        window.heard.push(performance.now());
    };
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  const heard = () => page.evaluate(() => window.heard.splice(0));
  const count = () => page.evaluate(() => window.heard.length);
  // The page's clock is hurried, and the run has news in each of its seconds.
  const countASecondLater = async () => {
    const steps = await page.locator("main").getAttribute("data-steps-done");
    await page.clock.runFor(1000);
    await expect(page.locator("main")).not.toHaveAttribute("data-steps-done", steps);
    return count();
  };
  await page.clock.install();
  await type(page, "n");
  await expect.poll(count).toBe(1);
  await type(page, "p");
  await expect.poll(countASecondLater, { intervals: [0] }).toBeGreaterThan(2);
  const [step, first, second] = await heard();
  for (const silence of [first - step, second - first]) {
    expect(silence).toBeGreaterThan(9000);
    expect(silence).toBeLessThan(12_000);
  }

  for (const key of ["p", "n"]) {
    const before = await spoken(page, "sentence").textContent();
    await type(page, key);
    await expect(spoken(page, "sentence")).not.toHaveText(before, { timeout: 3000 });
    await expect(spoken(page, "sentence")).toContainText(await page.locator("#clock").textContent(), { timeout: 3000 });
  }
  await heard();
  await page.evaluate(async () => {
    for (let repeat = 0; repeat < 40; repeat++) {
      dispatchEvent(new KeyboardEvent("keydown", { key: "n", repeat: true }));
      await new Promise(requestAnimationFrame);
    }
  });
  expect((await heard()).length).toBeLessThan(4);
});

test("a run's tables and read-outs have the command line's numbers", async ({ open }) => {
  const link = linkTo({ world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, horizon: 12, episodes: 200 });
  const {
    returns,
    optimum,
    regret,
    regret_is: status,
    cover_size: cover,
  } = JSON.parse(sightline(["run", link, "--json"]));
  const page = await open(link);
  await runToEnd(page);
  await expect(page.locator("#reader table")).toHaveCount(0);

  const regrets = await tableOf(page, "regret");
  expect(regrets.text).toContain(`Status: ${status}`);
  expect(regrets.text).toContain("Thinned to 41 of the chart's 201 points");
  expect(regrets.rows).toHaveLength(41);
  for (const [episode, value] of regrets.rows) {
    const lost = returns.slice(0, Number(episode)).reduce((sum, earned) => sum + optimum.lower - earned, 0);
    expect(numberIn(value)).toBeCloseTo(lost, 2);
  }
  const earnings = await tableOf(page, "returns");
  expect(earnings.text).toContain(`optimum: ${optimum.lower.toFixed(2)}`);
  expect(earnings.rows.at(-1)[0]).toBe("200");
  for (const [episode, value] of earnings.rows) expect(numberIn(value)).toBeCloseTo(returns[episode - 1], 2);
  expect((await tableOf(page, "cover")).rows.at(-1)).toEqual(["2,400", `${cover}`]);

  await page.getByRole("img", { name: "Cumulative regret" }).press("End");
  await expect(spoken(page, "chart")).toHaveText(`episode 200, this run, ${regret.toFixed(2)}`);
  await type(page, "ArrowLeft");
  await expect(page.locator("[data-chart=regret] .tooltip")).toContainText("episode 19");

  // Its colour is not all that tells the last run's curve from the next one's.
  await press(page, "New seed");
  const ending = regret.toFixed(regret < 100 ? 2 : 0);
  await expect(page.locator("[data-chart=regret] .legend")).toMatchAriaSnapshot(
    `- text: /previous.* \\(ends at ${ending}\\)/`,
  );
  await press(page, "Pin");
  const badges = page.locator("[data-chart=regret] .legend .key");
  await expect
    .poll(() => badges.evaluateAll((keys) => keys.map((key) => key.dataset.badge)))
    .toEqual(["run", "2", "ghost"]);
});

test("a study's tables have the command line's numbers", async ({ open }) => {
  const page = await openStudy(open);
  const out = mkdtempSync(join(tmpdir(), "study-"));
  sightline(["study", page.url(), "--out", out]);
  const [names, ...runs] = readFileSync(join(out, "runs.csv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.trim().split(","));
  const regrets = runs.map((run) => Number(run.at(names.indexOf("regret") - names.length)));
  // By point, and then by entry.
  const means = Array.from({ length: 8 }, (_, cell) => (regrets[2 * cell] + regrets[2 * cell + 1]) / 2);

  const curves = await tableOf(page, "study-regret");
  expect(curves.text).toContain("Status: estimate");
  expect(curves.text).not.toContain("Thinned");
  for (const entry of [0, 1]) expect(numberIn(curves.rows.at(-1)[1 + entry])).toBeCloseTo(means[entry], 2);
  await page.getByRole("combobox", { name: "Entry shown" }).selectOption({ index: 1 });
  const { rows } = await tableOf(page, "heat-map");
  expect(rows).toHaveLength(4);
  rows.forEach(([, , mean], point) => expect(numberIn(mean)).toBeCloseTo(means[2 * point + 1], 2));
});

test("a lesson's figure is reached by Tab before it has started, and keeps its keys to itself", async ({
  page,
  site,
}) => {
  await page.goto(new URL("lessons/5-near.html", site).href);
  const figure = page.locator("#marks sightline-playground");
  await page.evaluate(() => {
    for (const other of document.querySelectorAll("#sight, #ruler")) other.hidden = true;
    document.querySelector("#marks").style.marginTop = "300vh";
    addEventListener("keydown", ({ key }) => (document.title += key));
    document.title = "";
  });
  await named(page, "It grows four times").press("n");
  await expect(figure.locator("iframe")).toHaveCount(0);
  await type(page, "Tab");
  await expect(figure).toHaveAttribute("data-steps-done", "0");
  await type(page, "n n");
  await expect(figure).toHaveAttribute("data-steps-done", "2");
  await expect(page).toHaveTitle("nTab");

  // A figure that goes on changing must not call the focus back.
  await figure.frameLocator("iframe").getByRole("link").press("p");
  await type(page, "Tab");
  const steps = async () => Number(await figure.getAttribute("data-steps-done"));
  await expect.poll(steps).toBeGreaterThan((await steps()) + 5);
  await expect(page.locator("summary").first()).toBeFocused({ timeout: 3000 });
});

test("axe passes a maze, and every menu and dialog", async ({ open }) => {
  const page = await open(room);
  await press(page, "Packing");
  await press(page, "More tools");
  await press(page, "Chart tools");
  await runToEnd(page);
  for (const summary of await page.locator("#form summary").all()) await summary.click();
  await page.evaluate(() => (location.hash = "#v1.damaged"));
  await expect(named(page, "Dismiss")).toBeVisible();
  await expectNoViolations(page);
  await press(page, "Dismiss");
  for (const [part, ...names] of [
    ["#examples", "Examples"],
    ["#files", "Files"],
    ["#maze-menu", "Maze"],
    ["#more", "More"],
    ["#export-menu", "Save regret"],
    ["#generate", "Maze", "Generate"],
    ["#resize", "Maze", "Resize…"],
    ["#import", "Maze", "Import"],
    ["#share", "Share"],
    ["#embed", "Share", "Embed"],
    ["#reader", "More", "Keyboard shortcuts"],
    ["#reader", "Table of returns"],
  ]) {
    for (const name of names) await named(page, name).press("Enter");
    if (part === "#import") await page.locator("#import-text").fill("S.#\n..G");
    await expectNoViolations(page, part);
    await type(page, "Escape");
    await expect(named(page, names[0])).toBeFocused();
  }
});

test("axe passes another world, whose slice follows the keyboard", async ({ open }) => {
  const page = await open(oil);
  await type(page, "Shift+N Tab Enter End");
  await expect(page.locator("#slice h2")).toContainText("Q at state 0.697");
  await expect(spoken(page, "cursor")).toContainText(/71% across, 49% up\. Q is \d/);
  await expectNoViolations(page);
  expect((await tableOf(page, "slice")).text).toContain("true Q*");
});

test("axe passes Compare's three tabs, which the keyboard can play", async ({ open }) => {
  const page = await openStudy(open);
  await expectNoViolations(page);
  await named(page, "Race").press("Enter");
  await expectNoViolations(page, "#pane-race");
  await named(page, "Race them side by side").press("Enter");
  await expect(spoken(page, "race")).toContainText("Episode 1, step 0");
  await type(page, "t");
  await expect(spoken(page, "race")).toContainText("Episode 10, step 10. Regret: UCRL-FA");
  expect((await tableOf(page, "race-regret")).rows).toHaveLength(11);
  await page.goBack();
  await named(page, "Play it yourself").press("Enter");
  await type(page, "ArrowRight");
  await expect(spoken(page, "play")).toContainText("Column 2, row 1. Episode 1, step 1");
  await expectNoViolations(page, "#pane-play");
  expect((await tableOf(page, "play-regret")).text).toContain("you");

  // An edit begins the game again, and must not take the focus from the form.
  const seeds = page.getByRole("textbox", { name: "Seeds" });
  await seeds.fill("seed 3");
  await type(page, "Enter");
  await expect(page.locator("#play-sentence")).toContainText("step 0");
  await expect(seeds).toBeFocused();
});

test("axe passes a figure with every panel", async ({ open }) => {
  const panels = "map,sentence,transport,scrubber,layers,tools,algorithm,regret,return,cover,figures,theorem,slice";
  await expectNoViolations(await open(`?embed&panels=${panels}&controls=agent.alpha,metric.kind${room}`));
});

test("axe passes the lessons", async ({ page, site }) => {
  // Their figures are the embedded page, which has its own test.
  await page.route("**/sightline.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  expect(LESSONS.length).toBeGreaterThan(7);
  for (const file of ["index.html", ...LESSONS]) {
    await page.goto(new URL(`lessons/${file}`, site).href);
    await page.evaluate(() => document.querySelectorAll(".predict button, summary").forEach((part) => part.click()));
    await expectNoViolations(page);
  }
});
