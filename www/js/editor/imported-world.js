// A gridworld, a bandit or an MDP that has been read from a file, as the import dialog shows it.

import { drawWorld } from "../../pkg/sightline.js";

/** @import { Experiment } from "../../pkg/sightline.js" */

/** The side of a picture that has no cells, in cells' widths. */
const SIDE_WITHOUT_CELLS = 10;

export class ImportedWorld {
  /**
   * @param {Experiment} experiment Is taken over.
   * @param {string} label What it is, in words.
   * @param {{ width: number, height: number }} cells None for a bandit or an MDP.
   */
  constructor(experiment, label, { width, height }) {
    this.experiment = experiment;
    this.label = label;
    this.width = width || SIDE_WITHOUT_CELLS;
    this.height = height || SIDE_WITHOUT_CELLS;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} side Of a cell.
   * @param {boolean} isDark
   */
  draw(canvas, side, isDark) {
    drawWorld(canvas, this.experiment, this.width * side, this.height * side, devicePixelRatio, isDark);
  }

  free() {
    this.experiment.free();
  }
}
