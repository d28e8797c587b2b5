// The core's measures, by name.

import * as core from "../../pkg/sightline.js";

/** @import * as Api from "./api.js" */

/** @type {typeof Api.measures} */
export const measures = () => core.measures();

/** @param {string} [name] A task's goal that names none is about the first. */
export const measureNamed = (name) => measures().find((measure) => measure.name === name) ?? measures()[0];
