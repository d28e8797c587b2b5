// The keyboard's way to draw: a cursor on the maze, which presses the tool in hand as a pointer would.

import { terrains } from "../pkg/sightline.js";
import { box } from "./dom.js";
import { within } from "./viewport.js";

/** @import { Editor } from "./editor.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Point } from "./types.js" */
/** @import { Viewport } from "./viewport.js" */

/** @type {Record<string, Point>} */
const MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-10, 0],
  End: [10, 0],
  PageUp: [0, -10],
  PageDown: [0, 10],
};
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, 0: 0 };

export class Cursor {
  #surface = box("map");
  #editor;
  #tools;
  #viewport;
  /** @type {string[]} */
  #rows = [];
  /** @type {Point} */
  #cell = [1, 1];
  /** @type {Record<string, string>} */
  #names = { "#": "wall", ".": "floor", S: "start", G: "goal" };

  /**
   * @param {Editor} editor
   * @param {Tools} tools
   * @param {Viewport} viewport
   */
  constructor(editor, tools, viewport) {
    this.#editor = editor;
    this.#tools = tools;
    this.#viewport = viewport;
    for (const { letter, label } of terrains()) this.#names[letter] = label.toLowerCase();
    this.#surface.addEventListener("keydown", (event) => {
      if (this.#rows.length === 0 || event.ctrlKey || event.metaKey || !this.#obey(event)) return;
      event.preventDefault();
      this.#draw();
    });
    this.#surface.addEventListener("keyup", ({ key }) => key === "Shift" && !editor.isOpen && editor.release());
    this.#surface.addEventListener("blur", () => (editor.isOpen ? editor.abandon() : editor.release()));
    viewport.addEventListener("change", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#surface);
  }

  /** @param {string[]} rows Empty in any other world. */
  show(rows) {
    this.#rows = rows;
    this.#surface.role = rows.length > 0 ? "application" : "img";
    if (rows.length > 0) this.#surface.tabIndex = 0;
    else this.#surface.removeAttribute("tabindex");
    this.#draw();
  }

  /** @returns {Point} */
  get #point() {
    return [this.#cell[0] + 0.5, this.#cell[1] + 0.5];
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key means anything here.
   */
  #obey({ key, shiftKey, repeat }) {
    const editor = this.#editor;
    if (Object.hasOwn(MOVES, key)) {
      if (shiftKey && !editor.isPressed) editor.press(this.#point);
      this.#moveBy(MOVES[key]);
      this.#viewport.reveal(this.#point);
      editor.moveTo(this.#point);
    } else if (key === " " || key === "Enter") {
      if (repeat) return true;
      const wasPressed = editor.isPressed;
      if (!wasPressed) editor.press(this.#point);
      if (wasPressed || !editor.isOpen) editor.release();
    } else if (key === "Escape") {
      editor.abandon();
    } else if (Object.hasOwn(ZOOMS, key)) {
      this.#viewport.zoomBy(ZOOMS[key], this.#point);
    } else {
      return this.#tools.chooseByKey(key);
    }
    return true;
  }

  /** @param {Point} offset */
  #moveBy([across, down]) {
    const [width, height] = [this.#rows[0].length, this.#rows.length];
    this.#cell = [within(this.#cell[0] + across, 0, width - 1), within(this.#cell[1] + down, 0, height - 1)];
  }

  #draw() {
    if (this.#rows.length === 0) return;
    this.#moveBy([0, 0]);
    const [[column, row], { side, left, top }] = [this.#cell, this.#viewport.frame];
    const place = { left: `${left + column * side}px`, top: `${top + row * side}px`, width: `${side}px` };
    Object.assign(box("cursor").style, place);
    const next = this.#editor.isOpen ? " Space again to finish, Escape to cancel." : "";
    const text = `Column ${column}, row ${row}: ${this.#names[this.#rows[row][column]]}.${next}`;
    if (box("whereabouts").textContent !== text) box("whereabouts").textContent = text;
  }
}
