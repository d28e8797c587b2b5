// One metric's figures, and its plot of the difference in Q* against distance.

import { drawChart, placesOnChart } from "../../pkg/sightline.js";
import { seriesKey } from "../charts/series.js";
import { element } from "../ui/dom.js";

/** @import { Theme } from "../ui/theme.js" */
/** @import { MetricCard, Point, WrongGuess } from "../engine/types.js" */

/** The pointer picks a dot within this many CSS pixels. */
const GRIP = 20;

export class MetricColumn {
  #note = element("p", { class: "help" }, "Measuring…");
  root = element("div", { class: "metric-column", "aria-busy": "true" }, this.#note);
  #theme;
  #onPoint;
  #canvas = element("canvas", { role: "img", tabindex: 0 });
  #ring = element("span", { class: "picked", hidden: "" });
  #plot = element("div", { class: "plot" }, this.#canvas, this.#ring);
  /** @type {MetricCard | undefined} */
  #card;
  /** Of the dots above the line, the steepest first. @type {Point[]} */
  #places = [];
  #picked = -1;
  #redraw = () => this.#draw();
  #observer = new ResizeObserver(this.#redraw);

  /**
   * @param {Theme} theme
   * @param {(guess: WrongGuess | null) => void} onPoint
   */
  constructor(theme, onPoint) {
    this.#theme = theme;
    this.#onPoint = onPoint;
    theme.addEventListener("change", this.#redraw);
    this.#observer.observe(this.#plot);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
      this.#canvas.addEventListener(type, ({ offsetX, offsetY }) => this.#pickNear(offsetX, offsetY));
    // A finger hides what it asks for, so its pair stays.
    this.#canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || this.#pick(-1));
    this.#canvas.addEventListener("blur", () => this.#pick(-1));
    this.#canvas.addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#pick(Math.min(Math.max(0, this.#picked + direction), this.#places.length - 1));
    });
  }

  get isDone() {
    return this.#card !== undefined;
  }

  /** @param {MetricCard} card */
  show(card) {
    this.#card = card;
    const { title, status, series, excuse } = card.chart;
    this.#canvas.ariaLabel = `${title}, by distance`;
    if (excuse) this.#plot.replaceChildren(element("p", { class: "excuse" }, excuse));
    const figures = card.figures.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
    const keys = series.map((each) => element("span", {}, seriesKey(each), each.label));
    this.root.ariaBusy = "false";
    this.root.replaceChildren(
      element("h3", {}, card.name),
      element("dl", {}, ...figures),
      element("p", { class: "status" }, excuse ? "" : `Difference in Q* (${status})`),
      this.#plot,
      element(
        "div",
        { class: "legend" },
        ...(excuse ? [] : [...keys, element("span", { class: "axis" }, "distance →")]),
      ),
    );
  }

  /** @param {string} message */
  fail(message) {
    this.#note.textContent = message;
    this.root.ariaBusy = "false";
  }

  dispose() {
    this.#theme.removeEventListener("change", this.#redraw);
    this.#observer.disconnect();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#plot;
    if (!this.#card || width === 0) return;
    drawChart(this.#canvas, this.#card.chart, width, height, devicePixelRatio, this.#theme.dark, undefined);
    this.#places = placesOnChart(this.#card.chart, width, height);
    this.#pick(-1);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #pickNear(x, y) {
    const misses = this.#places.map(([left, top]) => Math.hypot(left - x, top - y));
    this.#pick(misses.indexOf(Math.min(GRIP, ...misses)));
  }

  /** @param {number} dot −1 for none. */
  #pick(dot) {
    if (dot === this.#picked) return;
    this.#picked = dot;
    const place = this.#places[dot];
    this.#ring.hidden = !place;
    if (place) this.#ring.style.translate = `${place[0]}px ${place[1]}px`;
    this.#onPoint(this.#card?.wrong[dot] ?? null);
  }
}
