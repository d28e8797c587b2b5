// The settings panels, built from the core's declarations.

import { newSeed } from "../pkg/sightline.js";
import { box, element, fill } from "./dom.js";
import { buildField } from "./fields.js";

/** @import { Field, Panel } from "./types.js" */
/** @import { Edit } from "./fields.js" */

export class Form {
  #edit;
  /** @type {Map<string, ReturnType<typeof buildField>>} */
  #controls = new Map();
  /** @type {Field[]} */
  #fields = [];
  /** The sections whose fold is open. @type {Set<string>} */
  #unfolded = new Set();

  /** @param {Edit} edit */
  constructor(edit) {
    this.#edit = edit;
  }

  /** @param {Panel[]} panels The last belongs on the theorem's card. */
  show(panels) {
    const focused = document.activeElement?.id ?? "";
    const [theorem, settings] = [panels[panels.length - 1], panels.slice(0, -1)];
    const layout = (/** @type {Panel} */ panel) => fieldsOf(panel).map(({ path, param }) => [path, param]);
    fill(box("form"), settings.map(layout), () => settings.map((panel) => this.#panel(panel)));
    fill(box("theorem-form"), layout(theorem), () => theorem.fields.map((field) => this.#field(field)));
    if (document.activeElement === document.body) document.getElementById(focused)?.focus();
    this.#fields = panels.flatMap(fieldsOf);
    for (const { path, value } of this.#fields) this.#controls.get(path)?.show(value);
  }

  /**
   * A field's present value in a few words, such as "α = 2".
   * @param {string} path
   */
  describe(path) {
    const field = this.#fields.find((candidate) => candidate.path === path);
    if (!field) return "";
    const { param, value } = field;
    if (param.domain.type === "choice") return param.domain.options.find(({ name }) => name === value)?.label ?? "";
    if (typeof value !== "number") return `${uncapitalised(param.label)} ${value ? "on" : "off"}`;
    return param.symbol ? `${param.symbol} = ${value}` : `${uncapitalised(param.label)} ${value}`;
  }

  /** @param {Panel} panel */
  #panel(panel) {
    const fields = fieldsOf(panel);
    const [shown, folded] = [true, false].map((prominent) =>
      fields.filter(({ param }) => param.prominent === prominent),
    );
    const card = element("div", { class: "card panel" }, element("h2", {}, panel.title));
    card.append(...shown.map((field) => this.#field(field)));
    if (folded.length === 0) return card;

    const summary = element("summary", {}, `More: ${folded.map(({ param }) => uncapitalised(param.label)).join(", ")}`);
    const fold = element(
      "details",
      {},
      summary,
      element("div", { class: "fields" }, ...folded.map((field) => this.#field(field))),
    );
    fold.open = this.#unfolded.has(panel.section);
    fold.addEventListener("toggle", () => this.#unfolded[fold.open ? "add" : "delete"](panel.section));
    card.append(fold);
    return card;
  }

  /** @param {Field} field */
  #field(field) {
    const control = buildField(field, this.#edit);
    this.#controls.set(field.path, control);
    if (field.path === "seed") {
      const reroll = element("button", { title: "Run the same experiment with other chances" }, "New seed");
      reroll.addEventListener("click", () => this.#edit("seed", newSeed(), false));
      control.root.querySelector("input")?.after(reroll);
    }
    // The panel's heading already says it.
    if (field.path.endsWith(".kind")) {
      control.root.querySelector("label")?.remove();
      control.root.querySelector("select")?.setAttribute("aria-label", field.param.label);
    }
    return control.root;
  }
}

/**
 * A panel's fields, led by the choice of its kind if there is a choice.
 * @param {Panel} panel
 * @returns {Field[]}
 */
function fieldsOf({ section, kind, kinds, fields }) {
  if (kinds.length < 2) return fields;
  const label = section[0].toUpperCase() + section.slice(1);
  const domain = { type: /** @type {const} */ ("choice"), options: kinds };
  const param = { name: "kind", label, help: "", symbol: "", prominent: true, domain };
  return [{ path: `${section}.kind`, param, value: kind }, ...fields];
}

/** @param {string} label */
function uncapitalised(label) {
  return label[0].toLowerCase() + label.slice(1);
}
