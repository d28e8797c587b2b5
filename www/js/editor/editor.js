// Drawing on the maze with a mouse, finger or pen, or with the keyboard's cursor.

import { box } from "../ui/dom.js";
import { Cursor } from "./cursor.js";
import { PointDrag } from "./points.js";
import { Stroke } from "./stroke.js";
import { within } from "./viewport.js";

/** @import { Sketch } from "../../pkg/sightline.js" */
/** @import { Tools } from "./tools.js" */
/** @import { CellRule, Point, Spoke } from "../engine/types.js" */
/** @import { Viewport } from "./viewport.js" */

/**
 * @typedef {object} EditorListener
 * @property {(point: Point | null) => void} point The pointer is over this place, in cells.
 * @property {(sketch: Sketch | null) => void} preview A stroke is under way, or is over.
 * @property {(rows: string[], cells?: Record<string, CellRule>) => void} commit `cells` are given if the stroke has changed them.
 * @property {(points: Point[], dragging: boolean) => void} place The user's packing has changed.
 */

/** How near a press must be to pick a point up, in CSS pixels. */
const GRIP = 12;

/** @type {(point: Point) => Point} */
const cellOf = ([x, y]) => [Math.floor(x), Math.floor(y)];

export class Editor {
  #surface = box("map");
  #listener;
  #tools;
  #viewport;
  #cursor;
  /** @type {Point[]} */
  #points = [];
  /** @type {PointDrag | null} */
  #pointDrag = null;
  /** Empty in any other world, which can only be pointed at. @type {string[]} */
  #rows = [];
  /** @type {Stroke | null} */
  #stroke = null;

  /**
   * @param {Tools} tools
   * @param {Viewport} viewport
   * @param {EditorListener} listener
   */
  constructor(tools, viewport, listener) {
    this.#tools = tools;
    this.#viewport = viewport;
    this.#listener = listener;
    this.#cursor = new Cursor(this, tools, viewport);
    const surface = this.#surface;
    surface.addEventListener("pointerdown", (event) => {
      // A second finger means a pinch, so what the first one began is taken back.
      if (!event.isPrimary) return this.abandon();
      if (event.button !== 0) return;
      if (this.#tool !== "look") surface.setPointerCapture(event.pointerId);
      this.press(viewport.locate(event));
    });
    surface.addEventListener("pointermove", (event) => {
      if (!event.isPrimary || (this.#stroke && !surface.hasPointerCapture(event.pointerId))) return;
      // The browser keeps the places between frames, and a fast curve needs them.
      const passed = this.#stroke && !this.#stroke.isOpen ? (event.getCoalescedEvents?.() ?? []) : [];
      for (const each of passed) this.#stroke?.moveTo(cellOf(viewport.locate(each)));
      this.moveTo(viewport.locate(event));
    });
    surface.addEventListener("lostpointercapture", (event) => event.isPrimary && this.release());
    surface.addEventListener("pointercancel", () => this.abandon());
    // A finger leaves as soon as it lifts, and would take the ball with it.
    surface.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && listener.point(null));
  }

  /**
   * @param {{ rows?: string[], cells?: Record<string, CellRule> }} world
   * @param {Point[]} points
   */
  show({ rows, cells }, points) {
    this.#rows = rows ?? [];
    this.#points = points;
    this.#tools.show(this.#rows, cells);
    this.#dropStroke();
    this.#cursor.show(this.#rows);
  }

  /**
   * @param {Spoke[]} spokes Q at the pointed state.
   * @param {boolean} isPaused
   */
  explain(spokes, isPaused) {
    this.#cursor.explain(spokes, isPaused);
  }

  lookAway() {
    this.#listener.point(null);
  }

  get isPressed() {
    return this.#stroke !== null || this.#pointDrag !== null;
  }

  /** Whether the present stroke waits for its second end. */
  get isOpen() {
    return this.#stroke?.isOpen ?? false;
  }

  get #tool() {
    return this.#rows.length > 0 ? this.#tools.current : "look";
  }

  /**
   * @param {Point} point
   * @param {number} reach For a point of the packing, in cells.
   */
  press(point, reach = GRIP / this.#viewport.frame.side) {
    this.abandon();
    if (this.#tool === "points") {
      this.#pointDrag = new PointDrag(this.#points, point, reach);
    } else if (this.#tool !== "look") {
      this.#stroke = new Stroke(this.#rows, this.#tools, cellOf(point));
      this.#listener.point(null);
    }
    this.moveTo(point);
  }

  /** @param {Point} point */
  moveTo(point) {
    const [column, row] = cellOf(point);
    if (this.#stroke) {
      this.#stroke.moveTo([column, row]);
      return this.#listener.preview(this.#stroke.sketch);
    }
    if (this.#pointDrag) {
      const onMap = (/** @type {number} */ at, /** @type {number} */ size) => within(at, 0.001, size - 0.001);
      const place = /** @type {Point} */ ([onMap(point[0], this.#rows[0].length), onMap(point[1], this.#rows.length)]);
      this.#listener.place(this.#pointDrag.moveTo(place), true);
    }
    this.#surface.toggleAttribute("data-grab", this.#tools.carries(this.#rows[row]?.[column]));
    this.#listener.point(point);
  }

  release() {
    const rows = this.#stroke?.sketch.rows();
    const pointDrag = this.#pointDrag;
    this.#pointDrag = null;
    if (pointDrag) this.#listener.place(pointDrag.release(), false);
    if (rows) this.#listener.commit(rows, this.#stroke?.cells);
    this.#dropStroke();
  }

  abandon() {
    const pointDrag = this.#pointDrag;
    this.#pointDrag = null;
    if (pointDrag) this.#listener.place(pointDrag.before, false);
    this.#dropStroke();
  }

  #dropStroke() {
    if (!this.#stroke) return;
    this.#listener.preview(null);
    this.#stroke.sketch.free();
    this.#stroke = null;
  }
}
