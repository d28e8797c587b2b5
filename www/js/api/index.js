// The JavaScript API, which xtask/api.js bundles with the compiled core. api.d.ts says what each part does.

import bytes from "sightline:core";
import init, * as core from "../../pkg/sightline.js";
import { withExperiment } from "./experiment.js";
import { Run } from "./run.js";

/** @import * as Api from "./api.js" */

export { Run };
export { RunError } from "./errors.js";

await init({ module_or_path: bytes });

/** @type {typeof Api.run} */
export function run(source, plugins) {
  const whole = new Run(source, plugins);
  try {
    return whole.finish();
  } finally {
    whole.free();
  }
}

/** @type {typeof Api.show} */
export const show = (source) => withExperiment(source, (experiment) => JSON.parse(experiment.json()));

/** @type {typeof Api.link} */
export const link = (source, base = "") =>
  base.split("#")[0] + withExperiment(source, (experiment) => experiment.link());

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
