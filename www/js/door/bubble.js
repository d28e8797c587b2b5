// A few words that go about with the agent, and say what it is up to.

import { lastPoint } from "../engine/packed.js";
import { element } from "../ui/dom.js";

/** @import { LaneMap } from "../race/lane-map.js" */
/** @import { Snapshot } from "../engine/types.js" */

/** Milliseconds for which words stay while the run plays, so that they can be read. */
const READING_TIME = 1200;
/** When a step takes fewer milliseconds than this, the words cannot keep up, and wait at the top of the maze. */
const BLUR = 45;

export class Bubble {
  #root = element("p", { class: "bubble", hidden: "" });
  /** @type {LaneMap | undefined} */
  #map;
  #changedAt = -Infinity;
  /** Milestones after this moment are news. A run that is taken up part of the way has passed some unseen. */
  #cursor = 0;

  /** @param {LaneMap | undefined} map */
  moveTo(map) {
    this.#map = map;
    this.#changedAt = -Infinity;
    this.#cursor = Infinity;
    this.#root.hidden = true;
    map?.root.append(this.#root);
  }

  /**
   * @param {Snapshot} lane
   * @param {boolean} isPaused
   * @param {number} stepTime In milliseconds.
   */
  show({ scene, brief, milestones, cursor, stopped, isCatchingUp }, isPaused, stepTime) {
    const agent = scene && lastPoint(scene.path, Infinity);
    if (!agent || !this.#map) return;
    const [width, height] = this.#map.size;
    const place = stepTime < BLUR ? [width / 2, -0.5] : agent;
    const { style } = this.#root;
    style.setProperty("--x", String(place[0] / width));
    style.setProperty("--y", String(place[1] / height));
    style.setProperty("--rows", String(height));
    // It keeps to the side of the agent that is away from the goal.
    this.#root.classList.toggle("below", place[1] > this.#map.goalRow || place[1] < 1);
    this.#root.hidden = false;

    const since = isPaused ? cursor - 1 : this.#cursor;
    const passed = milestones.findLast(({ at }) => since < at && at <= cursor);
    this.#cursor = isCatchingUp ? Infinity : cursor;
    const words = stopped ?? (passed ? `${passed.words}!` : brief);
    const isDue = passed || isPaused || performance.now() > this.#changedAt + READING_TIME;
    if (!isDue || words === this.#root.textContent) return;
    if (cursor > 0) this.#changedAt = performance.now();
    this.#root.textContent = words;
    this.#root.classList.toggle("milestone", Boolean(passed));
  }
}
