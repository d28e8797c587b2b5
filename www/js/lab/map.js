// The stack of canvases that shows the world, and the figure beside it. The core draws; this decides when.

import { Painter } from "../../pkg/sightline.js";
import { exportButton } from "../share/exports.js";
import { box } from "../ui/dom.js";
import { inTurn } from "../ui/frames.js";
import { layerSwitches } from "./layers.js";

/** @import { Experiment, Sketch } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Point, Snapshot } from "../engine/types.js" */
/** @import { Viewport } from "../editor/viewport.js" */

/** Milliseconds after the last zoom or pan at which the picture is drawn afresh. Until then it is only stretched. */
const SETTLING = 100;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export class MapView {
  #root = box("map");
  #canvases = [...this.#root.querySelectorAll("canvas")];
  #figure = box("figure");
  #painter = new Painter();
  #theme;
  #viewport;
  /** The viewport's frame as the canvases have it. */
  #drawn = { side: 1, left: 0, top: 0 };
  #settling = 0;
  /** @type {Sketch | null} */
  #sketch = null;
  #isSketchStale = false;
  /** @type {Experiment | undefined} */
  #experiment;
  /** @type {string[]} */
  #layers = [];
  /** @type {Point | null} */
  #pointer = null;
  #cursor = 0;
  #glide = { start: 0, duration: 0 };
  #needsMount = true;
  #request = inTurn(() => this.#paint());

  /**
   * @param {Theme} theme
   * @param {Viewport} viewport
   */
  constructor(theme, viewport) {
    this.#theme = theme;
    this.#viewport = viewport;
    const remount = () => {
      this.#needsMount = true;
      this.#request();
    };
    box("undo").before(exportButton("map", (link) => this.#svg(link)));
    theme.addEventListener("change", remount);
    viewport.addEventListener("change", () => {
      clearTimeout(this.#settling);
      if (this.#stretch()) this.#settling = setTimeout(remount, SETTLING);
    });
    for (const part of [this.#root, this.#figure]) new ResizeObserver(remount).observe(part);
  }

  /**
   * @param {Experiment} experiment It must live until the next comes.
   * @param {string[] | undefined} rows Of a maze.
   */
  show(experiment, rows) {
    this.#experiment = experiment;
    this.#needsMount = true;
    box("stage").toggleAttribute("data-board", !rows);
    this.#viewport.show(rows);
    this.#figure.hidden = !experiment.hasFigure();
    this.#request();
  }

  /**
   * @param {Snapshot | null} snapshot
   * @param {number} stepTime Milliseconds that one step should take on screen.
   */
  receive(snapshot, stepTime) {
    if (snapshot && !snapshot.scene) return;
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

  /** @param {string[]} layers */
  showLayers(layers) {
    this.#layers = layers;
    for (const canvas of this.#canvases) canvas.hidden = !this.#isInUse(canvas.dataset.layer);
    this.#request();
  }

  /** @param {Point | null} point */
  point(point) {
    this.#pointer = point;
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
  #svg(link) {
    if (!this.#experiment) return "";
    const overlay = { layers: this.#layers };
    return this.#painter.svg(
      this.#experiment,
      overlay,
      this.#isInUse("value"),
      this.#isInUse("split"),
      this.#cursor,
      link,
    );
  }

  /** @param {string | undefined} canvas One that belongs to no layer is always in use. */
  #isInUse(canvas) {
    const owners = layerSwitches().filter((layer) => layer.canvas === canvas);
    return owners.length === 0 || owners.some(({ name }) => this.#layers.includes(name));
  }

  /** @returns {boolean} Whether the canvases are out of date. */
  #stretch() {
    const { side, left, top } = this.#viewport.frame;
    const drawn = this.#drawn;
    const scale = side / drawn.side;
    const isMoved = side !== drawn.side || left !== drawn.left || top !== drawn.top;
    const matrix = [scale, 0, 0, scale, left - drawn.left * scale, top - drawn.top * scale];
    for (const canvas of this.#canvases) canvas.style.transform = isMoved ? `matrix(${matrix})` : "";
    return isMoved;
  }

  #paint() {
    if (!this.#experiment || box("playground").hidden) return;
    if (this.#needsMount) {
      // An embedded page may leave the map out, or be hidden itself.
      if (this.#root.clientWidth === 0) return;
      const { side, left, top, width, height } = (this.#drawn = this.#viewport.frame);
      this.#stretch();
      this.#painter.frame(side, left, top);
      this.#painter.mount(this.#experiment, this.#canvases, width, height, devicePixelRatio, this.#theme.dark);
      document.getElementById("first-frame")?.remove();
      const beside = this.#figure.querySelector("canvas");
      if (beside && !this.#figure.hidden)
        this.#painter.mountFigure(beside, this.#figure.clientWidth, this.#figure.clientHeight, devicePixelRatio);
      this.#needsMount = false;
      this.#isSketchStale = true;
    }
    if (this.#sketch && this.#isSketchStale) this.#painter.sketch(this.#sketch);
    this.#isSketchStale = false;
    const { start, duration } = this.#glide;
    const lag = duration > 0 ? Math.max(0, 1 - (performance.now() - start) / duration) : 0;
    const isUnfinished = this.#painter.paint({ layers: this.#layers, pointer: this.#pointer, lag });
    if (isUnfinished || lag > 0) this.#request();
  }
}
