// How a class's figures are spread: a histogram, with the goal drawn across it.

import { measureNamed } from "../api/measures.js";
import { element } from "../ui/dom.js";
import { inFigures } from "./dialog-parts.js";

/** @import { Task } from "../api/api.js" */
/** @import { Mark } from "../marking/marker.js" */

const MOST_BARS = 24;

/**
 * @param {Mark[]} marks
 * @param {Task["goal"]} goal
 * @returns {HTMLElement[]} Nothing if no run has a figure.
 */
export function spreadOf(marks, { figure, under, over }) {
  const scored = marks.filter((mark) => typeof mark.figure === "number");
  if (scored.length === 0) return [];
  const values = scored.map((mark) => Number(mark.figure)).sort((a, b) => a - b);
  const limits = Object.entries({ over, under }).flatMap(([word, at]) => (at === undefined ? [] : [{ word, at }]));
  const { from, width, count } = binsFor(
    values,
    limits.map(({ at }) => at),
  );
  const bins = Array.from({ length: count }, () => ({ met: 0, missed: 0 }));
  for (const { figure: value, result } of scored) {
    const place = Math.min(Math.max(Math.floor((Number(value) - from) / width), 0), count - 1);
    bins[place][result === "met" ? "met" : "missed"]++;
  }
  const tallest = Math.max(...bins.map(({ met, missed }) => met + missed));
  const edge = (/** @type {number} */ place) => inFigures(Number((from + place * width).toFixed(9)));
  const hasMore = values[values.length - 1] > from + count * width;
  const bars = bins.map(({ met, missed }, place) => {
    const span = `${edge(place)} ${hasMore && place === count - 1 ? "or more" : `to ${edge(place + 1)}`}`;
    /** @type {(result: string, students: number) => HTMLElement} */
    const part = (result, students) => element("i", { "data-result": result, style: `--share: ${students / tallest}` });
    const total = element("b", {}, `${met + missed || ""}`);
    return element("span", { title: `${span}: ${met + missed}` }, total, part("not met", missed), part("met", met));
  });
  const across = (/** @type {number} */ value) => (value - from) / (count * width);
  const lines = limits.map(({ word, at }) => {
    const attributes = { class: `limit ${word} ${across(at) > 0.5 ? "late" : ""}`, style: `--at: ${across(at)}` };
    return element("div", attributes, `Goal: ${word} ${at}`);
  });
  const stride = Math.ceil(count / 5);
  const ticks = [...Array(count + 1).keys()]
    .filter((place) => place % stride === 0)
    .map((place) => element("span", { style: `--at: ${place / count}` }, edge(place)));
  const status = [...new Set(scored.map(({ figureIs }) => figureIs))].join(" or ");
  const [least, median, most] = [0, 0.5, 1].map((share) => inFigures(quantile(values, share)));
  const runs = `${values.length} ${values.length === 1 ? "run" : "runs"}`;
  const caption = [
    element("strong", {}, `${measureNamed(figure).label} (${status})`),
    ` in ${runs}: from ${least} to ${most}, with a median of ${median}.`,
    hasMore ? ` The last bar holds all from ${edge(count - 1)} up.` : "",
  ];
  const plot = [element("div", { class: "bars" }, ...bars, ...lines), element("div", { class: "ticks" }, ...ticks)];
  return [element("figcaption", {}, ...caption), element("div", { "aria-hidden": "true" }, ...plot)];
}

/**
 * Bins of a round width, with the goal on an edge. A few very large values share the last, so they squeeze no others.
 * @param {number[]} values In order.
 * @param {number[]} limits
 */
function binsFor(values, limits) {
  const [lower, upper, most] = [0.25, 0.75, 1].map((share) => quantile(values, share));
  const low = Math.min(values[0], ...limits);
  const high = Math.max(Math.min(most, upper + 3 * (upper - Math.min(lower, ...limits))), ...limits);
  const rough = (high - low || Math.abs(high) || 1) / Math.min(MOST_BARS, 6 + values.length / 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = power * ([1, 2, 2.5, 5].find((step) => step * power >= rough) ?? 10);
  const from = limits[0] - width * Math.ceil((limits[0] - low) / width);
  return { from, width, count: Math.floor((high - from) / width) + 1 };
}

/**
 * @param {number[]} values In order.
 * @param {number} share
 */
function quantile(values, share) {
  const place = share * (values.length - 1);
  const below = values[Math.floor(place)];
  return below + (place % 1) * (values[Math.ceil(place)] - below);
}
