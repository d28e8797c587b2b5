// A chart as tables, made when they are asked for. They hold still while the run goes on.

import { unpacked } from "../engine/packed.js";
import { box, element } from "../ui/dom.js";
import { showToRead, table } from "../ui/reader.js";
import { labelOf, printed } from "./series.js";

/** @import { Cell } from "../ui/reader.js" */
/** @import { Chart, Series } from "../engine/types.js" */

/** Beside the last, which is always kept. */
const MAX_ROWS = 60;
/** So that the rows that are kept fall on round numbers. */
const STRIDES = [1, 2, 5, 10, 20, 50];
const place = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
}).format;

/**
 * @param {string} name Of the chart.
 * @param {() => void} show
 */
export function tableButton(name, show) {
  const attributes = { class: "quiet tabulate", "aria-label": `Table of ${name}`, title: "Show as a table" };
  const opener = element("button", attributes, box("table-icon").children[0].cloneNode(true));
  opener.addEventListener("click", show);
  return opener;
}

/** @param {Chart} chart */
export function showAsTables(chart) {
  const { title, status, excuse, series } = chart;
  const levels = series.filter(({ stroke }) => stroke === "level");
  const curves = series
    .filter(({ stroke }) => !["level", "shapes"].includes(stroke))
    .map((each) => columnOf(each, chart));
  // Nothing is interpolated, so series share a table only if they have their points at the same places.
  const groups = [...new Set(curves.map(({ xs }) => xs))]
    .filter(Boolean)
    .map((xs) => curves.filter((curve) => curve.xs === xs));
  const tables = groups.map((columns) =>
    thinnedTable(
      [chart.xLabel, ...columns.map(({ heading }) => heading)],
      columns[0].points.map(([x], row) => [
        chart.categories[x]?.[1] ?? place(x),
        ...columns.map(({ cell }) => cell(row)),
      ]),
    ),
  );
  const heights = levels.flatMap((level) =>
    unpacked(level.points).map(([, y]) =>
      element("p", {}, ...labelOf(level), `: ${printed(y, chart.decimals, level.error || null)}`),
    ),
  );
  const absence = excuse ?? (tables.length > 0 ? "" : "There are no points yet.");
  showToRead(title, absence ? [element("p", {}, absence)] : [statusLine(status), ...heights, ...tables]);
}

/** @param {string} status Whether the figures are exact, a bound or an estimate. */
export const statusLine = (status) => element("p", {}, "Status: ", element("strong", {}, status));

/**
 * @param {Cell[]} headings
 * @param {Cell[][]} rows
 * @param {number} most
 */
export function thinnedTable(headings, rows, most = MAX_ROWS) {
  const stride = STRIDES.find((each) => rows.length <= each * most) ?? Math.ceil(rows.length / most);
  const kept = rows.filter((_, row) => row % stride === 0 || row === rows.length - 1);
  const note = `Thinned to ${kept.length} of the chart's ${place(rows.length)} points. Nothing is averaged.`;
  return table(stride > 1 ? note : "", headings, kept);
}

/**
 * @param {Series} series
 * @param {Chart} chart
 */
function columnOf(series, { xLimit, now, decimals, categories }) {
  // The future that scrubbing takes away is the present run's, and not that of other runs.
  const end = /^(s\d|ghost)/.test(series.ink) && series.stroke !== "dashed" ? xLimit : Math.min(xLimit, now);
  const isCones = series.stroke === "cones";
  // A cone has three points, and an interval is two cones with one tip.
  const perTip = categories.length > 0 ? 6 : 3;
  const points = unpacked(series.points).filter(([x], index) => (isCones ? index % perTip === 1 : x <= end));
  return {
    points,
    xs: points.map(([x]) => x).join(),
    heading: element("span", {}, ...labelOf(series), isCones ? ": tips" : ""),
    cell: (/** @type {number} */ row) => printed(points[row][1], decimals, series.band?.[row] || null),
  };
}
