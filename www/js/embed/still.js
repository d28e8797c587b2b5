// A figure as plain pictures and text, for a printer. Printing waits for no worker, so the run is made here and now.

import { Experiment, Painter, Race, chartSvg, examples } from "../../pkg/sightline.js";
import { usualLayers } from "../lab/layer-list.js";
import { element, rich } from "../ui/dom.js";

/** @import { Options } from "./options.js" */
/** @import { Card, Example, Snapshot } from "../engine/types.js" */

/** Milliseconds for one figure. A longer run is printed as far as it got, and says so. */
const PATIENCE = 4000;
/** By the name of the panel. @type {Record<string, string>} */
const CHART_IDS = { regret: "regret", return: "returns", cover: "cover", slice: "slice" };

/** @param {() => void} prepare Is called before each printing, and each preview of one. */
export function beforePrinting(prepare) {
  addEventListener("beforeprint", prepare);
  matchMedia("print").addEventListener("change", ({ matches }) => matches && prepare());
}

/**
 * @param {string} link
 * @param {number} stepsDone A reader of paper cannot press Run, so a run that has not begun is printed at its end.
 * @param {Options} options
 */
export function stillOf(link, stepsDone, { panels, layers, example }) {
  const experiment = Experiment.fromLink(link);
  const suited = /** @type {Example[]} */ (examples()).find(({ name }) => name === example)?.layers ?? [];
  const shown =
    layers ?? (suited.length > 0 ? suited : usualLayers(JSON.parse(experiment.json()).world.kind === "maze"));
  const snapshot = snapshotOf(link, stepsDone || Infinity, shown);
  const charts = snapshot.charts.filter(({ id }) => panels.some((panel) => CHART_IDS[panel] === id));
  const pictures = charts.map((chart) => chartSvg(chart, link));
  if (panels.includes("map")) {
    const painter = new Painter();
    painter.receive(snapshot.scene);
    const phase = experiment.phase(snapshot.phase);
    pictures.unshift(painter.svg(phase, { layers: shown }, true, true, snapshot.cursor, link));
    phase.free();
    painter.free();
  }
  experiment.free();

  const columns = `grid-template-columns: repeat(${Math.min(2, pictures.length)}, minmax(0, 1fr))`;
  const grid = element("div", {
    style: `flex: 1; min-height: 0; display: grid; grid-auto-rows: minmax(0, 1fr); ${columns}`,
  });
  grid.append(...pictures.map(fitted));
  const lines = wordsOf(snapshot, panels).map((line) => element("p", { style: "margin: 0.2em 0" }, ...rich(line)));
  const style =
    "display: flex; flex-direction: column; height: 100%; color: #000; font: 13px/1.4 sans-serif; text-align: left";
  return element("div", { style }, ...(pictures.length > 0 ? [grid] : []), ...lines);
}

/**
 * @param {string} link
 * @param {number} steps
 * @param {string[]} layers
 * @returns {Snapshot}
 */
function snapshotOf(link, steps, layers) {
  const race = new Race([link]);
  const deadline = performance.now() + PATIENCE;
  race.show({ layers }, true);
  race.seek(steps);
  while (race.work() && performance.now() < deadline);
  const snapshot = race.snapshot();
  race.free();
  return snapshot;
}

/** @param {string} svg The core's, in which all text is escaped. */
function fitted(svg) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  for (const side of ["width", "height"]) picture.setAttribute(side, "100%");
  return picture;
}

/**
 * @param {Snapshot} snapshot
 * @param {string[]} panels
 */
function wordsOf({ sentence, listing, figures, card, cursor, total }, panels) {
  return [
    cursor < total && `Step ${cursor.toLocaleString("en")} of ${total.toLocaleString("en")}.`,
    panels.includes("sentence") && sentence.text,
    ...(panels.includes("algorithm") ? listing.map(({ text }, place) => `${place + 1}. ${text}`) : []),
    panels.includes("figures") && figures.map(({ label, value }) => `${label}: **${value}**`).join(" · "),
    ...(panels.includes("theorem") && card ? theoremInWords(card) : []),
  ].filter((line) => typeof line === "string");
}

/** @param {Card} card */
function theoremInWords({ promise, claims, checks }) {
  return [
    promise,
    ...claims.map(
      ({ name, formula, bound, outcome }) => `**${name}:** ${formula}. The bound: ${bound}. This run: ${outcome}.`,
    ),
    ...checks.map(({ status, text }) => `**Hypothesis, ${status.replace("-", " ")}:** ${text}`),
  ];
}
