// An experiment, with what is often asked of it. A large maze is slow to pack and unpack.

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Fields } from "../engine/types.js" */

/** @typedef {ReturnType<typeof opened>} Opened */

/** @param {Experiment} experiment */
export function opened(experiment) {
  return { experiment, link: experiment.link(), .../** @type {Fields} */ (JSON.parse(experiment.json())) };
}
