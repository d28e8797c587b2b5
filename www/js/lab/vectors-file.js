// The buttons that open and save an embedding's vectors as a file.

import { vectorsIn, vectorsOf } from "../../pkg/sightline.js";
import { download, read } from "../share/files.js";
import { element, messageOf } from "../ui/dom.js";
import { inform } from "../ui/notices.js";

/** @import { Experiment } from "../../pkg/sightline.js" */

/**
 * @param {() => Experiment} shown
 * @param {(vectors: number[][]) => void} commit
 * @param {(message: string) => void} refuse
 */
export function vectorsFile(shown, commit, refuse) {
  const picker = element("input", { type: "file", accept: ".csv,.tsv,.txt", hidden: "" });
  const open = element("button", { type: "button", title: "A line of numbers for each vector" }, "Open a CSV file…");
  open.addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    try {
      for (const file of picker.files ?? []) {
        const { text = "" } = await read(file);
        const { vectors, note } = vectorsIn(shown(), text);
        commit(vectors);
        inform(note);
      }
    } catch (error) {
      refuse(messageOf(error));
    }
    picker.value = "";
  });
  const save = element("button", { type: "button", title: "A line for each open cell or state" }, "Save as CSV");
  save.addEventListener("click", () => {
    download("vectors.csv", new Blob([`${vectorsOf(shown()).join("\n")}\n`], { type: "text/csv" }));
  });
  return element("div", { class: "from-file" }, open, save, picker);
}
