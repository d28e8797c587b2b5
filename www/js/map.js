// The stack of canvases that shows the world, and the figure beside it. The core draws; this decides when.

import { Painter } from "../pkg/sightline.js";
import { box, oncePerFrame } from "./dom.js";

/** @import { Experiment } from "../pkg/sightline.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Layers, Point, Snapshot } from "./types.js" */

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export class MapView {
  #root = box("map");
  #canvases = [...this.#root.querySelectorAll("canvas")];
  #figure = box("figure");
  #painter = new Painter();
  #theme;
  /** @type {Experiment | undefined} */
  #experiment;
  /** @type {Layers} */
  #layers = {};
  /** @type {Point | null} */
  #pointer = null;
  #cursor = 0;
  #glide = { start: 0, duration: 0 };
  #needsMount = true;
  #request = oncePerFrame(() => this.#paint());

  /** @param {Theme} theme */
  constructor(theme) {
    this.#theme = theme;
    const remount = () => {
      this.#needsMount = true;
      this.#request();
    };
    theme.addEventListener("change", remount);
    for (const part of [this.#root, this.#figure]) new ResizeObserver(remount).observe(part);
  }

  /**
   * Takes over the experiment, and frees it when the next comes.
   * @param {Experiment} experiment
   * @param {string[] | undefined} rows Of a maze.
   */
  show(experiment, rows) {
    this.#experiment?.free();
    [this.#experiment, this.#needsMount] = [experiment, true];
    this.#root.style.setProperty("--shape", rows ? `${rows[0].length} / ${rows.length}` : "1");
    box("stage").toggleAttribute("data-board", !rows);
    this.#figure.hidden = !experiment.hasFigure();
    this.#request();
  }

  /**
   * @param {Snapshot | null} snapshot
   * @param {number} stepTime Milliseconds that one step should take on screen.
   */
  receive(snapshot, stepTime) {
    if (snapshot) this.#painter.receive(snapshot.scene);
    else this.#painter.clear();
    const cursor = snapshot?.cursor ?? 0;
    if (cursor !== this.#cursor) {
      const glides = cursor === this.#cursor + 1 && !prefersStillness.matches;
      this.#glide = { start: performance.now(), duration: glides ? stepTime : 0 };
    }
    this.#cursor = cursor;
    this.#request();
  }

  /** @param {Layers} layers */
  showLayers(layers) {
    this.#layers = layers;
    // The heat maps share a canvas.
    /** @type {Layers} */
    const shown = { ...layers, value: layers.value || layers.error || layers.optimism };
    for (const canvas of this.#canvases) canvas.hidden = shown[canvas.dataset.layer ?? ""] === false;
    this.#request();
  }

  /** @param {Point | null} point */
  point(point) {
    this.#pointer = point;
    this.#request();
  }

  #paint() {
    if (!this.#experiment) return;
    if (this.#needsMount) {
      const { width, height } = this.#root.getBoundingClientRect();
      this.#painter.mount(this.#experiment, this.#canvases, width, height, devicePixelRatio, this.#theme.dark);
      const beside = this.#figure.querySelector("canvas");
      if (beside && !this.#figure.hidden)
        this.#painter.mountFigure(beside, this.#figure.clientWidth, this.#figure.clientHeight, devicePixelRatio);
      this.#needsMount = false;
    }
    const { start, duration } = this.#glide;
    const lag = duration > 0 ? Math.max(0, 1 - (performance.now() - start) / duration) : 0;
    const isUnfinished = this.#painter.paint({ ...this.#layers, pointer: this.#pointer, lag });
    if (isUnfinished || lag > 0) this.#request();
  }
}
