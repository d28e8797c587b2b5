// The fold that holds the metric's report. Nothing is loaded or measured until it is opened.

import { byId } from "../ui/dom.js";
import { warn } from "../ui/notices.js";

/** @import { MetricReport, Subject } from "../metric/report.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Point } from "../engine/types.js" */

export class MetricFold {
  #fold = byId("metric-report", HTMLDetailsElement);
  /** @type {MetricReport | undefined} */
  #report;
  /** @type {Subject | undefined} */
  #subject;

  /**
   * @param {Theme} theme
   * @param {(pair: [Point, Point] | null) => void} showPair
   */
  constructor(theme, showPair) {
    this.#fold.addEventListener("toggle", async () => {
      try {
        const { MetricReport } = await import("../app/on-demand.js");
        this.#report ??= new MetricReport(this.#fold, theme, showPair);
        this.#update();
      } catch {
        warn("The report could not be downloaded. Check the connection, and reload the page.");
      }
    });
  }

  /** @param {Subject} subject Its experiment must live until the next comes. */
  show(subject) {
    this.#subject = subject;
    this.#fold.hidden = !subject.form.some(({ section, kinds }) => section === "metric" && kinds.length > 0);
    this.#update();
  }

  #update() {
    this.#report?.show(this.#fold.open && !this.#fold.hidden ? this.#subject : undefined);
  }
}
