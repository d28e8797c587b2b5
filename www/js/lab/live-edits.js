// An edit starts a new run. Here are the deliberate ways to make it a change instead, and the way back.

import { box, button, dim, messageOf } from "../ui/dom.js";
import { focusOn } from "../ui/focus.js";
import { inform, warn } from "../ui/notices.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { News, Placing, Store } from "../app/store.js" */
/** @import { ShownPhase } from "./shown-phase.js" */

const grouped = new Intl.NumberFormat("en").format;

export class LiveEdits {
  #store;
  #shown;
  #isOffered;
  /** From a press of "Change it from here" until the run goes on. */
  #isChanging = false;
  /** All the values of one drag go to one place. @type {{ path: string, placing: Placing } | undefined} */
  #drag;
  /** The run that the latest strokes have replaced, and the episodes that it had played. @type {{ link: string, after: number } | undefined} */
  #trained;

  /**
   * @param {Store} store
   * @param {ShownPhase} shown
   * @param {{ isOffered: boolean, pause: () => void }} run A figure offers no changes.
   */
  constructor(store, shown, { isOffered, pause }) {
    this.#store = store;
    this.#shown = shown;
    this.#isOffered = isOffered;
    store.on("experiment", (news) => this.#take(news));
    store.on("screen", () => this.goOn());
    button("change-here").addEventListener("click", () => {
      if (this.#episodesShown === 0) return inform("Run the agent first, so that it has learned something to keep.");
      pause();
      this.#isChanging = true;
      this.draw();
      focusOn(button("change-cancel"));
    });
    button("change-cancel").addEventListener("click", () => {
      this.goOn();
      focusOn(button("change-here"));
    });
    button("spring").addEventListener("click", () => this.#spring());
    button("without-changes").addEventListener("click", () => {
      store.keepPhase(shown.number);
      focusOn(button("change-here"));
    });
  }

  get isDragging() {
    return this.#drag !== undefined;
  }

  /**
   * Throws, and changes nothing, if the core refuses the edit.
   * @param {string} path
   * @param {unknown} value
   * @param {boolean} isDragging
   */
  edit(path, value, isDragging = false) {
    const placing = this.placingOf(path);
    const played = { link: this.#store.experiment.link, after: this.#episodesShown };
    // Further strokes add to the same trap, until the new run has got as far as the old one.
    const trained = this.#trained && played.after < this.#trained.after ? this.#trained : played;
    const size = sizeOf(this.#store.experiment);
    this.#drag = isDragging ? { path, placing } : undefined;
    this.#store.edit(path, value, isDragging, placing);
    const { experiment } = this.#store;
    const isRedrawn = path === "world.rows" && experiment.link !== played.link && sizeOf(experiment) === size;
    if (isRedrawn && placing.after === 0 && trained.after > 0) this.#trained = trained;
    this.draw();
  }

  /**
   * Where an edit of this field would go.
   * @param {string} path
   * @returns {Placing}
   */
  placingOf(path) {
    const after = this.#isChanging ? this.#episodesShown : 0;
    return this.#drag?.path === path ? this.#drag.placing : { phase: this.#shown.number, after };
  }

  /**
   * The run goes on, so the next edit starts a new one again.
   * @param {boolean} hasMovedOn Whether the user has chosen this run over the one that their strokes replaced.
   */
  goOn(hasMovedOn = false) {
    if (hasMovedOn) this.#trained = undefined;
    this.#isChanging = false;
    this.draw();
  }

  draw() {
    const { changes, view } = this.#store.experiment;
    const mayChange = view.task?.may_change.includes("changes") ?? true;
    const after = this.#episodesShown;
    if (after === 0 && !this.#drag) this.#isChanging = false;
    box("changing").hidden = !this.#isOffered || !(mayChange || changes);
    button("change-here").hidden = !mayChange || this.#isChanging;
    dim("change-here", after === 0);
    button("spring").hidden = !mayChange || !this.#trained || this.#isChanging;
    button("spring").title =
      `Go back to the run before, and make this maze its change at episode ${grouped((this.#trained?.after ?? 0) + 1)}`;
    button("without-changes").hidden = !mayChange || !changes || this.#isChanging;
    box("change-banner").hidden = !this.#isChanging;
    const words = this.#isChanging
      ? `Your edits now change this run from episode ${grouped((this.#drag?.placing.after ?? after) + 1)}, and the agent keeps what it has learned. Press Run to go on.`
      : "";
    if (box("change-words").textContent !== words) box("change-words").textContent = words;
  }

  /** The episode under way counts as played. */
  get #episodesShown() {
    return Math.ceil(this.#shown.cursor / this.#store.experiment.horizon);
  }

  /** @param {News["experiment"]} news */
  #take({ before, cause }) {
    if (before.experiment.hasSameRun(this.#store.experiment.experiment) && cause.kind === "edit") return;
    this.#trained = undefined;
    if (cause.kind === "edit" && cause.after > 0) return;
    // The Lab clears the old run's notices first.
    if (cause.kind === "edit" && this.#isChanging)
      queueMicrotask(() => inform("That cannot change during a run, so this is a new run."));
    this.#isChanging &&= cause.kind === "undo" || cause.kind === "change moved";
  }

  #spring() {
    if (!this.#trained) return;
    try {
      this.#store.changeEarlierRun(this.#trained, "world.rows", this.#store.experiment.world.rows);
      focusOn(button("run"));
    } catch (error) {
      warn(messageOf(error));
    }
  }
}

/** A change must keep a maze's size. @param {Opened} experiment */
const sizeOf = ({ world: { rows } }) => `${rows?.length} × ${rows?.[0].length}`;
