// Dragging the means of a bandit on its picture. The form has a slider for each, which the keys can reach.

import { arrange, box, element } from "../ui/dom.js";
import { within } from "./viewport.js";

/** @import { Experiment } from "../../pkg/sightline.js" */

/** @typedef {[across: number, foot: number, top: number]} Bar As shares of the picture. */

export class ArmHandles {
  #root = box("map").appendChild(element("div", { "aria-hidden": "true" }));
  /** @type {HTMLElement[]} */
  #handles = [];
  /** @type {Bar[]} */
  #bars = [];
  /** @type {number[]} */
  #means = [];
  #edit;

  /** @param {(means: number[], isDragging: boolean) => void} edit */
  constructor(edit) {
    this.#edit = edit;
  }

  /**
   * @param {Experiment} experiment
   * @param {number[]} means None in any other world.
   */
  show(experiment, means = []) {
    /** @type {[string, Bar][]} */
    const arms = means.length > 0 ? experiment.arms() : [];
    this.#means = means;
    this.#bars = arms.map(([, bar]) => bar);
    const handles = this.#bars.map(([across, foot, top], arm) => {
      const handle = (this.#handles[arm] ??= this.#handle(arm));
      handle.style.left = `${100 * across}%`;
      handle.style.top = `${100 * (foot + means[arm] * (top - foot))}%`;
      handle.style.width = `${80 / arms.length}%`;
      return handle;
    });
    arrange(this.#root, handles);
  }

  /** @param {number} arm */
  #handle(arm) {
    const handle = element("div", { class: "arm-handle", title: "Drag to change this arm's mean" });
    let hasMoved = false;
    handle.addEventListener("pointerdown", (event) => {
      event.stopPropagation();
      handle.setPointerCapture(event.pointerId);
    });
    handle.addEventListener("pointermove", ({ pointerId, clientY }) => {
      if (!handle.hasPointerCapture(pointerId)) return;
      const picture = box("map").getBoundingClientRect();
      const [, foot, top] = this.#bars[arm];
      const height = ((clientY - picture.top) / picture.height - foot) / (top - foot);
      const mean = Number(within(height, 0, 1).toFixed(2));
      if (mean === this.#means[arm]) return;
      hasMoved = true;
      this.#edit(this.#means.with(arm, mean), true);
    });
    handle.addEventListener("lostpointercapture", () => {
      if (hasMoved) this.#edit(this.#means, false);
      hasMoved = false;
    });
    return handle;
  }
}
