// When the page asks for the complete module, and what the user is told meanwhile.

import { Experiment } from "../pkg/sightline.js";
import { messageOf } from "./dom.js";
import { isLoaded, load } from "./modules.js";
import { inform, showWhile, warn } from "./notices.js";

/** @import { Edition } from "./modules.js" */

let hasExcusedSlowness = false;

export function waitForComplete() {
  const request = load("complete");
  showWhile(request, "Loading the rest of Sightline…");
  return request;
}

/**
 * Acts at once if the complete module is here, and otherwise when it has come.
 * @param {string} what Names what is being opened, for a failure.
 * @param {() => void} act
 */
export function withComplete(what, act) {
  if (isLoaded("complete")) return act();
  waitForComplete().then(act, (fault) =>
    warn(`${what} could not be opened (${messageOf(fault)}). Your work is safe.`, {
      label: "Try again",
      act: () => withComplete(what, act),
    }),
  );
}

/**
 * The lean module stands in for as long as the complete one is not here, if it can.
 * @param {string} link
 * @returns {Edition}
 */
export function editionToRun(link) {
  if (isLoaded("complete")) return "complete";
  const experiment = Experiment.fromLink(link);
  const suits = experiment.runsInLean();
  experiment.free();
  if (!suits) waitForComplete();
  return suits ? "lean" : "complete";
}

/**
 * Gets the complete module for its speed alone, while the lean one carries on.
 * @param {() => void} onArrival
 */
export function speedUp(onArrival) {
  load("complete").then(onArrival, (fault) => {
    if (!hasExcusedSlowness) inform(`Runs are slower for now (${messageOf(fault)}).`);
    hasExcusedSlowness = true;
  });
}
