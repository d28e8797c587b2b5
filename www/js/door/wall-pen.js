// The front door's one tool. A stroke that begins on floor draws wall, and one that begins on wall rubs it out.

import { Sketch } from "../../pkg/sightline.js";
import { within } from "../editor/viewport.js";
import { Announcer } from "../ui/announcer.js";
import { element } from "../ui/dom.js";

/** @import { LaneMap } from "../race/lane-map.js" */
/** @import { Point } from "../engine/types.js" */

/** @type {Record<string, Point>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const NAMES = { "#": "wall", S: "start", G: "goal" };

export class WallPen {
  #cursor = element("div", { class: "cursor" });
  #pad = element(
    "div",
    {
      id: "trap-pad",
      class: "pad",
      tabindex: 0,
      role: "application",
      "aria-label": "Draw walls",
      "aria-describedby": "trap-rules",
    },
    this.#cursor,
  );
  #announcer = new Announcer("pen");
  #map;
  #commit;
  /** @type {string[]} */
  #rows = [];
  /** @type {Point} */
  #cell = [1, 1];
  /** @type {{ sketch: Sketch, letter: string } | null} */
  #stroke = null;

  /**
   * @param {LaneMap} map
   * @param {(rows: string[]) => void} commit
   */
  constructor(map, commit) {
    this.#map = map;
    this.#commit = commit;
    const pad = this.#pad;
    pad.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      pad.setPointerCapture(event.pointerId);
      this.#moveTo(this.#cellAt(event));
      this.#press();
    });
    pad.addEventListener(
      "pointermove",
      (event) => event.isPrimary && this.#stroke && this.#moveTo(this.#cellAt(event)),
    );
    pad.addEventListener("lostpointercapture", () => this.#release());
    pad.addEventListener("keydown", (event) => this.#obey(event));
  }

  /** @param {string[]} rows */
  takeUp(rows) {
    this.#rows = rows;
    // Beside the map, since what is inside a picture is hidden from screen readers.
    if (!this.#pad.isConnected) this.#map.root.after(this.#pad);
    this.#moveTo(this.#cell);
  }

  putDown() {
    this.#pad.remove();
  }

  /** @param {KeyboardEvent} event */
  #obey(event) {
    const move = MOVES[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(move || [" ", "Enter"].includes(event.key))) return;
    event.preventDefault();
    if (move) {
      this.#moveTo([this.#cell[0] + move[0], this.#cell[1] + move[1]]);
    } else {
      this.#press();
      this.#release();
    }
    const [column, row] = this.#cell;
    this.#announcer.say(`Column ${column}, row ${row}: ${NAMES[this.#rows[row][column]] ?? "floor"}.`);
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  #cellAt({ offsetX, offsetY }) {
    const side = this.#pad.clientWidth / this.#map.size[0];
    return [Math.floor(offsetX / side), Math.floor(offsetY / side)];
  }

  /** @param {Point} cell The outermost cells are out of reach, so that the room stays the same room. */
  #moveTo(cell) {
    const from = this.#cell;
    const [width, height] = [this.#rows[0].length, this.#rows.length];
    this.#cell = [
      within(cell[0], Math.min(1, width - 1), width - 2),
      within(cell[1], Math.min(1, height - 1), height - 2),
    ];
    const [left, top] = [this.#cell[0] / width, this.#cell[1] / height].map((share) => `${100 * share}%`);
    Object.assign(this.#cursor.style, { left, top, width: `${100 / width}%` });
    if (!this.#stroke) return;
    this.#stroke.sketch.draw("line", from, this.#cell, this.#stroke.letter, 1);
    this.#map.sketch(this.#stroke.sketch);
  }

  #press() {
    this.#release();
    const [column, row] = this.#cell;
    this.#stroke = { sketch: new Sketch(this.#rows), letter: this.#rows[row][column] === "#" ? "." : "#" };
    this.#moveTo(this.#cell);
  }

  #release() {
    if (!this.#stroke) return;
    const { sketch } = this.#stroke;
    this.#stroke = null;
    this.#map.sketch(null);
    this.#commit(sketch.rows());
    sketch.free();
  }
}
