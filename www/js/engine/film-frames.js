// A worker's end of a moving picture: a race's snapshots, at even times of its automatic speed.

import { Race } from "../../pkg/sightline.js";

/** @import { FrameErrand, Snapshot } from "./types.js" */

/** @type {Race | undefined} */
let race;
let secondsPerFrame = 0;

/**
 * @param {FrameErrand} errand
 * @returns {Snapshot}
 */
export function frameOf({ film: { entrants, layers, followed }, frame, frames }) {
  if (!race) {
    race = new Race(entrants.map(({ link }) => link));
    race.show({ layers, followed, isBrief: true, isOverview: true }, false);
    while (race.work());
    secondsPerFrame = race.duration() / (frames - 1);
  }
  if (frame === frames - 1) race.seek(Infinity);
  else if (frame > 0) race.play(secondsPerFrame);
  while (race.work());
  return race.snapshot();
}
