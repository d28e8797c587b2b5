// The playground's whole run as a file. A worker runs it again, so it does not matter how far it has been shown.

import { Study } from "../pkg/sightline.js";
import { box, button, messageOf } from "./dom.js";
import { download } from "./files.js";
import { clearNotices, warn } from "./notices.js";
import { share } from "./pool.js";

/** @import { Experiment } from "../pkg/sightline.js" */
/** @import { Errand } from "./types.js" */

/**
 * @param {WebAssembly.Module} module
 * @param {() => Experiment} present
 */
export function offerRunExports(module, present) {
  /**
   * @param {string} id
   * @param {() => [Errand, (answer: string) => void]} plan
   */
  const offer = (id, plan) =>
    button(id).addEventListener("click", async () => {
      box("files").hidePopover();
      const cancel = new AbortController();
      try {
        const [errand, save] = plan();
        warn("Running the experiment to its end…", { label: "Cancel", act: () => cancel.abort() });
        await share(module, [errand], save, { signal: cancel.signal });
        clearNotices();
      } catch (fault) {
        warn(`The run could not be saved. ${messageOf(fault)}`);
      }
    });
  offer("save-steps", () => [{ trace: present().link() }, (lines) => download("steps.jsonl", new Blob([lines]))]);
  offer("save-episodes", () => {
    const study = Study.of(present());
    const save = (/** @type {string} */ outcome) => {
      study.add(outcome);
      download("episodes.csv", new Blob([study.episodesCsv()]));
    };
    return [{ study: study.link(), run: 0 }, save];
  });
}
