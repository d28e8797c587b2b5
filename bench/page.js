// How quickly the playground answers, and how much memory it takes. `cargo xtask bench` reports these figures.

import { readFile } from "node:fs/promises";
import { WALL, largeMaze } from "./mazes.js";

/** @import { Browser, Page } from "@playwright/test" */
/** @import { Figure } from "./types.js" */

const IN_WALL_MAZE = { world: WALL, metric: { kind: "sight-euclid" }, horizon: 40 };
const UCRL_FA = { kind: "ucrl-fa" };
/** Milliseconds for which a run is watched. */
const WATCH = 3000;
/** Milliseconds for which a slider's other stops are run ahead. */
const AHEAD = 15_000;
/** A latency is the worst of this many tries. */
const TRIES = 4;

/** Runs that are still going when they have been watched. The last spends nearly all its time in plans. */
const BUSY_RUNS = {
  "UCRL-FA, wall maze": { ...IN_WALL_MAZE, agent: UCRL_FA, episodes: 200_000 },
  "UCRL-FA, oil": { world: { kind: "oil" }, agent: UCRL_FA, episodes: 500_000 },
  "Metric-E³, 512 × 512 maze": { world: largeMaze(), episodes: 1000 },
  "random walk, 512 × 512 maze": { world: largeMaze(), agent: { kind: "random" }, horizon: 20_000, episodes: 500 },
  "UCRL-FA, 512 × 512 maze": { world: largeMaze(), agent: UCRL_FA, episodes: 1000 },
  "Metric-E³ in mid-plan": {
    ...IN_WALL_MAZE,
    world: { ...WALL, step: 0.1, move_noise: 0.2 },
    agent: { planner: "search" },
    horizon: 400,
    episodes: 1000,
  },
};

/**
 * @param {Browser} browser Chromium.
 * @param {string} url Of the site's index.html.
 * @param {(document: object) => string | Promise<string>} linkTo Gives a link's part from `#` on.
 * @returns {Promise<Figure[]>} `atMost` is null where there is no target.
 */
export async function pageFigures(browser, url, linkTo) {
  /** @type {Figure[]} */
  const figures = [];
  /** @type {(name: string, experiment: object, measure: (page: Page) => Promise<Figure[]>) => Promise<void>} */
  const visit = async (name, experiment, measure) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    try {
      await page.goto(url + (await linkTo(experiment)));
      await page.locator("#clock", { hasText: "episode" }).waitFor();
      for (const each of await measure(page)) figures.push({ ...each, work: `${each.work}: ${name}` });
    } finally {
      await page.close();
    }
  };
  for (const [name, experiment] of Object.entries(BUSY_RUNS)) {
    await visit(name, experiment, (page) => whileBusy(browser, page));
  }
  await visit("512 × 512 maze", { world: largeMaze() }, (page) => whileDrawing(browser, page));
  for (const [name, agent] of Object.entries({ "UCRL-FA": UCRL_FA, "Metric-E³": {} })) {
    await visit(`${name}, wall maze, 100,000 episodes`, { ...IN_WALL_MAZE, agent, episodes: 100_000 }, (page) =>
      afterLongRun(browser, page),
    );
  }
  await visit("UCRL-FA, wall maze, 1,000 episodes", { ...IN_WALL_MAZE, agent: UCRL_FA, episodes: 1000 }, whileSliding);
  await visit(
    "real-time UCRL, wall maze, 1,000 episodes",
    { ...IN_WALL_MAZE, agent: { kind: "ucrl-realtime" }, episodes: 1000 },
    (page) => whileSliding(page, 300),
  );
  await visit(
    "the opening example",
    JSON.parse(await readFile("src/experiment/examples/gallery.json", "utf8")),
    whileChanging,
  );
  await visit("three agents, 2,000 seeds", { world: WALL }, whileInTestbed);
  return figures;
}

/** @param {Page} page */
async function whileInTestbed(page) {
  await page.getByRole("button", { name: "Examples", exact: true }).click();
  const began = performance.now();
  await page.locator("[data-example=testbed]").click();
  await page.locator("#compare[data-runs-done='6000']").waitFor({ timeout: 120_000 });
  await page.locator("#study-rows").getByText("2000").nth(2).waitFor();
  return [milliseconds("From the gallery to the testbed's whole chart", performance.now() - began, 10_000)];
}

/** @type {(work: string, figure: number, atMost: number | null) => Figure} */
const milliseconds = (work, figure, atMost) => ({ work, figure: Math.round(figure), unit: "ms", atMost });

/** @type {(work: string, times: number[], atMost: number) => Figure} */
const worstOf = (work, times, atMost) => ({
  ...milliseconds(work, Math.max(...times), atMost),
  from: `${times.map(Math.round).join(", ")} ms`,
});

