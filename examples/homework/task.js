// The task and its marking, for check.js and index.html alike.

import { Run, regretSvg, run } from "sightline";
import { agent } from "./agent.js";

const EXPERIMENT = {
  world: {
    // prettier-ignore
    rows: [
      "############",
      "#S...#.....#",
      "#....#.....#",
      "#....#..#..#",
      "#.......#..#",
      "#.......#.G#",
      "############",
    ],
    moves: 8,
  },
  metric: { kind: "sight-euclid" },
  horizon: 30,
  episodes: 1000,
};
const SEEDS = [1, 2, 3];
/** To pass, the agent's mean regret must be below this share of the random agent's. */
const PASS = 0.75;

/** @param {import("sightline").Report[]} reports */
const meanRegret = (reports) => reports.reduce((sum, { regret }) => sum + Number(regret), 0) / reports.length;

/** Throws a RunError if the agent goes wrong. The pictures are of the first seed. */
export function mark() {
  const runs = SEEDS.map((seed) => new Run({ ...EXPERIMENT, seed }, { agent }));
  const yours = runs.map((one) => one.finish());
  const chance = SEEDS.map((seed) => run({ ...EXPERIMENT, seed, agent: { kind: "random" } }));
  const regret = meanRegret(yours);
  const target = PASS * meanRegret(chance);
  const passes = regret < target;
  return {
    passes,
    verdict:
      `Mean regret over ${SEEDS.length} seeds: ${regret.toFixed(1)} (each run's is ${yours[0].regret_is}). ` +
      `To pass, get below ${target.toFixed(1)}. ${passes ? "Passed." : "Not yet."}`,
    pictures: { map: runs[0].mapSvg(), regret: regretSvg({ yours: yours[0], random: chance[0] }) },
  };
}
