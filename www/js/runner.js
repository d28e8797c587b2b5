// The main thread's end of the worker.

import { isLoading, startWorker } from "./modules.js";
import { warn } from "./notices.js";
import { editionToRun, speedUp } from "./on-demand.js";

/** @import { Edition } from "./modules.js" */
/** @import { Command, Mode, Report, Snapshot } from "./types.js" */

/** A worker answers many times a second. After this many seconds of silence it is taken for dead. */
const PATIENCE = 20;

export class Runner {
  /** @type {Mode} */
  mode = "paused";
  /** The worker's. @type {Edition} */
  #edition = "lean";
  #onSnapshot;
  /** @type {Worker | undefined} */
  #worker;
  #generation = 0;
  #link = "";
  /** Seconds since the worker last spoke, or NaN while it owes no answer. */
  #silence = NaN;
  /** The latest of each setting, to tell a new worker. @type {Map<string, Command>} */
  #settings = new Map();

  /**
   * @param {(snapshot: Snapshot | null) => void} onSnapshot Gets null when a new run begins.
   */
  constructor(onSnapshot) {
    this.#onSnapshot = onSnapshot;
    // Ticks are counted, and not time, so that a sleeping laptop is no silent worker.
    setInterval(() => {
      if (this.#worker && !document.hidden && !isLoading() && ++this.#silence > PATIENCE)
        this.#bury(this.#worker, "it stopped answering");
    }, 1000);
  }

  /**
   * @param {string} link
   * @param {Mode} mode
   */
  load(link, mode) {
    [this.#link, this.mode, this.#silence] = [link, mode, 0];
    this.#chooseEdition();
    this.#worker ??= this.#spawn();
    this.#onSnapshot(null);
    this.#worker.postMessage({ type: "load", generation: ++this.#generation, link, mode });
  }

  /**
   * Goes over to an edited experiment.
   * @param {string} link
   * @param {boolean} dragging Whether a slider is held, and so asks for the whole run at once.
   */
  change(link, dragging) {
    this.load(link, dragging ? "finishing" : this.mode === "paused" ? "paused" : "playing");
  }

  /**
   * @param {string} link Of an experiment with the same run as the present one.
   * @param {boolean} dragging
   */
  amend(link, dragging) {
    this.#link = link;
    this.#worker?.postMessage({ type: "amend", link, dragging });
  }

  /** @param {Mode} mode */
  restart(mode) {
    this.load(this.#link, mode);
  }

  /** @param {Command} command */
  send(command) {
    if (["speed", "layers", "point"].includes(command.type)) {
      this.#settings.set(command.type, command);
    } else {
      if (!this.#worker) this.restart("paused");
      this.mode = command.type === "mode" ? command.mode : "paused";
      this.#silence ||= 0;
      if (this.mode === "finishing") this.#speedUp();
    }
    this.#worker?.postMessage(command);
  }

  /** Frees the worker until the next run is loaded. */
  close() {
    // Its module may yet fail to come.
    if (this.#worker) this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #chooseEdition() {
    const edition = editionToRun(this.#link);
    if (edition !== this.#edition) this.close();
    this.#edition = edition;
    // Only the user asks for a second run.
    if (this.#generation > 0) this.#speedUp();
  }

  /** A run that is being watched stays with the lean module. One that is only waited for begins again. */
  #speedUp() {
    if (this.#edition !== "lean") return;
    speedUp(() => this.#edition === "lean" && this.mode === "finishing" && this.restart("finishing"));
  }

  #spawn() {
    const worker = startWorker("worker", this.#edition);
    for (const setting of this.#settings.values()) worker.postMessage(setting);
    worker.onerror = (event) => this.#bury(worker, event.message ?? "its script did not load");
    worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if ("crash" in data) return this.#bury(worker, data.crash);
      // The worker waits for this, so it never sends faster than the page draws. A hidden page has no frames.
      (document.hidden ? setTimeout : requestAnimationFrame)(() => worker.postMessage({ type: "drawn" }));
      this.#silence = data.mode === "paused" && data.generation === this.#generation ? NaN : 0;
      if (data.generation !== this.#generation) return;
      this.mode = data.mode;
      this.#onSnapshot(data.snapshot);
    };
    return worker;
  }

  /**
   * @param {Worker} worker
   * @param {string} cause
   */
  #bury(worker, cause) {
    worker.terminate();
    [this.#worker, this.mode] = [undefined, "paused"];
    this.#onSnapshot(null);
    warn(`The run failed (${cause}). Your world and settings are safe: press Run to start again.`);
  }
}
