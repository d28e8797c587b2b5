// Times the beginning of a run beside the real one, to warn of a long wait.

import { Trial } from "../../pkg/sightline.js";

/** @import { Snapshot } from "./types.js" */

/** Milliseconds before it begins. Most runs are over by then, or replaced. */
const DELAY = 300;

export class TrialRun {
  /** @type {Snapshot["outlook"]} */
  outlook = null;
  isOver = false;
  #link;
  #begins = performance.now() + DELAY;
  #seconds = 0;
  /** @type {Trial | undefined} */
  #trial;

  /** @param {string} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {number} milliseconds */
  work(milliseconds) {
    if (this.isOver || performance.now() < this.#begins) return;
    const trial = (this.#trial ??= new Trial(this.#link));
    const started = performance.now();
    const before = this.#seconds;
    while (performance.now() < started + milliseconds) {
      if (!trial.work(this.#seconds)) {
        this.outlook = trial.warning();
        return this.end();
      }
      this.#seconds = before + (performance.now() - started) / 1000;
    }
  }

  end() {
    this.#trial?.free();
    this.#trial = undefined;
    this.isOver = true;
  }
}
