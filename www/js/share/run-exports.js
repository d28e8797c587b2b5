// The playground's whole run as a file. A worker runs it again, so it does not matter how far it has been shown.

import { Experiment, Study } from "../../pkg/sightline.js";
import { publicSite } from "../app/address.js";
import { share } from "../engine/pool.js";
import { box, button, messageOf } from "../ui/dom.js";
import { showWait, warn } from "../ui/notices.js";
import { saveCsv } from "./csv-file.js";
import { download } from "./files.js";

/** @import { Errand } from "../engine/types.js" */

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
      const notice = showWait("Running the experiment to its end…", { label: "Cancel", act: () => cancel.abort() });
      try {
        const [errand, save] = plan(link);
        await share([errand], save, { signal: cancel.signal });
      } catch (error) {
        warn(`The run could not be saved. ${messageOf(error)}`);
      } finally {
        notice.remove();
      }
    });
  offer("save-steps", (link) => [{ trace: link }, (lines) => download("steps.jsonl", new Blob([lines]))]);
  offer("save-episodes", (link) => {
    const experiment = Experiment.fromLink(link);
    const study = Study.of(experiment);
    experiment.free();
    const save = (/** @type {string} */ outcome) => {
      study.add(outcome);
      saveCsv("episodes.csv", study.episodesCsv(publicSite()));
    };
    return [{ study: study.link(), run: 0 }, save];
  });
}
