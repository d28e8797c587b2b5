// Which run the worker is on, and which of its snapshots the page shows.

import { warn } from "../ui/notices.js";
import { WatchedWorker } from "./watched-worker.js";

/** @import { CurvesAhead } from "./curves-ahead.js" */
/** @import { Command, Mode, Snapshot, Speed, ViewOptions } from "./types.js" */

/**
 * Milliseconds for which a run may keep a slider's newer value waiting. A slider moves in every frame,
 * and without this no run would end until it rested.
 */
const GRACE = 100;

export class Runner {
  /** @type {Mode} */
  #mode = "paused";
  #onSnapshot;
  #ahead;
  /** The end of the present run, which is shown while the worker catches up with it. @type {Snapshot | undefined} */
  #ready;
  /** @type {WatchedWorker | undefined} */
  #worker;
  #generation = 0;
  /** One for each lane. @type {string[]} */
  #links = [];
  /** How many commands that set the mode this worker has been sent. */
  #modeCommands = 0;
  /** @type {Speed} */
  #speed = "auto";
  /** @type {Partial<ViewOptions>} */
  #options = {};
  /** The snapshot on screen. @type {Snapshot | null} */
  #shown = null;
  #shownGeneration = 0;
  /** The timer that ends the present run's grace, or 0. */
  #grace = 0;
  /** Whether the link is newer than the worker's run. */
  #isWaiting = false;

  /**
   * @param {(snapshot: Snapshot | null) => void} onSnapshot Gets null when a new run begins.
   * @param {CurvesAhead} [ahead]
   */
  constructor(onSnapshot, ahead) {
    this.#onSnapshot = onSnapshot;
    this.#ahead = ahead;
  }

  get mode() {
    return this.#mode;
  }

  set mode(mode) {
    this.#mode = mode;
    this.#ahead?.setFree(mode === "paused");
  }

  /** Milliseconds that one step should take on screen. */
  get stepTime() {
    const speed = this.#speed === "auto" ? (this.#shown?.automaticSpeed ?? 1) : this.#speed;
    return this.mode === "playing" ? Math.min(1000 / speed, 400) : 140;
  }

  /**
   * @param {string[]} links Of runs of one length, which then share a clock.
   * @param {Mode} mode
   * @param {number} at The steps to take first.
   */
  load(links, mode, at = 0) {
    this.#links = links;
    this.#ready = undefined;
    this.#start(mode, false, at);
    this.#clear();
  }

  /**
   * Goes over to an edited experiment.
   * @param {string} link
   * @param {boolean} dragging Whether a slider is held, and so asks for the whole run at once.
   * @param {number} at The steps to take first.
   */
  change(link, dragging, at) {
    if (!dragging) return this.load([link], this.mode === "paused" ? "paused" : "playing", at);
    this.#links = [link];
    this.#isWaiting = true;
    if (!this.#grace) this.#catchUp();
    this.#ready = this.#ahead?.curveOf(link);
    // The old run stays on screen until the new one has something to show.
    if (this.#ready) this.#onSnapshot(this.#ready);
    else if (this.#shown) this.#onSnapshot(outdated({ ...this.#shown, scene: null }));
  }

  /**
   * @param {string} link Of an experiment with the same run as the present one.
   * @param {boolean} dragging
   */
  amend(link, dragging) {
    this.#links = [link];
    if (!this.#isWaiting) this.#worker?.send({ type: "amend", link });
    else if (!dragging) this.#catchUp();
  }

  /** @param {Mode} mode */
  restart(mode) {
    this.load(this.#links, mode);
  }

  /** @param {Speed} speed */
  setSpeed(speed) {
    this.#speed = speed;
    this.#worker?.send({ type: "speed", speed });
  }

  /** @param {Partial<ViewOptions>} changes */
  show(changes) {
    if (changes.layers && `${changes.layers}` !== `${this.#options.layers}`) {
      this.#ready = undefined;
      this.#ahead?.showLayers(changes.layers);
    }
    this.#options = { ...this.#options, ...changes };
    this.#worker?.send({ type: "show", options: this.#options });
  }

  /** @param {Extract<Command, { type: "mode" | "move" | "seek" }>} command */
  send(command) {
    if (this.#links.length === 0) return;
    if (!this.#worker) this.restart("paused");
    this.#catchUp();
    // A step counts from the moment on screen.
    if (this.#ready && command.type === "move") {
      this.#modeCommands++;
      this.#worker?.send({ type: "seek", steps: this.#ready.cursor });
    }
    this.#ready = undefined;
    this.mode = command.type === "mode" ? command.mode : "paused";
    this.#modeCommands++;
    this.#worker?.ask(command);
  }

  /** Frees the worker until the next run is loaded. */
  close() {
    this.#worker?.close();
    this.#worker = undefined;
  }

  /**
   * @param {Mode} mode
   * @param {boolean} isFollowing Whether a slider asked for the run.
   * @param {number} at
   */
  #start(mode, isFollowing, at = 0) {
    clearTimeout(this.#grace);
    this.#grace = isFollowing ? setTimeout(() => this.#catchUp(), GRACE) : 0;
    this.mode = mode;
    this.#isWaiting = false;
    this.#worker ??= this.#spawn();
    this.#modeCommands++;
    this.#worker.ask({ type: "load", generation: ++this.#generation, links: this.#links, at, mode, isFollowing });
  }

  /** Ends the grace, and starts on the slider's newest value if one is waiting. */
  #catchUp() {
    clearTimeout(this.#grace);
    this.#grace = 0;
    if (this.#isWaiting) this.#start("finishing", true);
  }

  #clear() {
    this.#shown = null;
    this.#shownGeneration = this.#generation;
    this.#onSnapshot(null);
  }

  /**
   * @param {Mode} mode
   * @param {Snapshot} snapshot
   */
  #show(mode, snapshot) {
    this.mode = mode;
    if (this.#shownGeneration !== this.#generation) this.#clear();
    this.#shown = snapshot;
    if (!this.#isWaiting && snapshot.scores) {
      this.#ready = undefined;
      this.#ahead?.keep(this.#links[0], snapshot);
    }
    const live = this.#isWaiting ? outdated(snapshot) : snapshot;
    const shown = this.#ready ? { ...this.#ready, scene: snapshot.scene } : live;
    if (mode === "paused") this.#catchUp();
    this.#onSnapshot(shown);
  }

  #spawn() {
    const worker = new WatchedWorker(
      ({ generation, modeCommands, mode: reported, snapshot }) => {
        if (generation !== this.#generation) return;
        // A snapshot that crossed a press on its way must not undo it.
        const mode = modeCommands === this.#modeCommands ? reported : this.mode;
        if (mode === "paused") worker.excuse();
        this.#show(mode, snapshot);
      },
      (cause) => this.#fail(cause),
    );
    this.#modeCommands = 0;
    worker.send({ type: "speed", speed: this.#speed });
    worker.send({ type: "show", options: this.#options });
    return worker;
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#ready = undefined;
    const wasFinishing = this.mode === "finishing";
    this.#worker = undefined;
    this.mode = "paused";
    this.#isWaiting = false;
    this.#clear();
    const offer = { label: "Start again", act: () => this.restart(wasFinishing ? "finishing" : "playing") };
    warn(`The run failed (${cause}). Your world and settings are safe.`, offer);
  }
}

/**
 * The snapshot of a value that the slider has left. It may be seen, but must not pass for the present run.
 * @param {Snapshot} snapshot
 * @returns {Snapshot}
 */
function outdated(snapshot) {
  return { ...snapshot, digest: null, charts: snapshot.charts.map((chart) => ({ ...chart, isOutdated: true })) };
}
