// The interquartile means of a study's entries, and how often each beats each other.

import { keyOf, printed } from "../charts/series.js";
import { box, element, fill } from "../ui/dom.js";

/** @import { Measure, Standing } from "../engine/core.js" */

/**
 * @param {string[]} labels Of the entries.
 * @param {Standing[]} standings
 * @param {Measure} measure What they are of.
 */
export function showStandings(labels, standings, measure) {
  fill(box("study-standings"), [labels, standings, measure], () => {
    const headings = ["Entry", `Interquartile mean of ${measure.words}`, ...labels.map((label) => `Beats ${label}`)];
    const rows = standings.map(({ interquartile_mean: mean, beats }, place) => {
      const chances = beats.map((chance, rival) =>
        chance === null || rival === place ? "–" : `${printed(100 * chance, 0)}%`,
      );
      const cells = [inWords(mean), ...chances].map((text) => element("td", {}, text));
      return element("tr", {}, element("th", { scope: "row" }, keyOf(place), labels[place]), ...cells);
    });
    const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
    return [element("thead", {}, head), element("tbody", {}, ...rows)];
  });
}

/** @param {Standing["interquartile_mean"]} mean */
function inWords(mean) {
  if (!mean) return "–";
  const brief = (/** @type {number} */ figure) => printed(figure, Math.abs(mean.value) >= 100 ? 0 : 2);
  return brief(mean.value) + (mean.interval ? ` (${mean.interval.map(brief).join(" to ")})` : "");
}
