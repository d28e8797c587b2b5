// The button that fills an embedding's vectors from a file.

import { vectorsIn } from "../../pkg/sightline.js";
import { read } from "../share/files.js";
import { element, messageOf } from "../ui/dom.js";

/**
 * @param {(vectors: number[][]) => void} commit
 * @param {(message: string) => void} refuse
 */
export function vectorsFile(commit, refuse) {
  const picker = element("input", { type: "file", accept: ".csv,.tsv,.txt", hidden: "" });
  const open = element("button", { type: "button", title: "A line of numbers for each vector" }, "Open a CSV file…");
  open.addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    try {
      for (const file of picker.files ?? []) commit(vectorsIn((await read(file)).text ?? ""));
    } catch (error) {
      refuse(messageOf(error));
    }
    picker.value = "";
  });
  return element("div", { class: "from-file" }, open, picker);
}
