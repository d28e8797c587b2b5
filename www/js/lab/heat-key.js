// The key to whatever colours the floor.

import { printed } from "../charts/series.js";
import { element, fill, rich } from "../ui/dom.js";
import { floorLayer } from "./layer-list.js";

/** @import { Heat, Snapshot } from "../engine/types.js" */

export class HeatKey {
  /** @type {Heat | null} */
  #heat = null;
  #split = "";
  /** @type {string[]} */
  #layers = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string[]} layers */
  showLayers(layers) {
    this.#layers = layers;
    this.root.hidden = !floorLayer(layers);
  }

  /** @param {Snapshot | null} snapshot */
  receive(snapshot) {
    this.#heat = snapshot ? (snapshot.scene?.heat ?? this.#heat) : null;
    this.#split = snapshot ? (snapshot.scene?.split?.meaning ?? this.#split) : "";
    const { meaning = "Working it out…", lowest = 0, highest = 0, squares = [] } = this.#heat ?? {};
    const digits = this.#heat?.is_logarithmic ? 0 : Math.max(highest, -lowest) < 0.1 ? 4 : 2;
    const floor = floorLayer(this.#layers);
    const showsCells = floor?.canvas === "split";
    const isValue = floor?.ink === "heat";
    const ends = squares.length > 0 && !showsCells ? [lowest, highest].map((end) => printed(end, digits)) : null;
    fill(this.root, { text: showsCells ? this.#split : meaning, ends, isValue }, ({ text }) => [
      ...(ends ? [ends[0], element("span", { class: `ramp ${isValue ? "" : "fault-ramp"}` }), `${ends[1]} ·`] : []),
      element("span", {}, ...rich(text)),
    ]);
  }
}
