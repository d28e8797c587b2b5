// A worker's end of `startWorker`.

import * as complete from "../pkg/complete.js";
import * as lean from "../pkg/sightline.js";

/** Of the edition that this worker was given. @type {typeof lean.Session} */
export let Session;

/**
 * Holds messages back until the module has come.
 * @template Message
 * @param {(message: Message) => void} obey
 */
export function onceBooted(obey) {
  /** @type {Message[]} */
  const early = [];
  self.onmessage = ({ data }) => {
    if (!("module" in data)) return early.push(data);
    const isLean = data.edition === "lean";
    (isLean ? lean.initSync : complete.initSync)({ module: data.module });
    Session = isLean ? lean.Session : complete.Session;
    self.onmessage = (event) => obey(event.data);
    for (const message of early) obey(message);
  };
}
