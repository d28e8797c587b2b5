// A run's worker, kept to the page's pace and watched for a crash or a silence.

import { startWorker } from "./modules.js";

/** @import { Command, Report } from "./types.js" */

/** A worker answers many times a second. After this many seconds of silence it is taken for dead. */
const PATIENCE = 20;

export class WatchedWorker {
  #worker;
  #watch;
  /** Seconds since it last spoke, or NaN while it owes no answer. */
  #silence = NaN;

  /**
   * @param {(report: Exclude<Report, { crash: string }>) => void} onReport
   * @param {(cause: string) => void} onDeath
   */
  constructor(onReport, onDeath) {
    const bury = (/** @type {string} */ cause) => {
      this.close();
      onDeath(cause);
    };
    this.#worker = startWorker("worker");
    this.#worker.onerror = (event) => bury(event.message ?? "its script did not load");
    this.#worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if ("crash" in data) return bury(data.crash);
      // The worker waits for this, so it never sends faster than the page draws. A hidden page has no frames.
      (document.hidden ? setTimeout : requestAnimationFrame)(() => this.send({ type: "drawn" }));
      this.#silence = 0;
      onReport(data);
    };
    // Ticks are counted, and not time, so that a sleeping laptop is no silent worker.
    this.#watch = setInterval(() => {
      if (!document.hidden && ++this.#silence > PATIENCE) bury("it stopped answering");
    }, 1000);
  }

  /** @param {Command} command */
  send(command) {
    this.#worker.postMessage(command);
  }

  /** @param {Command} command One that must be answered. A new run has the whole of the patience. */
  ask(command) {
    this.#silence = command.type === "load" ? 0 : this.#silence || 0;
    this.send(command);
  }

  /** It has answered, and may be silent until it is asked again. */
  excuse() {
    this.#silence = NaN;
  }

  close() {
    clearInterval(this.#watch);
    // Its script may yet fail to come.
    this.#worker.onerror = null;
    this.#worker.terminate();
  }
}
