// The Embed dialog's preview: the real figure at its real width, shrunk to fit, which also gives its height.

import { element } from "../ui/dom.js";

/** Until the figure has measured itself. */
const USUAL_HEIGHT = 560;

export class LivePreview {
  #sheet = element("div", { class: "sheet" });
  root = element("div", { class: "live-preview" }, this.#sheet);
  /** The greatest that the present figure has had. */
  height = USUAL_HEIGHT;
  /** Whether the height is the present figure's. */
  isMeasured = false;
  #width = 1;
  /** @type {HTMLIFrameElement | undefined} */
  #frame;

  /** @param {() => void} onMeasured */
  constructor(onMeasured) {
    addEventListener("message", ({ source, data }) => {
      if (!source || source !== this.#frame?.contentWindow || data?.sightline !== "state" || !data.isDrawn) return;
      this.height = Math.max(this.isMeasured ? this.height : 0, data.height);
      this.isMeasured = true;
      this.#fit();
      onMeasured();
    });
    new ResizeObserver(() => this.#fit()).observe(this.root);
  }

  /**
   * @param {string} address
   * @param {number} width
   */
  show(address, width) {
    // A new frame, since a new address in the old one would add to the page's history.
    this.#frame = element("iframe", { src: address, title: "Preview", width });
    this.#width = width;
    this.isMeasured = false;
    this.#sheet.replaceChildren(this.#frame);
    this.#fit();
  }

  /** Ends the figure's run. */
  clear() {
    this.#frame?.remove();
    this.#frame = undefined;
  }

  #fit() {
    if (!this.#frame) return;
    const scale = Math.min(1, this.root.clientWidth / this.#width);
    this.#frame.height = String(this.height);
    this.#frame.style.scale = String(scale);
    Object.assign(this.#sheet.style, { width: `${scale * this.#width}px`, height: `${scale * this.height}px` });
  }
}
