// The features of the JavaScript API and of the npm command. Each makes its input, and returns the work that is timed.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Run, judge, link, regretSvg, run, show } from "sightline";
import * as inputs from "./inputs.js";

/** @import { Agent, Equipment, Experiment, Plugins } from "sightline" */

/** @typedef {(size: number, folder: string) => () => unknown} ScriptFeature The folder is empty, and its own. */

const { onWall } = inputs;

/** @type {(experiment: Experiment, plugins?: Plugins) => () => unknown} */
const running = (experiment, plugins) => () => run(experiment, plugins);
/** @type {(equipment: Equipment) => Agent} */
const wanderer = ({ randomAction }) => ({ act: randomAction });

/** @type {Record<string, ScriptFeature>} */
export const API_FEATURES = {
  "the link of an embedding, made and opened"(size) {
    const experiment = inputs.embedded(inputs.vectors(size));
    return () => show(link(experiment));
  },
  "a run under an embedding": (size) => running(inputs.embedded(inputs.vectors(size))),
  "changes, Metric-E³": (size) => running(inputs.withChanges(size, "metric-e3")),
  "changes, real-time UCRL": (size) => running(inputs.withChanges(size, "ucrl-realtime")),
  forget: (size) => running(inputs.forgetful(size)),
  "the camera": (size) => running(inputs.withCamera(size)),
  "real-time UCRL": (size) => running(onWall({ kind: "ucrl-realtime" }, 200 * size)),
  DQN: (size) => running(onWall({ kind: "dqn" }, 40 * size)),
  "Dyna-Q": (size) => running(onWall({ kind: "dyna-q" }, 200 * size)),
  "your agent": (size) => running(onWall({ kind: "random" }, 300 * size), { agent: wanderer }),
  "your metric": (size) =>
    running(onWall({ kind: "ucrl-realtime" }, 10 * size), { metric: (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) }),
  "step by step": (size) => () => [...new Run(onWall({ kind: "q-learning" }, 300 * size))],
  "a run's map, chart and replay link"(size) {
    const whole = new Run(onWall({ kind: "random" }, 300 * size));
    const report = whole.finish();
    return () => [whole.mapSvg(), regretSvg({ report }), whole.replayLink()];
  },
  "judging a class"(size) {
    const links = inputs.classCsv(size).match(/#.*/g) ?? [];
    return () => links.map((attempt) => judge(inputs.TASK, attempt));
  },
};

/**
 * @param {string} folder
 * @param {Record<string, string>} files
 * @param {string} words
 */
function command(folder, files, words) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const all = [resolve("bin/sightline.js"), ...words.split(" ")];
  return () => execFileSync(process.execPath, all, { cwd: folder, stdio: "pipe" });
}

/** @type {Record<string, ScriptFeature>} */
export const COMMAND_FEATURES = {
  lesson: (size, folder) => command(folder, { "lesson.md": inputs.lessonText(size) }, "lesson lesson.md"),
  task(size, folder) {
    const start = JSON.stringify(onWall({ kind: "ucrl-realtime" }, 200 * size));
    return command(folder, { "start.json": start }, "task start.json --may-change agent.lipschitz --under 100");
  },
  mark(size, folder) {
    const files = { "task.json": JSON.stringify(inputs.TASK), "class.csv": inputs.classCsv(size) };
    return command(folder, files, "mark task.json class.csv");
  },
  "quarto, which has no input": (_, folder) => command(folder, {}, "quarto"),
};
