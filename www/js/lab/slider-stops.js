// When a slider is touched, asks for the runs of its other stops, the nearest first.

import { box } from "../ui/dom.js";

/** @import { Store } from "../app/store.js" */
/** @import { CurvesAhead } from "../engine/curves-ahead.js" */
/** @import { LiveEdits } from "./live-edits.js" */

const MAX_STOPS = 60;
/** In characters. A larger maze is slow to pack, and its runs are too long to keep. */
const LONGEST_LINK = 20_000;

/**
 * @param {Store} store
 * @param {LiveEdits} edits
 * @param {CurvesAhead} ahead
 */
export function runSlidersAhead(store, edits, ahead) {
  /** The path of the slider that was touched last. */
  let touched = "";

  /**
   * Each link is made when it is wanted, from the experiment as it is then.
   * @param {string} path
   * @param {number[]} stops
   */
  function* linksAt(path, stops) {
    for (const stop of stops) {
      const link = store.linkAfterEdit(path, stop, edits.placingOf(path));
      if (link) yield link;
    }
  }

  /** @param {Event} event */
  const touch = ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.matches(".field > [type=range]"))) return;
    const path = target.parentElement?.dataset.path ?? "";
    if (path !== touched) ahead.cancel();
    touched = path;
    if (store.experiment.link.length <= LONGEST_LINK) ahead.want(linksAt(path, stopsOf(target)));
  };
  for (const type of ["pointerdown", "focusin", "input"]) box("form").addEventListener(type, touch);
  store.on("experiment", ({ cause }) => (cause.kind === "edit" && cause.path === touched) || ahead.cancel());
  store.on("screen", () => store.place === "lab" || ahead.cancel());
}

/** @param {HTMLInputElement} slider */
function stopsOf(slider) {
  const [min, max, step, value] = [slider.min, slider.max, slider.step, slider.value].map(Number);
  const here = Math.round((value - min) / step);
  const places = Array.from({ length: 2 * MAX_STOPS }, (_, turn) => here + (turn % 2 ? -1 : 1) * (1 + (turn >> 1)));
  const stops = places.map((place) => Number((min + place * step).toPrecision(12)));
  return stops.filter((stop) => min <= stop && stop <= max).slice(0, MAX_STOPS);
}
