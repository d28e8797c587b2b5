// A worker of the page's own, which scores recordings one by one and keeps the optima that it has found.

import { startWorker } from "../engine/modules.js";

/** @import { Errand } from "../engine/types.js" */

export class Scorer {
  #worker = startWorker("study-worker");
  /** @type {(error: Error) => void} */
  #fail = () => {};

  /**
   * @param {Errand} errand
   * @returns {Promise<any>}
   */
  ask(errand) {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#worker.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.answer));
      this.#worker.onerror = (event) => reject(new Error(event.message ?? "A worker's script did not load."));
      this.#worker.postMessage(errand);
    });
  }

  end() {
    this.#worker.terminate();
    this.#fail(new Error("Stopped."));
  }
}