/** @type {(browser: Browser, page: Page) => Promise<Figure[]>} */
async function whileBusy(browser, page) {
  await showEveryLayer(page);
  const task = await longestTask(browser, page, async () => {
    await page.locator("#finish").dispatchEvent("click");
    await page.waitForTimeout(WATCH);
  });
  const [pauses, edits] = /** @type {number[][]} */ ([[], []]);
  for (let attempt = 0; attempt < TRIES; attempt++) {
    if ((await page.locator("#run").textContent()) !== "Pause") throw new Error("The run ended before it was paused.");
    pauses.push(await latency(page, ["#run", "click"], ["#run", "text", "Run"]));
    await runFlatOut(page);
    const episodes = 400 + attempt;
    edits.push(await latency(page, ["#field-episodes", "change", episodes], ["#clock", "text", `of ${episodes} `]));
    await runFlatOut(page);
  }
  return [
    { ...milliseconds("Longest main-thread task", task.elapsed, 50), from: `${task.worked} ms of processor time` },
    worstOf("Pause", pauses, 100),
    worstOf("Edit", edits, 100),
  ];
}

/** @type {(browser: Browser, page: Page) => Promise<Figure[]>} */
async function whileDrawing(browser, page) {
  await page.getByRole("button", { name: "Wall", exact: true }).click();
  const { x, y, width, height } = await page.locator("#map").evaluate((map) => map.getBoundingClientRect().toJSON());
  const before = page.url();
  const task = await longestTask(browser, page, async () => {
    await page.mouse.move(x + 0.3 * width, y + 0.2 * height);
    await page.mouse.down();
    await page.mouse.move(x + 0.7 * width, y + 0.6 * height, { steps: 20 });
    await page.mouse.up();
    await page.waitForURL((address) => address.href !== before);
    await page.waitForTimeout(300);
  });
  return [milliseconds("Longest main-thread task in drawing a wall", task.elapsed, null)];
}

/** @type {(browser: Browser, page: Page) => Promise<Figure[]>} */
async function afterLongRun(browser, page) {
  await page.locator("#finish").click();
  await page.locator("main[data-digest]").waitFor({ timeout: 300_000 });
  // The map of values needs the second agent, which is told the whole run.
  await page.getByRole("button", { name: "Layers", exact: true }).click();
  await page.getByRole("button", { name: "Value", exact: true }).click();
  await page.locator("#heat-key .ramp").waitFor({ timeout: 300_000 });
  /** @type {(work: string, isCollected: boolean) => Promise<Figure>} */
  const memory = async (work, isCollected) => ({
    work,
    figure: await megabytes(browser, page, isCollected),
    unit: "MB",
    atMost: 200,
  });
  const scrubs = [];
  for (const steps of [3_000_001, 1_000_002, 3_999_003, 4, 2_000_005]) {
    scrubs.push(await latency(page, ["#scrubber", "input", steps], ["main", "data-steps-done", `${steps}`]));
  }
  return [
    await memory("Memory of the tab", false),
    await memory("Memory of the tab once garbage is collected", true),
    worstOf("Scrub", scrubs, 100),
  ];
}

/** @type {(page: Page, wholeCurveTarget?: number | null) => Promise<Figure[]>} */
async function whileSliding(page, wholeCurveTarget = null) {
  const slider = "[data-path='agent.lipschitz'] [type=range]";
  const rest = () => page.locator("#run", { hasText: "Run" }).waitFor();
  const [firstPoints, readyCurves] = /** @type {number[][]} */ ([[], []]);
  const wholeCurves = [];
  // These are too far apart to be run ahead. The last is the default, whose neighbours are run ahead next.
  for (const lipschitz of [3, 0.8, 4.5, 1.5]) {
    const started = performance.now();
    firstPoints.push(await latency(page, [slider, "input", lipschitz], ["main", "data-steps-done", "^(?!0$|40000$)"]));
    await page.locator("main[data-digest]").waitFor({ state: "attached", timeout: 120_000 });
    wholeCurves.push(
      milliseconds(`To the whole curve at L = ${lipschitz}`, performance.now() - started, wholeCurveTarget),
    );
    await rest();
  }
  await page.waitForTimeout(AHEAD);
  for (const lipschitz of [1.6, 1.4, 1.7]) {
    readyCurves.push(await latency(page, [slider, "input", lipschitz], ["main", "data-digest", "."]));
    await rest();
  }
  return [
    worstOf("From a slider's move to a curve that is ready", readyCurves, 100),
    worstOf("To the first point of any other", firstPoints, 100),
    ...wholeCurves,
  ];
}

/**
 * Each stroke is one wall cell, drawn part of the way through an episode, at the automatic speed, and then sprung.
 * @type {(page: Page) => Promise<Figure[]>}
 */
