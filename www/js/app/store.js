// The one store: the documents, what is shown of them, the undo history and the address. The screens change it
// through its methods, and redraw when it tells them.

import { Experiment, Study } from "../../pkg/sightline.js";
import { bare, isRecording, setupOf } from "../code/setup.js";
import { LastWorlds } from "./last-worlds.js";
import { opened, written } from "./opened.js";
import { SCREENS } from "./screens.js";
import { linkOf } from "./study-link.js";
import { UndoHistory } from "./undo-history.js";

/** @import { AddressBar } from "./address.js" */
/** @import { Opened } from "./opened.js" */
/** @import { Code, LinkView, Mode, Screen, Speed } from "../engine/types.js" */

/**
 * @typedef {object} View What is shown of the experiment. It never changes the run.
 * @property {string[]} layers The names of those that are on.
 * @property {number | null} action The one action that the layers are about.
 * @property {Speed} speed
 *
 * @typedef {object} Placing Where in the run an edit is made.
 * @property {number} phase The one that is being looked at.
 * @property {number} after The episodes whose experience the agent is to keep. With 0 the run starts again.
 *
 * @typedef {{ kind: "open", mode: Mode } | { kind: "undo" | "recorded" | "change moved" | "changes dropped" } | Sprung | Edit} Cause
 * @typedef {{ kind: "sprung", after: number }} Sprung
 * @typedef {{ kind: "edit", path: string, isDragging: boolean, continuesDrag: boolean, after: number }} Edit
 *
 * @typedef {object} News What a listener to each topic is given.
 * @property {{ before: Opened, cause: Cause, isOpening: boolean }} experiment An opening is no edit of the last document.
 * @property {{ isOpening: boolean }} study
 * @property {Partial<View>} view What has changed.
 * @property {{ mode: Mode, isOpening: boolean }} race
 * @property {LinkView} linkView Of the document on screen, whenever that or its view may have changed.
 * @property {Screen} screen
 * @property {undefined} codeWanted The Lab has been given a run of code to show, which it has yet to play.
 */

/** A recording stays true through edits of these. */
const BESIDE_THE_RUN = ["agent.name", "cover_radius", "points"];

export class Store {
  /** @type {Opened} */
  experiment;
  lastWorlds;
  /** @type {Study | undefined} */
  study;
  /** The document of the front door, or of two runs side by side. @type {Opened | undefined} */
  race;
  /** @type {Screen} */
  screen = "lab";
  /** @type {View} */
  view = { layers: [], action: null, speed: "auto" };

  /** Each screen has its own, but presenting shares the Lab's. Its present entry is what the screen comes back to. */
  histories = {
    lab: new UndoHistory("experiments"),
    compare: new UndoHistory("studies"),
    "side-by-side": new UndoHistory("pairs", { stopsAtOpening: true }),
    watch: new UndoHistory("watched", { stopsAtOpening: true }),
    challenge: new UndoHistory("games", { stopsAtOpening: true }),
    trap: new UndoHistory("traps", { stopsAtOpening: true }),
  };
  /** Whether the Lab has been given an experiment. Until then the view is no experiment's. */
  hasOpened = false;

  #address;
  /** The field whose slider is held. */
  #dragged = "";
  /** The episodes that a run's first change added go when it does. @type {{ from: number, to: number } | undefined} */
  #lengthened;
  #isDraggingInStudy = false;
  #hasShownScreen = false;
  /** @type {{ [Topic in keyof News]: ((news: News[Topic]) => void)[] }} */
  #listeners = { experiment: [], study: [], race: [], view: [], linkView: [], screen: [], codeWanted: [] };

  /**
   * @param {Opened} maze Stands in until an experiment is opened.
   * @param {AddressBar} address
   */
  constructor(maze, address) {
    this.experiment = maze;
    this.lastWorlds = new LastWorlds(maze);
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

  get place() {
    return SCREENS[this.screen].place;
  }

  get history() {
    return this.#historyOf(this.screen);
  }

  /**
   * @param {Screen} screen
   * @returns {Opened | undefined} A copy of the document that it last showed in this tab.
   */
  lastOn(screen) {
    const link = this.#historyOf(screen).present?.link;
    return link ? opened(Experiment.fromLink(link)) : undefined;
  }

  /** @param {Screen} screen */
  #historyOf(screen) {
    return this.histories[screen === "present" ? "lab" : screen];
  }

