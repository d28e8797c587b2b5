// Plays a whole run with the code, and posts the actions as episodes end, so that a run which is stopped keeps them.

import { withExperiment } from "../../api/experiment.js";
import { CodeRun, isFatal, seedOf } from "./code-run.js";
import { misspelt } from "./spelling.js";

/** @import { Equipment } from "../../api/api.js" */
/** @import { Definitions, Ending, Fault, Job, Language, Message } from "../types.js" */

/** Each of the first episodes is posted. After those, one post in this many milliseconds is enough. */
const EACH_POSTED = 2000;
const INTERVAL = 20;

/** @type {Record<string, string>} */
const WITHOUT = { observe: "it is told nothing, and cannot learn", value: "it has no map of values" };

/** A fault that needs no explaining. */
class Mistake extends Error {
  /**
   * @param {string} message
   * @param {string} [method]
   */
  constructor(message, method) {
    super(message);
    this.method = method;
  }
}

/**
 * @param {Language} language
 * @param {Job} job
 * @param {(message: Message) => void} post
 * @returns {Promise<Ending & { actions: number[] }>}
 */
export async function play(language, job, post) {
  /** @type {number[]} */
  const actions = [];
  let hasValues = false;
  /** @type {CodeRun | undefined} */
  let run;
  /** @type {Fault | undefined} */
  let fault;
  const postActions = () => {
    const latest = run?.core.actionsAfter(actions.length) ?? new Float64Array();
    for (const action of latest) actions.push(action);
    post({ type: "actions", actions: latest });
  };
  try {
    const { agent: make, metric } = checked(await language.define(job.text, seedOf(job.link)), language, job);
    post({ type: "began", hasAgent: Boolean(make), hasMetric: Boolean(metric) });
    const agent =
      make &&
      ((/** @type {Equipment} */ equipment) => {
        const made = make(equipment);
        checkMethods(made.methods, (doubt) => post({ type: "doubt", fault: doubt }));
        hasValues = Boolean(made.value);
        return made;
      });
    run = new CodeRun(job.link, { agent, metric });
    let posted = 0;
    for (let episode = 1; episode * run.horizon <= run.total; episode++) {
      run.runTo(episode * run.horizon);
      if (episode > EACH_POSTED && performance.now() < posted + INTERVAL) continue;
      postActions();
      posted = performance.now();
    }
  } catch (thrown) {
    if (thrown instanceof Mistake) fault = { message: thrown.message, method: thrown.method };
    else fault = { ...(run?.explain(thrown, language) ?? language.explain(thrown)), isFatal: isFatal(thrown) };
  }
  if (!fault?.isFatal) {
    postActions();
    run?.free();
  }
  return { actions, hasValues, fault };
}

/**
 * @param {Definitions} definitions
 * @param {Language} language
 * @param {Job} job
 */
function checked(definitions, { wants }, { link, needsAgent }) {
  if (definitions.agent) return definitions;
  if (needsAgent) throw new Mistake(`The task asks for an agent, so the code must define ${wants.agent}.`);
  if (!definitions.metric) {
    throw new Mistake(`The code must define ${wants.agent}, or else ${wants.metric}. Check the spelling.`);
  }
  if (withExperiment(link, (experiment) => experiment.usesMetric())) return definitions;
  const remedy = `Choose one that does under Agent, or define ${wants.agent}.`;
  throw new Mistake(`The code defines only a metric, and this agent uses none. ${remedy}`, "metric");
}

/**
 * @param {string[]} methods
 * @param {(doubt: Fault) => void} warn An agent need not learn, so only a missing `act` stops the run.
 */
function checkMethods(methods, warn) {
  if (!methods.includes("act")) {
    const meant = misspelt("act", methods);
    const remedy = meant ? `Should “${meant}” be named act?` : "It needs one, which returns an action.";
    throw new Mistake(`The agent has no method act. ${remedy}`, meant ?? "agent");
  }
  for (const wanted of ["value", "observe"]) {
    const method = misspelt(wanted, methods);
    if (method) warn({ message: `The agent has “${method}” but no “${wanted}”, so ${WITHOUT[wanted]}.`, method });
  }
}
