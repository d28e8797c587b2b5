// A study's results so far: its charts, and a table from which any run can be opened.

import { publicSite } from "../app/address.js";
import { measureNamed } from "../api/measures.js";
import { ChartCard } from "../charts/chart-card.js";
import { statusLine, tableButton, thinnedTable } from "../charts/chart-table.js";
import { keyOf, printed } from "../charts/series.js";
import { saveCsv } from "../share/csv-file.js";
import { exportButton } from "../share/exports.js";
import { box, button, byId, element, fill } from "../ui/dom.js";
import { showToRead } from "../ui/reader.js";
import { showStandings } from "./standings.js";

/** @import { Study } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Interval, Measure, Row, StudyDocument } from "../engine/types.js" */

/** @typedef {Measure & { class: string }} Column */

/** Milliseconds between redraws while runs come in, unless a redraw takes more than this share of that. */
const INTERVAL = 200;
const SHARE_OF_TIME = 0.1;
/** Enough for two sweeps of twenty values. */
const MAX_HEAT_ROWS = 400;
const MAX_LISTED_RUNS = 1000;

export class StudyResults {
  /** @type {Study | undefined} */
  #study;
  #theme;
  #curves;
  #sweep;
  #point = byId("study-point", HTMLSelectElement);
  #entry = byId("study-entry", HTMLSelectElement);
  #measure = byId("study-measure", HTMLSelectElement);
  #heat = byId("study-heat", HTMLCanvasElement);
  #isLog = false;
  #isDue = false;
  #interval = INTERVAL;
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
    this.#curves = new ChartCard(
      "study-regret",
      theme,
      (chart, link) => this.#study?.chartSvg(chart, this.point, link) ?? "",
    );
    this.#sweep = new ChartCard(
      "study-sweep",
      theme,
      (chart, link) => this.#study?.chartSvg(chart, undefined, link) ?? "",
    );
    box("study-charts").prepend(this.#curves.root, this.#sweep.root);
    box("study-heat-status").after(
      tableButton("heat-map", () => this.#showHeatAsTable()),
      exportButton("heat-map", (link) => this.#study?.heatTableSvg(this.#entry.selectedIndex, link) ?? ""),
    );
    for (const select of [this.#point, this.#entry]) select.addEventListener("change", () => this.draw());
    button("study-log").addEventListener("click", () => {
      button("study-log").ariaPressed = String((this.#isLog = !this.#isLog));
      this.draw();
    });
    button("study-runs-csv").addEventListener("click", () => this.#saveCsv("runs"));
    button("study-episodes-csv").addEventListener("click", () => this.#saveCsv("episodes"));
    box("study-robust").addEventListener("toggle", () => this.draw());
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
    this.#entries = entries.length;
    const offer = (/** @type {string[]} */ names) => names.map((name) => element("option", {}, name));
    fill(this.#point, study.points(), offer);
    fill(
      this.#entry,
      entries.map(({ label }) => label ?? ""),
      offer,
    );
    this.#point.hidden = sweeps.length === 0;
    this.#entry.hidden = sweeps.length < 2;
    this.draw();
  }

  request() {
    if (this.#isDue) return;
    this.#isDue = true;
    setTimeout(() => {
      if (!this.#isDue) return;
      const began = performance.now();
      this.draw();
      this.#interval = Math.max(INTERVAL, (performance.now() - began) / SHARE_OF_TIME);
    }, this.#interval);
  }

  draw() {
    this.#isDue = false;
    if (!this.#study) return;
    /** @type {Row[]} */
    const rows = this.#study.rows();
    const excuse = rows.some(({ runs }) => runs.length > 0) ? null : "Press Run study. Results appear as they finish.";
    for (const id of ["study-runs-csv", "study-episodes-csv"]) button(id).disabled = excuse !== null;
    const leading = measureNamed(this.#study.leading(this.point));
    this.#curves.show({ ...this.#study.curveChart(leading.name, this.point, Infinity, this.#isLog), excuse });
    const sweep = this.#study.sweepChart(this.#isLog);
    this.#sweep.root.hidden = !sweep;
    if (sweep) this.#sweep.show({ ...sweep, excuse });
    const [title, status = ""] =
      this.#study.drawHeatTable(this.#heat, this.#entry.selectedIndex, devicePixelRatio, this.#theme.dark) ?? [];
    box("study-heat-status").textContent = status;
    box("study-heat-card").hidden = !title;
    box("study-heat-title").textContent = this.#heat.ariaLabel = title ?? "";
    const where = `At ${this.#point.value}. The menu beside Run study has the sweep's other points.`;
    box("study-caption").textContent = this.#point.hidden ? "" : where;
    const first = this.point * this.#entries;
    const shown = rows.slice(first, first + this.#entries);
    // The bootstrap is slow with many seeds, so it waits to be asked for.
    if (byId("study-robust", HTMLDetailsElement).open) {
      showStandings(
        shown.map(({ entry }) => entry),
        this.#study.standings(this.point),
        leading,
      );
    }
    /** @type {Measure[]} */
    const measures = this.#study.measures(this.point);
    fill(this.#measure, measures, () => measures.map(({ name, label }) => new Option(label, name)));
    this.#measure.value = leading.name;
    // A phone has room for three of them.
    const main = [measures[0].name, leading.name, "final_return"];
    const columns = measures.map((measure) => ({ ...measure, class: main.includes(measure.name) ? "" : "minor" }));
    fill(box("study-headings"), columns, () => [headingsOf(columns)]);
    const focused = box("study-rows").querySelector(":focus")?.id;
    fill(box("study-rows"), [shown, this.#opened, columns], () =>
      shown.flatMap((row, place) => this.#lines(row, place, columns)),
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {"runs" | "episodes"} rows */
  #saveCsv(rows) {
    const study = this.#study;
    if (!study) return;
    const done = study.total() - study.missing().length;
    const name = done < study.total() ? `${rows}-unfinished-${done}-of-${study.total()}-runs` : rows;
    saveCsv(`${name}.csv`, rows === "runs" ? study.runsCsv(publicSite()) : study.episodesCsv(publicSite()));
  }

  /** With two sweeps the colours are of one entry, and with one they are of all. */
  #showHeatAsTable() {
    /** @type {Row[]} */
    const rows = this.#study?.rows() ?? [];
    const points = this.#study?.points() ?? [];
    const { name, label } = measureNamed(this.#study?.leading());
    const shown = rows
      .map((row, place) => ({ ...row, at: points[Math.floor(place / this.#entries)] }))
      .filter((_, place) => this.#entry.hidden || place % this.#entries === this.#entry.selectedIndex);
    showToRead(box("study-heat-title").innerText, [
      statusLine(box("study-heat-status").innerText.replace("over seeds", "over seeds with 95% t-interval")),
      thinnedTable(
        ["Point of the sweep", "Entry", label, "Each run's figure is"],
        shown.map(({ at, entry, measures }) => [at, entry, brief(measures[name]), measures[name]?.precision ?? ""]),
        MAX_HEAT_ROWS,
      ),
    ]);
  }

  /**
   * @param {Row} row
   * @param {number} place
   * @param {Column[]} measures
   */
  #lines({ entry, measures: means, regret_is: kind, runs, note }, place, measures) {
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
    const cells = [
      ...measures.map((column) => element("td", { class: column.class }, brief(means[column.name]))),
      ...[kind, runs.length > 0 ? toggle : ""].map((content) => element("td", {}, content)),
    ];
    const name = element("th", { scope: "row" }, keyOf(place), entry);
    const openers = (isOpen ? runs.slice(0, MAX_LISTED_RUNS) : []).map(([run, seed, mean]) => {
      const opener = element(
        "button",
        { id: `run-${run}`, title: "Open this run in the Lab" },
        `Seed ${seed}: ${brief({ mean, error: null })}`,
      );
      opener.addEventListener("click", () => this.#open(run));
      return opener;
    });
    const unlisted = runs.length > MAX_LISTED_RUNS ? ["The file of runs has a link to each of the others."] : [];
    const extras = [...(note ? [[note]] : []), ...(isOpen ? [[...openers, ...unlisted]] : [])];
    return [
      element("tr", {}, name, ...cells),
      ...extras.map((contents) =>
        element("tr", {}, element("td", { colspan: cells.length + 1, class: "runs" }, ...contents)),
      ),
    ];
  }
}

/** @param {Column[]} measures */
function headingsOf(measures) {
  const heading = (/** @type {string} */ text, help = {}) => element("th", { scope: "col", ...help }, text);
  const means = measures.map(({ label, help, class: look }) =>
    heading(label, { class: look, title: `${help} This is its mean over the seeds.` }),
  );
  return element("tr", {}, heading("Entry"), ...means, heading("Each run's regret is"), heading("Runs"));
}

/** @param {Interval | undefined} interval */
function brief(interval) {
  return interval ? printed(interval.mean, Math.abs(interval.mean) >= 100 ? 0 : 2, interval.error) : "–";
}
