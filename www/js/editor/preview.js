// A dialog that shows a world before it replaces the present one.

import { drawSketch } from "../../pkg/sightline.js";
import { box, button, byId, messageOf } from "../ui/dom.js";
import { withWait } from "../ui/waiting.js";

/** @import { Sketch } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Point } from "../engine/types.js" */

const LARGEST_CELL = 48;

/**
 * What is shown in place of a maze's sketch. Its size is in cells, or for a world without any in cells' widths.
 * @typedef {object} Pictured
 * @property {number} width
 * @property {number} height
 * @property {string} label
 * @property {(canvas: HTMLCanvasElement, side: number, isDark: boolean) => void} draw
 * @property {() => void} free
 */

/** @template {Sketch | Pictured} [Shown=Sketch] */
export class PreviewDialog {
  /** Of the file that the world is read from, if there is one. */
  sourceSize = 0;
  #name;
  #theme;
  /** @type {Shown | null} */
  #sketch = null;
  #side = 1;

  /**
   * @param {string} name The dialog's id, with which those of its parts begin.
   * @param {Theme} theme
   * @param {(sketch: Shown) => void} accept May throw, to keep the dialog open.
   */
  constructor(name, theme, accept) {
    this.#name = name;
    this.#theme = theme;
    this.dialog = byId(name, HTMLDialogElement);
    this.canvas = byId(`${name}-preview`, HTMLCanvasElement);
    button(`${name}-cancel`).addEventListener("click", () => this.dialog.close());
    this.dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      withWait(this.sourceSize, "Opening the world…", () => {
        try {
          // It may have been cancelled, or accepted, while the notice was being drawn.
          if (!this.#sketch || !this.dialog.open) return;
          accept(this.#sketch);
          this.dialog.close();
        } catch (error) {
          box(`${name}-error`).textContent = messageOf(error);
        }
      });
    });
    new ResizeObserver(() => this.#draw()).observe(this.dialog);
  }

  open() {
    if (!this.dialog.open) this.dialog.showModal();
  }

  /**
   * @param {(() => Shown | null)[]} makers If the first throws, its message is shown. The next that does not is then
   *   drawn, but cannot be accepted.
   */
  show(...makers) {
    this.#sketch?.free();
    this.#sketch = null;
    let message = "";
    for (const make of makers) {
      try {
        this.#sketch = make();
        break;
      } catch (error) {
        message ||= messageOf(error);
      }
    }
    box(`${this.#name}-error`).textContent = message;
    this.canvas.hidden = !this.#sketch;
    button(`${this.#name}-accept`).disabled = !this.#sketch || message !== "";
    this.#draw();
  }

  /** @param {string} reason Why the maze that is shown cannot be accepted. */
  refuse(reason) {
    box(`${this.#name}-error`).textContent = reason;
    button(`${this.#name}-accept`).disabled = true;
  }

  /**
   * @param {MouseEvent} event On the canvas.
   * @returns {Point}
   */
  cellAt({ offsetX, offsetY }) {
    return [Math.floor(offsetX / this.#side), Math.floor(offsetY / this.#side)];
  }

  #draw() {
    const room = this.canvas.parentElement;
    if (!this.#sketch || !room?.clientWidth) return;
    const { width, height } = this.#sketch;
    this.#side = Math.min((room.clientWidth - 8) / width, (room.clientHeight - 8) / height, LARGEST_CELL);
    Object.assign(this.canvas.style, { width: `${width * this.#side}px`, height: `${height * this.#side}px` });
    /** @type {Sketch | Pictured} */
    const shown = this.#sketch;
    this.canvas.ariaLabel = `Preview of ${"label" in shown ? shown.label : `${width} × ${height} cells`}`;
    if ("label" in shown) shown.draw(this.canvas, this.#side, this.#theme.dark);
    else drawSketch(this.canvas, shown, this.#side, devicePixelRatio, this.#theme.dark);
  }
}

/**
 * @param {string} id Of an input with a label, a `min` and a `max`.
 * @returns {number} Throws if it is not a whole number within those.
 */
export function wholeNumberIn(id) {
  const { valueAsNumber, min, max, labels } = byId(id, HTMLInputElement);
  if (Number.isInteger(valueAsNumber) && valueAsNumber >= Number(min) && valueAsNumber <= Number(max)) {
    return valueAsNumber;
  }
  throw new Error(
    `${labels?.[0].textContent?.trim()} must be a whole number from ${min} to ${Number(max).toLocaleString("en")}.`,
  );
}
