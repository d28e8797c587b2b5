// The settings panels, built from the core's declarations.

import { newSeed } from "../../pkg/sightline.js";
import { arrange, box, element, fill } from "../ui/dom.js";
import { buildField } from "../ui/fields.js";
import { allows } from "./task-banner.js";
import { vectorsFile } from "./vectors-file.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Field, Panel } from "../engine/types.js" */
/** @import { Edit } from "../ui/fields.js" */

/** What each section's fold is about. @type {Record<string, string>} */
const FOLDS = { world: "episodes and rules", metric: "scale, actions", agent: "finer points" };
const UNUSED = "This agent uses no metric. Here they only shape what is drawn.";

/**
 * Panels and controls are made once and kept. One edit can bring or take other fields, and the slider
 * that made it must survive that under the user's finger.
 */
export class Form {
  #edit;
  #shown;
  #only;
  /** By path and declaration. @type {Map<string, ReturnType<typeof buildField>>} */
  #controls = new Map();
  /** @type {Map<string, ReturnType<typeof emptyPanel>>} */
  #panels = new Map();

  /** The controls of tables, by path. One that was refused may fit once another field has changed. @type {Map<string, ReturnType<typeof buildField>>} */
  #tables = new Map();
  /** @type {Field[]} */
  #fields = [];
  /** The paths that a task leaves free. @type {readonly string[]} */
  #mayChange = [];

  /**
   * @param {Edit} edit
   * @param {() => Experiment} shown The experiment whose form this is.
   * @param {string[]} [only] The paths of the fields to show, in this order and without their panels.
   */
  constructor(edit, shown, only) {
    this.#edit = edit;
    this.#shown = shown;
    this.#only = only;
  }

