// Text for screen readers, at a pace that they can keep up with.

import { box, element } from "./dom.js";

/** Milliseconds for which an answer must stand, so that a held key or slider is answered once. */
const SETTLING = 200;
/** Milliseconds between reports. A sentence takes most of that to say. */
const INTERVAL = 10_000;

/** One live region. Text that is replaced before its turn is never said. */
export class Announcer {
  #region;
  #text = "";
  #isAnswer = false;
  #timer = 0;
  #spokenAt = -Infinity;

  /** @param {string} topic */
  constructor(topic) {
    this.#region = element("p", { "aria-live": "polite", "aria-atomic": "true", "data-topic": topic });
    box("announcements").append(this.#region);
  }

  /**
   * @param {string} text
   * @param {boolean} isAnswer Whether it follows from something that the user did. Anything else is a report, and waits.
   */
  say(text, isAnswer = true) {
    if (text === this.#text && (this.#isAnswer || !isAnswer)) return;
    this.#text = text;
    this.#isAnswer = isAnswer;
    if (this.#timer && !isAnswer) return;
    clearTimeout(this.#timer);
    const turn = isAnswer ? 0 : this.#spokenAt + INTERVAL - performance.now();
    this.#timer = setTimeout(() => this.#speak(), Math.max(SETTLING, turn));
  }

  #speak() {
    this.#timer = 0;
    // Otherwise the figures of a page would all talk over its text.
    if (!document.hasFocus() || this.#region.textContent === this.#text) return;
    this.#region.textContent = this.#text;
    this.#spokenAt = performance.now();
  }
}
