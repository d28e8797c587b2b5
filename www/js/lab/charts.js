// The playground's charts, and the earlier curves that its regret is set beside.

import { ChartCard } from "../charts/chart-card.js";
import { BYTES_PER_POINT, beyond } from "../engine/packed.js";
import { arrange, box, button, dim } from "../ui/dom.js";

/** @import { Theme } from "../ui/theme.js" */
/** @import { Chart, Series } from "../engine/types.js" */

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
    dim("pin", curves.length === PIN_INKS.length);
    button("unpin").hidden = curves.length === 0;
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
