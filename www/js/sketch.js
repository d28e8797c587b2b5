// The maze's rows while they are being edited. It always has one start and at least one goal.

/** @import { Point } from "./types.js" */

export class Sketch {
  #cells;

  /** @param {string[]} rows */
  constructor(rows) {
    this.#cells = rows.map((row) => [...row]);
    this.width = rows[0].length;
    this.height = rows.length;
  }

  rows() {
    return this.#cells.map((row) => row.join(""));
  }

  /** @param {Point} cell */
  at([column, row]) {
    return this.#cells[row]?.[column] ?? "";
  }

  /**
   * Paints every cell on the way, each touching the last by a side, so that fast strokes leave no gaps.
   * @param {Point} from
   * @param {Point} to
   * @param {string} letter
   */
  stroke(from, to, letter) {
    let [column, row] = from;
    const [across, down] = [to[0] - column, to[1] - row];
    for (let left = Math.abs(across) + Math.abs(down); left >= 0; left--) {
      this.paint([column, row], letter);
      const [wentAcross, wentDown] = [Math.abs(column - from[0]), Math.abs(row - from[1])];
      if ((wentAcross + 0.5) * Math.abs(down) < (wentDown + 0.5) * Math.abs(across)) column += Math.sign(across);
      else row += Math.sign(down);
    }
  }

  /**
   * Spares the start, and goals too unless this is the eraser and another remains.
   * @param {Point} cell
   * @param {string} letter
   */
  paint(cell, letter) {
    const under = this.at(cell);
    const isSpared = under === "S" || (under === "G" && (letter !== "." || this.#find("G").length === 1));
    if (under && !isSpared) this.#cells[cell[1]][cell[0]] = letter;
  }

  /**
   * Moves the start or a goal, unless the other end holds one already.
   * @param {Point} from
   * @param {Point} to
   * @returns {boolean} Whether it is now there.
   */
  move(from, to) {
    if (from[0] === to[0] && from[1] === to[1]) return true;
    if (["", "S", "G"].includes(this.at(to))) return false;
    this.#cells[to[1]][to[0]] = this.at(from);
    this.#cells[from[1]][from[0]] = ".";
    return true;
  }

  start() {
    return this.#find("S")[0];
  }

  /** Leaves the border, the start and the goals. */
  clear() {
    for (let row = 1; row < this.height - 1; row++) {
      for (let column = 1; column < this.width - 1; column++) {
        if (this.at([column, row]) !== "G") this.paint([column, row], ".");
      }
    }
  }

  /**
   * @param {string} letter
   * @returns {Point[]}
   */
  #find(letter) {
    /** @type {Point[]} */
    const places = [];
    this.#cells.forEach((cells, row) =>
      cells.forEach((found, column) => found === letter && places.push([column, row])),
    );
    return places;
  }
}
