// The user's own packing: press to place a point, drag to move one, and press one again to take it away.

/** @import { Point } from "../engine/types.js" */

export class PointDrag {
  #others;
  #origin;
  #reach;
  /** Whether the point was there before, and has not moved. Letting go then removes it. */
  #isUntouched;
  #place;

  /**
   * @param {Point[]} points
   * @param {Point} pressed
   * @param {number} reach How near a press must be to pick a point up, in cells.
   */
  constructor(points, pressed, reach) {
    this.before = points;
    this.#reach = reach;
    const [nearest] = points.toSorted((a, b) => distance(a, pressed) - distance(b, pressed));
    this.#isUntouched = nearest !== undefined && distance(nearest, pressed) < this.#reach;
    this.#others = points.filter((point) => !this.#isUntouched || point !== nearest);
    this.#origin = pressed;
    this.#place = this.#isUntouched ? nearest : rounded(pressed);
  }

  /**
   * @param {Point} point
   * @returns {Point[]} The points as they now stand.
   */
  moveTo(point) {
    this.#isUntouched &&= distance(point, this.#origin) < this.#reach / 3;
    if (!this.#isUntouched) this.#place = rounded(point);
    return [...this.#others, this.#place];
  }

  /** @returns {Point[]} */
  release() {
    return this.#isUntouched ? this.#others : [...this.#others, this.#place];
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Finer than a pixel, and short in a link.
 * @param {Point} point
 * @returns {Point}
 */
const rounded = ([x, y]) => [Number(x.toFixed(3)), Number(y.toFixed(3))];
