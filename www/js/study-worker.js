// One of the pool: carries out whole runs. To cancel it, the page ends it.

import { Experiment, Study, initSync, trace } from "../pkg/sightline.js";

/** @import { Errand } from "./types.js" */

/** @type {Study | undefined} */
let study;

self.onmessage = (/** @type {MessageEvent<Errand>} */ { data }) => {
  try {
    if ("module" in data) {
      initSync({ module: data.module });
    } else if ("trace" in data) {
      self.postMessage({ text: trace(Experiment.fromLink(data.trace)) });
    } else {
      study ??= Study.fromText(data.study);
      self.postMessage({ text: study.perform(data.run) });
    }
  } catch (fault) {
    self.postMessage({ fault: fault instanceof Error ? fault.message : String(fault) });
  }
};