async function whileChanging(page) {
  const { x, y, width, height } = await page.locator("#map").evaluate((map) => map.getBoundingClientRect().toJSON());
  await page.locator("#run").click();
  const times = [];
  for (const [column, row] of [
    [11, 10],
    [16, 12],
    [8, 4],
    [2, 13],
  ]) {
    await page.waitForTimeout(1000);
    await page.mouse.move(x + ((column + 0.5) * width) / 21, y + ((row + 0.5) * height) / 16);
    await page.mouse.down();
    await page.mouse.up();
    const timer = await page.evaluateHandle(() => ({
      elapsed: new Promise((resolve) => {
        addEventListener(
          "click",
          async ({ timeStamp }) => {
            const main = /** @type {HTMLElement} */ (document.querySelector("main"));
            const chip = /** @type {HTMLInputElement} */ (document.querySelector("#changes li:last-child input"));
            const before = (chip.valueAsNumber - 1) * 60;
            do await new Promise(requestAnimationFrame);
            while (Number(main.dataset.stepsDone) <= before);
            resolve(performance.now() - timeStamp);
          },
          { once: true },
        );
      }),
    }));
    await page.locator("#spring").click();
    times.push(await timer.evaluate(({ elapsed }) => elapsed));
  }
  if ((await page.locator("#changes li").count()) !== times.length) throw new Error("A stroke made no change.");
  return [worstOf("From springing a wall to the agent's first move in the changed maze", times, 300)];
}

/** Only one of the maps can be on, and that is left to Value. @param {Page} page */
async function showEveryLayer(page) {
  const names = /^(Known|Cover|Samples|Paths|Explore plan|Exploit plan|Value|Best path|Packing|Net|Steepest|Bounds)$/;
  const switches = page.getByRole("button", { name: names, pressed: false });
  await switches.evaluateAll((buttons) => buttons.forEach((button) => /** @type {HTMLElement} */ (button).click()));
}

/** @param {Page} page */
async function runFlatOut(page) {
  await page.locator("#finish").dispatchEvent("click");
  await page.waitForTimeout(150);
}

/**
 * Milliseconds from an event to the frame that shows its effect.
 * @param {Page} page
 * @param {[selector: string, type: string, value?: number]} cause
 * @param {[selector: string, attribute: string, pattern: string]} effect The attribute may be "text".
 */
function latency(page, cause, effect) {
  return page.evaluate(
    async ({ cause: [source, type, value], effect: [target, attribute, wanted] }) => {
      const [control, shown] = [source, target].map((selector) => document.querySelector(selector));
      if (!control || !shown) throw new Error(`The page lacks ${source} or ${target}.`);
      const started = performance.now();
      if (value !== undefined) /** @type {HTMLInputElement} */ (control).value = `${value}`;
      control.dispatchEvent(new Event(type, { bubbles: true }));
      do {
        await new Promise(requestAnimationFrame);
        if (performance.now() > started + 60_000) throw new Error(`${source} had no effect on ${target}.`);
      } while (!(attribute === "text" ? shown.textContent : shown.getAttribute(attribute))?.match(wanted));
      return performance.now() - started;
    },
    { cause, effect },
  );
}

/** @type {(browser: Browser, page: Page, category: string, act: () => Promise<unknown>) => Promise<any[]>} */
async function trace(browser, page, category, act) {
  await browser.startTracing(page, { categories: [category] });
  await act();
  return JSON.parse(String(await browser.stopTracing())).traceEvents;
}

/**
 * In milliseconds: by the clock, and the most that any task had a core for. From a trace, since the Long Tasks API is silent below 50.
 * @type {(browser: Browser, page: Page, act: () => Promise<void>) => Promise<{ elapsed: number, worked: number }>}
 */
async function longestTask(browser, page, act) {
  const events = await trace(browser, page, "disabled-by-default-devtools.timeline", act);
  const threads = events.filter(({ name, args }) => name === "thread_name" && args.name === "CrRendererMain");
  const isOnMain = (/** @type {any} */ event) => threads.some(({ pid, tid }) => pid === event.pid && tid === event.tid);
  const tasks = events.filter((event) => event.name === "RunTask" && isOnMain(event));
  if (tasks.length === 0) throw new Error("The trace has no tasks.");
  const longest = (/** @type {string} */ field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0);
  return { elapsed: longest("dur") / 1000, worked: Math.round(longest("tdur") / 1000) };
}

/**
 * The private footprint of the tab's process, as Chromium's task manager gives it: scripts, WebAssembly, canvases and all.
 * @type {(browser: Browser, page: Page, isCollected: boolean) => Promise<number>}
 */
async function megabytes(browser, page, isCollected) {
  const session = await browser.newBrowserCDPSession();
  const events = await trace(browser, page, "disabled-by-default-memory-infra", () =>
    session.send("Tracing.requestMemoryDump", { levelOfDetail: "light", deterministic: isCollected }),
  );
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const footprints = events
    .filter(({ pid }) => processInfo.some(({ id, type }) => id === pid && type === "renderer"))
    .flatMap(({ args }) => args?.dumps?.process_totals?.private_footprint_bytes ?? []);
  if (footprints.length === 0) throw new Error("The trace has no memory dump.");
  return Math.round(Math.max(...footprints.map((hex) => parseInt(hex, 16))) / 1e6);
}
