// The features of the page. Each brings a fresh tab to where the user acts, and returns the act, which is timed to its result.

import { link } from "sightline";
import * as inputs from "./inputs.js";

/** @import { Page } from "@playwright/test" */
/** @import { Experiment } from "sightline" */

/** @typedef {(size: number, page: Page, site: string) => Promise<() => Promise<unknown>>} PageFeature */

const { onWall } = inputs;
const RANDOM = { kind: "random" };

/** @type {(page: Page, selector: string) => Promise<void>} It may be in a closed menu. */
const press = (page, selector) => page.locator(selector).dispatchEvent("click");

/** @type {(page: Page, selector: string) => Promise<unknown>} Looks in every frame, where a locator would look ever less often. */
const until = (page, selector) => page.waitForFunction((wanted) => document.querySelector(wanted), selector);

/** @type {(page: Page, episodes: number) => Promise<unknown>} The Lab has shown a run of this length. */
const untilShown = (page, episodes) =>
  page.waitForFunction(
    (words) => document.querySelector("#clock")?.textContent?.includes(words),
    ` of ${episodes.toLocaleString("en")} ·`,
  );

/** @type {(page: Page, name: string, contents: string | Buffer, picker?: string) => Promise<void>} */
const give = (page, name, contents, picker = "#picker") =>
  page.locator(picker).setInputFiles({ name, mimeType: "", buffer: Buffer.from(contents) });

/** @type {(page: Page, site: string, experiment?: Experiment) => Promise<void>} */
async function open(page, site, experiment = onWall(RANDOM, 7)) {
  await page.goto(site + link(experiment));
  await until(page, "#clock strong");
}

/** @param {Page} page */
async function finish(page) {
  await press(page, "#finish");
  await until(page, "main[data-digest]");
}

/** @type {(page: Page, selector: string) => Promise<unknown>} */
const save = (page, selector) => Promise.all([page.waitForEvent("download"), press(page, selector)]);

/** @type {(page: Page, act: () => Promise<unknown>) => Promise<void>} Waits for the first snapshot of the new run that it begins. */
async function newRun(page, act) {
  await page.locator("#step").dispatchEvent("click");
  await until(page, "main[data-steps-done='1']");
  await act();
  await page.waitForFunction(() => /episode 1 .* step 0 /.test(document.querySelector("#clock")?.textContent ?? ""));
}

/** @type {(experimentOf: (size: number) => Experiment, layers?: string[]) => PageFeature} */
const running = (experimentOf, layers) => async (size, page, site) => {
  await open(page, site, { ...experimentOf(size), view: { layers } });
  return async () => {
    await finish(page);
    if (layers?.includes("value")) await until(page, "#heat-key .ramp");
  };
};

/** @type {(name: string, contentsOf: (size: number) => string | Promise<Buffer>) => PageFeature} */
const importing = (name, contentsOf) => async (size, page, site) => {
  const contents = await contentsOf(size);
  await open(page, site);
  return () =>
    newRun(page, async () => {
      await give(page, name, contents);
      await until(page, "#import[open] #import-accept:enabled");
      await page.locator("#import-accept").click();
    });
};

/** @type {(selector: string, experimentOf?: (size: number) => Experiment) => PageFeature} */
const exporting =
  (selector, experimentOf = (size) => onWall({ kind: "q-learning" }, 500 * size)) =>
  async (size, page, site) => {
    await open(page, site, experimentOf(size));
    return () => save(page, selector);
  };

/** @type {(page: Page, site: string, size: number) => Promise<void>} */
async function openEmbedding(page, site, size) {
  await open(page, site);
  await give(page, "embedding.json", JSON.stringify(inputs.embedded(inputs.vectors(size))));
  await untilShown(page, 5);
}

/** @type {(page: Page, episodes: number) => Promise<void>} */
async function setEpisodes(page, episodes) {
  await page.locator("#field-episodes").evaluate((/** @type {HTMLInputElement} */ field, value) => {
    field.valueAsNumber = value;
    field.dispatchEvent(new Event("change"));
  }, episodes);
  await untilShown(page, episodes);
}

/** @param {Page} page */
const openCompare = (page) => press(page, "#open-compare").then(() => until(page, "#compare[data-runs-done]"));

const importingMdp = importing("mdp.csv", inputs.mdpCsv);

/** @type {(act: (page: Page) => Promise<unknown>) => PageFeature} */
const withMdp = (act) => async (size, page, site) => {
  await (
    await importingMdp(size, page, site)
  )();
  return () => act(page);
};

/** @type {(page: Page, site: string, size: number) => Promise<() => Promise<unknown>>} Returns a wait for all its runs. */
async function openStudy(page, site, size) {
  const study = inputs.study(size);
  await open(page, site);
  await give(page, "study.json", JSON.stringify(study));
  await until(page, "#compare[data-runs-done='0']");
  return () => until(page, `#compare[data-runs-done='${study.seeds * study.entries.length}']`);
}

