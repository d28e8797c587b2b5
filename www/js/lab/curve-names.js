// Names for curves of regret, from what differs among their experiments.

/** @import { Opened } from "../app/opened.js" */
/** @import { Setting } from "../engine/types.js" */

/**
 * @typedef {object} Identity What a curve keeps of its experiment.
 * @property {string} title
 * @property {boolean} [hasSensor]
 * @property {Setting[]} settings
 * @property {string} shape The kind of world, and a maze's size.
 * @property {string} layout The same only for the same walls, or the same kind of any other world.
 * @property {string} problem The same only where the optimum is. Empty if the run has changes, and so several.
 */

/** @type {WeakMap<Opened, Identity>} */
const identities = new WeakMap();

/** @param {Opened} opened It must not have been freed. */
export function identityOf(opened) {
  const { experiment, world, changes } = opened;
  const identity = identities.get(opened) ?? {
    title: experiment.title(),
    hasSensor: experiment.hasSensor(),
    settings: /** @type {Setting[]} */ (experiment.settingsInWords()),
    shape: [world.kind, world.rows?.length, world.rows?.[0].length].join(),
    layout: experiment.layoutKey(),
    problem: changes ? "" : experiment.optimumKey(),
  };
  identities.set(opened, identity);
  return identity;
}

/**
 * The settings of one run that some other run does not share. It is empty if all are alike.
 * @param {Identity} own
 * @param {Identity[]} all
 */
export function differences(own, all) {
  const differs = (/** @type {Setting} */ { path, words }) => {
    // A run with another kind of agent is told apart by that, and not by all that follows from it.
    const kind = kindBehind(path);
    const peers = kind ? all.filter((other) => wordsAt(other, kind) === wordsAt(own, kind)) : all;
    return peers.some((other) => wordsAt(other, path) !== words);
  };
  return own.settings.filter(differs).map(({ words }) => words);
}

/** @type {(identity: Identity, path: string) => string | undefined} */
const wordsAt = ({ settings }, path) => settings.find((setting) => setting.path === path)?.words;

/** @param {string} path */
function kindBehind(path) {
  if (path.endsWith(".kind")) return undefined;
  if (path === "episodes" || path === "cover_radius") return "agent.kind";
  return path.includes(".") ? `${path.split(".")[0]}.kind` : undefined;
}
