// A worker's end of a curve that is worked out ahead. It works in short shifts, so the page can stop asking at any time.

import { Race } from "../../pkg/sightline.js";

/** @import { CurveErrand, Snapshot } from "./types.js" */

/** In milliseconds. */
const SHIFT = 20;

/** @type {Race | undefined} */
let race;
let present = "";

/**
 * @param {CurveErrand} errand
 * @returns {Snapshot | null} The run's last moment, without its map. Null until the run and its optimum are finished.
 */
export function workOnCurve({ curve: link, layers }) {
  if (race && link !== present) race.restart([link]);
  race ??= new Race([link]);
  present = link;
  race.show({ layers }, false);
  race.follow(true);
  race.seek(Infinity);
  const deadline = performance.now() + SHIFT;
  while (race.work() && !race.isSettled() && performance.now() < deadline);
  return race.isSettled() ? { ...race.snapshot(), scene: null } : null;
}
