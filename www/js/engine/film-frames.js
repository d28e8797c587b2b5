// A worker's end of a moving picture: a race's snapshots, at even times of its automatic speed.

import { Session } from "../../pkg/sightline.js";

/** @import { FrameErrand, Snapshot } from "./types.js" */

/** @type {Session | undefined} */
let session;
let secondsPerFrame = 0;

/**
 * @param {FrameErrand} errand
 * @returns {Snapshot}
 */
export function frameOf({ film: { entrants, layers, followed }, frame, frames }) {
  if (!session) {
    session = new Session(entrants.map(({ link }) => link));
    session.show({ layers, followed, isBrief: true, isOverview: true }, false);
    while (session.work());
    secondsPerFrame = session.duration() / (frames - 1);
  }
  if (frame === frames - 1) session.seek(Infinity);
  else if (frame > 0) session.play(secondsPerFrame);
  while (session.work());
  return session.snapshot();
}
