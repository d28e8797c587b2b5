// One of the pool: carries out whole runs. To cancel it, the page ends it.

import { Experiment, Run, Study, metricCard, trace } from "../pkg/sightline.js";
import { withExperiment } from "./api/experiment.js";
import { judge } from "./api/judge.js";
import { run } from "./api/run.js";
import { onceBooted } from "./engine/boot.js";
import { frameOf } from "./engine/film-frames.js";
import { workOnCurve } from "./engine/whole-curve.js";
import { replyOf } from "./marking/reply.js";

/** @import { Errand } from "./engine/types.js" */

/** @type {Study | undefined} */
let study;

onceBooted((/** @type {Errand} */ data) => {
  try {
    if ("trace" in data) {
      self.postMessage({ answer: trace(Experiment.fromLink(data.trace)) });
    } else if ("curve" in data) {
      self.postMessage({ answer: workOnCurve(data) });
    } else if ("report" in data) {
      self.postMessage({ answer: run(data.report) });
    } else if ("totalReward" in data) {
      self.postMessage({ answer: totalReward(data.totalReward) });
    } else if ("judge" in data) {
      self.postMessage({ answer: metricCard(Experiment.fromLink(data.judge), data.metric || undefined) });
    } else if ("attempt" in data) {
      self.postMessage(replyOf(() => judge(data.task, data.attempt)));
    } else if ("film" in data) {
      self.postMessage({ answer: frameOf(data) });
    } else {
      self.postMessage({ answer: outcomeOf((study ??= Study.fromText(data.study)), data) });
    }
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});

/**
 * @param {Study} whole
 * @param {{ run: number, recorded?: string }} errand A run of code comes as the link of its recording.
 */
function outcomeOf(whole, { run: number, recorded }) {
  if (!recorded) return whole.perform(number);
  return withExperiment(recorded, (recording) => whole.performRecorded(number, recording));
}

/** @param {string} link */
function totalReward(link) {
  const whole = withExperiment(link, (experiment) => new Run(experiment, false));
  whole.runTo(2 ** 31);
  const total = whole.totalReward();
  whole.free();
  return total;
}
