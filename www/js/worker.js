// The run's thread. The core's Playback decides everything, and this passes its messages and wakes it when it asks.

import { Playback } from "../pkg/sightline.js";
import { onceBooted } from "./engine/boot.js";

/** @import { Command } from "./engine/types.js" */

/** @type {Playback | undefined} */
let playback;
let isScheduled = false;

// A message, unlike a timer, comes back without a delay.
const { port1: receiver, port2: sender } = new MessageChannel();
receiver.onmessage = () => guarded(tick);

onceBooted((/** @type {Command} */ command) =>
  guarded(() => {
    (playback ??= new Playback()).obey(JSON.stringify(command));
    schedule(0);
  }),
);

function tick() {
  isScheduled = false;
  const { update, wait } = playback?.tick() ?? {};
  if (update) self.postMessage(update);
  if (typeof wait === "number") schedule(wait);
}

/** @param {number} wait In milliseconds. */
function schedule(wait) {
  if (isScheduled) return;
  isScheduled = true;
  if (wait > 0) setTimeout(() => guarded(tick), wait);
  else sender.postMessage(null);
}

/** @param {() => void} task */
function guarded(task) {
  try {
    task();
  } catch (error) {
    self.postMessage({ crash: String(error) });
  }
}
