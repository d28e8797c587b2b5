// The JavaScript API, which xtask/api.js bundles with the compiled core. api.d.ts says what each part does.

import bytes from "sightline:core";
import init, * as core from "../../pkg/sightline.js";
import { openingLink } from "../embed/opening.js";
import { readOptions } from "../embed/options.js";
import { withExperiment } from "./experiment.js";

/** @import * as Api from "./api.js" */

export { RunError } from "./errors.js";
export { show } from "./experiment.js";
export { judge } from "./judge.js";
export { measures } from "./measures.js";
export { Run, run } from "./run.js";
export { checkTask } from "./task-check.js";

await init({ module_or_path: bytes });

/** @type {typeof Api.link} */
export const link = (source, base = "") =>
  base.split("#")[0] + withExperiment(source, (experiment) => experiment.link());

/** @type {typeof Api.figureErrors} */
export function figureErrors({ link: address = "", ...options }) {
  /** @type {string[]} */
  const errors = [];
  const complain = (/** @type {string} */ error) => void errors.push(error);
  const hash = address.match(/#[^]*/)?.[0] ?? "";
  if (address && !hash) complain("link has no part from # on.");
  openingLink(readOptions(`${new URLSearchParams(options)}`, complain), hash, complain);
  return errors;
}

/** @type {typeof Api.examples} */
export function examples() {
  const all = /** @type {ReturnType<typeof Api.examples>} */ (core.examples());
  return all.map(({ name, title, point }) => ({ name, title, point }));
}

/** @type {typeof Api.regretSvg} */
export function regretSvg(reports) {
  const curves = Object.entries(reports).map(([name, report]) => {
    if (!Array.isArray(report?.returns)) throw new TypeError("regretSvg takes reports by name: { mine: report }.");
    if (report.regret === null) throw new Error(`${name} has no regret: its episodes do not begin at the start.`);
    const status = report.regret_is + (report.error ? ", stopped early" : "");
    return { label: `${name} (${status})`, best: report.optimum.lower, optima: report.optima, returns: report.returns };
  });
  return core.regretSvg(JSON.stringify(curves));
}
