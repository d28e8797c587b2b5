// Undo and redo, over whole documents, so that opening an example or a link loses nothing either.

import { button, dim } from "../ui/dom.js";

/** @import { Store } from "./store.js" */
/** @import { KeyHelp } from "../engine/types.js" */

/** @type {KeyHelp[]} */
export const UNDO_KEYS = [["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"]];

/** @type {[id: string, direction: -1 | 1][]} */
const BUTTONS = [
  ["undo", -1],
  ["redo", 1],
  ["study-undo", -1],
  ["study-redo", 1],
  ["trap-undo", -1],
];
/** Their text is no part of a document, so the browser's own undo is right for them. */
const OTHER_BOXES = "dialog, dialog *, #save-name, #study-workers, #player-name";

/** @param {Store} store */
export function offerUndo(store) {
  for (const [id, direction] of BUTTONS) button(id).addEventListener("click", () => store.moveInHistory(direction));
  for (const topic of /** @type {const} */ (["experiment", "study", "race", "screen"])) {
    store.on(topic, () => BUTTONS.forEach(([id, direction]) => dim(id, !store.history.canMove(direction))));
  }

  /** The box that is being typed in, and what it held before. @type {{ input: HTMLInputElement, value: string } | null} */
  let typing = null;
  /**
   * The browser's own undo would change a box's text, and not the document.
   * @param {Event} event
   * @param {-1 | 1} direction
   */
  const takeOver = (event, direction) => {
    if (event.target instanceof Element && event.target.matches(OTHER_BOXES)) return;
    event.preventDefault();
    if (typing && typing.input.value !== typing.value) typing.input.value = typing.value;
    else store.moveInHistory(direction);
    typing = null;
  };
  addEventListener("keydown", (event) => {
    const letter = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (letter === "z" || letter === "y") takeOver(event, letter === "y" || event.shiftKey ? 1 : -1);
  });
  addEventListener("beforeinput", (event) => {
    const { target, inputType } = event;
    if (inputType.startsWith("history")) takeOver(event, inputType === "historyUndo" ? -1 : 1);
    else if (target instanceof HTMLInputElement) typing ??= { input: target, value: target.value };
  });
  for (const type of ["change", "focusout"]) addEventListener(type, () => (typing = null), true);
}
