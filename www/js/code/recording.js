// Running code in an experiment, and turning its actions into a recording, from which the page works out every score.

import { show, withExperiment } from "../api/experiment.js";
import { messageOf } from "../ui/dom.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Sandbox } from "../sandbox/sandbox.js" */
/** @import { Job, Played } from "../sandbox/types.js" */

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
  const { actions, hasAgent, hasMetric } = played;
  if (actions.length === 0) return played;
  try {
    const recording = withExperiment(job.link, (setup) => {
      const name = hasAgent ? "My agent" : `${setup.title().split(" · ")[0].slice(0, 40)} with my metric`;
      return setup.replaying(name, actions, hasAgent, hasMetric);
    });
    return { ...played, recording };
  } catch (error) {
    return { ...played, fault: { message: messageOf(error) } };
  }
}