/** @type {Record<string, PageFeature>} */
export const PAGE_FEATURES = {
  "the link of a maze": async (size, page, site) => () => open(page, site, { world: { rows: inputs.mazeRows(size) } }),
  async "the link of an embedding, pasted"(size, page, site) {
    const pasted = link(inputs.embedded(inputs.vectors(size)));
    await open(page, site);
    return () => give(page, "link.txt", pasted).then(() => untilShown(page, 5));
  },
  async "the same, reloaded"(size, page, site) {
    await openEmbedding(page, site, size);
    return () => page.reload().then(() => untilShown(page, 5));
  },
  async "the same, edited"(size, page, site) {
    await openEmbedding(page, site, size);
    return () => setEpisodes(page, 6);
  },
  async "the same, in Share"(size, page, site) {
    await openEmbedding(page, site, size);
    return () => press(page, "#open-share").then(() => until(page, "#share[open]"));
  },
  "importing a maze": importing("maze.txt", (size) => inputs.mazeRows(size).join("\n")),
  "importing a PNG": importing("maze.png", inputs.mazePng),
  "importing an MDP": importingMdp,
  "that MDP, edited": withMdp((page) => setEpisodes(page, 6)),
  "that MDP, reloaded": withMdp((page) => page.reload().then(() => until(page, "#clock strong"))),
  "that MDP, in Share": withMdp((page) => press(page, "#open-share").then(() => until(page, "#share[open]"))),
  "that MDP, in Compare": withMdp(openCompare),
  "that MDP, run": withMdp(finish),
  async "that MDP's study, edited"(size, page, site) {
    const compare = await withMdp(openCompare)(size, page, site);
    await compare();
    return async () => {
      await page.locator("#study-seeds").evaluate((/** @type {HTMLInputElement} */ field) => {
        field.value = "1-3";
        field.dispatchEvent(new Event("change"));
      });
      await page.waitForFunction(() => document.querySelector("#study-count")?.textContent === "0 of 6 runs");
    };
  },
  async "importing vectors"(size, page, site) {
    const csv = inputs.vectors(size).join("\n");
    await open(page, site, inputs.embedded([]));
    return () => newRun(page, () => give(page, "vectors.csv", csv, ".from-file input"));
  },
  "changes, Metric-E³": running((size) => inputs.withChanges(size, "metric-e3")),
  "changes, real-time UCRL": running((size) => inputs.withChanges(size, "ucrl-realtime"), ["path", "stale", "value"]),
  forget: running(inputs.forgetful, ["path", "value"]),
  "a link to a run's last step": async (size, page, site) => async () => {
    const experiment = inputs.forgetful(size);
    await open(page, site, { ...experiment, view: { at: Number(experiment.episodes) * Number(experiment.horizon) } });
    await until(page, "main[data-digest]");
  },
  "the camera": running(inputs.withCamera, ["path", "cover"]),
  "real-time UCRL, with layers": running(
    (size) => onWall({ kind: "ucrl-realtime" }, 200 * size),
    ["path", "samples", "cover", "value", "policy", "backups"],
  ),
  "DQN, with layers": running((size) => onWall({ kind: "dqn" }, 40 * size), ["path", "samples", "value", "policy"]),
  "Dyna-Q, with layers": running(
    (size) => onWall({ kind: "dyna-q" }, 200 * size),
    ["path", "samples", "value", "policy"],
  ),
  async "a study"(size, page, site) {
    const untilDone = await openStudy(page, site, size);
    return () => press(page, "#study-run").then(untilDone);
  },
  async "a study, reopened"(size, page, site) {
    const untilDone = await openStudy(page, site, size);
    await press(page, "#study-run").then(untilDone);
    // The last results are still being stored.
    await page.waitForTimeout(500);
    return () => page.reload().then(untilDone);
  },
  async "setting a task"(size, page, site) {
    await open(page, site, inputs.forgetful(size));
    await press(page, "#open-share");
    await until(page, "#share[open]");
    return async () => {
      await press(page, "#open-task");
      await page.waitForFunction(() => document.querySelector("#set-task")?.textContent?.includes("nothing changed"));
    };
  },
  async "marking a class"(size, page, site) {
    const csv = inputs.classCsv(size);
    await open(page, site, inputs.TASK);
    return () => give(page, "class.csv", csv).then(() => until(page, "#marks .primary:enabled"));
  },
  async "the GIF"(size, page, site) {
    await open(page, site, onWall({ kind: "ucrl-realtime" }, 100 * size));
    await press(page, "#open-share");
    await until(page, "#share[open]");
    return () => save(page, "#gif");
  },
  "the file of steps": exporting("#save-steps"),
  "the file of episodes": exporting("#save-episodes"),
  "the file of a slow run's steps": exporting("#save-steps", inputs.forgetful),
  async "the map as a PNG"(size, page, site) {
    await open(page, site, { ...onWall(RANDOM, 100 * size), view: { layers: ["path", "samples", "cover"] } });
    await finish(page);
    return () => press(page, "[aria-label='Save map']").then(() => save(page, "#export-png"));
  },
  async "the QR code"(size, page, site) {
    const points = inputs.vectors(1).map(([x, y]) => /** @type {const} */ ([1 + 4 * x, 1 + 9 * y]));
    await open(page, site, { ...onWall(RANDOM, 7), points: points.slice(0, 8 * size) });
    return () => press(page, "#open-share").then(() => until(page, "#share[open] #qr-code:not([hidden])"));
  },
  async "the metric's report"(size, page, site) {
    await open(page, site, { world: { rows: inputs.mazeRows(size, 13) }, agent: { kind: "ucrl-realtime" } });
    return async () => {
      await press(page, "#metric-report > summary");
      await until(page, ".metric-columns:has(dl):not(:has([aria-busy=true]))");
    };
  },
  async "the editor's run"(size, page, site) {
    await open(page, site, onWall(RANDOM, 400 * size));
    await press(page, "#open-code");
    await page.getByLabel("Starters and drafts").selectOption({ label: "A count bonus" });
    return () => press(page, "#run-code").then(() => until(page, "main[data-digest]"));
  },
};
