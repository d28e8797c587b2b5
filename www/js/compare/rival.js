// A new entry of a study, which is to be compared fairly with those that are there.

import { STAND_IN } from "../code/setup.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Panel, StudyDocument } from "../engine/types.js" */

/** @typedef {StudyDocument["entries"][number]} Entry */

/** Code that leaves the agent to us is a metric. @param {Pick<Entry, "agent" | "code">} entry */
const hasCodeAsMetric = ({ agent, code }) => Boolean(code) && agent.kind !== STAND_IN.kind;

/**
 * Where the first entry has the user's own metric, the same agent under another metric. Otherwise, another agent.
 * @param {Entry[]} entries
 * @param {Experiment | undefined} experiment The first entry's.
 * @returns {Entry}
 */
export function rivalOf(entries, experiment) {
  const [first] = entries;
  /** @type {Panel[]} */
  const panels = experiment?.form() ?? [];
  const kindsOf = (/** @type {string} */ name) =>
    panels.find(({ section }) => section === name)?.kinds.map((kind) => kind.name) ?? [];
  if (hasCodeAsMetric(first) || first.metric?.kind === "embedding") {
    const metrics = kindsOf("metric").filter((kind) => kind !== "embedding");
    const taken = entries.filter((entry) => !hasCodeAsMetric(entry)).map(({ metric }) => metric?.kind);
    return { agent: first.agent, metric: { kind: metrics.find((kind) => !taken.includes(kind)) ?? metrics[0] } };
  }
  const agents = kindsOf("agent");
  const rivals = experiment?.rivals() ?? ["random"];
  const isNew = (/** @type {string} */ kind) =>
    agents.includes(kind) && entries.every(({ agent }) => agent.kind !== kind);
  return { agent: agentLike(experiment, [...rivals, ...agents].find(isNew) ?? rivals[0]), metric: first.metric };
}

/**
 * An agent of this kind, with the settings that it shares with the experiment's, such as a chance of random moves.
 * @param {Experiment | undefined} experiment
 * @param {string} kind
 */
function agentLike(experiment, kind) {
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
