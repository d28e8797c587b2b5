// Drawing on the maze with a mouse, finger or pen.

import { box, button } from "./dom.js";
import { inform } from "./notices.js";
import { PointDrag } from "./points.js";
import { Sketch } from "./sketch.js";

/** @import { Tools } from "./tools.js" */
/** @import { Point } from "./types.js" */

/**
 * @typedef {object} EditorListener
 * @property {(point: Point | null) => void} point The pointer is over this place, in cells.
 * @property {(rows: string[]) => void} preview A stroke is under way.
 * @property {(rows: string[]) => void} commit
 * @property {(points: Point[], dragging: boolean) => void} place The user's packing has changed.
 */

export class Editor {
  #surface = box("map");
  #listener;
  #tools;
  /** @type {Point[]} */
  #points = [];
  /** @type {PointDrag | null} */
  #pointDrag = null;
  /** @type {string[]} */
  #rows = ["SG"];
  #isMaze = true;
  /** @type {{ sketch: Sketch, last: Point, letter: string, carried: Point | null, shown: string } | null} */
  #stroke = null;

  /**
   * @param {Tools} tools
   * @param {EditorListener} listener
   */
  constructor(tools, listener) {
    this.#tools = tools;
    this.#listener = listener;
    button("clear").addEventListener("click", () => {
      const sketch = new Sketch(this.#rows);
      sketch.clear();
      listener.commit(sketch.rows());
    });
    this.#surface.addEventListener("pointerdown", (event) => this.#press(event));
    this.#surface.addEventListener("pointermove", (event) => this.#drag(event));
    this.#surface.addEventListener("lostpointercapture", () => this.#release());
    this.#surface.addEventListener("pointercancel", () => this.#abandon());
    // A finger leaves as soon as it lifts, and would take the ball with it.
    this.#surface.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && listener.point(null));
  }

  /**
   * @param {string[] | undefined} rows Any other world counts as one cell, which can only be pointed at.
   * @param {Point[]} points
   */
  show(rows, points) {
    [this.#rows, this.#points, this.#stroke] = [rows ?? ["."], points, null];
    this.#isMaze = rows !== undefined;
  }

  get #tool() {
    return this.#isMaze ? this.#tools.current : "look";
  }

  /**
   * @param {PointerEvent} event
   * @returns {{ point: Point, cell: Point }}
   */
  #locate({ clientX, clientY }) {
    const { left, top, width, height } = this.#surface.getBoundingClientRect();
    const [x, y] = [((clientX - left) / width) * this.#rows[0].length, ((clientY - top) / height) * this.#rows.length];
    return { point: [x, y], cell: [Math.floor(x), Math.floor(y)] };
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  #onMap([x, y]) {
    const within = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.max(0.001, Math.min(at, size - 0.001));
    return [within(x, this.#rows[0].length), within(y, this.#rows.length)];
  }

  /** A second finger means a pinch, so what the first one began is taken back. */
  #abandon() {
    const [stroke, pointDrag] = [this.#stroke, this.#pointDrag];
    this.#stroke = this.#pointDrag = null;
    if (stroke) this.#listener.commit(this.#rows);
    if (pointDrag) this.#listener.place(pointDrag.before, false);
  }

  /** @param {string} letter */
  #canCarry(letter) {
    return (
      !["look", "points"].includes(this.#tool) &&
      (letter === "S" || (letter === "G" && !["goal", "erase"].includes(this.#tool)))
    );
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { point, cell } = this.#locate(event);
    if (this.#tool === "look") return this.#listener.point(point);
    if (!event.isPrimary) return this.#abandon();
    if (event.button !== 0) return;
    this.#surface.setPointerCapture(event.pointerId);
    if (this.#tool === "points") {
      this.#pointDrag = new PointDrag(this.#points, point, this.#surface.clientWidth / this.#rows[0].length);
      return this.#drag(event);
    }
    const sketch = new Sketch(this.#rows);
    const under = sketch.at(cell);
    const carried = this.#canCarry(under) ? cell : this.#tool === "start" ? sketch.start() : null;
    const letter = this.#tool === "goal" ? (under === "G" ? "." : "G") : this.#tools.letter;
    if (!carried) sketch.paint(cell, letter);
    if (!carried && under === "G" && sketch.at(cell) === "G")
      inform("A maze needs a goal. Add another before removing this one.");
    this.#stroke = { sketch, last: cell, letter, carried, shown: this.#rows.join() };
    this.#listener.point(null);
    this.#drag(event);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const { point, cell } = this.#locate(event);
    const stroke = this.#stroke;
    if (this.#pointDrag) this.#listener.place(this.#pointDrag.moveTo(this.#onMap(point)), true);
    if (!stroke) {
      this.#surface.toggleAttribute("data-grab", this.#canCarry(this.#rows[cell[1]]?.[cell[0]]));
      return this.#listener.point(point);
    }
    if (stroke.carried) {
      // From the rows as they were, so that a marker dragged across a wall leaves it standing.
      const sketch = new Sketch(this.#rows);
      if (sketch.move(stroke.carried, cell)) stroke.sketch = sketch;
    } else if (this.#tool !== "goal") {
      stroke.sketch.stroke(stroke.last, cell, stroke.letter);
    }
    stroke.last = cell;
    const rows = stroke.sketch.rows();
    if (rows.join() !== stroke.shown) this.#listener.preview(rows);
    stroke.shown = rows.join();
  }

  #release() {
    if (this.#pointDrag) this.#listener.place(this.#pointDrag.release(), false);
    this.#pointDrag = null;
    if (!this.#stroke) return;
    const rows = this.#stroke.sketch.rows();
    this.#stroke = null;
    this.#listener.commit(rows);
  }
}
