// The camera on the family of mazes, and DQN with and without its bonus on the wall maze.

import { readFileSync, readdirSync } from "node:fs";
import { WALL } from "./mazes.js";
import { inBrowser, rlberry, sightline } from "./programs.js";
import { best, wholeRun } from "./waits.js";

/** @import { Browser } from "@playwright/test" */
/** @import { Figure } from "./types.js" */

const FAMILY = "tests/reference/family";
const WITH_CAMERA = { metric: { kind: "camera" }, agent: { kind: "ucrl-realtime" }, episodes: 1000, seed: 1 };
const SEEDS = 20;

const report = (/** @type {object} */ experiment) => JSON.parse(sightline(["run", "-", "--json"], experiment));
/** @type {(bonus: string) => object} */
const dqn = (bonus) => ({ world: WALL, agent: { kind: "dqn", bonus }, horizon: 40, episodes: 400 });

/** A run that earns nothing counts as waiting for ever. @param {string} bonus */
function medianWait(bonus) {
  const waits = Array.from(
    { length: SEEDS },
    (_, place) => report({ ...dqn(bonus), seed: place + 1 }).first_reward ?? Number.MAX_VALUE,
  ).sort((a, b) => a - b);
  return (waits[SEEDS / 2 - 1] + waits[SEEDS / 2]) / 2;
}

/** @type {(browser: Browser, url: string) => Promise<Figure[]>} Without the reference material, the time in units is left out. */
export async function nearFigures(browser, url) {
  const mazes = readdirSync(FAMILY).map((name) => ({
    ...JSON.parse(readFileSync(`${FAMILY}/${name}`, "utf8")),
    ...WITH_CAMERA,
  }));
  const shares = mazes.map(report).map(({ returns, optimum }) => (100 * returns.at(-1)) / optimum.lower);
  const slowest = Math.max(...mazes.map((maze) => wholeRun(maze, ["--jobs", "1"])));
  const [plain, curious] = ["none", "rnd"].map(medianWait);
  const { seconds } = await inBrowser(browser, url, dqn("rnd"));
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  /** @type {Figure[]} */
  const figures = [
    { work: "The family under the camera: last return", figure: mean, unit: "%", atLeast: 95 },
    { work: "Its slowest maze", figure: slowest, unit: "s", atMost: null },
    {
      work: "DQN's median wait for a reward ÷ that with the bonus",
      figure: plain / curious,
      unit: "×",
      from: `${plain} ÷ ${curious}`,
      atLeast: 2,
    },
    { work: "DQN with the bonus in Chromium, 400 episodes", figure: seconds, unit: "s", atMost: 3 },
  ];
  const peer = rlberry;
  if (!peer) return figures;
  const unit = best(() => peer().seconds);
  return [...figures, { work: "The slowest maze under the camera", figure: slowest / unit, unit: "units", atMost: 2 }];
}
