// One entry of a study: its name, agent and metric, with their settings folded away.

import { keyOf } from "../charts/series.js";
import { fieldsOf } from "../lab/form.js";
import { arrange, element } from "../ui/dom.js";
import { buildField } from "../ui/fields.js";

/** @import { Edit } from "../ui/fields.js" */
/** @import { Field, Panel } from "../engine/types.js" */

let made = 0;

export class EntryCard {
  #prefix = `entry-${++made}`;
  #name = element("input", { type: "text", maxlength: 80, "aria-label": "Entry's name" });
  #remove = element("button", { class: "quiet", "aria-label": "Remove entry", title: "Remove this entry" }, "✕");
  #kinds = element("div", { class: "kinds" });
  #settings = element("div", { class: "fields" });
  /** @type {Map<string, ReturnType<typeof buildField>>} */
  #controls = new Map();
  #edit;

  /**
   * @param {number} place
   * @param {{ edit: Edit, rename: (label: string) => void, remove: () => void }} listener
   */
  constructor(place, { edit, rename, remove }) {
    this.#edit = edit;
    this.#name.addEventListener("change", () => rename(this.#name.value));
    this.#remove.addEventListener("click", remove);
    const heading = element("div", { class: "row" }, keyOf(place), this.#name, this.#remove);
    const fold = element("details", {}, element("summary", {}, "Settings"), this.#settings);
    this.root = element(
      "div",
      { class: "entry", role: "group", "aria-label": `Entry ${place + 1}` },
      heading,
      this.#kinds,
      fold,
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
    const fields = panels
      .toReversed()
      .flatMap(fieldsOf)
      .filter(({ path }) => /^(agent|metric)\./.test(path) && path !== "agent.delta");
    for (const holder of [this.#kinds, this.#settings]) {
      const held = fields.filter(({ path }) => path.endsWith(".kind") === (holder === this.#kinds));
      arrange(
        holder,
        held.map((field) => this.#control(field)),
      );
    }
  }

  /** @param {Field} field */
  #control(field) {
    const identity = JSON.stringify([field.path, field.param, field.unsuitable]);
    const control = this.#controls.get(identity) ?? buildField(field, this.#edit, this.#prefix);
    this.#controls.set(identity, control);
    control.show(field.value);
    return control.root;
  }
}
