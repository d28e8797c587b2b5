// How series are told apart, and how their names and values are written.

import { key, rich } from "../ui/dom.js";

/** @import { Series } from "../engine/types.js" */

const INKS = /** @type {const} */ (["s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8"]);

/**
 * A study's entries have eight colours, and then the same again, dashed, as in the core's charts.
 * @param {number} place
 * @returns {Pick<Series, "ink" | "stroke">}
 */
export const styleOf = (place) => ({ ink: INKS[place % INKS.length], stroke: place < INKS.length ? "line" : "dashed" });

/**
 * A sample of a curve, with the shape or number that the core draws on it.
 * @param {Pick<Series, "ink" | "stroke">} series
 */
export function seriesKey({ ink, stroke }) {
  const sample = key(ink, stroke);
  if (!["dots", "rings", "cones", "shapes"].includes(stroke)) sample.dataset.badge = ink.replace(/^s(?=\d)/, "");
  return sample;
}

/** @param {number} place Of an entry. */
export const keyOf = (place) => seriesKey(styleOf(place));

/**
 * A study's labels are the user's own text, and have no markup.
 * @param {Pick<Series, "ink" | "label">} series
 */
export const labelOf = ({ ink, label }) => (/^s\d/.test(ink) ? [label] : rich(label));

/** By the number of decimals. They are slow to make. @type {Intl.NumberFormat[]} */
const formats = [];

/**
 * @param {number} value
 * @param {number} decimals
 * @param {number | null} error Half the width of its interval.
 */
export function printed(value, decimals, error = null) {
  const { format } = (formats[decimals] ??= new Intl.NumberFormat("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    roundingMode: "halfEven",
    signDisplay: "negative",
  }));
  return error === null ? format(value) : `${format(value)} ± ${format(error)}`;
}
