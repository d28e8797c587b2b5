// Where in the run an edit takes effect, and which stretch of a run with changes the Lab shows.

import { opened } from "../app/opened.js";
import { box, button } from "../ui/dom.js";
import { preference, setPreference } from "../ui/storage.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { Placing, Store } from "../app/store.js" */
/** @import { Snapshot } from "../engine/types.js" */

const CHOICES = /** @type {const} */ (["keep", "restart"]);

export class LiveEdits {
  #store;
  #isKeeping = false;
  /** The moment and the stretch of the latest snapshot. */
  #latest = { cursor: 0, stretch: 0 };
  /** Where a new run is being taken up. It stands for the moment shown until the run has gone past it, or back. @type {{ cursor: number, stretch: number } | undefined} */
  #pending;
  /** All the values of one drag go to one place. @type {{ path: string, placing: Placing } | undefined} */
  #drag;
  /** The stretch that was last resolved. @type {{ of: Opened, number: number, stretch: Opened } | undefined} */
  #resolved;

  /**
   * @param {Store} store
   * @param {boolean} hasSwitch Without one, as in a figure, every edit starts again.
   */
  constructor(store, hasSwitch) {
    this.#store = store;
    box("changing").hidden = !hasSwitch;
    if (!hasSwitch) return;
    store.on("experiment", () => (box("changing").hidden = !this.#mayChange && !store.experiment.changes));
    this.#choose(preference("edits") ?? "keep");
    for (const choice of CHOICES) {
      button(`edits-${choice}`).addEventListener("click", () => {
        setPreference("edits", choice);
        this.#choose(choice);
      });
    }
  }

  /** The steps that have been taken at the moment shown. */
  get cursor() {
    return (this.#pending ?? this.#latest).cursor;
  }

  get stretchNumber() {
    return (this.#pending ?? this.#latest).stretch;
  }

  /** What holds at the moment shown, as an experiment with no changes. It lives until another is asked for. */
  get stretch() {
    const whole = this.#store.experiment;
    if (!whole.changes) return whole;
    const number = this.stretchNumber;
    if (this.#resolved?.of !== whole || this.#resolved.number !== number) {
      this.#resolved?.stretch.experiment.free();
      this.#resolved = { of: whole, number, stretch: opened(whole.experiment.stretch(number)) };
    }
    return this.#resolved.stretch;
  }

  /**
   * Makes the edit as the switch says. Throws, and changes nothing, if the core refuses it.
   * @param {string} path
   * @param {unknown} value
   * @param {boolean} isDragging
   */
  edit(path, value, isDragging = false) {
    const placing = this.placingOf(path);
    this.#drag = isDragging ? { path, placing } : undefined;
    this.#store.edit(path, value, isDragging, placing);
  }

  /**
   * Where an edit of this field would go.
   * @param {string} path
   * @returns {Placing}
   */
  placingOf(path) {
    const after = this.#isKeeping && this.#mayChange ? Math.ceil(this.cursor / this.#store.experiment.horizon) : 0;
    return this.#drag?.path === path ? this.#drag.placing : { stretch: this.stretchNumber, after };
  }

  /**
   * A new run is about to be shown from this moment.
   * @param {number} cursor
   * @param {boolean} showsChange Whether a change that takes effect with the next step is shown already.
   */
  beginAt(cursor, showsChange = false) {
    const { changes = [], horizon } = this.#store.experiment;
    const reached = Math.max(1, cursor + Number(showsChange));
    this.#pending = { cursor, stretch: changes.filter(({ episode }) => (episode - 1) * horizon < reached).length };
    this.#latest = { cursor: 0, stretch: 0 };
  }

  /** @param {Snapshot} snapshot */
  receive({ cursor, stretch, isCatchingUp }) {
    // While a slider is held, the run that it has left is still on screen.
    const isBehind = isCatchingUp || (this.#drag && stretch < (this.#pending?.stretch ?? 0));
    if (!isBehind && cursor !== this.#pending?.cursor) this.#pending = undefined;
    this.#latest = { cursor, stretch };
  }

  /** An edit under a task starts again, unless the task allows changes during a run. */
  get #mayChange() {
    return this.#store.experiment.view.task?.may_change.includes("changes") ?? true;
  }

  /** @param {string} choice */
  #choose(choice) {
    this.#isKeeping = choice !== "restart";
    button("edits-keep").ariaPressed = String(this.#isKeeping);
    button("edits-restart").ariaPressed = String(!this.#isKeeping);
  }
}
