// One lane's map, in a race.

import { Experiment } from "../../pkg/sightline.js";
import { CanvasStack } from "../lab/canvas-stack.js";
import { element } from "../ui/dom.js";

/** @import { Snapshot } from "../engine/types.js" */
/** @import { Theme } from "../ui/theme.js" */

export class LaneMap extends CanvasStack {
  /** In cells. Any other world counts as one. */
  size = [1, 1];
  /** Of its first goal. */
  goalRow = 0;
  #link = "";
  /** With its changes. @type {Experiment | undefined} */
  #whole;
  #phase = 0;

  /**
   * @param {Theme} theme
   * @param {string} [label] Without one it is only an ornament.
   */
  constructor(theme, label) {
    super(element("div", { class: "map", ...(label && { role: "img", "aria-label": label }) }), theme);
  }

  /** @param {string} link */
  load(link) {
    if (link === this.#link) return;
    this.#link = link;
    this.#whole?.free();
    this.#whole = Experiment.fromLink(link);
    /** @type {{ rows?: string[] }} */
    const { rows } = JSON.parse(this.#whole.json()).world;
    this.size = rows ? [rows[0].length, rows.length] : [1, 1];
    this.goalRow = rows?.findIndex((row) => row.includes("G")) ?? 0;
    this.root.style.setProperty("--shape", this.size.join(" / "));
    this.#showPhase(this.#phase);
  }

  /**
   * @param {Snapshot | null} snapshot
   * @param {number} stepTime
   */
  receive(snapshot, stepTime) {
    if (snapshot && snapshot.phase !== this.#phase) this.#showPhase(snapshot.phase);
    super.receive(snapshot, stepTime);
  }

  /** @param {number} number */
  #showPhase(number) {
    this.#phase = number;
    this.experiment?.free();
    this.experiment = this.#whole?.phase(number);
    this.remount();
  }
}
