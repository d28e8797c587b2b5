// One press of a tool on the maze, from a pointer or the keyboard, until it is let go.

import { Sketch } from "../../pkg/sightline.js";
import { inform } from "../ui/notices.js";

/** @import { Tools } from "./tools.js" */
/** @import { Point } from "../engine/types.js" */

export class Stroke {
  #first;
  #last;
  /** Where the start or goal that it carries came from. @type {Point | null} */
  #carried;
  #shape;
  #letter;
  #brush;

  /**
   * @param {string[]} rows
   * @param {Tools} tools
   * @param {Point} cell
   */
  constructor(rows, tools, cell) {
    const under = rows[cell[1]]?.[cell[0]];
    this.sketch = new Sketch(rows);
    this.#first = this.#last = cell;
    this.#carried = tools.carries(under) ? cell : tools.current === "start" ? this.sketch.start() : null;
    this.#shape = tools.current === "goal" ? "spot" : tools.shape;
    this.#letter = tools.current === "goal" ? (under === "G" ? "." : "G") : tools.letter;
    this.#brush = tools.brush;
    const isCellBrush = tools.current === "cell" && !this.#carried;
    if (isCellBrush && !this.#letter)
      inform("A gridworld has no room for another kind of cell. Erase all of one kind first.");
    // The brush leaves a goal where it is, and gives it the brush's rule.
    if (isCellBrush && (under === "G" || !this.#letter)) this.#shape = "none";
    /** A gridworld's `cells`, if this stroke changes them. */
    this.cells =
      isCellBrush && this.#letter ? tools.cellBrush.cellsWith(under === "G" ? "G" : this.#letter) : undefined;
    if (!this.#carried && !isCellBrush && under === "G" && rows.join().split("G").length === 2) {
      inform("A maze needs a goal. Add another before removing this one.");
    }
    if (tools.current === "start" && under === "#") inform("The start cannot go in a wall. Erase the wall first.");
    if (!this.#carried && (this.#shape === "spot" || this.#shape === "fill")) {
      this.sketch.draw(this.#shape === "fill" ? "fill" : "line", cell, cell, this.#letter, 1);
    }
    /** Whether it has a second end that is still to be chosen. */
    this.isOpen = tools.carries(under) || (!this.#carried && ["line", "box"].includes(this.#shape));
    this.moveTo(cell);
  }

  /** @param {Point} cell */
  moveTo(cell) {
    if (this.#carried) {
      this.sketch.carry(this.#carried, cell);
    } else if (this.#shape === "free") {
      this.sketch.draw("line", this.#last, cell, this.#letter, this.#brush);
    } else if (this.isOpen) {
      this.sketch.revert();
      this.sketch.draw(this.#shape, this.#first, cell, this.#letter, this.#brush);
    }
    this.#last = cell;
  }
}
