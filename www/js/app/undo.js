// Undo and redo, over whole experiments, so that opening an example or a link loses nothing either.

import { button, dim } from "../ui/dom.js";

/** @import { Store } from "./store.js" */
/** @import { KeyHelp } from "../engine/types.js" */

/** @type {KeyHelp[]} */
export const UNDO_KEYS = [["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"]];

/** @param {Store} store */
export function offerUndo(store) {
  button("undo").addEventListener("click", () => store.moveInHistory(-1));
  button("redo").addEventListener("click", () => store.moveInHistory(1));
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("[type=number], [type=text], dialog, dialog *");
    const letter =
      (event.ctrlKey || event.metaKey) && !isTyping && store.screen === "lab" ? event.key.toLowerCase() : "";
    if (letter !== "z" && letter !== "y") return;
    event.preventDefault();
    store.moveInHistory(letter === "y" || event.shiftKey ? 1 : -1);
  });
  store.on("experiment", () => {
    dim("undo", !store.canMoveInHistory(-1));
    dim("redo", !store.canMoveInHistory(1));
  });
}
