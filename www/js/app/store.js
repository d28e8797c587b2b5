// The one store: the documents, what is shown of them, the undo history and the address. The Lab and Compare change it
// through its methods, and redraw when it tells them.

import { Experiment, Study } from "../../pkg/sightline.js";
import { opened } from "./opened.js";
import { UndoHistory } from "./undo-history.js";

/** @import { AddressBar } from "./address.js" */
/** @import { Opened } from "./opened.js" */
/** @import { Mode } from "../engine/types.js" */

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
 * @property {{ before: Opened, cause: Cause, isOpening: boolean }} experiment An opening is no edit of the last document.
 * @property {{ isOpening: boolean }} study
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

  /** Each screen has its own. */
  histories = { lab: new UndoHistory("experiments"), compare: new UndoHistory("studies") };

  #address;
  /** The field whose slider is held. */
  #dragged = "";
  #isDraggingInStudy = false;
  /** Until then the view is no experiment's. */
  #hasOpened = false;
  /** @type {{ [Topic in keyof News]: ((news: News[Topic]) => void)[] }} */
  #listeners = { experiment: [], study: [], view: [], screen: [] };

  /**
   * @param {Opened} maze Stands in until an experiment is opened.
   * @param {AddressBar} address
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
    this.openUnseen(next, mode);
    this.showLab();
  }

  /**
   * Gives the Lab an experiment, and leaves the screen and the address as they are.
   * @param {Opened} next
   * @param {Mode} mode
   */
  openUnseen(next, mode) {
    this.#noteView();
    this.#hasOpened = true;
    this.histories.lab.record(next.link, { isOpening: true });
    this.#takeExperiment(next, { kind: "open", mode }, true);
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
    const isOpening = isNew && path === "world.kind";
    this.#noteView();
    this.histories.lab.record(next.link, { isOpening, amends: continuesDrag });
    this.#takeExperiment(next, { kind: "edit", path, isDragging, continuesDrag }, isOpening);
    this.#showScreen("lab", isDragging);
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

  /** @param {-1 | 1} direction Back undoes, and forward redoes, on the screen that is shown. */
  moveInHistory(direction) {
    const history = this.histories[this.screen];
    if (!history.canMove(direction)) return;
    this.#noteView();
    const { entry, isOpening } = history.move(direction);
    if (this.screen === "compare") return this.#takeStudy(Study.fromText(entry.link), isOpening, false);
    if (isOpening && entry.view) this.setView(entry.view);
    this.#takeExperiment(opened(Experiment.fromLink(entry.link)), { kind: "undo" }, isOpening);
    this.showLab();
  }

  /**
   * Shows a study in Compare. If it is the same as the present one, that one stays.
   * @param {Study} study Is taken over.
   */
  openStudy(study) {
    const isOpening = study.link() !== this.study?.link();
    this.histories.compare.record(study.link(), { isOpening });
    this.#takeStudy(study, isOpening, false);
  }

  /**
   * @param {Study} study The present one, revised. It is taken over.
   * @param {boolean} isDragging Whether a slider is held.
   */
  editStudy(study, isDragging) {
    this.histories.compare.record(study.link(), { amends: this.#isDraggingInStudy });
    this.#isDraggingInStudy = isDragging && (this.#isDraggingInStudy || study.link() !== this.study?.link());
    this.#takeStudy(study, false, isDragging);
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
   * @param {boolean} isOpening
   */
  #takeExperiment(next, cause, isOpening) {
    const before = this.experiment;
    this.experiment = next;
    if (next.world.kind === "maze") this.lastMaze = next.link;
    this.#tell("experiment", { before, cause, isOpening });
    // WebAssembly's memory is not garbage-collected promptly.
    if (before !== next) before.experiment.free();
  }

  /**
   * @param {Study} study
   * @param {boolean} isOpening
   * @param {boolean} isDragging
   */
  #takeStudy(study, isOpening, isDragging) {
    const before = this.study;
    const isNew = study.link() !== before?.link();
    if (isNew) this.study = study;
    this.#showScreen("compare", isDragging);
    this.#tell("study", { isOpening });
    if (study !== before) (isNew ? before : study)?.free();
  }

  /**
   * @param {News["screen"]} screen
   * @param {boolean} isDragging
   */
  #showScreen(screen, isDragging) {
    const isChanged = screen !== this.screen;
    this.screen = screen;
    this.#address.show(this.link, { isDragging, isOtherScreen: isChanged });
    if (isChanged) this.#tell("screen", screen);
  }

  /** So that undoing an opening brings back the layers and speed too. */
  #noteView() {
    const { present } = this.histories.lab;
    if (present && this.#hasOpened) present.view = this.view;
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
