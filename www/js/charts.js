// The chart cards: a canvas that the core draws, with its title, legend and tooltip as text.

import { chartSvg } from "../pkg/complete.js";
import { drawChart } from "../pkg/sightline.js";
import { arrange, box, button, element, fill, key, rich } from "./dom.js";
import { exportButton } from "./exports.js";
import { inTurn } from "./frames.js";
import { BYTES_PER_POINT, beyond } from "./packed.js";

/** @import { Theme } from "./theme.js" */
/** @import { Chart, Reading, Series } from "./types.js" */

const RESTING_INTERVAL = 500;
const PIN_INKS = /** @type {const} */ (["s2", "s3", "s4", "s5", "s7", "s8"]);

export class Charts {
  #theme;
  /** @type {Map<string, ChartCard>} */
  #cards = new Map();
  /** @type {Series | undefined} */
  #regret;
  /** @type {Series | undefined} */
  #ghost;
  /** The last curve to reach its end while runs have followed a slider. @type {Series | undefined} */
  #whole;
  /** @type {Series[]} */
  #pinned = [];
  /** @type {Chart[]} */
  #shown = [];

  /**
   * @param {Theme} theme
   * @param {() => string} describe Names the present run.
   */
  constructor(theme, describe) {
    this.#theme = theme;
    button("pin").addEventListener("click", () => {
      // The first of the series' colours is the present run's own blue.
      const ink = PIN_INKS.find((free) => this.#pinned.every((pin) => pin.ink !== free));
      if (this.#regret && ink) this.#pin([...this.#pinned, { ...this.#regret, ink, label: describe() }]);
    });
    button("unpin").addEventListener("click", () => this.#pin([]));
  }

  /** @param {Series[]} curves */
  #pin(curves) {
    this.#pinned = curves;
    [button("pin").disabled, button("unpin").hidden] = [curves.length === PIN_INKS.length, curves.length === 0];
    if (this.#regret) this.show(this.#shown);
  }

  unpin() {
    this.#pin([]);
  }

  /**
   * Keeps the present regret curve in grey, if it has got anywhere.
   * @param {string} difference What that run had that the next will not.
   */
  keepGhost(difference) {
    this.#whole = undefined;
    if (!this.#regret || this.#regret.points.length < 2 * BYTES_PER_POINT) return;
    this.#ghost = { ...this.#regret, ink: "ghost", label: difference ? `previous: ${difference}` : "previous run" };
    this.#regret = undefined;
  }

  /** Regret in one world says nothing of another. */
  dropGhost() {
    this.#ghost = this.#regret = this.#whole = undefined;
  }

  /** @param {Chart[]} charts */
  show(charts) {
    this.#shown = charts;
    const holderOf = (/** @type {Chart} */ { id, theory }) =>
      id === "slice" ? id : theory ? "theory-charts" : "charts";
    for (const holder of ["charts", "theory-charts", "slice"]) {
      const held = charts.filter((chart) => holderOf(chart) === holder);
      arrange(
        box(holder),
        held.map((chart) => this.#update(chart)),
      );
    }
  }

  /** @param {Chart} chart */
  #update(chart) {
    const card = this.#cards.get(chart.id) ?? new ChartCard(chart.id, this.#theme);
    this.#cards.set(chart.id, card);
    card.show(chart.id === "regret" ? this.#withEarlierRuns(chart) : chart);
    return card.root;
  }

  /** @param {Chart} chart Of regret. */
  #withEarlierRuns(chart) {
    const { series, spansRun, now, xLimit, isOutdated } = chart;
    this.#regret = isOutdated ? undefined : series[0];
    if (!spansRun || now === xLimit) this.#whole = spansRun ? series[0] : undefined;
    if (series.length === 0) return chart;
    // What lies beyond `now` is drawn faintly, so the new curve is seen to overtake the last.
    const ahead = beyond(this.#whole?.points ?? new Uint8Array(), now);
    const rest = ahead.length > 0 ? [{ ...series[0], label: "earlier value", points: ahead, isFaint: true }] : [];
    return { ...chart, series: [...series, ...rest, ...this.#pinned.concat(this.#ghost ?? [])] };
  }
}

export class ChartCard {
  #theme;
  #header = element("header");
  #saver;
  #canvas = element("canvas", { role: "img" });
  #tooltip = element("div", { class: "tooltip", hidden: "" });
  #excuse = element("p", { class: "excuse", hidden: "" });
  #legend = element("div", { class: "legend" });
  #size = { width: 0, height: 0 };
  /** @type {Chart | undefined} */
  #chart;
  /** @type {number | undefined} */
  #pointer;
  #isOnScreen = true;
  #drawnAt = 0;
  #request = inTurn(() => this.#draw());

  /**
   * @param {string} id
   * @param {Theme} theme
   */
  constructor(id, theme) {
    this.#theme = theme;
    this.#saver = exportButton(id, (link) => chartSvg(this.#chart, link));
    const plot = element("div", { class: "plot" }, this.#canvas, this.#excuse, this.#tooltip);
    this.root = element("div", { class: "card chart", "data-chart": id }, this.#header, plot, this.#legend);
    if (id === "regret") this.root.append(box("regret-switches"));
    const point = (/** @type {PointerEvent} */ event) => {
      this.#pointer = event.type === "pointerleave" ? undefined : event.offsetX;
      this.#request();
    };
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerleave"])) {
      this.#canvas.addEventListener(type, point);
    }
    theme.addEventListener("change", () => this.#request());
    document.fonts.addEventListener("loadingdone", () => this.#request());
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.#request();
    }).observe(plot);
    new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      this.#request();
    }).observe(plot);
  }

  /** @param {Chart} chart */
  show(chart) {
    if (isSame(chart, this.#chart)) return;
    this.#chart = chart;
    const { title, status, xLabel, excuse } = chart;
    this.#canvas.ariaLabel = `${title} by ${xLabel}`;
    fill(this.#header, [title, status], () => [
      element("h2", {}, title),
      element("span", { class: "status" }, status),
      this.#saver,
    ]);
    fill(
      this.#legend,
      chart.series.map(({ label, ink, stroke, isFaint }) => ({ label, ink, stroke, isFaint })),
      (entries) => [
        ...entries.map(({ label, ink, stroke, isFaint }) => {
          const sample = key(ink, stroke);
          if (isFaint) sample.style.opacity = "0.3";
          return element("span", {}, sample, ...labelled(ink, label));
        }),
        element("span", { class: "axis" }, excuse ? "" : `${xLabel} →`),
      ],
    );
    [this.#excuse.hidden, this.#excuse.textContent] = [!excuse, excuse];
    this.#request();
  }

  #draw() {
    const { width, height } = this.#size;
    if (!this.#chart || width === 0) return;
    // Off screen, an occasional redraw is enough, but the last one must come.
    if (!this.#isOnScreen && performance.now() < this.#drawnAt + RESTING_INTERVAL) return this.#request();
    this.#drawnAt = performance.now();
    /** @type {Reading | null} */
    const reading = drawChart(
      this.#canvas,
      this.#chart,
      width,
      height,
      devicePixelRatio,
      this.#theme.dark,
      this.#pointer,
    );
    this.#tooltip.hidden = !reading;
    if (!reading) return;
    fill(this.#tooltip, reading, ({ heading, rows }) => [
      element("div", {}, heading),
      ...rows.flatMap(([ink, label, value]) => [
        element("span", {}, key(ink), ...labelled(ink, label)),
        element("strong", {}, value),
      ]),
    ]);
    const room = this.#tooltip.offsetWidth;
    const left = reading.left > width / 2 ? reading.left - room - 10 : reading.left + 10;
    this.#tooltip.style.left = `${Math.max(0, Math.min(left, width - room))}px`;
  }
}

/**
 * A study's labels are the user's own text, and have no markup.
 * @param {string} ink
 * @param {string} label
 */
const labelled = (ink, label) => (/^s\d/.test(ink) ? [label] : rich(label));

/**
 * Whether two pieces of plain data are equal.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function isSame(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  if (a instanceof Uint8Array) return a.length === b.length && a.every((byte, place) => byte === b[place]);
  if (Array.isArray(a)) return a.length === b.length && a.every((item, place) => isSame(item, b[place]));
  return Object.keys({ ...a, ...b }).every((name) => isSame(a[name], b[name]));
}
