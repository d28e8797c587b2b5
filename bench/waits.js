// The runs that people wait for, in units of rlberry's time on the wall maze.

import { readFileSync } from "node:fs";
import { WALL } from "./mazes.js";
import { natively, peakMegabytes, rlberry, sightline } from "./programs.js";

/** @import { Figure } from "./types.js" */

const LIMITS = "../shared/reports/limits";
const SLOWEST_EXAMPLES = ["learned", "skier", "small-steps", "noisy-ground", "oil-bounds"];
/** Work is repeated up to three times, while it has taken fewer seconds than this. */
const PATIENCE = 8;
/** The first release stopped after this many episodes of the large maze, and held this many megabytes. */
const FIRST_RELEASE = { episodes: 100, megabytes: 784 };

/** @param {() => number} seconds */
export function best(seconds) {
  const times = [seconds()];
  while (times.length < 3 && times.length * times[0] < PATIENCE) times.push(seconds());
  return Math.min(...times);
}

/** @type {(experiment: object, options?: string[]) => number} The whole command, with the optimum. */
export const wholeRun = (experiment, options = []) =>
  best(() => {
    const started = performance.now();
    sightline(["run", "-", "--json", ...options], experiment);
    return (performance.now() - started) / 1000;
  });

const example = (/** @type {string} */ name) => JSON.parse(sightline(["show", name]));
const reported = (/** @type {string} */ name) => JSON.parse(readFileSync(`${LIMITS}/${name}.json`, "utf8"));

/** @returns {Figure[]} None without the reference material. */
export function waitFigures() {
  const peer = rlberry;
  if (!peer) return [];
  const unit = best(() => peer().seconds);
  const { world: rooms } = reported("ucrl-episodes-quadratic");
  const onWall = { world: WALL, horizon: 40, episodes: 1000 };
  const noisy = example("noisy-ground");
  /** @type {[work: string, experiment: object, atMost: number][]} */
  const rows = [
    ["UCRL-FA on the wall maze", { ...onWall, agent: { kind: "ucrl-fa" } }, 0.75],

    [
      "The random agent in 21 × 21 rooms, at ten times the horizon",
      { world: rooms, agent: { kind: "random" }, horizon: 600, episodes: 100 },
      1,
    ],
    ["Free headings for 300 episodes", { ...example("any-heading"), episodes: 300 }, 3],
    ["The search planner under noise", { ...noisy, agent: { planner: "search" } }, 3],
  ];
  for (const name of SLOWEST_EXAMPLES) rows.push([`The example ${name}`, example(name), 1]);
  const inUnits = rows.map(([work, experiment, atMost]) => {
    const [all, one] = [wholeRun(experiment), wholeRun(experiment, ["--jobs", "1"])].map((seconds) => seconds / unit);
    return { work, figure: all, unit: "units", from: `${one.toPrecision(3)} on one core`, atMost };
  });

  const table = { ...onWall, agent: { kind: "ucrl-tabular" } };
  const [long, short] = [10_000, 1000].map((episodes) => best(() => natively("run", { ...table, episodes }).seconds));
  const megabytes = peakMegabytes({
    ...reported("ucrl-101-maze-memory-stop"),
    episodes: FIRST_RELEASE.episodes,
  });
  return [
    { work: "One unit", figure: unit, unit: "s", atMost: null },
    ...inUnits,
    { work: "Ten times the episodes, for the table", figure: long / short, unit: "×", atMost: 15 },
    {
      work: "UCRL-FA in a 101 × 101 maze",
      figure: megabytes,
      unit: "MB",
      atMost: Math.round(FIRST_RELEASE.megabytes / 5),
    },
  ];
}
