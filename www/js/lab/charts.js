// The playground's charts.

import { ChartCard } from "../charts/chart-card.js";
import { beyond } from "../engine/packed.js";
import { arrange, box } from "../ui/dom.js";
import { EarlierCurves } from "./earlier-curves.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { Store } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Chart, Series, Snapshot } from "../engine/types.js" */

export class Charts {
  #theme;
  /** @type {Map<string, ChartCard>} */
  #cards = new Map();
  #earlier;
  /** The last curve to reach its end while runs have followed a slider. @type {Series | undefined} */
  #whole;
  /** Of the present run. @type {Snapshot | undefined} */
  #shown;

  /**
   * @param {Store} store
   * @param {Theme} theme
   */
  constructor(store, theme) {
    this.#theme = theme;
    this.#earlier = new EarlierCurves(store, () => this.#shown && this.show(this.#shown));
  }

  /**
   * The present run is about to be replaced.
   * @param {Opened} run Its experiment.
   * @param {boolean} continuesDrag If so, the grey curve stays the one from before the drag.
   */
  leave(run, continuesDrag) {
    this.#earlier.leave(run, !continuesDrag);
    this.#shown = undefined;
    if (!continuesDrag) this.#whole = undefined;
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    this.#shown = snapshot;
    const holderOf = (/** @type {Chart} */ { id, theory }) =>
      id === "slice" ? id : theory ? "theory-charts" : "charts";
    for (const holder of ["charts", "theory-charts", "slice"]) {
      const held = snapshot.charts.filter((chart) => holderOf(chart) === holder);
      const cards = held.flatMap((chart) =>
        chart.id === "regret"
          ? [this.#update(this.#withEarlierRuns(chart, snapshot.baseline)), box("algorithm")]
          : this.#update(chart),
      );
      arrange(box(holder), cards);
    }
  }

  /** @param {Chart} chart */
  #update(chart) {
    const card = this.#cards.get(chart.id) ?? new ChartCard(chart.id, this.#theme);
    this.#cards.set(chart.id, card);
    card.show(chart);
    return card.root;
  }

  /**
   * @param {Chart} chart Of regret.
   * @param {number | null} baseline
   */
  #withEarlierRuns(chart, baseline) {
    const { series, spansRun, now, xLimit } = chart;
    if (!spansRun || now === xLimit) this.#whole = spansRun ? series[0] : undefined;
    // What lies beyond `now` is drawn faintly, so the new curve is seen to overtake the last.
    const ahead = beyond(this.#whole?.points ?? new Uint8Array(), now);
    const hasRest = series.length > 0 && ahead.length > 0;
    const rest = hasRest ? [{ ...series[0], label: "earlier value", points: ahead, isFaint: true }] : [];
    return { ...chart, series: this.#earlier.beside({ ...chart, series: [...series, ...rest] }, baseline) };
  }
}
