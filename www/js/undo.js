// Undo and redo, over whole experiments, so that opening an example or a link loses nothing either.

import { box, button, dim } from "./dom.js";

/** @import { KeyHelp } from "./types.js" */

const DEPTH = 200;

/** @type {KeyHelp[]} */
export const UNDO_KEYS = [["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"]];

export class UndoHistory {
  /** @type {string[]} */
  #links = [];
  #place = -1;
  #restore;

  /** @param {(link: string) => void} restore */
  constructor(restore) {
    this.#restore = restore;
    button("undo").addEventListener("click", () => this.#move(-1));
    button("redo").addEventListener("click", () => this.#move(1));
    addEventListener("keydown", (event) => {
      const isTyping =
        event.target instanceof Element && event.target.matches("[type=number], [type=text], dialog, dialog *");
      const letter =
        (event.ctrlKey || event.metaKey) && !isTyping && !box("playground").hidden ? event.key.toLowerCase() : "";
      if (letter !== "z" && letter !== "y") return;
      event.preventDefault();
      this.#move(letter === "y" || event.shiftKey ? 1 : -1);
    });
  }

  /**
   * @param {string} link
   * @param {boolean} amends Whether it replaces the latest entry, as a slider's later values do.
   */
  record(link, amends) {
    this.#links = [...this.#links.slice(0, this.#place + (amends ? 0 : 1)), link].slice(-DEPTH);
    this.#place = this.#links.length - 1;
    this.#showButtons();
  }

  /** @param {number} direction */
  #move(direction) {
    const link = this.#links[this.#place + direction];
    if (!link) return;
    this.#place += direction;
    this.#showButtons();
    this.#restore(link);
  }

  #showButtons() {
    dim("undo", this.#place < 1);
    dim("redo", this.#place === this.#links.length - 1);
  }
}