  /** The document that is on screen, unless that is a study. */
  get document() {
    return { lab: this.experiment, race: this.race, compare: undefined }[this.place];
  }

  /** The link of what is on screen. */
  get link() {
    return this.document ? written(this.document, this.screen) : this.#studyLink;
  }

  get #studyLink() {
    return this.study ? linkOf(this.study) : "";
  }

  /** The same as a file. */
  get json() {
    return this.document ? written(this.document, this.screen, "json") : (this.study?.json() ?? "");
  }

  /**
   * Shows a document on the screen that it asks for.
   * @param {Opened} next
   * @param {Mode} mode
   */
  open(next, mode) {
    if (SCREENS[next.screen].place === "race") {
      this.#historyOf(next.screen).record(written(next, next.screen), { isOpening: true });
      return this.#takeRace(next, mode, true);
    }
    this.openUnseen(next, mode);
    this.#showScreen(next.screen, false);
  }

  /**
   * Opens a run of a study's entry. Its code is run only if the user has allowed that.
   * @param {Opened} setup
   * @param {Code} code
   */
  openWithCode(setup, code) {
    this.open({ ...setup, view: { code } }, "paused");
    this.#tell("codeWanted", undefined);
  }

  /**
   * Gives the Lab an experiment, and leaves the screen and the address as they are.
   * @param {Opened} next
   * @param {Mode} mode
   */
  openUnseen(next, mode) {
    this.#noteView();
    this.hasOpened = true;
    this.histories.lab.record(written(next, "lab"), { isOpening: true });
    this.#takeExperiment(next, { kind: "open", mode }, true);
  }

  /**
   * Throws, and changes nothing, if the core refuses the value.
   * @param {string} path
   * @param {unknown} value
   * @param {boolean} isDragging Whether a slider is held. All its values together are one step of the history.
   * @param {Placing} placing An edit that no change can make starts the run again, wherever it is placed.
   */
  edit(path, value, isDragging, { phase, after }) {
    const json = JSON.stringify(value);
    // The moves of a user's code mean nothing in another world, so it is the code's setup that is edited.
    const setup = BESIDE_THE_RUN.includes(path) ? undefined : setupOf(this.experiment);
    const experiment = setup ?? this.experiment.experiment;
    const isReturn = path === "world.kind" && this.lastWorlds.bringsBack(`${value}`, this.experiment);
    const continued = isReturn ? undefined : experiment.withAfter(after, path, json);
    const next = this.#withView(
      isReturn
        ? this.lastWorlds.open(`${value}`, (last) => this.keptToTask(last.with(path, json), path))
        : opened(this.keptToTask(continued ?? experiment.withAsShown(phase, path, json), path)),
    );
    setup?.free();
    const isNew = next.link !== this.experiment.link;
    const continuesDrag = this.#dragged === path;
    this.#dragged = isDragging && (continuesDrag || isNew) ? path : "";
    const isOpening = isNew && path === "world.kind";
    this.#noteView();
    this.histories.lab.record(written(next, "lab"), { isOpening, amends: continuesDrag });
    this.#takeExperiment(
      next,
      { kind: "edit", path, isDragging, continuesDrag, after: continued ? after : 0 },
      isOpening,
    );
    this.#showScreen(this.screen, isDragging);
  }

  /**
   * The link that an edit would give. Undefined if the core would refuse it, or the run would stay the same.
   * @param {string} path
   * @param {number} value
   * @param {Placing} placing
   */
  linkAfterEdit(path, value, { phase, after }) {
    const { experiment, view } = this.experiment;
    if (view.code) return undefined;
    let next;
    try {
      const json = `${value}`;
      next = this.keptToTask(
        experiment.withAfter(after, path, json) ?? experiment.withAsShown(phase, path, json),
        path,
      );
      return next.hasSameRun(experiment) ? undefined : next.link();
    } catch {
      return undefined;
    } finally {
      next?.free();
    }
  }

  /**
   * Goes back to a run that edits have replaced, and makes them its change. Throws if the core refuses that.
   * @param {{ link: string, after: number }} earlier The run, and the episodes that it had played.
   * @param {string} path
   * @param {unknown} value
   */
  changeEarlierRun({ link, after }, path, value) {
    const earlier = Experiment.fromLink(link);
    try {
      const changed = earlier.withAfter(after, path, JSON.stringify(value));
      if (!changed) throw new Error("That cannot change during a run.");
      this.#revise(this.keptToTask(changed, path), { kind: "sprung", after });
    } finally {
      earlier.free();
    }
  }

  /**
   * Shows a run of the user's code. Its link opens at the end, so that the receiver sees the result at once.
   * @param {Experiment} recording Is taken over.
   * @param {Code} code
   * @param {boolean} amends Whether it follows from the last edit, and is undone with that.
   */
  takeRecording(recording, code, amends) {
    const run = opened(recording);
    const next = { ...run, view: { ...this.experiment.view, at: run.episodes * run.horizon, beside: undefined, code } };
    this.#noteView();
    this.histories.lab.record(written(next, "lab"), {
      amends,
      isOpening: amends && this.histories.lab.present?.isOpening,
    });
    this.#takeExperiment(next, { kind: "recorded" }, false);
    this.#showScreen(this.screen, false);
  }

  /** @param {number} number The phase that becomes the whole run, with no changes. */
  keepPhase(number) {
    this.#revise(this.experiment.experiment.phase(number), { kind: "changes dropped" });
  }

  /**
   * Throws, and changes nothing, if the core refuses the result.
   * @param {number} number Of the change, from 0.
   * @param {number | undefined} after The episodes that are to come before it. Without them it is removed.
   */
  moveChange(number, after) {
    const { experiment, episodes, changes = [] } = this.experiment;
    let moved = experiment.withChangeMoved(number, after);
    const isLastGone = after === undefined && changes.length === 1;
    if (isLastGone && this.#lengthened?.to === episodes) {
      const longer = moved;
      moved = longer.with("episodes", `${this.#lengthened.from}`);
      longer.free();
    }
    this.#revise(moved, { kind: "change moved" });
  }

  /**
   * @param {Experiment} revised Is taken over.
   * @param {Cause} cause
   */
  #revise(revised, cause) {
    const next = this.#withView(opened(revised));
    this.#noteView();
    this.histories.lab.record(written(next, "lab"), {});
    this.#takeExperiment(next, cause, false);
    this.#showScreen(this.screen, false);
  }

  /**
   * Under a task, puts back what an edit has moved beside its own field. Throws if it cannot do without that.
   * @param {Experiment} edited The Lab's experiment, edited. It is taken over.
   * @param {string} path
   */
  keptToTask(edited, path) {
    const { experiment, view } = this.experiment;
    if (!view.task) return edited;
    try {
      return edited.keptToTask(JSON.stringify(view.task), experiment, path);
    } finally {
      edited.free();
    }
  }

  /** @param {-1 | 1} direction Back undoes, and forward redoes, on the screen that is shown. */
  moveInHistory(direction) {
    const { history } = this;
    if (!history.canMove(direction)) return;
    this.#noteView();
    const { entry, isOpening } = history.move(direction);
    if (this.screen === "compare") return this.#takeStudy(Study.fromText(entry.link), isOpening, false);
    if (this.place === "race") return this.#takeRace(opened(Experiment.fromLink(entry.link)), "playing", false);
    if (isOpening && entry.view) this.setView(entry.view);
    this.#takeExperiment(opened(Experiment.fromLink(entry.link)), { kind: "undo" }, isOpening);
    this.#showScreen(this.screen, false);
  }

  /**
   * Shows a study in Compare. If it is the same as the present one, that one stays.
   * @param {Study} study Is taken over.
   */
  openStudy(study) {
    const isOpening = linkOf(study) !== this.#studyLink;
    this.histories.compare.record(linkOf(study), { isOpening });
    this.#takeStudy(study, isOpening, false);
  }

  /**
   * @param {Study} study The present one, revised. It is taken over.
   * @param {boolean} isDragging Whether a slider is held.
   */
  editStudy(study, isDragging) {
    this.histories.compare.record(linkOf(study), { amends: this.#isDraggingInStudy });
    this.#isDraggingInStudy = isDragging && (this.#isDraggingInStudy || linkOf(study) !== this.#studyLink);
    this.#takeStudy(study, false, isDragging);
  }

  /**
   * Throws, and changes nothing, if the core refuses the view.
   * @param {Opened} next The present race, revised.
   * @param {Mode} mode
   */
  editRace(next, mode) {
    this.history.record(written(next, this.screen), {});
    this.#takeRace({ ...next, screen: this.screen }, mode, false);
  }

  /** @param {"lab" | "present"} screen */
  showLab(screen = "lab") {
    this.#showScreen(screen, false);
  }

  /**
   * Changes what the link tells its receiver, which is no step of the history. Throws if the core refuses it.
   * @param {LinkView} changes A field that is undefined is taken out.
   * @param {boolean} isDragging Whether more changes are about to follow.
   */
  setLinkView(changes, isDragging = false) {
    const { place, document } = this;
    if (!document) return;
    const next = { ...document, view: { ...document.view, ...changes } };
    this.history.relink(written(next, place === "lab" ? "lab" : this.screen));
    this[place === "lab" ? "experiment" : "race"] = next;
    this.#showScreen(this.screen, isDragging);
  }

  /** @param {Pick<LinkView, "layers" | "speed">} choices The user's. A link that holds them keeps up with them. */
  keepLinked(choices) {
    const linked = Object.entries(choices).filter(
      ([name]) => this.document?.view[/** @type {keyof LinkView} */ (name)],
    );
    if (linked.length > 0) this.setLinkView(Object.fromEntries(linked));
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
    if (isOpening) this.#lengthened = undefined;
    else if (next.changes && !before.changes && cause.kind !== "undo")
      this.#lengthened = { from: before.episodes, to: next.episodes };
    this.lastWorlds.keep(next);
    this.#tell("experiment", { before, cause, isOpening });
    // WebAssembly's memory is not garbage-collected promptly.
    if (before.experiment !== next.experiment) before.experiment.free();
  }

  /**
   * @param {Opened} next
   * @param {Mode} mode
   * @param {boolean} isOpening
   */
  #takeRace(next, mode, isOpening) {
    const before = this.race;
    this.race = next;
    // Undo stops at an opening, so Back is the way to the game before.
    this.#showScreen(next.screen, false, isOpening);
    this.#tell("race", { mode, isOpening });
    if (before?.experiment !== next.experiment) before?.experiment.free();
  }

  /**
   * @param {Study} study
   * @param {boolean} isOpening
   * @param {boolean} isDragging
   */
  #takeStudy(study, isOpening, isDragging) {
    const before = this.study;
    const isNew = linkOf(study) !== this.#studyLink;
    if (isNew) this.study = study;
    this.#showScreen("compare", isDragging);
    this.#tell("study", { isOpening });
    if (study !== before) (isNew ? before : study)?.free();
  }

  /**
   * @param {Screen} screen
   * @param {boolean} isDragging
   * @param {boolean} isNewEntry In the browser's history. Another screen always is.
   */
  #showScreen(screen, isDragging, isNewEntry = false) {
    const isChanged = screen !== this.screen || !this.#hasShownScreen;
    this.#hasShownScreen = true;
    this.screen = screen;
    this.#address.show(this.link, { isDragging, isNewEntry: isNewEntry || isChanged });
    if (isChanged) this.#tell("screen", screen);
    this.#tell("linkView", this.document?.view ?? {});
  }

  /**
   * @param {Opened} edited The Lab's experiment, edited.
   * @returns {Opened} With the Lab's view, but for the moment and the second lane, which are of one run only.
   */
  #withView(edited) {
    const { view, experiment } = this.experiment;
    if (experiment.hasSameRun(edited.experiment)) return { ...edited, view };
    const code = view.code && (isRecording(edited) ? { ...view.code, edited: true } : bare(view.code));
    return { ...edited, view: { ...view, at: undefined, beside: undefined, code } };
  }

  /** So that undoing an opening brings back the layers and speed too. */
  #noteView() {
    const { present } = this.histories.lab;
    if (present && this.hasOpened) present.view = this.view;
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
