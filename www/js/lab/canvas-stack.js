// The stack of canvases that shows a world. The core draws; this decides when.

import { Painter } from "../../pkg/sightline.js";
import { prefersStillness } from "../engine/stillness.js";
import { element } from "../ui/dom.js";
import { inTurn } from "../ui/frames.js";
import { layerSwitches } from "./layer-list.js";

/** @import { Experiment, Sketch } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Point, Snapshot } from "../engine/types.js" */

/** From the bottom up, as the painter takes them. */
const CANVASES = ["known", "value", "split", "cover", "walls", "samples", "overlay", "sketch"];

export const newCanvases = () => CANVASES.map((layer) => element("canvas", { "data-layer": layer }));

/**
 * @param {string | undefined} canvas One that belongs to no layer is always in use.
 * @param {string[]} layers Those that are on.
 */
export function isInUse(canvas, layers) {
  const owners = layerSwitches().filter((layer) => layer.canvas === canvas);
  return owners.length === 0 || owners.some(({ name }) => layers.includes(name));
}

export class CanvasStack {
  canvases = newCanvases();
  painter = new Painter();
  /** It must live until the next comes. @type {Experiment | undefined} */
  experiment;
  /** @type {Sketch | null} */
  #sketch = null;
  #isSketchStale = false;
  /** @type {string[]} */
  #layers = [];
  /** @type {Point | null} */
  #pointer = null;
  /** @type {[Point, Point] | null} */
  #pair = null;
  #cursor = 0;
  #glide = { start: 0, duration: 0 };
  #needsMount = true;
  #request = inTurn(() => this.#paint());

  /**
   * @param {HTMLElement} root
   * @param {Theme} theme
   */
  constructor(root, theme) {
    this.root = root;
    this.theme = theme;
    root.prepend(...this.canvases);
    theme.addEventListener("change", () => this.remount());
    new ResizeObserver(() => this.remount()).observe(root);
  }

  /** Asks for everything to be drawn afresh. */
  remount() {
    this.#needsMount = true;
    this.#request();
  }

  /**
   * @param {Snapshot | null} snapshot
   * @param {number} stepTime Milliseconds that one step should take on screen.
   */
  receive(snapshot, stepTime) {
    if (snapshot && !snapshot.scene) return;
    if (snapshot) this.painter.receive(snapshot.scene);
    else this.painter.clear();
    const cursor = snapshot?.cursor ?? 0;
    if (cursor !== this.#cursor) {
      const glides = cursor === this.#cursor + 1 && !prefersStillness();
      this.#glide = { start: performance.now(), duration: glides ? stepTime : 0 };
    }
    this.#cursor = cursor;
    this.#request();
  }

  /** @param {string[]} layers */
  showLayers(layers) {
    this.#layers = layers;
    for (const canvas of this.canvases) canvas.hidden = !isInUse(canvas.dataset.layer, layers);
    this.#request();
  }

  /** @param {Point | null} point */
  point(point) {
    this.#pointer = point;
    this.#request();
  }

  /** @param {[Point, Point] | null} pair Two places to mark. */
  showPair(pair) {
    this.#pair = pair;
    this.#request();
  }

  /** @param {Sketch | null} sketch A stroke that is under way, or null when it is over. */
  sketch(sketch) {
    this.#sketch = sketch;
    this.#isSketchStale = true;
    this.#needsMount ||= !sketch;
    this.#request();
  }

  /** @param {string} link */
  svg(link) {
    if (!this.experiment) return "";
    const layers = this.#layers;
    return this.painter.svg(
      this.experiment,
      { layers },
      isInUse("value", layers),
      isInUse("split", layers),
      this.#cursor,
      link,
    );
  }

  /**
   * Hands the canvases to the painter, at their present size.
   * @param {Experiment} experiment
   */
  mount(experiment) {
    const { width, height } = this.root.getBoundingClientRect();
    this.painter.mount(experiment, this.canvases, width, height, devicePixelRatio, this.theme.dark);
  }

  #paint() {
    // An embedded page may leave the map out, or be hidden itself.
    if (!this.experiment || this.root.closest("[hidden]") || (this.#needsMount && this.root.clientWidth === 0)) return;
    if (this.#needsMount) {
      this.mount(this.experiment);
      this.#needsMount = false;
      this.#isSketchStale = true;
    }
    if (this.#sketch && this.#isSketchStale) this.painter.sketch(this.#sketch);
    this.#isSketchStale = false;
    const { start, duration } = this.#glide;
    const lag = duration > 0 ? Math.max(0, 1 - (performance.now() - start) / duration) : 0;
    const isUnfinished = this.painter.paint({ layers: this.#layers, pointer: this.#pointer, pair: this.#pair, lag });
    if (isUnfinished || lag > 0) this.#request();
  }
}
