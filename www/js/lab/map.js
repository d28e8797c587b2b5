// The Lab's map, which zooms and pans, and the figure beside it.

import { exportButton } from "../share/exports.js";
import { box } from "../ui/dom.js";
import { CanvasStack } from "./canvas-stack.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Viewport } from "../editor/viewport.js" */

/** Milliseconds after the last zoom or pan at which the picture is drawn afresh. Until then it is only stretched. */
const SETTLING = 100;

export class MapView extends CanvasStack {
  #figure = box("figure");
  #saver = exportButton("map", (link) => this.svg(link));
  #viewport;
  /** The viewport's frame as the canvases have it. */
  #drawn = { side: 1, left: 0, top: 0 };
  #settling = 0;

  /**
   * @param {Theme} theme
   * @param {Viewport} viewport
   */
  constructor(theme, viewport) {
    super(box("map"), theme);
    this.#viewport = viewport;
    viewport.addEventListener("change", () => {
      clearTimeout(this.#settling);
      if (this.#stretch()) this.#settling = setTimeout(() => this.remount(), SETTLING);
    });
    new ResizeObserver(() => this.remount()).observe(this.#figure);
  }

  /**
   * @param {Experiment} experiment It must live until the next comes.
   * @param {string[] | undefined} rows Of a maze.
   */
  show(experiment, rows) {
    this.experiment = experiment;
    box("stage").toggleAttribute("data-board", !rows);
    // Only a maze has more tools to fold it with.
    const holder = box(rows ? "views" : "edits");
    if (this.#saver.parentElement !== holder) holder.prepend(this.#saver);
    this.#viewport.show(rows);
    const hasCamera = box("stage").toggleAttribute("data-camera", experiment.hasCamera());
    this.#figure.hidden = !hasCamera && !experiment.hasFigure();
    this.#figure.ariaLabel = hasCamera ? "What the camera sees, all round" : "The present state, animated";
    this.remount();
  }

  /** @param {Experiment} experiment */
  mount(experiment) {
    const { side, left, top } = (this.#drawn = this.#viewport.frame);
    this.#stretch();
    this.painter.frame(side, left, top);
    super.mount(experiment);
    const beside = this.#figure.querySelector("canvas");
    if (beside && !this.#figure.hidden)
      this.painter.mountFigure(beside, this.#figure.clientWidth, this.#figure.clientHeight, devicePixelRatio);
  }

  /** @returns {boolean} Whether the canvases are out of date. */
  #stretch() {
    const { side, left, top } = this.#viewport.frame;
    const drawn = this.#drawn;
    const scale = side / drawn.side;
    const isMoved = side !== drawn.side || left !== drawn.left || top !== drawn.top;
    const matrix = [scale, 0, 0, scale, left - drawn.left * scale, top - drawn.top * scale];
    for (const canvas of this.canvases) canvas.style.transform = isMoved ? `matrix(${matrix})` : "";
    return isMoved;
  }
}
