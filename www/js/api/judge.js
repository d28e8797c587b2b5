// Runs an attempt at a task and gives the verdict, for the API and for the page's marking.

import { show, withExperiment } from "./experiment.js";
import { run } from "./run.js";

/** @import * as Api from "./api.js" */

/** @param {Api.Source} source */
export function taskIn(source) {
  const task = show(source).view?.task;
  if (task) return task;
  throw new Error("This experiment holds no task. Give it a view.task, or make one with npx --no sightline task.");
}

/** @type {typeof Api.judge} */
export function judge(task, attempt) {
  const rules = taskIn(task);
  // A recording could hold the best moves, with no agent to find them.
  if (rules.code) throw new Error("This task asks for an agent, and only the page runs students' code. Mark it there.");
  /** @type {(scores: object | null) => Api.Verdict} */
  const verdict = (scores) =>
    withExperiment(attempt, (experiment) => experiment.judged(JSON.stringify(rules), JSON.stringify(scores)));
  const unrun = verdict(null);
  if (unrun.edits.some(({ isAllowed }) => !isAllowed)) return unrun;
  return verdict(run(attempt).measures);
}
