// A new entry of a study, which is to be compared fairly with one that is there.

/** @import { Experiment } from "../../pkg/sightline.js" */

/**
 * An agent of this kind, with the settings that it shares with the experiment's, such as a chance of random moves.
 * @param {Experiment | undefined} experiment
 * @param {string} kind
 */
export function rivalOf(experiment, kind) {
  const agentOf = (/** @type {Experiment | undefined} */ each) => JSON.parse(each?.entry() ?? "{}").agent ?? {};
  let switched;
  try {
    switched = experiment?.with("agent.kind", JSON.stringify(kind));
  } catch {
    // The study says why, if the kind does not suit its world either.
  }
  const [own, other] = [experiment, switched].map(agentOf);
  switched?.free();
  return { kind, ...Object.fromEntries(Object.entries(other).filter(([name, value]) => own[name] === value)) };
}
