// Getting a study's results: from those that were kept, and from a pool of workers.

import { linkOf } from "../app/study-link.js";
import { isAllowed } from "../code/consent.js";
import { USUAL_WORKERS, share } from "../engine/pool.js";
import { Announcer } from "../ui/announcer.js";
import { box, button, byId, dim, messageOf } from "../ui/dom.js";
import { warn } from "../ui/notices.js";
import { keptOutcomes } from "./kept-outcomes.js";

/** @import { Store } from "../app/store.js" */
/** @import { StudyDocument } from "../engine/types.js" */

const MAX_WORKERS = 32;
/** In milliseconds. */
const PROGRESS_INTERVAL = 50;

export class StudyRuns {
  /** @type {HTMLElement | undefined} */
  #reminder;
  #store;
  #onResults;
  #kept = keptOutcomes();
  #announcer = new Announcer("study");
  #workers = byId("study-workers", HTMLInputElement);
  /** The pool that is at work, and the keys of the runs that it has yet to finish. @type {{ cancel: AbortController, keys: Set<string> } | null} */
  #running = null;
  /** Settles when the kept outcomes have been looked through. */
  #recalled = Promise.resolve();
  #isProgressDue = false;

  /**
   * @param {Store} store
   * @param {(isLast: boolean) => void} onResults The last is of all that were found, or that the pool will do.
   */
  constructor(store, onResults) {
    this.#store = store;
    this.#onResults = onResults;
    this.#workers.valueAsNumber = USUAL_WORKERS;
    button("study-run").addEventListener("click", () => this.start());
    button("study-cancel").addEventListener("click", () => this.#cancel());
  }

  /** Due whenever the study changes. The pool goes on if the study still needs all that it is doing. */
  recall() {
    const keys = this.#store.study?.missingKeys() ?? [];
    const needed = new Set(keys);
    if ([...(this.#running?.keys ?? [])].some((key) => !needed.has(key))) this.#cancel();
    this.#recalled = this.#kept
      .find(keys, (key, outcome) => this.#add(key, outcome))
      // What cannot be read is run again.
      .catch(() => {})
      .then(() => this.#settle());
    this.#showProgress();
  }

  /** Does the runs that are missing, so that a cancelled study goes on from where it was. */
  async start() {
    await this.#recalled;
    const { study } = this.#store;
    if (!study || this.#running) return;
    const runs = study.missing();
    const link = linkOf(study);
    // Runs with one key are one run.
    const errands = new Map(study.missingKeys().map((key, place) => [key, { study: link, run: runs[place], key }]));
    /** @type {StudyDocument} */
    const { entries } = JSON.parse(study.json());
    const codeOf = (/** @type {{ run: number }} */ { run }) => entries[run % entries.length].code;
    const unasked = [...errands.values()].filter((errand) => {
      const code = codeOf(errand);
      return code && !isAllowed(code);
    });
    for (const { key } of unasked) errands.delete(key);
    this.#reminder?.remove();
    if (unasked.length > 0) this.#reminder = warn("An entry's code runs only when you press its button, Run my agent.");
    if (errands.size === 0) return;
    const running = { cancel: new AbortController(), keys: new Set(errands.keys()) };
    this.#running = running;
    this.#showProgress();
    /** @type {(outcome: string, errand: { key: string }) => void} */
    const receive = (outcome, { key }) => {
      running.keys.delete(key);
      this.#kept.keep(key, outcome);
      this.#add(key, outcome);
      if (running.keys.size > 0) this.#requestProgress();
    };
    const workers = Math.max(1, Math.min(this.#workers.valueAsNumber || 1, MAX_WORKERS));
    try {
      const { signal } = running.cancel;
      const ofCode = [...errands.values()].filter(codeOf);
      const builtIn = [...errands.values()].filter((errand) => !codeOf(errand));
      await Promise.all([
        share(builtIn, receive, { workers, signal }),
        ofCode.length > 0 &&
          import("../app/on-demand.js").then(({ performCodeRuns }) => performCodeRuns(ofCode, receive, signal)),
      ]);
    } catch (error) {
      running.cancel.abort();
      warn(`The study stopped (${messageOf(error)}). Its results so far are kept, and Run study goes on from there.`);
    }
    if (this.#running === running) this.#running = null;
    this.#settle();
    this.#kept.prune().catch(() => {});
  }

  #cancel() {
    this.#running?.cancel.abort();
    this.#running = null;
  }

  /**
   * @param {string} key
   * @param {string} outcome
   */
  #add(key, outcome) {
    this.#store.study?.addByKey(key, outcome);
    this.#onResults(false);
  }

  #settle() {
    this.#onResults(true);
    this.#showProgress();
  }

  /** Counting takes a pass over all the runs, and they may come by the thousand. */
  #requestProgress() {
    if (this.#isProgressDue) return;
    this.#isProgressDue = true;
    setTimeout(() => this.#showProgress(), PROGRESS_INTERVAL);
  }

  #showProgress() {
    this.#isProgressDue = false;
    const total = this.#store.study?.total() ?? 0;
    const done = total - (this.#store.study?.missing().length ?? 0);
    const isRunning = this.#running !== null;
    byId("study-progress", HTMLProgressElement).value = done / total || 0;
    box("study-count").textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} runs`;
    box("compare").dataset.runsDone = String(done);
    dim("study-run", isRunning || done === total);
    dim("study-cancel", !isRunning);
    this.#announcer.say(`${box("study-count").textContent} done.`, !isRunning);
  }
}
