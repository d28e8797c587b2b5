// What users bring, at any size. `size` is 1 for a small input and 10 for one that is ten times as large.

import sharp from "sharp";
import { link } from "sightline";
import { WALL, largeMaze } from "./mazes.js";

/** @import { Experiment } from "sightline" */

/** @type {<Item>(length: number, make: (place: number) => Item) => Item[]} */
export const listOf = (length, make) => Array.from({ length }, (_, place) => make(place));

/** From 0 to 1, with no pattern that a link could pack. @param {number} place */
const scattered = (place) => Math.abs(Math.sin(place + 1) * 43758.5453) % 1;

/** @type {(size: number, side?: number) => string[]} Its area grows with the size. */
export const mazeRows = (size, side = 160) => largeMaze(Math.round(side * Math.sqrt(size))).rows;

/** Each cell is four pixels wide. @param {number} size */
export function mazePng(size) {
  const rows = mazeRows(size);
  const greys = Buffer.from([...rows.join("")].map((letter) => (letter === "#" ? 0 : 255)));
  const raw = { width: rows.length, height: rows.length, channels: /** @type {const} */ (1) };
  return sharp(greys, { raw })
    .resize({ width: 4 * rows.length, kernel: "nearest" })
    .png()
    .toBuffer();
}

/** An edge list with four actions, each of which has ten outcomes. @param {number} size */
export function mdpCsv(size) {
  const states = 200 * size;
  const edges = listOf(40 * states, (edge) => {
    const [state, action] = [Math.floor(edge / 40), Math.floor(edge / 10) % 4];
    const next = (state + 10 * Math.floor(scattered(4 * state + action) * states) + (edge % 10)) % states;
    return [state, action, next, 0.1, scattered(edge)].join();
  });
  return ["state,action,next_state,probability,reward", ...edges].join("\n");
}

const EMBEDDED_MAZE = largeMaze(32);

/** One for each open cell, with all the digits that NumPy writes. Size 10 is near the most that is allowed. */
export function vectors(/** @type {number} */ size) {
  const [cells, length] = [EMBEDDED_MAZE.rows.join("").replaceAll("#", "").length, 5 * size];
  return listOf(cells, (cell) => listOf(length, (axis) => scattered(cell * length + axis)));
}

/** @type {(given: number[][]) => Experiment} */
export const embedded = (given) => ({
  world: EMBEDDED_MAZE,
  metric: { kind: "embedding", vectors: given },
  agent: { kind: "ucrl-realtime" },
  episodes: 5,
});

/** @type {(agent: Experiment["agent"], episodes: number) => Experiment} */
export const onWall = (agent, episodes) => ({ world: WALL, agent, horizon: 40, episodes });

/** A gap in the wall opens and closes. @type {(size: number, kind: string) => Experiment} */
export function withChanges(size, kind) {
  const opened = WALL.rows.map((row, y) => (y === 4 ? "#..........#" : row));
  const changes = listOf(5 * size, (change) => ({
    episode: 4 * change + 3,
    world: { rows: change % 2 ? WALL.rows : opened },
  }));
  return { ...onWall({ kind }, 20 * size), changes };
}

/** @type {(size: number) => Experiment} */
export const forgetful = (size) => onWall({ kind: "ucrl-realtime", forget: 10 }, 40 * size);

/** @type {(size: number) => Experiment} */
export const withCamera = (size) => ({ ...onWall({ kind: "ucrl-realtime" }, 50 * size), metric: { kind: "camera" } });

/** @param {number} size */
export const study = (size) => ({
  world: { kind: "river-swim" },
  episodes: 100,
  entries: [{ agent: { kind: "ucbvi" } }, { agent: { kind: "q-learning" } }],
  seeds: 50 * size,
});

/** @type {(lipschitz: number) => Experiment} */
const attempt = (lipschitz) => ({ world: largeMaze(26), agent: { kind: "ucrl-realtime", lipschitz }, episodes: 10 });
export const TASK = { ...attempt(1.5), view: { task: { may_change: ["agent.lipschitz"], goal: { under: 100 } } } };

/** No two students hand in the same link. @param {number} size */
export const classCsv = (size) =>
  ["Name,Link", ...listOf(6 * size, (row) => `Student ${row},${link(attempt(0.5 + row / 100))}`)].join("\n");

/** Each section has a numbered formula, a reference to it and a figure. @param {number} size */
export const lessonText = (size) =>
  [
    "# Regret",
    ...listOf(20 * size, (section) =>
      [
        `## Part ${section}`,
        `After $K = ${section}$ episodes the regret is \\eqref{eq:${section}}.`,
        `$$\n\\begin{equation}\\label{eq:${section}} R_K = \\sum_{k=1}^K V^* - V^{\\pi_k} \\end{equation}\n$$`,
        `\`\`\`sightline\nexample: gallery\nset: seed=${section}\n\`\`\``,
      ].join("\n\n"),
    ),
  ].join("\n\n");
