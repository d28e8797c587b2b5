// The form of an agent and its metric: the two kinds, with their settings folded away.

import { fieldsOf } from "../lab/form.js";
import { arrange, element } from "../ui/dom.js";
import { buildField } from "../ui/fields.js";

/** @import { Edit } from "../ui/fields.js" */
/** @import { Field, Panel } from "../engine/types.js" */

let made = 0;

export class ExplorerFields {
  #prefix = `entry-${++made}`;
  #kinds = element("div", { class: "kinds" });
  #settings = element("div", { class: "fields" });
  /** @type {Map<string, ReturnType<typeof buildField>>} */
  #controls = new Map();
  #edit;
  parts = [this.#kinds, element("details", {}, element("summary", {}, "Settings"), this.#settings)];

  /** @param {Edit} edit */
  constructor(edit) {
    this.#edit = edit;
  }

  /** @param {Panel[]} panels An experiment's form. */
  show(panels) {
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
