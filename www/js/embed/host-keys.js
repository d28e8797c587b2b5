// Hands the keys that a figure does not need to the page round it, which may be a slide show.

import { buttonFor } from "../app/shortcuts.js";
import { dropFocus } from "../ui/focus.js";

/** A presenter's clicker sends these, whatever has the focus. */
const CLICKER = ["PageUp", "PageDown", "F5"];
const NEVER_HANDED_ON = ["Tab", "Enter", "Escape", "Shift", "Control", "Alt", "Meta"];
const ANY = /^/;
/** The keys that scroll a page or turn a slide. */
const MOVING = /^(Arrow|Page|Home$|End$| $)/;
/** Of those, the ones that take even a reader who came by Tab away from the figure. */
const TURNING = /^(ArrowLeft|ArrowRight|Page)/;
const PRESSED = "button, summary, [type=checkbox]";
const STEPPED = "input:not([type=checkbox]), select";
const NUMBER_BOX = "[type=number]";

/** Which keys each control needs. @type {[selector: string, keys: RegExp][]} */
const NEEDS = [
  [`${NUMBER_BOX}, [type=text], textarea, [contenteditable]`, ANY],
  ["[type=range]", /^(Arrow|Home|End)/],
];
/** And those that it needs only if the reader came to it by Tab. After a click, the next key is meant for the page. @type {typeof NEEDS} */
const NEEDS_AFTER_TAB = [
  ["select", ANY],
  [PRESSED, /^ $/],
  [".chart canvas", /^(ArrowLeft|ArrowRight|Home|End)/],
  ["#map:not([data-tool=look])", ANY],
  ["#map", /^[^ ]/],
];

/** @param {boolean} isInElement If not, the parent has no script of ours to hear the keys. */
export function handOnKeys(isInElement) {
  const reader = watchReader();
  /** The key on whose release the host gets the focus. Any sooner, and the browser would not scroll. */
  let leavingKey = "";

  addEventListener(
    "keydown",
    (event) => {
      const { key, code, keyCode, shiftKey, target } = event;
      if (!(target instanceof HTMLElement) || isNeeded(event, target, reader)) return;
      event.stopPropagation();
      // The browser passes a key's scrolling on to the host, unless it is Space or would work the control.
      const isCancelled = key === " " || target.matches(MOVING.test(key) ? STEPPED : `${STEPPED}, ${PRESSED}`);
      if (isCancelled) event.preventDefault();
      parent.postMessage({ sightline: "key", key, code, keyCode, shiftKey, ...(isInElement && { isCancelled }) }, "*");
      // reveal.js listens for this form.
      if (!isInElement) parent.postMessage(JSON.stringify({ method: "triggerKey", args: [keyCode] }), "*");
      const keepsPlace = reader.cameByTab && !reader.hasEnteredNumber && !TURNING.test(key);
      if (!CLICKER.includes(key) && (keepsPlace || !MOVING.test(key))) return;
      dropFocus(target);
      leavingKey = key;
    },
    true,
  );
  addEventListener("keyup", ({ key }) => key === leavingKey && leave(), true);
  addEventListener("blur", () => (leavingKey = ""));
  addEventListener("keydown", ({ key }) => key === "Escape" && leave());
  // Round a bare iframe, Space scrolls only if the host has the focus already.
  addEventListener("click", (event) => {
    const isPress = event.composedPath().some((part) => part instanceof Element && part.matches(PRESSED));
    if (!isInElement && isPress && event.detail > 0) leave();
  });
  // A slide that is not shown must not hear the keys.
  new IntersectionObserver((entries) => {
    if (!entries[entries.length - 1].isIntersecting && document.hasFocus()) leave();
  }).observe(document.body);
}

/** How the reader came to the control that has the focus, and whether they are done with it. */
function watchReader() {
  const reader = { cameByTab: false, hasEnteredNumber: false };
  /** Since the pointer was last pressed. */
  let lastKey = "";
  /** @param {Event} event */
  const isInNumberBox = ({ target }) => target instanceof Element && target.matches(NUMBER_BOX);
  addEventListener(
    "pointerdown",
    () => {
      reader.cameByTab = reader.hasEnteredNumber = false;
      lastKey = "";
    },
    true,
  );
  // The Tab that enters the frame goes down outside it.
  for (const type of /** @type {const} */ (["keydown", "keyup"]))
    addEventListener(type, ({ key }) => (reader.cameByTab ||= key === "Tab"), true);
  addEventListener("focusin", () => (reader.hasEnteredNumber = false));
  addEventListener("keydown", (event) => {
    lastKey = event.key;
    if (lastKey === "Enter") reader.hasEnteredNumber = isInNumberBox(event);
  });
  // Someone who deletes, or steps with an arrow, is still at work on the number.
  addEventListener("input", (event) => {
    reader.hasEnteredNumber = isInNumberBox(event) && !reader.cameByTab && lastKey.length <= 1;
  });
  return reader;
}

/** Gives the focus back to the host. */
function leave() {
  if (hasOpenLayer()) return;
  if (document.activeElement instanceof HTMLElement) dropFocus(document.activeElement);
  parent.focus();
  parent.postMessage({ sightline: "leave" }, "*");
}

const hasOpenLayer = () => document.querySelector("dialog[open]") !== null;

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} target
 * @param {ReturnType<typeof watchReader>} reader
 */
function isNeeded(event, target, { cameByTab, hasEnteredNumber }) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (ctrlKey || metaKey || altKey || NEVER_HANDED_ON.includes(key) || hasOpenLayer() || buttonFor(event)) return true;
  if (hasEnteredNumber && MOVING.test(key) && !shiftKey) return false;
  const needs = cameByTab ? [...NEEDS, ...NEEDS_AFTER_TAB] : NEEDS;
  return !CLICKER.includes(key) && needs.some(([selector, keys]) => target.matches(selector) && keys.test(key));
}
