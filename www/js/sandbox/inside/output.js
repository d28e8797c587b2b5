// What the code prints. Each piece is posted at once, since an endless loop may come next.

import { MOST_PRINTED, MOST_SHOWN } from "../limits.js";

/** @import { Message } from "../types.js" */

/** So that a loop which prints next to nothing is ended too. */
const LEAST_CHARGE = 10;

export class Output {
  #post;
  #isHeard = false;
  #shown = 0;
  #charged = 0;

  /** @param {(message: Message) => void} post */
  constructor(post) {
    this.#post = post;
  }

  /** @param {{ isHeard: boolean }} manner */
  begin({ isHeard }) {
    this.#isHeard = isHeard;
    this.#shown = this.#charged = 0;
  }

  /** @param {string} text */
  write(text) {
    if (!this.#isHeard) return;
    if (text && this.#shown <= MOST_SHOWN) this.#post({ type: "output", text: text.slice(0, MOST_SHOWN + 1) });
    this.#shown += text.length;
    this.#charged += Math.max(text.length, LEAST_CHARGE);
    if (this.#charged <= MOST_PRINTED) return;
    // The page ends the run, since the code could catch an error.
    this.#post({ type: "runaway" });
    this.#isHeard = false;
  }
}
