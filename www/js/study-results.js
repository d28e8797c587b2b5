// A study's results so far: its charts, and a table from which any run can be opened.

import { ChartCard } from "./charts.js";
import { box, button, byId, element, fill } from "./dom.js";
import { keyOf } from "./entry-style.js";
import { exportButton } from "./exports.js";
import { download } from "./files.js";

/** @import { Study } from "../pkg/complete.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Interval, Row, StudyDocument } from "./types.js" */

/** Milliseconds between redraws while runs come in. */
const INTERVAL = 200;

export class StudyResults {
  /** @type {Study | undefined} */
  #study;
  #theme;
  #regret;
  #sweep;
  #point = byId("study-point", HTMLSelectElement);
  #entry = byId("study-entry", HTMLSelectElement);
  #heat = byId("study-heat", HTMLCanvasElement);
  #isLog = false;
  #isDue = false;
  #entries = 1;
  /** The row whose runs are listed. */
  #opened = -1;
  #open;

  /**
   * @param {Theme} theme
   * @param {(run: number) => void} open
   */
  constructor(theme, open) {
    this.#theme = theme;
    this.#open = open;
    this.#regret = new ChartCard("study-regret", theme);
    this.#sweep = new ChartCard("study-sweep", theme);
    box("study-charts").prepend(this.#regret.root, this.#sweep.root);
    box("study-heat-title").after(
      exportButton("heat-map", (link) => this.#study?.heatTableSvg(this.#entry.selectedIndex, link) ?? ""),
    );
    for (const select of [this.#point, this.#entry]) select.addEventListener("change", () => this.draw());
    button("study-log").addEventListener("click", () => {
      button("study-log").ariaPressed = String((this.#isLog = !this.#isLog));
      this.draw();
    });
    button("study-runs-csv").addEventListener("click", () =>
      download("runs.csv", new Blob([this.#study?.runsCsv() ?? ""])),
    );
    button("study-episodes-csv").addEventListener("click", () =>
      download("episodes.csv", new Blob([this.#study?.episodesCsv() ?? ""])),
    );
    theme.addEventListener("change", () => this.request());
    new ResizeObserver(() => this.request()).observe(this.#heat);
  }

  /** The point of the sweeps that is being looked at. */
  get point() {
    return Math.max(0, this.#point.selectedIndex);
  }

  /** @param {Study} study */
  show(study) {
    this.#study = study;
    /** @type {StudyDocument} */
    const { entries, sweeps } = JSON.parse(study.json());
    /** @type {Row[]} */
    const rows = study.rows();
    this.#entries = entries.length;
    const offer = (/** @type {string[]} */ names) => names.map((name) => element("option", {}, name));
    fill(
      this.#point,
      rows.filter((_, place) => place % entries.length === 0).map(({ at }) => at),
      offer,
    );
    fill(
      this.#entry,
      entries.map(({ label }) => label ?? ""),
      offer,
    );
    [this.#point.hidden, this.#entry.hidden] = [sweeps.length === 0, sweeps.length < 2];
    this.draw();
  }

  request() {
    if (this.#isDue) return;
    this.#isDue = true;
    setTimeout(() => this.#isDue && this.draw(), INTERVAL);
  }

  draw() {
    this.#isDue = false;
    if (!this.#study) return;
    /** @type {Row[]} */
    const rows = this.#study.rows();
    const excuse = rows.some(({ runs }) => runs.length > 0) ? null : "Press Run study. Results appear as they finish.";
    for (const id of ["study-runs-csv", "study-episodes-csv"]) button(id).disabled = excuse !== null;
    this.#regret.show({ ...this.#study.regretChart(this.point, Infinity, this.#isLog), excuse });
    const sweep = this.#study.sweepChart(this.#isLog);
    this.#sweep.root.hidden = !sweep;
    if (sweep) this.#sweep.show({ ...sweep, excuse });
    const title = this.#study.drawHeatTable(this.#heat, this.#entry.selectedIndex, devicePixelRatio, this.#theme.dark);
    box("study-heat-card").hidden = !title;
    box("study-heat-title").textContent = this.#heat.ariaLabel = title ?? "";
    const first = this.point * this.#entries;
    const shown = rows.slice(first, first + this.#entries);
    const focused = box("study-rows").querySelector(":focus")?.id;
    fill(box("study-rows"), [shown, this.#opened], () => shown.flatMap((row, place) => this.#lines(row, place)));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {Row} row
   * @param {number} place
   */
  #lines({ entry, regret, regret_is: kind, final_return: earned, runs, note }, place) {
    const isOpen = place === this.#opened;
    const attributes = {
      id: `row-${place}`,
      class: "quiet",
      "aria-expanded": String(isOpen),
      "aria-label": `Runs of ${entry}`,
    };
    const toggle = element("button", attributes, `${runs.length} ${isOpen ? "▴" : "▾"}`);
    toggle.addEventListener("click", () => {
      this.#opened = isOpen ? -1 : place;
      this.draw();
    });
    const cells = [printed(regret), printed(earned), kind, runs.length > 0 ? toggle : ""].map((content) =>
      element("td", {}, content),
    );
    const name = element("th", { scope: "row" }, keyOf(place), entry);
    const openers = runs.map(([run, seed, mean]) => {
      const opener = element(
        "button",
        { id: `run-${run}`, title: "Open this run in the playground" },
        `Seed ${seed}: ${printed({ mean, error: null })}`,
      );
      opener.addEventListener("click", () => this.#open(run));
      return opener;
    });
    const extras = [...(note ? [[note]] : []), ...(isOpen ? [openers] : [])];
    return [
      element("tr", {}, name, ...cells),
      ...extras.map((contents) => element("tr", {}, element("td", { colspan: 5, class: "runs" }, ...contents))),
    ];
  }
}

/** @param {Interval | null} interval */
function printed(interval) {
  if (!interval) return "–";
  const digits = Math.abs(interval.mean) >= 100 ? 0 : 2;
  const { format } = new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: "negative",
  });
  return interval.error === null ? format(interval.mean) : `${format(interval.mean)} ± ${format(interval.error)}`;
}
