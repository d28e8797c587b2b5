// The Lab's changes in a study. Those of the world are the study's own, so that every entry meets them.

/** @import { Change } from "../engine/types.js" */

/**
 * @param {Change[] | undefined} changes
 * @returns {Change[] | undefined} Nothing, if none is of the world.
 */
export function ofWorld(changes = []) {
  const kept = changes.flatMap(({ episode, world }) => (world ? [{ episode, world }] : []));
  return kept.length > 0 ? kept : undefined;
}

/**
 * An entry's changes take the place of the study's, so they have to repeat them.
 * @param {Change[] | undefined} own Those of the agent and the metric are kept.
 * @param {Change[] | undefined} shared The study's.
 * @returns {Change[] | undefined} Nothing, if the study's are all that the entry needs.
 */
export function ofEntry(own = [], shared = []) {
  const kept = own.flatMap(({ episode, agent, metric }) => (agent || metric ? [{ episode, agent, metric }] : []));
  if (kept.length === 0) return undefined;
  /** @type {Map<number, Change>} */
  const byEpisode = new Map(shared.map((change) => [change.episode, change]));
  for (const change of kept) byEpisode.set(change.episode, { ...byEpisode.get(change.episode), ...change });
  return [...byEpisode.values()].sort((a, b) => a.episode - b.episode);
}
