// One entry of a study: its name, agent and metric.

import { keyOf } from "../charts/series.js";
import { ExplorerFields } from "../race/explorer-fields.js";
import { element } from "../ui/dom.js";

/** @import { Edit } from "../ui/fields.js" */
/** @import { Panel } from "../engine/types.js" */

export class EntryCard {
  #name = element("input", { type: "text", maxlength: 80, "aria-label": "Entry's name" });
  #remove = element("button", { class: "quiet", "aria-label": "Remove entry", title: "Remove this entry" }, "✕");
  #fields;

  /**
   * @param {number} place
   * @param {{ edit: Edit, rename: (label: string) => void, remove: () => void }} listener
   */
  constructor(place, { edit, rename, remove }) {
    this.#fields = new ExplorerFields(edit);
    this.#name.addEventListener("change", () => rename(this.#name.value));
    this.#remove.addEventListener("click", remove);
    const heading = element("div", { class: "row" }, keyOf(place), this.#name, this.#remove);
    this.root = element(
      "div",
      { class: "entry", role: "group", "aria-label": `Entry ${place + 1}` },
      heading,
      ...this.#fields.parts,
    );
  }

  /**
   * @param {string} label
   * @param {Panel[]} panels Its experiment's form. Empty if it suits only some points of the sweep.
   * @param {boolean} isAlone
   */
  show(label, panels, isAlone) {
    this.#name.value = label;
    this.#remove.disabled = isAlone;
    this.#fields.show(panels);
  }
}
