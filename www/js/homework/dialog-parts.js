// What the two homework dialogs are built from. They are made at first use, so the first load carries none of them.

import { element } from "../ui/dom.js";
import { manualLink } from "../ui/manual.js";

/**
 * @param {string} id
 * @param {string} title
 * @param {string} topic Its place in the manual.
 * @param {Node[]} parts
 */
export function addDialog(id, title, topic, ...parts) {
  const heading = element("h2", { id: `${id}-heading` }, title);
  const attributes = { id, class: "homework", "aria-labelledby": heading.id };
  return document.body.appendChild(
    element("dialog", attributes, element("div", { class: "stack" }, heading, ...parts), manualLink(topic)),
  );
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {Record<string, string>} attributes
 */
export function action(label, act, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {string} words
 * @param {HTMLElement} control
 */
export const labelled = (words, control) =>
  element("label", { class: "labelled" }, element("span", {}, words), control);

/**
 * @param {HTMLInputElement} checkbox
 * @param {string} words
 */
export const ticked = (checkbox, words) => element("label", { class: "tick" }, checkbox, words);

/** @param {number} value */
export const inFigures = (value) =>
  value.toLocaleString("en", Math.abs(value) < 10 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });

/** @param {string} words */
export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
