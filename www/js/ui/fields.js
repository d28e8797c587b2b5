// One form control for each declared parameter.

import { element, messageOf, slide } from "./dom.js";
import { sharesControl } from "./list-fields.js";
import { followSlider } from "./slider.js";
import { tableControl } from "./table-field.js";

/** @import { Choice, Commit, Control, Field, NumberDomain } from "../engine/types.js" */

/**
 * Throws if the core refuses the value. `dragging` is true while a slider is still held.
 * @typedef {(path: string, value: Field["value"], dragging: boolean) => void} Edit
 */

/** In place of a number of actions: all of a continuum. */
const ANY = "any";

/**
 * @param {Field} field
 * @param {Edit} edit
 * @param {string} prefix Keeps ids apart where a field appears more than once.
 * @returns {{ root: HTMLElement, show: (value: Field["value"]) => void, commit: Commit, refuse: (message: string) => void, draft: () => Field["value"] | undefined }}
 */
export function buildField({ path, param, unsuitable }, edit, prefix = "field") {
  const id = `${prefix}-${path}`;
  const help = element("p", { class: "help", id: `${id}-help` });
  const error = element("p", { class: "error", id: `${id}-error`, role: "alert" });

  /** The value that is in force. @type {Field["value"]} */
  let inForce = null;

  /** @type {Commit} */
  const commit = (value, dragging = false) => {
    try {
      edit(path, value, dragging);
    } catch (refusal) {
      error.textContent = messageOf(refusal).replace(`${path} must`, `${param.label} must`).replace(", not null", "");
      // A held slider may yet move on to a value that is allowed.
      if (!dragging) show(inForce);
    }
  };
  const refuse = (/** @type {string} */ message) => void (error.textContent = message);
  const { inputs, show, draft = () => undefined } = controlOf({ param, unsuitable }, commit, refuse);
  inputs[0].id = id;
  inputs[0].setAttribute("aria-describedby", `${error.id} ${help.id}`);

  const label = element(
    "label",
    { for: id, id: `${id}-label` },
    param.label,
    ...(param.symbol ? [element("i", {}, ` ${param.symbol}`)] : []),
  );
  // A label names only a single control.
  if (inputs[0].getAttribute("role") === "group") inputs[0].setAttribute("aria-labelledby", label.id);
  return {
    root: element("div", { class: "field", "data-path": path }, label, ...inputs, help, error),
    commit,
    refuse,
    draft,
    show(value) {
      inForce = value;
      help.textContent = show(value) ?? param.help;
      error.textContent = "";
    },
  };
}

/**
 * @param {Pick<Field, "param" | "unsuitable">} field
 * @param {Commit} commit
 * @param {(message: string) => void} refuse For text that cannot be read as a value.
 * @returns {Control}
 */
function controlOf({ param: { domain, label }, unsuitable }, commit, refuse) {
  switch (domain.type) {
    case "number":
      return numberControl(domain, label, commit);
    case "choice":
      return choiceControl(
        domain.options.filter(({ name }) => !unsuitable.includes(name)),
        commit,
      );
    case "text":
      return textControl(commit);
    case "shares":
      return sharesControl(domain, commit);
    case "table":
    case "data":
      return tableControl(commit, refuse);
    default:
      return switchControl(commit);
  }
}

/**
 * A box for any allowed value, and a slider over the useful ones.
 * @param {NumberDomain} domain
 * @param {string} name
 * @param {Commit} commit
 * @returns {Control}
 */
function numberControl(domain, name, commit) {
  const typed = element("input", { type: "number", min: domain.min, max: domain.max, step: domain.whole ? 1 : "any" });
  if (domain.optional) typed.placeholder = "off";
  typed.addEventListener("change", () => commit(typed.value === "" ? null : typed.valueAsNumber));
  if (!domain.slider) return { inputs: [typed], show: (value) => void (typed.value = String(value ?? "")) };

  const [min, max, step] = domain.slider;
  const slider = element("input", { type: "range", min, max, step, "aria-label": `${name} slider` });
  followSlider(slider, commit);
  const any = element("input", { type: "checkbox", "aria-label": `${name}: any` });
  any.addEventListener("change", () => commit(any.checked ? ANY : slider.valueAsNumber));
  slide(slider, (min + max) / 2);
  return {
    inputs: domain.any ? [typed, element("label", { class: "any" }, any, ANY), slider] : [typed, slider],
    show(value) {
      any.checked = value === ANY;
      typed.value = typeof value === "number" ? String(value) : "";
      if (!any.checked) slide(slider, Number(value ?? min));
    },
  };
}

/**
 * @param {Choice[]} options
 * @param {Commit} commit
 * @returns {Control}
 */
function choiceControl(options, commit) {
  const select = element("select", {}, ...options.map(({ name, label }) => element("option", { value: name }, label)));
  select.addEventListener("change", () => commit(select.value));
  return {
    inputs: [select],
    show(value) {
      select.value = String(value);
      return options[select.selectedIndex].help;
    },
  };
}

/**
 * @param {Commit} commit
 * @returns {Control}
 */
function textControl(commit) {
  const typed = element("input", { type: "text", autocomplete: "off" });
  typed.addEventListener("change", () => commit(typed.value));
  return { inputs: [typed], show: (value) => void (typed.value = String(value)) };
}

/**
 * @param {Commit} commit
 * @returns {Control}
 */
function switchControl(commit) {
  const checkbox = element("input", { type: "checkbox" });
  checkbox.addEventListener("change", () => commit(checkbox.checked));
  return { inputs: [checkbox], show: (value) => void (checkbox.checked = value === true) };
}
