// The features of the command line and of Python. Each makes its input, and returns the work that is timed.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as inputs from "./inputs.js";
import { sightline } from "./programs.js";

/** @import { ScriptFeature } from "./script-features.js" */

/** @typedef {(size: number) => object} DocumentOf */
/** @typedef {[call: string, documentOf: DocumentOf]} PythonFeature The call is a function of python_features.py. */

const { onWall } = inputs;

/** @type {Record<string, DocumentOf>} */
const RUNS = {
  "a run under an embedding": (size) => inputs.embedded(inputs.vectors(size)),
  "changes, Metric-E³": (size) => inputs.withChanges(size, "metric-e3"),
  "changes, real-time UCRL": (size) => inputs.withChanges(size, "ucrl-realtime"),
  forget: inputs.forgetful,
  "the camera": inputs.withCamera,
  "real-time UCRL": (size) => onWall({ kind: "ucrl-realtime" }, 200 * size),
  DQN: (size) => onWall({ kind: "dqn" }, 40 * size),
  "Dyna-Q": (size) => onWall({ kind: "dyna-q" }, 200 * size),
};
/** @type {DocumentOf} */
const longRun = (size) => onWall({ kind: "q-learning" }, 500 * size);
/** @type {DocumentOf} */
const widerMaze = (size) => ({ world: { rows: inputs.mazeRows(size, 12) }, agent: { kind: "ucrl-realtime" } });

/** @type {<Feature>(make: (documentOf: DocumentOf) => Feature) => Record<string, Feature>} */
const eachRun = (make) => Object.fromEntries(Object.entries(RUNS).map(([name, of]) => [name, make(of)]));

/** @type {(command: string, documentOf: DocumentOf, output?: string) => ScriptFeature} `output` is the option that names where to write. */
const piping = (command, documentOf, output) => (size, folder) => {
  const document = documentOf(size);
  return () => sightline([command, "-", ...(output ? [output, join(folder, "out")] : [])], document);
};

/** @type {(name: string, textOf: (size: number) => string) => ScriptFeature} */
const importing = (name, textOf) => (size, folder) => {
  writeFileSync(join(folder, name), textOf(size));
  return () => sightline(["import", join(folder, name)]);
};

/** @type {Record<string, ScriptFeature>} */
export const NATIVE_FEATURES = {
  ...eachRun((documentOf) => piping("run", documentOf)),
  "a trace": piping("run", longRun, "--trace"),
  plot: piping("plot", longRun, "--out"),
  "a study": piping("study", inputs.study, "--out"),
  "the metric's report": piping("metric", widerMaze),
  cover: piping("cover", widerMaze),
  "importing a maze": importing("maze.txt", (size) => inputs.mazeRows(size).join("\n")),
  "importing an MDP": importing("mdp.csv", inputs.mdpCsv),
};

/** @type {Record<string, PythonFeature>} */
export const PYTHON_FEATURES = {
  ...eachRun((documentOf) => /** @type {PythonFeature} */ (["run", documentOf])),
  "a trajectory": ["trajectory", longRun],
  "your agent": ["own_agent", longRun],
  "your metric": ["own_metric", (size) => onWall({ kind: "ucrl-realtime" }, 5 * size)],
  "refitting an embedding": ["refitting", (size) => onWall({ kind: "ucrl-realtime" }, 20 * size)],
  "a study": ["study", inputs.study],
  "the metric's report": ["metric_report", widerMaze],
  "Q*": ["q_star", widerMaze],
  "importing a maze": ["import_world", (size) => ({ text: inputs.mazeRows(size).join("\n") })],
  "importing an MDP": ["import_world", (size) => ({ text: inputs.mdpCsv(size) })],
  "an agent in Gymnasium's FrozenLake": ["frozen_lake", (size) => ({ episodes: 100 * size })],
};

/** Python times itself, so that its imports do not count. @type {(feature: PythonFeature, size: number) => number} */
export function secondsInPython([call, documentOf], size) {
  const input = JSON.stringify(documentOf(size));
  const words = ["bench/python_features.py", call];
  return Number(execFileSync(process.env.PYTHON ?? "python3", words, { input, encoding: "utf8", stdio: "pipe" }));
}
