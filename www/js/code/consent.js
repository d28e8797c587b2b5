// The code that the user has asked to run since the page was opened. No other is ever run for them.

/** @import { Code } from "../engine/types.js" */

/** @type {Set<string>} */
const allowed = new Set();

/** @param {Code} code */
export const allow = ({ language, text }) => void allowed.add(`${language}:${text}`);

/** @param {Code} code */
export const isAllowed = ({ language, text }) => allowed.has(`${language}:${text}`);
