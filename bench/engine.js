// The engine's speed, as ratios. The two sides of a ratio are timed in turns, and each counts at its best.

import { existsSync } from "node:fs";
import { RIVER_TABLES, WALL } from "./mazes.js";
import { inBrowser, natively, peakMegabytes, rlberry, rlberryOnTables, sightline } from "./programs.js";

/** @import { Browser } from "@playwright/test" */
/** @import { Figure, Timing } from "./types.js" */

const ROUNDS = 3;
const REHEARSALS = 4;
const MICROMOUSE = "../shared/mazes/micromouse/alljapan-001-1980.txt";
const ON_WALL = { world: WALL, horizon: 40, episodes: 1000 };
const UCRL_FA = { ...ON_WALL, agent: { kind: "ucrl-fa" } };
const KERNEL = {
  ...ON_WALL,
  metric: { kind: "euclid" },
  agent: { kind: "kernel-ucbvi", alpha: 2.5, bandwidth: 0.5, bonus: 0.1, discount: 0.9 },
};

/** @param {(() => Timing | Promise<Timing>)[]} tasks */
async function bestOf(...tasks) {
  /** @type {Timing[]} */
  const best = tasks.map(() => ({ seconds: Infinity }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, task] of tasks.entries()) {
      const timing = await task();
      if (timing.seconds < best[place].seconds) best[place] = timing;
    }
  }
  return best;
}

/** @type {(work: string, above: Timing, below: Timing, target: Partial<Figure>) => Figure} */
function ratio(work, above, below, target) {
  const from = [above, below].map(({ seconds }) => `${seconds.toPrecision(3)} s`).join(" ÷ ");
  return { work, figure: above.seconds / below.seconds, unit: "×", from, ...target };
}

/** @type {(pattern: string, side: number, corridor: number) => object} */
const generated = (pattern, side, corridor) =>
  JSON.parse(sightline(`generate ${pattern} --width ${side} --height ${side} --corridor ${corridor}`.split(" "))).world;

/** @type {(browser: Browser, url: string) => Promise<Figure[]>} */
export async function engineFigures(browser, url) {
  const mouse = existsSync(MICROMOUSE)
    ? JSON.parse(sightline(["import", MICROMOUSE]))
    : { world: generated("braided", 33, 1) };
  const [ucrl, kernel, halt, peer] = await bestOf(
    () => natively("run", UCRL_FA),
    () => natively("run", KERNEL),
    () => natively("halt", mouse),
    ...(rlberry ? [rlberry] : []),
  );
  const short = { ...UCRL_FA, episodes: 200 };
  const [tuned] = await bestOf(() => natively("run", short));
  const figures = [
    peer && ratio("UCRL-FA ÷ rlberry's kernel agent", ucrl, peer, { atMost: 1 }),
    ratio("Plain ÷ tuned UCRL-FA, 200 episodes, estimated", natively("plain", short), tuned, { atLeast: 100 }),
    peer && ratio("rlberry's ÷ our Kernel-UCBVI", peer, kernel, { atLeast: 20 }),
    ratio("Metric-E³ to its halt on 33 × 33 ÷ UCRL-FA", halt, ucrl, { atMost: 1 }),
  ].filter(Boolean);

  for (const [name, experiment] of Object.entries({ "UCRL-FA": UCRL_FA, "Kernel-UCBVI": KERNEL })) {
    const [web, warm, narrow] = await bestOf(
      () => inBrowser(browser, url, experiment),
      () => inBrowser(browser, url, experiment, REHEARSALS),
      () => natively("narrow", experiment),
    );
    const digests = new Set([web, warm, narrow, experiment === KERNEL ? kernel : ucrl].map(({ digest }) => digest));
    if (digests.size > 1) throw new Error(`${name} gave different digests: ${[...digests].join(", ")}`);
    figures.push(
      ratio(`Chromium ÷ native with 128-bit vectors: ${name}`, web, narrow, { atMost: 2 }),
      ratio(`The same, after ${REHEARSALS} runs in the page: ${name}`, warm, narrow, { atMost: 2 }),
    );
  }
  return figures;
}

export async function riverFigures() {
  if (!rlberry) return [];
  // A thousand episodes would take us some ten milliseconds, which is too short to time on a shared machine.
  const river = { horizon: 20, episodes: 10_000 };
  const figures = [];
  for (const name of ["UCBVI", "PSRL"]) {
    const [peer, ours] = await bestOf(
      () => rlberryOnTables(`${name}Agent`, { ...river, world: RIVER_TABLES }),
      () => natively("run", { ...river, world: { kind: "river-swim" }, agent: { kind: name.toLowerCase() } }),
    );
    figures.push(ratio(`rlberry's ÷ our ${name}, on RiverSwim`, peer, ours, { atLeast: 20 }));
  }
  return figures;
}

export async function studyFigures() {
  const study = { ...ON_WALL, episodes: 150, seeds: [1, 2, 3, 4, 5, 6, 7, 8], entries: [{ agent: UCRL_FA.agent }] };
  const on = (/** @type {number} */ workers) => () => {
    const started = performance.now();
    sightline(["study", "-", "--jobs", `${workers}`], study);
    return { seconds: (performance.now() - started) / 1000 };
  };
  const [one, two] = await bestOf(on(1), on(2));
  return [ratio("A study on one worker ÷ on two", one, two, { atLeast: 1.7 })];
}

export async function growthFigures() {
  const worlds = [67, 21].map((side) => generated("rooms", side, 2));
  /** @type {Figure[]} */
  const figures = [];
  for (const [name, kind] of Object.entries({ "UCRL-FA": "ucrl-fa", "Metric-E³": "metric-e3" })) {
    const experiments = worlds.map((world) => ({ world, agent: { kind }, horizon: 100, episodes: 100 }));
    const [large, small] = await bestOf(...experiments.map((experiment) => () => natively("run", experiment)));
    const sizes = experiments.map(peakMegabytes);
    figures.push(ratio(`Ten times the area, time: ${name}`, large, small, { atMost: 10 }), {
      work: `Ten times the area, memory: ${name}`,
      figure: sizes[0] / sizes[1],
      unit: "×",
      from: sizes.map((size) => `${size.toPrecision(3)} MB`).join(" ÷ "),
      atMost: 10,
    });
  }
  return figures;
}
