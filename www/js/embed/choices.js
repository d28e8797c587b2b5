// The Embed dialog's choices, and the options that they come to.

import { fieldsOf } from "../lab/form.js";
import { element } from "../ui/dom.js";
import { PANELS, USUAL_PANELS } from "./options.js";

/** @import { Field } from "../engine/types.js" */
/** @import { Shown } from "./types.js" */
/** @import { Figure } from "./snippets.js" */

const WIDTHS = {
  360: "Phone, 360 px",
  560: "Column, 560 px",
  720: "Page, 720 px",
  960: "Slide, 960 px",
  1200: "Wide slide, 1200 px",
};
const STARTS = { "": "Paused", autoplay: "Playing", finish: "Run to the end" };
/** Each shows something by itself. The other panels only work these. */
const CONTENT = ["map", "sentence", "algorithm", "regret", "return", "cover", "figures", "theorem", "slice"];
const TEXTS = { "": "Normal", large: "Large" };
const THEMES = { "": "Automatic", light: "Light", dark: "Dark" };

export class Choices {
  #panels = Object.entries(PANELS).map(([name, label]) => tick(name, label, USUAL_PANELS.includes(name)));
  /** @type {ReturnType<typeof tick>[]} */
  #controls = [];
  #sections = element("div", { class: "sections" });
  #lock = tick("locked", "Lock the maze", false);
  #start = menu(STARTS, "");
  #width = menu(WIDTHS, "720");
  #theme = menu(THEMES, "");
  #text = menu(TEXTS, "");
  #both = tick("both", "Show both runs", true);
  root = element(
    "div",
    { class: "choices" },
    group("Panels", element("div", { class: "ticks" }, ...this.#panels.map(({ label }) => label))),
    group("Controls", this.#sections),
    element("label", {}, "Opens", this.#start),
    element("label", {}, "Width", this.#width),
    element("label", {}, "Theme", this.#theme),
    element("label", {}, "Text", this.#text),
    this.#lock.label,
    this.#both.label,
  );

  /** @type {string[]} */
  #lacks = [];

  constructor() {
    this.root.addEventListener("change", () => this.#keepSensible());
  }

  get wantsBoth() {
    return this.#both.input.checked;
  }

  /** A figure needs something to show, and a way to start. */
  #keepSensible() {
    const inputs = this.#panels.map(({ input }) => input);
    for (const input of inputs) input.checked &&= !this.#lacks.includes(input.value);
    const content = () => inputs.filter(({ value, checked }) => checked && CONTENT.includes(value));
    inputs[0].checked ||= content().length === 0;
    const last = content().length === 1 ? content()[0] : undefined;
    for (const input of inputs) input.disabled = input === last || this.#lacks.includes(input.value);
    const [paused] = this.#start.options;
    paused.disabled = !ticked(this.#panels).includes("transport");
    if (paused.disabled && paused.selected) this.#start.value = "finish";
  }

  /**
   * @param {Shown} shown Its form's fields are offered as controls. Those that were chosen last time stay chosen.
   * @param {boolean} isOfPair Whether it is the left of two runs.
   */
  offer({ form, lacks }, isOfPair) {
    this.#both.label.hidden = !isOfPair;
    // A stray click would put the two in different worlds.
    this.#lock.input.checked ||= isOfPair;
    this.#lacks = lacks;
    this.#keepSensible();
    const chosen = ticked(this.#controls);
    const sections = form.map((panel) => ({
      // The theorem's panel has no title of its own.
      title: panel.title || "Theorem",
      ticks: fieldsOf(panel).map((field) => tick(field.path, nameOf(field), chosen.includes(field.path))),
    }));
    this.#controls = sections.flatMap(({ ticks }) => ticks);
    this.#sections.replaceChildren(
      ...sections
        .filter(({ ticks }) => ticks.length > 0)
        .map(({ title, ticks }) =>
          element(
            "details",
            ticked(ticks).length > 0 ? { open: "" } : {},
            element("summary", {}, title),
            element("div", { class: "ticks" }, ...ticks.map(({ label }) => label)),
          ),
        ),
    );
  }

  /**
   * @param {Shown} shown
   * @returns {Figure}
   */
  figureOf({ link, title, form, layers, speed }) {
    const paths = form.flatMap(fieldsOf).map(({ path }) => path);
    const controls = ticked(this.#controls).filter((path) => paths.includes(path));
    /** @type {Figure["options"]} */
    const options = [["panels", ticked(this.#panels)]];
    if (controls.length > 0) options.push(["controls", controls]);
    options.push(["layers", layers], ["speed", [String(speed)]]);
    if (this.#theme.value) options.push(["theme", [this.#theme.value]]);
    if (this.#text.value) options.push(["text", [this.#text.value]]);
    if (this.#lock.input.checked) options.push(["locked", []]);
    if (this.#start.value) options.push([this.#start.value, []]);
    const site = location.href.replace(/[?#].*/s, "");
    return { site, link, title: `Sightline: ${title}`, width: Number(this.#width.value), options };
  }
}

/** @param {Field} field */
const nameOf = ({ param }) => `${param.label} ${param.symbol}`.trim();

/** @param {ReturnType<typeof tick>[]} ticks */
const ticked = (ticks) => ticks.filter(({ input }) => input.checked).map(({ input }) => input.value);

/**
 * @param {string} value
 * @param {string} text
 * @param {boolean} isChecked
 */
function tick(value, text, isChecked) {
  const input = element("input", { type: "checkbox", value });
  input.checked = isChecked;
  return { input, label: element("label", { class: "tick" }, input, text) };
}

/**
 * @param {Record<string, string>} labels By value.
 * @param {string} chosen
 */
function menu(labels, chosen) {
  const options = Object.entries(labels).map(([value, label]) => element("option", { value }, label));
  return Object.assign(element("select", {}, ...options), { value: chosen });
}

/**
 * @param {string} name
 * @param {HTMLElement} content
 */
function group(name, content) {
  return element("fieldset", { class: "wide" }, element("legend", {}, name), content);
}
