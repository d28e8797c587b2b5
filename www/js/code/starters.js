// The code to begin from. The files are in www/starters.

import files from "sightline:starters";

/** @import { Opened } from "../app/opened.js" */
/** @import { Code } from "../engine/types.js" */

/** By the name of their files. @type {Record<string, string>} */
export const STARTERS = {
  walker: "A random walker",
  epsilon_greedy: "ε-greedy",
  count_bonus: "A count bonus",
  neighbour_bonus: "A nearest-neighbour bonus",
  metric: "A metric, for a built-in agent",
};

export const EXTENSIONS = { javascript: "js", python: "py" };

/**
 * @param {string} name
 * @param {Code["language"]} language
 * @param {Opened} document Where states are points of a small box, the starter's sizes are made to suit that.
 * @returns {Code}
 */
export function starter(name, language, { world, metric, cover_radius: radius }) {
  const text = files[`${name}.${EXTENSIONS[language]}`].trimEnd();
  const hasUnitSteps = world.rows || metric.kind === "discrete";
  return { language, text: hasUnitSteps ? text : text.replace(/\b(CELL|RADIUS) = [\d.]+/, `$1 = ${radius}`) };
}

/**
 * The name of the starter that this is, if it has not been edited.
 * @param {Code} code
 * @param {Opened} document
 */
export const starterName = ({ language, text }, document) =>
  Object.keys(STARTERS).find((name) => starter(name, language, document).text === text);
