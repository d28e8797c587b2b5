// Hands the keys that a figure does not need to the page round it, which may be a slide show.

import { buttonFor } from "../app/shortcuts.js";

/** A presenter's clicker sends these, whatever has the focus. */
const CLICKER = ["PageUp", "PageDown", "F5"];
const NEVER_HANDED_ON = ["Tab", "Enter", "Escape", "Shift", "Control", "Alt", "Meta"];
const ANY = /^/;

/** Which keys each control needs. @type {[selector: string, keys: RegExp][]} */
const NEEDS = [
  ["[type=number], [type=text], textarea", ANY],
  ["[type=range]", /^(Arrow|Home|End)/],
];
/** And those that it needs only if the reader came to it by Tab. After a click, the next key is meant for the page. @type {typeof NEEDS} */
const NEEDS_AFTER_TAB = [
  ["select", ANY],
  ["button, summary, [type=checkbox]", /^ $/],
  [".chart canvas", /^(ArrowLeft|ArrowRight|Home|End)/],
  ["#map:not([data-tool=look])", ANY],
  ["#map", /^[^ ]/],
];

/** @param {boolean} isInElement If not, the parent has no script of ours to hear the keys. */
export function handOnKeys(isInElement) {
  let cameByTab = false;
  addEventListener("pointerdown", () => (cameByTab = false), true);
  // The Tab that enters the frame goes down outside it.
  for (const type of /** @type {const} */ (["keydown", "keyup"]))
    addEventListener(type, ({ key }) => (cameByTab ||= key === "Tab"), true);

  addEventListener(
    "keydown",
    (event) => {
      const { key, code, keyCode, shiftKey, target } = event;
      if (!(target instanceof HTMLElement) || isNeeded(event, target, cameByTab)) return;
      event.stopPropagation();
      // Anywhere else the key's own action is to scroll, and the browser passes that on.
      if (target.matches("input, select, button, summary")) event.preventDefault();
      parent.postMessage({ sightline: "key", key, code, keyCode, shiftKey }, "*");
      // reveal.js listens for this form.
      if (!isInElement) parent.postMessage(JSON.stringify({ method: "triggerKey", args: [keyCode] }), "*");
      if (CLICKER.includes(key)) target.blur();
    },
    true,
  );

  addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || hasOpenLayer()) return;
    if (target instanceof HTMLElement) target.blur();
    parent.focus();
    parent.postMessage({ sightline: "leave" }, "*");
  });
}

const hasOpenLayer = () => document.querySelector("dialog[open]") !== null;

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} target
 * @param {boolean} cameByTab
 */
function isNeeded(event, target, cameByTab) {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || NEVER_HANDED_ON.includes(key) || hasOpenLayer() || buttonFor(event)) return true;
  const needs = cameByTab ? [...NEEDS, ...NEEDS_AFTER_TAB] : NEEDS;
  return !CLICKER.includes(key) && needs.some(([selector, keys]) => target.matches(selector) && keys.test(key));
}
