// How a study's entries are told apart: eight colours, and then the same again, dashed.

import { key } from "./dom.js";

const COLOURS = 8;

/** @param {number} place */
export const inkOf = (place) => /** @type {const} */ (`s${(place % COLOURS) + 1}`);

/** @param {number} place */
export const keyOf = (place) => key(inkOf(place), place < COLOURS ? "line" : "dashed");
