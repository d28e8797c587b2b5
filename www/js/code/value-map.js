// Keeps the Value layer up with the moment shown, by asking the sandbox in which the run was played.

/** @import { Heat, Snapshot } from "../engine/types.js" */
/** @import { Sandbox } from "../sandbox/sandbox.js" */
/** @import { Fault } from "../sandbox/types.js" */

/** Milliseconds after which a map is taken for an endless loop. Stop is for runs, and this is none. */
const LONGEST_WAIT = 30_000;

export class ValueMap {
  #sandbox;
  #listener;
  /** The moment that is wanted, and that of the map. */
  #cursor = { wanted: -1, mapped: -1 };
  /** @type {Heat | undefined} */
  #heat;
  #isDrawn = false;
  #isOver = false;
  /** Whether the sandbox is at work on it. */
  isBusy = false;

  /**
   * @param {Sandbox} sandbox
   * @param {{ redraw: () => void, fail: (fault: Fault) => void }} listener
   */
  constructor(sandbox, listener) {
    this.#sandbox = sandbox;
    this.#listener = listener;
  }

  /**
   * @param {Snapshot} snapshot While the layer is on.
   * @returns {Snapshot} With this map in place of the recording's, which has none.
   */
  drawnOn(snapshot) {
    this.#cursor.wanted = snapshot.cursor;
    this.#follow();
    const { scene } = snapshot;
    if (!scene || (this.#isDrawn && !scene.heat)) return snapshot;
    this.#isDrawn = true;
    return { ...snapshot, scene: { ...scene, heat: this.#heat ?? (this.#isOver ? scene.heat : null) } };
  }

  /** Due when something else has coloured the floor. */
  hide() {
    this.#isDrawn = false;
  }

  end() {
    this.#isOver = true;
  }

  async #follow() {
    if (this.isBusy) return;
    this.isBusy = true;
    while (!this.#isOver && this.#cursor.mapped !== this.#cursor.wanted) {
      const { wanted } = this.#cursor;
      const timer = setTimeout(
        () => this.#sandbox.end(`The value method took more than ${LONGEST_WAIT / 1000} s.`),
        LONGEST_WAIT,
      );
      const { heat, fault } = await this.#sandbox.look(wanted);
      clearTimeout(timer);
      if (this.#isOver) break;
      if (fault) {
        this.end();
        this.#listener.fail(fault);
      } else if (heat) {
        [this.#heat, this.#cursor.mapped, this.#isDrawn] = [heat, wanted, false];
        this.#listener.redraw();
      }
    }
    this.isBusy = false;
  }
}
