// The keyboard's way to draw and look: a cursor on the map, which presses the tool in hand as a pointer would.

import { terrains } from "../../pkg/sightline.js";
import { printed } from "../charts/series.js";
import { Announcer } from "../ui/announcer.js";
import { box, fill } from "../ui/dom.js";
import { within } from "./viewport.js";

/** @import { Editor } from "./editor.js" */
/** @import { Tools } from "./tools.js" */
/** @import { KeyHelp, Point, Spoke } from "../engine/types.js" */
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
/** @type {KeyHelp[]} */
export const MAP_KEYS = [
  ["Arrows", "Move the cursor, and see what is near it"],
  ["Home, End, Page Up, Page Down", "Move it by 10"],
  ["Escape", "Cancel a stroke, or stop looking"],
];
/** The cursor's places along each side of a world that has no cells. */
const LATTICE = 50;
/** In cells: from the cursor's centre to just beyond its corners, so that every point of a packing is in reach. */
const REACH = 0.71;
const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

export class Cursor {
  #surface = box("map");
  #announcer = new Announcer("cursor");
  /** Q at the pointed state, in words. */
  #values = "";
  /** Whether the pointed state is the cursor's, and not a mouse's. */
  #isPointing = false;
  #editor;
  #viewport;
  /** @type {string[]} */
  #rows = [];
  /** @type {Point} */
  #cell = [LATTICE / 2, LATTICE / 2];
  /** @type {Record<string, string>} */
  #names = { "#": "wall", ".": "floor", S: "start", G: "goal" };

  /**
   * @param {Editor} editor
   * @param {Tools} tools
   * @param {Viewport} viewport
   */
  constructor(editor, tools, viewport) {
    this.#editor = editor;
    this.#viewport = viewport;
    for (const { letter, label } of terrains()) this.#names[letter] = label.toLowerCase();
    this.#surface.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      // In a figure, any other Escape gives the focus back to the page round it.
      if (event.key === "Escape" && editor.isPressed) event.stopPropagation();
      const isMove = this.#obey(event);
      const isTool = !isMove && this.#isMaze && tools.chooseByKey(event.key);
      if (isMove) this.#draw();
      if (isTool) this.#announcer.say(tools.description);
      if (isMove || isTool) event.preventDefault();
      // Any other letter may be a shortcut for the run.
      if (event.key !== "Shift")
        this.#surface.toggleAttribute("data-watching", !isMove && !isTool && event.key !== "Tab");
    });
    this.#surface.addEventListener("keyup", ({ key }) => key === "Shift" && !editor.isOpen && editor.release());
    this.#surface.addEventListener("pointermove", () => (this.#isPointing = false));
    this.#surface.addEventListener("blur", () => (editor.isOpen ? editor.abandon() : editor.release()));
    viewport.addEventListener("change", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#surface);
  }

  /** @param {string[]} rows Empty in any other world. */
  show(rows) {
    const wasMaze = this.#isMaze;
    this.#rows = rows;
    if (this.#isMaze !== wasMaze) this.#cell = this.#isMaze ? [1, 1] : [LATTICE / 2, LATTICE / 2];
    box("maze-keys").hidden = !this.#isMaze;
    box("board-keys").hidden = this.#isMaze;
    this.#draw();
  }

  /**
   * @param {Spoke[]} spokes
   * @param {boolean} isPaused
   */
  explain(spokes, isPaused) {
    const values = this.#isPointing ? inWords(spokes) : "";
    if (values === this.#values) return;
    this.#values = values;
    this.#describe(isPaused);
  }

  get #isMaze() {
    return this.#rows.length > 0;
  }

  /** In the viewport's cells, of which any other world is one. */
  get #cellSize() {
    return this.#isMaze ? 1 : 1 / LATTICE;
  }

  /** @returns {Point} */
  get #point() {
    return [(this.#cell[0] + 0.5) * this.#cellSize, (this.#cell[1] + 0.5) * this.#cellSize];
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key means anything here.
   */
  #obey({ key, shiftKey, repeat }) {
    const editor = this.#editor;
    if (Object.hasOwn(MOVES, key)) {
      if (shiftKey && !editor.isPressed) editor.press(this.#point, REACH);
      this.#moveBy(MOVES[key]);
      this.#viewport.reveal(this.#point);
      this.#isPointing = true;
      editor.moveTo(this.#point);
    } else if (key === " " || key === "Enter") {
      if (repeat) return true;
      const wasPressed = editor.isPressed;
      if (!wasPressed) editor.press(this.#point, REACH);
      if (wasPressed || !editor.isOpen) editor.release();
    } else if (key === "Escape") {
      editor.abandon();
      editor.lookAway();
    } else if (Object.hasOwn(ZOOMS, key)) {
      this.#viewport.zoomBy(ZOOMS[key], this.#point);
    } else {
      return false;
    }
    return true;
  }

  /** @param {Point} offset */
  #moveBy([across, down]) {
    const [width, height] = this.#isMaze ? [this.#rows[0].length, this.#rows.length] : [LATTICE, LATTICE];
    this.#cell = [within(this.#cell[0] + across, 0, width - 1), within(this.#cell[1] + down, 0, height - 1)];
  }

  #draw() {
    this.#moveBy([0, 0]);
    const [column, row] = this.#cell;
    const { side: unit, left, top } = this.#viewport.frame;
    const side = unit * this.#cellSize;
    const place = { left: `${left + column * side}px`, top: `${top + row * side}px`, width: `${side}px` };
    Object.assign(box("cursor").style, place);
    this.#describe(true);
  }

  /** @param {boolean} isAnswer */
  #describe(isAnswer) {
    const [column, row] = this.#cell;
    const [x, y] = this.#point;
    const place = this.#isMaze
      ? `Column ${column}, row ${row}: ${this.#names[this.#rows[row][column]]}.`
      : `${Math.round(100 * x)}% across, ${Math.round(100 - 100 * y)}% up.`;
    const text = place + (this.#editor.isOpen ? " Space again to finish, Escape to cancel." : this.#values);
    fill(box("whereabouts"), text, () => [text]);
    if (document.activeElement === this.#surface) this.#announcer.say(text, isAnswer);
  }
}

/** @param {Spoke[]} spokes */
function inWords(spokes) {
  if (spokes.length === 0) return "";
  const values = spokes.map(({ q }) => q);
  const [highest, lowest] = [Math.max(...values), Math.min(...values)].map((q) => printed(q, 2));
  if (highest === lowest) return ` Q is ${highest}.`;
  const { name, heading } = spokes[values.indexOf(Math.max(...values))];
  const bearing = COMPASS.at(Math.round((4 * Math.atan2(heading[1], heading[0])) / Math.PI));
  return ` Q is from ${lowest} to ${highest}, and highest for ${name || bearing}.`;
}
