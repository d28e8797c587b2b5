// A worker's end of a curve that is worked out ahead. It works in short shifts, so the page can stop asking at any time.

import { Session } from "../../pkg/sightline.js";

/** @import { CurveErrand, Snapshot } from "./types.js" */

/** In milliseconds. */
const SHIFT = 20;

/** @type {Session | undefined} */
let session;
let present = "";

/**
 * @param {CurveErrand} errand
 * @returns {Snapshot | null} The run's last moment, without its map. Null until the run and its optimum are finished.
 */
export function workOnCurve({ curve: link, layers }) {
  if (session && link !== present) session.restart([link]);
  session ??= new Session([link]);
  present = link;
  session.show({ layers }, false);
  session.follow(true);
  session.seek(Infinity);
  const deadline = performance.now() + SHIFT;
  while (session.work() && !session.isSettled() && performance.now() < deadline);
  return session.isSettled() ? { ...session.snapshot(), scene: null } : null;
}
