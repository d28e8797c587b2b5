// Runs each attempt in another thread, so that one which is slow or fails cannot hold up the rest.

import { once } from "node:events";
import { Worker } from "node:worker_threads";

/** @import { Resolved, Verdict } from "sightline" */

export class Marker {
  #task;
  #seconds;
  /** @type {Worker | undefined} */
  #worker;

  /**
   * @param {Resolved} task
   * @param {number} seconds The longest that one attempt may take.
   */
  constructor(task, seconds) {
    this.#task = task;
    this.#seconds = seconds;
  }

  /**
   * @param {string} link
   * @returns {Promise<Verdict>}
   */
  async judge(link) {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { workerData: this.#task });
      await once(this.#worker, "message");
    }
    const signal = AbortSignal.timeout(Math.ceil(1000 * this.#seconds));
    try {
      this.#worker.postMessage(link);
      const [verdict] = await once(this.#worker, "message", { signal });
      return verdict;
    } catch (error) {
      const isLate = signal.aborted;
      await this.close();
      throw isLate ? new Error(`The run took more than ${this.#seconds} s. Allow more with --seconds.`) : error;
    }
  }

  async close() {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }
}
