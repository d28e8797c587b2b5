// The moment that the Lab shows, and which phase of a run with changes holds then.

import { opened } from "../app/opened.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { Store } from "../app/store.js" */
/** @import { Snapshot } from "../engine/types.js" */

/** @typedef {{ cursor: number, phase: number }} Moment */

export class ShownPhase {
  #store;
  /** Of the latest snapshot. @type {Moment} */
  #latest = { cursor: 0, phase: 0 };
  /** Where a new run is being taken up. It stands for the moment shown until the run has gone past it, or back. @type {Moment | undefined} */
  #pending;
  /** Where a stroke began. The maze must not change under the pen. @type {Moment | undefined} */
  #held;
  /** The phase that was last resolved. @type {{ of: Opened, number: number, phase: Opened } | undefined} */
  #resolved;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** The steps that have been taken at the moment shown. */
  get cursor() {
    return this.#moment.cursor;
  }

  get number() {
    return this.#moment.phase;
  }

  /** What holds at the moment shown, as an experiment with no changes. It lives until another is asked for. */
  get experiment() {
    const whole = this.#store.experiment;
    if (!whole.changes) return whole;
    const { number } = this;
    if (this.#resolved?.of !== whole || this.#resolved.number !== number) {
      this.#resolved?.phase.experiment.free();
      this.#resolved = { of: whole, number, phase: opened(whole.experiment.phase(number)) };
    }
    return this.#resolved.phase;
  }

  /** @param {boolean} isHeld While it is, the moment stays as it is, whatever the run does. */
  hold(isHeld) {
    this.#held = isHeld ? this.#moment : undefined;
  }

  /**
   * A new run is about to be shown from this moment.
   * @param {number} cursor
   * @param {boolean} showsChange Whether a change that takes effect with the next step is shown already.
   */
  beginAt(cursor, showsChange = false) {
    const { changes = [], horizon } = this.#store.experiment;
    const reached = Math.max(1, cursor + Number(showsChange));
    this.#pending = { cursor, phase: changes.filter(({ episode }) => (episode - 1) * horizon < reached).length };
    this.#latest = { cursor: 0, phase: 0 };
    this.#held = undefined;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {boolean} isDragging While a slider is held, the run that it has left is still on screen.
   */
  receive({ cursor, phase, isCatchingUp }, isDragging) {
    const isBehind = isCatchingUp || (isDragging && phase < (this.#pending?.phase ?? 0));
    if (!isBehind && cursor !== this.#pending?.cursor) this.#pending = undefined;
    this.#latest = { cursor, phase };
  }

  get #moment() {
    return this.#held ?? this.#pending ?? this.#latest;
  }
}
