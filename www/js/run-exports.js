// The playground's whole run as a file. A worker runs it again, so it does not matter how far it has been shown.

import { Experiment, Study } from "../pkg/complete.js";
import { saveCsv } from "./csv-file.js";
import { box, button, messageOf } from "./dom.js";
import { download } from "./files.js";
import { load } from "./modules.js";
import { clearNotices, warn } from "./notices.js";
import { share } from "./pool.js";

/** @import { Errand } from "./types.js" */

/** @param {() => string} presentLink */
export function offerRunExports(presentLink) {
  /**
   * @param {string} id
   * @param {(link: string) => [Errand, (answer: string) => void]} plan
   */
  const offer = (id, plan) =>
    button(id).addEventListener("click", async () => {
      box("files").hidePopover();
      const link = presentLink();
      const cancel = new AbortController();
      try {
        warn("Running the experiment to its end…", { label: "Cancel", act: () => cancel.abort() });
        await load("complete");
        if (cancel.signal.aborted) return;
        const [errand, save] = plan(link);
        await share([errand], save, { signal: cancel.signal });
        clearNotices();
      } catch (fault) {
        warn(`The run could not be saved. ${messageOf(fault)}`);
      }
    });
  offer("save-steps", (link) => [{ trace: link }, (lines) => download("steps.jsonl", new Blob([lines]))]);
  offer("save-episodes", (link) => {
    const experiment = Experiment.fromLink(link);
    const study = Study.of(experiment);
    experiment.free();
    const save = (/** @type {string} */ outcome) => {
      study.add(outcome);
      saveCsv("episodes.csv", study.episodesCsv());
    };
    return [{ study: study.link(), run: 0 }, save];
  });
}
