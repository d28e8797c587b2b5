// The one store: the documents, what is shown of them, the undo history and the address. The Lab and Compare change it
// through its methods, and redraw when it tells them.

import { Experiment } from "../../pkg/sightline.js";
import { opened } from "./opened.js";

/** @import { Study } from "../../pkg/sightline.js" */
/** @import { Opened } from "./opened.js" */
/** @import { Mode } from "../engine/types.js" */

const UNDO_DEPTH = 200;

/**
 * @typedef {object} View What is shown of the experiment. It never changes the run.
 * @property {string[]} layers The names of those that are on.
 * @property {number | null} action The one action that the layers are about.
 * @property {number} speed In steps a second.
 *
 * @typedef {{ kind: "open", mode: Mode } | { kind: "undo" } | Edit} Cause
 * @typedef {{ kind: "edit", path: string, isDragging: boolean, continuesDrag: boolean }} Edit
 *
 * @typedef {object} News What a listener to each topic is given.
 * @property {{ before: Opened, cause: Cause }} experiment
 * @property {{ isNew: boolean }} study
 * @property {Partial<View>} view What has changed.
 * @property {"lab" | "compare"} screen
 */

export class Store {
  /** @type {Opened} */
  experiment;
  /** The link of the maze that was last on screen, to come back to from another world. */
  lastMaze;
  /** @type {Study | undefined} */
  study;
  /** @type {News["screen"]} */
  screen = "lab";
  /** @type {View} */
  view = { layers: [], action: null, speed: 10 };

  #address;
  /** The experiments' links, and the place of the present one. @type {string[]} */
  #history = [];
  #place = -1;
  /** The field whose slider is held. */
  #dragged = "";
  /** @type {{ [Topic in keyof News]: ((news: News[Topic]) => void)[] }} */
  #listeners = { experiment: [], study: [], view: [], screen: [] };

  /**
   * @param {Opened} maze Stands in until an experiment is opened.
   * @param {{ show(link: string, isDragging?: boolean): void }} address
   */
  constructor(maze, address) {
    this.experiment = maze;
    this.lastMaze = maze.link;
    this.#address = address;
  }

  /**
   * @template {keyof News} Topic
   * @param {Topic} topic
   * @param {(news: News[Topic]) => void} listener
   */
  on(topic, listener) {
    this.#listeners[topic].push(listener);
  }

  /** The document that is on screen. */
  get shown() {
    return (this.screen === "compare" && this.study) || this.experiment.experiment;
  }

  /** The link of the document that is on screen. */
  get link() {
    return this.screen === "compare" && this.study ? this.study.link() : this.experiment.link;
  }

  /**
   * @param {Opened} next
   * @param {Mode} mode
   */
  open(next, mode) {
    if (next.link !== this.#history[this.#place]) this.#record(next.link, false);
    this.#takeExperiment(next, { kind: "open", mode });
  }

  /**
   * Throws, and changes nothing, if the core refuses the value.
   * @param {string} path
   * @param {unknown} value
   * @param {boolean} isDragging Whether a slider is held. All its values together are one step of the history.
   */
  edit(path, value, isDragging = false) {
    const change = (/** @type {Experiment} */ experiment) => experiment.with(path, JSON.stringify(value));
    const isBackToMaze = path === "world.kind" && value === "maze";
    const next = isBackToMaze ? this.fromLastMaze(change) : opened(change(this.experiment.experiment));
    const isNew = next.link !== this.experiment.link;
    const continuesDrag = this.#dragged === path;
    this.#dragged = isDragging && (continuesDrag || isNew) ? path : "";
    if (isNew) this.#record(next.link, continuesDrag);
    this.#takeExperiment(next, { kind: "edit", path, isDragging, continuesDrag });
  }

  /** @param {(experiment: Experiment) => Experiment} change */
  fromLastMaze(change) {
    const experiment = Experiment.fromLink(this.lastMaze);
    try {
      return opened(change(experiment));
    } finally {
      experiment.free();
    }
  }

  /** @param {-1 | 1} direction Back undoes, and forward redoes. */
  canMoveInHistory(direction) {
    return this.#place + direction in this.#history;
  }

  /** @param {-1 | 1} direction */
  moveInHistory(direction) {
    if (!this.canMoveInHistory(direction)) return;
    this.#place += direction;
    this.#takeExperiment(opened(Experiment.fromLink(this.#history[this.#place])), { kind: "undo" });
  }

  /**
   * Shows a study in Compare. If it is the same as the present one, that one stays, with its results.
   * @param {Study} study Is taken over.
   * @param {boolean} isDragging
   */
  showStudy(study, isDragging = false) {
    const before = this.study;
    const isNew = study.link() !== before?.link();
    if (isNew) this.study = study;
    this.#showScreen("compare", isDragging);
    this.#tell("study", { isNew });
    if (study !== before) (isNew ? before : study)?.free();
  }

  showLab() {
    this.#showScreen("lab", false);
  }

  /** @param {Partial<View>} changes */
  setView(changes) {
    this.view = { ...this.view, ...changes };
    this.#tell("view", changes);
  }

  /** After a link was refused, puts the document's own back. */
  restoreAddress() {
    this.#address.show(this.link);
  }

  /**
   * @param {Opened} next
   * @param {Cause} cause
   */
  #takeExperiment(next, cause) {
    const before = this.experiment;
    this.experiment = next;
    if (next.world.kind === "maze") this.lastMaze = next.link;
    // The listeners first, so that a worker starts on the run as early as it can.
    this.#tell("experiment", { before, cause });
    this.#showScreen("lab", cause.kind === "edit" && cause.isDragging);
    // WebAssembly's memory is not garbage-collected promptly.
    if (before !== next) before.experiment.free();
  }

  /**
   * @param {News["screen"]} screen
   * @param {boolean} isDragging
   */
  #showScreen(screen, isDragging) {
    const isChanged = screen !== this.screen;
    this.screen = screen;
    this.#address.show(this.link, isDragging);
    if (isChanged) this.#tell("screen", screen);
  }

  /**
   * @param {string} link
   * @param {boolean} amends Whether it replaces the latest entry.
   */
  #record(link, amends) {
    this.#history = [...this.#history.slice(0, this.#place + (amends ? 0 : 1)), link].slice(-UNDO_DEPTH);
    this.#place = this.#history.length - 1;
  }

  /**
   * @template {keyof News} Topic
   * @param {Topic} topic
   * @param {News[Topic]} news
   */
  #tell(topic, news) {
    for (const listener of this.#listeners[topic]) listener(news);
  }
}
