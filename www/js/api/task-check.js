// What a new task must pass. A stored task is never held to this, so that its link always opens.

import { show, withExperiment } from "./experiment.js";
import { taskIn } from "./judge.js";
import { run } from "./run.js";

/** @import { Form } from "../engine/core.js" */
/** @import * as Api from "./api.js" */

/** @type {typeof Api.checkTask} */
export function checkTask(source) {
  const task = taskIn(source);
  checkRules(task);
  checkGoal(task, run(task.start ?? source));
}

/**
 * The checks that need no run.
 * @param {Api.Task} task With its start, as `show` gives it.
 */
export function checkRules(task) {
  const { under = Infinity, over = -Infinity } = task.goal;
  if (under <= over) throw new Error(`Nothing could meet this goal: no number is under ${under} and over ${over}.`);
  const start = startOf(task);
  for (const path of task.may_change) {
    const [section, field] = /** @type {["world" | "metric" | "agent", string?]} */ (path.split("."));
    if (!field || field in start[section] || frees(task, `${section}.kind`) || canAppear(path, task)) continue;
    const paths = fieldsOf(start).flatMap((each) => (each.path.startsWith(`${section}.`) ? [each.path] : []));
    const others = paths.length > 0 ? ` Its ${section}, ${start[section].kind}, has ${paths.join(", ")}.` : "";
    throw new Error(`This experiment has no ${path}.${others}`);
  }
  const isOnlyMetric = !task.code && task.may_change.every((path) => path.startsWith("metric"));
  if (isOnlyMetric && !withExperiment(start, (experiment) => experiment.usesMetric())) {
    throw new Error("This agent uses no metric, so nothing that may be changed would alter the run.");
  }
}

/**
 * @param {Api.Task} task With its start.
 * @param {Api.Report} report Of the start's run.
 */
export function checkGoal(task, report) {
  withExperiment(startOf(task), (start) => start.checkGoal(JSON.stringify(task), JSON.stringify(report)));
}

/**
 * Whether the start's form has this field, or gains it by choices that the task leaves free.
 * @param {string} path
 * @param {Api.Task} task
 */
function canAppear(path, task) {
  /** @type {Api.Source[]} */
  const sources = [startOf(task)];
  const formsSeen = new Set();
  for (const source of sources) {
    const fields = fieldsOf(source);
    const paths = fields.map((field) => field.path);
    if (paths.includes(path)) return true;
    if (formsSeen.has(`${paths}`)) continue;
    formsSeen.add(`${paths}`);
    for (const { path: free, param } of fields.filter((field) => frees(task, field.path))) {
      const { domain } = param;
      const names = domain.type === "choice" ? domain.options.map(({ name }) => name) : [];
      const values = domain.type === "switch" ? [true, false] : names;
      sources.push(...values.flatMap((value) => linkWith(source, free, value) ?? []));
    }
  }
  return false;
}

/**
 * @param {Api.Source} source
 * @param {string} path
 * @param {string | boolean} value
 * @returns {string | undefined} Nothing if the core refuses it.
 */
function linkWith(source, path, value) {
  try {
    const edited = withExperiment(source, (experiment) => experiment.with(path, JSON.stringify(value)));
    const link = edited.link();
    edited.free();
    return link;
  } catch {
    return undefined;
  }
}

/** @param {Api.Source} source The form has the fields that a document leaves out while they are at their defaults. */
const fieldsOf = (source) =>
  withExperiment(source, (experiment) => /** @type {Form} */ (experiment.form()).flatMap(({ fields }) => fields));

/** @param {Api.Task} task */
const startOf = (task) => show(/** @type {Api.Experiment} */ (task.start));

/**
 * @param {Api.Task} task
 * @param {string} path
 */
const frees = ({ may_change: paths }, path) => paths.includes(path) || paths.includes(path.split(".")[0]);
