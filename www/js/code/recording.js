// Running code in an experiment, and turning its actions into a recording, from which the page works out every score.

import { show, withExperiment } from "../api/experiment.js";
import { messageOf } from "../ui/dom.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Sandbox } from "../sandbox/sandbox.js" */
/** @import { Job, Played } from "../sandbox/types.js" */

/** The core's limit on a recording's list of actions, as text. */
const MAX_CHARACTERS = 1_000_000;
export const TOO_LONG = "A link cannot hold the moves of so many episodes.";

/**
 * @param {Sandbox} sandbox
 * @param {Job} job
 * @param {{ onOutput?: (text: string) => void, onShare?: (share: number) => void }} watch
 * @returns {Promise<Played & { recording?: Experiment }>} There is a recording if any episode has ended.
 */
export async function record(sandbox, job, { onOutput, onShare } = {}) {
  const { horizon, episodes } = show(job.link);
  const steps = horizon * episodes;
  const played = await sandbox.run(job, { steps, onOutput, onSteps: (taken) => onShare?.(taken / steps) });
  const { hasAgent, hasMetric } = played;
  const actions = played.actions.subarray(0, Math.floor(fitting(played.actions) / horizon) * horizon);
  if (actions.length < played.actions.length) played.fault ??= { message: TOO_LONG };
  if (actions.length === 0) return { ...played, actions };
  try {
    const recording = withExperiment(job.link, (setup) => {
      const name = hasAgent ? "My agent" : `${setup.title().split(" · ")[0].slice(0, 40)} with my metric`;
      return setup.replaying(name, actions, hasAgent, hasMetric);
    });
    return { ...played, actions, recording };
  } catch (error) {
    return { ...played, actions: new Float64Array(), fault: { message: messageOf(error) } };
  }
}

/**
 * How many of them a recording can hold.
 * @param {Float64Array} actions
 */
function fitting(actions) {
  let characters = 1;
  const first = actions.findIndex((action) => (characters += `${action}`.length + 1) > MAX_CHARACTERS);
  return first < 0 ? actions.length : first;
}
