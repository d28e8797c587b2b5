// `npx --no sightline task`: the link that a lecturer hands out.

import { parseArgs } from "node:util";
import { checkTask, link, measures, show } from "sightline";
import { readSource } from "./files.js";
import { withProgress } from "./progress/line.js";

/** @import { Task } from "sightline" */

export const USAGE = `Usage: npx --no sightline task START --may-change FIELDS (--under N | --over N) [OPTIONS]

Prints a link that opens START with a goal. START is a link, an example's name or a JSON file.

  --may-change FIELDS  What students may change, such as agent.alpha,metric. It may be given again
  --figure NAME        What the goal is about: ${measures()
    .map(({ name }) => name)
    .join(", ")}. The first is the default
  --under N, --over N  The goal
  --base URL           Where the playground is. The default is the address in START, if it has one`;

const TEXT = /** @type {const} */ ({ type: "string" });
const TEXTS = /** @type {const} */ ({ type: "string", multiple: true });

/** @param {string[]} args */
export async function perform(args) {
  const options = { "may-change": TEXTS, figure: TEXT, under: TEXT, over: TEXT, base: TEXT };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [start] = positionals;
  if (positionals.length !== 1 || !values["may-change"] || !(values.under ?? values.over)) throw new Error(USAGE);

  const experiment = show(await readSource(start));
  const figure = /** @type {Task["goal"]["figure"]} */ (values.figure);
  const task = {
    may_change: [...new Set(values["may-change"].flatMap((paths) => paths.split(/[\s,]+/)).filter(Boolean))],
    goal: { figure, under: numberIn("under", values.under), over: numberIn("over", values.over) },
  };
  const base = values.base ?? (start.includes("#") ? start : "");
  const whole = { ...experiment, view: { ...experiment.view, task } };
  await withProgress("Running the start, to check the goal", () => checkTask(whole));
  console.log(link(whole, base));
}

/**
 * @param {string} option
 * @param {string | undefined} text
 */
function numberIn(option, text) {
  if (text === undefined) return undefined;
  if (!text.trim() || !Number.isFinite(Number(text))) throw new Error(`--${option} must be a number, not "${text}".`);
  return Number(text);
}
