// Real-time UCRL's regret, and its time in units of rlberry's on the wall maze.

import { readFileSync, readdirSync } from "node:fs";
import { WALL } from "./mazes.js";
import { peakMegabytes, rlberry, sightline } from "./programs.js";
import { best, wholeRun } from "./waits.js";

/** @import { Figure } from "./types.js" */
/** @typedef {{ regret: number, returns: number[], optimum: { lower: number } }} Report */

const FAMILY = "tests/reference/family";
const USUAL = { agent: { kind: "ucrl-realtime" }, episodes: 1000 };
const ON_WALL = { ...USUAL, world: WALL, horizon: 40 };

/** @type {(experiment: object, seeds: number) => Report[]} */
const reports = (experiment, seeds) =>
  Array.from({ length: seeds }, (_, place) =>
    JSON.parse(sightline(["run", "-", "--json"], { ...experiment, seed: place + 1 })),
  );
/** @type {(runs: Report[], figure: (run: Report) => number) => number} */
const mean = (runs, figure) => runs.reduce((sum, run) => sum + figure(run), 0) / runs.length;
const lastShare = (/** @type {Report} */ run) => (100 * run.returns[run.returns.length - 1]) / run.optimum.lower;
const generated = (/** @type {string} */ words) => JSON.parse(sightline(["generate", ...words.split(" ")])).world;
const onOneCore = (/** @type {object} */ experiment) => wholeRun(experiment, ["--jobs", "1"]);

/** @type {(kind: string, atMost: number) => Figure[]} */
function inFamily(kind, atMost) {
  const mazes = readdirSync(FAMILY).map((name) => JSON.parse(readFileSync(`${FAMILY}/${name}`, "utf8")));
  const runs = mazes.flatMap((maze) => reports({ ...maze, ...USUAL, metric: { kind } }, 3));
  const regret = mean(runs, (run) => run.regret / run.optimum.lower);
  return [
    { work: `The family under ${kind}: regret`, figure: regret, unit: "× V*", atMost },
    { work: `The family under ${kind}: last return`, figure: mean(runs, lastShare), unit: "%", atLeast: 98 },
  ];
}

/** @returns {Figure[]} Without the reference material, the times in units are left out. */
export function realtimeFigures() {
  const caves = { ...USUAL, world: generated("caves --width 41 --height 31 --seed 7"), episodes: 1500 };
  const [long, short] = [10_000, 1000].map((episodes) => onOneCore({ ...ON_WALL, episodes }));
  /** @type {Figure[]} */
  const figures = [
    {
      work: "Regret on the wall maze",
      figure: mean(reports(ON_WALL, 10), (run) => run.regret),
      unit: "",
      atMost: 1500,
    },
    ...inFamily("sight-euclid", 80),
    ...inFamily("euclid", 85),
    { work: "Caves: last return", figure: mean(reports(caves, 1), lastShare), unit: "%", atLeast: 95 },
    { work: "Caves: peak heap", figure: peakMegabytes(caves), unit: "MB", atMost: 150 },
    { work: "Ten times the episodes", figure: long / short, unit: "×", atMost: 10 },
  ];
  const peer = rlberry;
  if (!peer) return figures;
  const unit = best(() => peer().seconds);
  /** @type {[work: string, experiment: object, atMost: number][]} */
  const timed = [
    ["The wall maze", ON_WALL, 0.2],
    ["Generated 21 × 15 rooms", { ...USUAL, world: generated("rooms --seed 7") }, 0.5],
    ["41 × 31 caves, 1,500 episodes", caves, 3],
  ];
  return [
    ...figures,
    { work: "One unit", figure: unit, unit: "s", atMost: null },
    ...timed.map(([work, experiment, atMost]) => ({
      work,
      figure: onOneCore(experiment) / unit,
      unit: "units",
      atMost,
    })),
  ];
}