  /**
   * @param {Panel[]} panels The last belongs on the theorem's card.
   * @param {{ usesMetric: boolean, mayChange?: readonly string[] }} needs
   */
  show(panels, { usesMetric, mayChange = [] }) {
    this.#mayChange = mayChange;
    const fields = panels.flatMap(fieldsOf);
    this.#fields = fields;
    if (this.#only) {
      const chosen = this.#only.flatMap((path) => fields.find((field) => field.path === path) ?? []);
      return arrange(
        box("form"),
        chosen.map((field) => this.#field(field)),
      );
    }
    arrange(
      box("form"),
      panels.slice(0, -1).map((panel) => this.#panel(panel, panel.section === "metric" && !usesMetric)),
    );
    this.#showPicker(fields);
    arrange(
      box("theorem-form"),
      panels[panels.length - 1].fields.map((field) => this.#field(field)),
    );
  }

  /** @param {Field} field */
  #draftOf({ path }) {
    return this.#tables.get(path)?.draft();
  }

  /**
   * The edit may mend what a table was refused for.
   * @type {Edit}
   */
  #editBesideTables = (path, value, isDragging) => {
    this.#edit(path, value, isDragging);
    const waiting = isDragging ? undefined : this.#fields.find((field) => this.#draftOf(field) !== undefined);
    if (waiting) this.#tables.get(waiting.path)?.commit(this.#draftOf(waiting) ?? null);
  };

  /**
   * The tables of a section must agree in size, so all that have been typed are tried together.
   * @type {Edit}
   */
  #editTable = (path, table) => {
    const [section] = path.split(".");
    const fields = this.#fields.filter((field) => field.path.startsWith(`${section}.`));
    const isAlone = fields.every((field) => field.path === path || this.#draftOf(field) === undefined);
    const entries = fields.map((field) => [field.param.name, this.#draftOf(field) ?? field.value]);
    if (isAlone) this.#edit(path, table, false);
    else this.#edit(section, Object.fromEntries(entries), false);
  };

  /** @param {Field[]} fields On a phone, the choice of agent also stands under the map. */
  #showPicker(fields) {
    const picked = fields.filter(({ path }) => path === "agent.kind");
    arrange(
      box("who"),
      picked.map((field) => this.#field({ ...field, param: { ...field.param, label: "Who explores" } }, "who")),
    );
  }

  /**
   * @param {Panel} panel
   * @param {boolean} isUnused If so it is folded whole, unless a task is about it.
   */
  #panel(panel, isUnused) {
    const parts = this.#panels.get(panel.section) ?? emptyPanel(panel.title);
    this.#panels.set(panel.section, parts);
    const fields = fieldsOf(panel);
    const isFree = (/** @type {Field} */ { path }) => allows(this.#mayChange, path);
    const isWhole = isUnused && !fields.some(isFree);
    const shown = fields.filter((field) => !isWhole && (field.param.prominent || isFree(field)));
    const folded = fields.filter((field) => !shown.includes(field));
    if (parts.fold.classList.contains("whole") !== isWhole) parts.fold.open = false;
    parts.fold.classList.toggle("whole", isWhole);
    fill(parts.summary, isWhole, () =>
      isWhole
        ? [element("h2", {}, "Metric and cover"), element("span", { class: "help" }, UNUSED)]
        : [`More: ${FOLDS[panel.section]}`],
    );
    parts.card.hidden = shown.length + folded.length === 0;
    parts.fold.hidden = folded.length === 0;
    arrange(
      parts.folded,
      folded.map((field) => this.#field(field)),
    );
    arrange(parts.card, [...(isWhole ? [] : [parts.heading]), ...shown.map((field) => this.#field(field)), parts.fold]);
    return parts.card;
  }

  /**
   * @param {Field} field
   * @param {string} [prefix] Of its id, for a field that is on the page twice.
   */
  #field(field, prefix) {
    const identity = JSON.stringify([field.path, field.param, field.unsuitable]);
    const control =
      this.#controls.get(identity) ?? (prefix ? buildField(field, this.#editBesideTables, prefix) : this.#build(field));
    this.#controls.set(identity, control);
    control.show(field.value);
    control.root.toggleAttribute("data-may-change", !this.#only && allows(this.#mayChange, field.path));
    return control.root;
  }

  /** @param {Field} field */
  #build(field) {
    const isTable = ["table", "data"].includes(field.param.domain.type);
    const control = buildField(field, isTable ? this.#editTable : this.#editBesideTables);
    if (isTable) this.#tables.set(field.path, control);
    if (field.path === "seed") {
      const reroll = element("button", { title: "Run the same experiment with other chances" }, "New seed");
      reroll.addEventListener("click", () => this.#edit("seed", newSeed(), false));
      control.root.querySelector("input")?.after(reroll);
    }
    if (field.path === "metric.vectors")
      control.root.querySelector(".reveal")?.after(vectorsFile(this.#shown, control.commit, control.refuse));
    // The panel's heading already says it.
    if (field.path.endsWith(".kind") && !this.#only) {
      control.root.querySelector("label")?.remove();
      control.root.querySelector("select")?.setAttribute("aria-label", field.param.label);
    }
    return control;
  }
}

/** @param {string} title */
function emptyPanel(title) {
  const summary = element("summary");
  const folded = element("div", { class: "fields" });
  const card = element("div", { class: "card panel" });
  const heading = element("h2", {}, title);
  return { card, heading, summary, folded, fold: element("details", {}, summary, folded) };
}

/**
 * A panel's fields, led by the choice of its kind if it has kinds.
 * @param {Panel} panel
 * @returns {Field[]}
 */
export function fieldsOf({ section, kind, kinds, fields }) {
  if (kinds.length === 0) return fields;
  const label = section[0].toUpperCase() + section.slice(1);
  const domain = { type: /** @type {const} */ ("choice"), options: kinds };
  const param = { name: "kind", label, help: "", symbol: "", prominent: true, domain };
  return [{ path: `${section}.kind`, param, value: kind, unsuitable: [] }, ...fields];
}
