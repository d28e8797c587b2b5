// The two runs of Side by side: which they are at first, and what an edit of one does. They differ only where the user
// has made them differ.

import { Experiment } from "../../pkg/sightline.js";
import { besideOf, opened } from "../app/opened.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { Panel } from "../engine/types.js" */

const SECTIONS = /** @type {const} */ (["agent", "metric"]);

/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {Experiment} left
 * @param {Experiment} right
 */
export const sideBySide = (left, right) =>
  opened(left.with("view", `{"screen": "side-by-side", "beside": ${right.asBeside()}}`));

/** @param {Opened} pair */
export const rightOf = (pair) => opened(besideOf(pair) ?? Experiment.fromLink(pair.link));

/**
 * @param {Opened} run
 * @param {Opened} [last] The last pair. What set its right apart is kept, if that suits the run and differs from it.
 * @returns {Opened} The run, beside that or the first rival that suits its world.
 */
export function pairFor(run, last) {
  const right = (last && likeRightOf(last, run)) ?? rivalOf(run);
  try {
    return sideBySide(run.experiment, right);
  } finally {
    right.free();
  }
}

/**
 * Throws if the core refuses the value.
 * @param {Experiment} run
 * @param {Experiment} other The run beside it.
 * @param {string} path
 * @param {unknown} value
 */
export function editedBeside(run, other, path, value) {
  const edited = run.with(path, JSON.stringify(value));
  const [own, others, next] = [run, other, edited].map((each) => JSON.parse(each.json()));
  // An agent's defaults may follow its metric, and would then be a second difference that nobody chose.
  const sharesAgent =
    path === "agent.kind" ? value === others.agent.kind : path.startsWith("metric.") && isSame(own.agent, others.agent);
  const sharesMetric = path === "metric.kind" && value === others.metric.kind;
  if (!sharesAgent && !sharesMetric) return edited;
  edited.free();
  if (sharesAgent) Object.assign(next, { agent: others.agent, cover_radius: others.cover_radius });
  if (sharesMetric) next.metric = others.metric;
  return Experiment.fromText(JSON.stringify({ ...next, episodes: own.episodes }));
}

/** @param {Opened} run If nothing else suits its world, it is its own rival. */
function rivalOf({ experiment, agent }) {
  /** @type {Panel[]} */
  const form = experiment.form();
  const suitable = form.find(({ section }) => section === "agent")?.kinds.map(({ name }) => name) ?? [];
  const kind = experiment.rivals().find((name) => name !== agent.kind && suitable.includes(name)) ?? agent.kind;
  return experiment.with("agent.kind", JSON.stringify(kind));
}

/**
 * @param {Opened} last
 * @param {Opened} run
 */
function likeRightOf(last, run) {
  const right = rightOf(last);
  const [lefts, rights] = [last, right].map(({ experiment }) => JSON.parse(experiment.entry()));
  right.experiment.free();
  // A recording belongs to its own world and seed.
  if (last.world.kind !== run.world.kind || right.agent.name !== undefined) return undefined;
  const apart = SECTIONS.filter((section) => !isSame(lefts[section], rights[section]));
  const beside = Object.fromEntries(apart.map((section) => [section, rights[section]]));
  /** @type {Experiment | undefined} */
  let rival;
  try {
    rival = besideOf({ ...run, view: { beside } });
  } catch {
    return undefined;
  }
  if (rival?.entry() !== run.experiment.entry()) return rival;
  return void rival.free();
}
