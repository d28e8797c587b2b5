// The last moments of runs that a slider may ask for next. A run is a function of its link, so they are kept by that.

import { startWorker } from "./modules.js";
import { USUAL_WORKERS } from "./pool.js";

/** @import { CurveErrand, Snapshot } from "./types.js" */

/** Each takes about 100 kB. */
const MAX_KEPT = 150;
/** A run that needs more of a worker's shifts than this, about 15 seconds, ends the work on that slider. */
const MAX_SHIFTS = 750;

export class CurvesAhead {
  /** By link and layers, the oldest first. @type {Map<string, Snapshot>} */
  #kept = new Map();
  /** @type {Set<string>} */
  #underWay = new Set();
  /** @type {Iterator<string>} */
  #wanted = [].values();
  /** @type {string[]} */
  #layers = [];
  /** @type {Set<Worker>} */
  #workers = new Set();
  #isFree = true;
  /** Of the workers that wait for their turn. @type {(() => void)[]} */
  #wakers = [];

  constructor() {
    document.addEventListener("visibilitychange", () => this.#wake());
  }

  /** @param {string} link */
  curveOf(link) {
    return this.#kept.get(this.#key(link));
  }

  /**
   * @param {string} link
   * @param {Snapshot} snapshot
   */
  keep(link, snapshot) {
    this.#kept.set(this.#key(link), { ...snapshot, scene: null });
    if (this.#kept.size > MAX_KEPT) this.#kept.delete([...this.#kept.keys()][0]);
  }

  /** @param {Iterator<string>} links The likeliest first. They replace those that are not yet begun. */
  want(links) {
    this.#wanted = links;
    while (this.#workers.size < USUAL_WORKERS) this.#employ(startWorker("study-worker"));
  }

  cancel() {
    this.#workers.forEach((worker) => worker.terminate());
    this.#workers.clear();
    this.#underWay.clear();
    this.#wakers = [];
  }

  /** @param {string[]} layers Some of them change the charts. */
  showLayers(layers) {
    this.#layers = layers;
    this.cancel();
  }

  /** @param {boolean} isFree Whether the user's own run is at rest. */
  setFree(isFree) {
    this.#isFree = isFree;
    this.#wake();
  }

  /** @param {string} link */
  #key(link) {
    return `${this.#layers} ${link}`;
  }

  get #mayWork() {
    return this.#isFree && !document.hidden;
  }

  #wake() {
    if (this.#mayWork) this.#wakers.splice(0).forEach((wake) => wake());
  }

  async #turn() {
    while (!this.#mayWork) await new Promise((resolve) => this.#wakers.push(() => resolve(undefined)));
  }

  /** @param {Worker} worker */
  async #employ(worker) {
    this.#workers.add(worker);
    for (;;) {
      // A link takes a moment to make, so each is a task of its own.
      await new Promise((resolve) => setTimeout(resolve));
      await this.#turn();
      if (!this.#workers.has(worker)) return;
      const { done, value: link } = this.#wanted.next();
      if (done) break;
      if (this.curveOf(link) || this.#underWay.has(link)) continue;
      if (!(await this.#workOut(worker, link))) return this.cancel();
    }
    worker.terminate();
    this.#workers.delete(worker);
  }

  /**
   * @param {Worker} worker
   * @param {string} link
   * @returns {Promise<boolean>} False if the run is too long, or fails. The user's own run will then say why.
   */
  async #workOut(worker, link) {
    this.#underWay.add(link);
    for (let shift = 0; shift < MAX_SHIFTS && !this.curveOf(link); shift++) {
      const { answer, error } = await ask(worker, { curve: link, layers: this.#layers });
      if (error || answer?.stopped) break;
      if (answer) this.keep(link, answer);
      else await this.#turn();
    }
    this.#underWay.delete(link);
    return Boolean(this.curveOf(link));
  }
}

/**
 * A worker that has been ended never answers.
 * @param {Worker} worker
 * @param {CurveErrand} errand
 * @returns {Promise<{ answer?: Snapshot | null, error?: string }>}
 */
function ask(worker, errand) {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ error: "The worker failed." });
    worker.postMessage(errand);
  });
}
