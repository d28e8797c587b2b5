// One of the pool: carries out whole runs. To cancel it, the page ends it.

import { Experiment, Study, trace } from "../pkg/sightline.js";
import { onceBooted } from "./engine/boot.js";

/** @import { Errand } from "./engine/types.js" */

/** @type {Study | undefined} */
let study;

onceBooted((/** @type {Errand} */ data) => {
  try {
    if ("trace" in data) {
      self.postMessage({ text: trace(Experiment.fromLink(data.trace)) });
    } else {
      study ??= Study.fromText(data.study);
      self.postMessage({ text: study.perform(data.run) });
    }
  } catch (error) {
    self.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
