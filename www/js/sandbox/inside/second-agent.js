// The map of an agent's values. Looking must not change a run, so it comes from a second agent that is told the run up to
// the moment shown.

import { CodeRun, isFatal, seedOf } from "./code-run.js";

/** @import { Equipment } from "../../api/api.js" */
/** @import { CodeAgent, Ending, Job, Language } from "../types.js" */

/** Milliseconds of catching up, after which the page may ask for another moment. */
const SLICE = 40;
/** The numbers in a state's key. */
const AXES = 4;

export class SecondAgent {
  #language;
  #job;
  #actions;
  /** @type {CodeRun | undefined} */
  #run;
  /** @type {CodeAgent | undefined} */
  #agent;
  /** The moment that was last asked for. */
  #cursor = 0;

  /**
   * @param {Language} language
   * @param {Job} job
   * @param {number[]} actions Those of the run.
   */
  constructor(language, job, actions) {
    this.#language = language;
    this.#job = job;
    this.#actions = actions;
  }

  /**
   * @param {number} cursor
   * @returns {Promise<Ending>}
   */
  async look(cursor) {
    try {
      // The last step of an episode that ends early takes the run past the cursor.
      const hasPassed = this.#run && Math.min(this.#run.core.time(), this.#cursor) > cursor;
      if (hasPassed) this.free();
      const run = (this.#run ??= await this.#begin());
      this.#cursor = Math.min(cursor, this.#actions.length);
      const deadline = performance.now() + SLICE;
      while (run.core.time() < this.#cursor) {
        if (performance.now() > deadline) return {};
        run.runTo(run.core.time() + 1);
      }
      return { heat: this.#map(run, (cursor % run.horizon) + 1) };
    } catch (thrown) {
      return { fault: { method: "value", ...this.#language.explain(thrown), isFatal: isFatal(thrown) } };
    }
  }

  free() {
    this.#run?.free();
    this.#run = undefined;
  }

  async #begin() {
    const { agent: make, metric } = await this.#language.define(this.#job.text, seedOf(this.#job.link));
    const agent =
      make &&
      ((/** @type {Equipment} */ equipment) => {
        const own = (this.#agent = make(equipment));
        /** @type {CodeAgent["act"]} */
        const act = (state, moment) => {
          own.act(state, moment);
          return this.#actions[(moment.episode - 1) * equipment.horizon + moment.step - 1];
        };
        return { ...own, act };
      });
    const run = new CodeRun(this.#job.link, { agent, metric });
    run.scriptAgent?.setUp();
    return run;
  }

  /**
   * @param {CodeRun} run
   * @param {number} step
   */
  #map({ core, scriptAgent }, step) {
    const keys = core.probes();
    const values = Float64Array.from({ length: keys.length / AXES }, (_, probe) => {
      const state = scriptAgent?.stateAt(keys.slice(AXES * probe, AXES * (probe + 1)));
      return (state && this.#agent?.value?.(state, step)) ?? NaN;
    });
    return core.heat(`What your agent's value method gives at step ${step} (its own estimate)`, values);
  }
}
