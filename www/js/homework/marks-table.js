// A class's marks: how many got each result, their spread, and a row for each student.

import { measureNamed } from "../api/measures.js";
import { withoutLinks } from "../marking/links.js";
import { RESULTS } from "../marking/marker.js";
import { arrange, element } from "../ui/dom.js";
import { action } from "./dialog-parts.js";
import { spreadOf } from "./spread.js";

/** @import { Task } from "../api/api.js" */
/** @import { Submission } from "../marking/class-list.js" */
/** @import { Mark } from "../marking/marker.js" */

/** @typedef {{ submission: Submission, mark?: Mark, line: HTMLTableRowElement }} Row */

const DOUBTFUL = "to look at";
const TWO_DECIMALS = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
/** A cell of the file is shown up to this length. */
const LONGEST_CELL = 80;
/** How the first columns put rows in order. @type {((a: Row, b: Row) => number)[]} */
const ORDERS = [
  (a, b) => a.submission.name.localeCompare(b.submission.name),
  (a, b) => RESULTS.indexOf(a.mark?.result ?? "no link") - RESULTS.indexOf(b.mark?.result ?? "no link"),
  (a, b) => (a.mark?.figure ?? Number.MAX_VALUE) - (b.mark?.figure ?? Number.MAX_VALUE),
];

export class MarksTable {
  root;
  #goal;
  /** @type {Row[]} */
  #rows;
  #openRun;
  #body = element("tbody");
  #spread = element("figure", { class: "spread" });
  #headings;
  /** A button for each result, which shows only its rows. */
  #tallies = new Map([...RESULTS, DOUBTFUL].map((result) => [result, this.#tally(result)]));
  #only = "";

  /**
   * @param {Submission[]} submissions
   * @param {Task["goal"]} goal
   * @param {string[]} fileColumns Their labels, or none if they are not to be shown.
   * @param {(submission: Submission) => void} openRun
   */
  constructor(submissions, goal, fileColumns, openRun) {
    this.#goal = goal;
    this.#openRun = openRun;
    this.#rows = submissions.map((submission) => ({ submission, line: lineFor(submission, fileColumns) }));
    const titles = ["Student", "Result", measureNamed(goal.figure).label, "Changed", "Remark"];
    this.#headings = [...titles, ...fileColumns].map((title, place) =>
      element("th", { scope: "col" }, ORDERS[place] ? action(title, () => this.#sortBy(place)) : title),
    );
    for (const { line } of this.#rows) this.#body.append(line);
    const head = element("thead", {}, element("tr", {}, ...this.#headings));
    const table = element("table", { style: `--file-columns: ${fileColumns.length}` }, head, this.#body);
    const tallies = element("div", { class: "tallies", role: "group", "aria-label": "Show only" });
    tallies.append(...this.#tallies.values());
    this.root = element(
      "div",
      { class: "stack" },
      element("div", { class: "overview" }, tallies, this.#spread),
      element(
        "div",
        {
          class: `students ${fileColumns.length > 0 ? "with-file" : ""}`,
          role: "region",
          "aria-label": "The students",
          tabindex: 0,
        },
        table,
      ),
    );
  }

  /** @param {(submission: Submission) => Mark | undefined} markOf */
  update(markOf) {
    for (const row of this.#rows.filter(({ mark }) => !mark)) {
      row.mark = markOf(row.submission);
      if (row.mark) this.#fill(row, row.mark);
    }
    for (const [result, tally] of this.#tallies) {
      const count = this.#rows.filter((row) => isAmong(row, result)).length;
      tally.hidden = count === 0 && !RESULTS.slice(0, 2).some((always) => always === result);
      tally.style.setProperty("--share", `${count / this.#rows.length}`);
      tally.children[0].textContent = `${count}`;
    }
    const marks = this.#rows.flatMap(({ mark }) => mark ?? []);
    this.#spread.replaceChildren(...spreadOf(marks, this.#goal));
    this.#filter();
  }

  /**
   * @param {Row} row
   * @param {Mark} mark
   */
  #fill({ submission, line }, { result, figure, changed, remark }) {
    const [student, verdict, number, edits, remarks] = line.cells;
    const name = student.textContent ?? "";
    // Only a link that opens has a list of changes.
    if (changed) student.replaceChildren(action(name, () => this.#openRun(submission), { title: "Open this run" }));
    verdict.replaceChildren(element("span", { "data-result": result }, result));
    number.textContent = typeof figure === "number" ? TWO_DECIMALS.format(figure) : "";
    edits.textContent = changed ?? "";
    // Beside a figure, the remark would only repeat it.
    if (typeof figure !== "number") remarks.prepend(`${remark} `);
  }

  /** @param {string} result */
  #tally(result) {
    const choose = () => {
      this.#only = this.#only === result ? "" : result;
      this.#filter();
    };
    const tally = action(` ${result}`, choose, { "data-result": result });
    tally.prepend(element("strong"));
    return tally;
  }

  #filter() {
    for (const [result, tally] of this.#tallies) tally.setAttribute("aria-pressed", `${result === this.#only}`);
    for (const row of this.#rows) row.line.toggleAttribute("hidden", Boolean(this.#only) && !isAmong(row, this.#only));
  }

  /** @param {number} column */
  #sortBy(column) {
    const sign = this.#headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const heading of this.#headings) heading.removeAttribute("aria-sort");
    this.#headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const lines = [...this.#rows].sort((a, b) => sign * ORDERS[column](a, b)).map(({ line }) => line);
    arrange(this.#body, lines);
  }
}

/**
 * @param {Row} row
 * @param {string} result
 */
const isAmong = ({ submission, mark }, result) =>
  result === DOUBTFUL ? submission.doubts.length > 0 : mark?.result === result;

/**
 * @param {Submission} submission
 * @param {string[]} fileColumns
 */
function lineFor({ name, doubts, cells }, fileColumns) {
  const ofFile = fileColumns.map((label, place) => {
    const text = withoutLinks(cells[place]).replace(/^…$/, "a link");
    const shown = text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text;
    return element("td", { "data-label": label }, shown);
  });
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name || "No name"),
    element("td", {}, element("span", { "data-result": "" }, "not marked")),
    element("td"),
    element("td"),
    element("td", {}, ...(doubts.length > 0 ? [element("em", {}, doubts.join(" "))] : [])),
    ...ofFile,
  );
}
