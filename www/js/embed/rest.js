// Stops the clock while the figure is off screen, and starts it again where it was.

/** @import { Runner } from "../engine/runner.js" */
/** @import { Mode } from "../engine/types.js" */

export class Rest {
  #runner;
  #isOnScreen = false;
  /** What the run does when it is next seen. */
  #resumed;

  /**
   * @param {Runner} runner It is paused.
   * @param {Mode} mode For when the figure is first seen.
   */
  constructor(runner, mode) {
    this.#runner = runner;
    this.#resumed = mode;
    // The implicit root is the outermost page's viewport, whatever its origin.
    new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      this.check();
    }).observe(document.body);
  }

  /** Due after each snapshot too, since the runner learns its mode from them. */
  check() {
    if (this.#isOnScreen) {
      if (this.#resumed !== "paused") this.#runner.send({ type: "mode", mode: this.#resumed });
      this.#resumed = "paused";
    } else if (this.#runner.mode !== "paused") {
      this.#resumed = this.#runner.mode;
      this.#runner.send({ type: "mode", mode: "paused" });
    }
  }
}
