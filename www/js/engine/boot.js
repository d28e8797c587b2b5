// A worker's end of `startWorker`.

import { initSync } from "../../pkg/sightline.js";

/**
 * The first message is the compiled core. The others are obeyed.
 * @template Message
 * @param {(message: Message) => void} obey
 */
export function onceBooted(obey) {
  self.onmessage = ({ data: module }) => {
    initSync({ module });
    self.onmessage = ({ data }) => obey(data);
  };
}
