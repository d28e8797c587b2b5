// A run with whatever the code defines. Unlike the API's, it never searches for the optimum, which is the page's job.

import { Run } from "../../../pkg/sightline.js";
import { copyOf } from "../../api/coordinates.js";
import { numberFrom, reasonOf } from "../../api/errors.js";
import { withExperiment } from "../../api/experiment.js";
import { ScriptAgent, momentAfter } from "../../api/script-agent.js";

/** @import { Definitions, Fault, Language } from "../types.js" */

export class CodeRun {
  core;
  /** @type {ScriptAgent | undefined} */
  scriptAgent;
  /** @type {number} */
  horizon;
  /** @type {number} */
  total;
  /** The core keeps only its message. @type {unknown} */
  #thrownByMetric;

  /**
   * @param {string} link
   * @param {Definitions} definitions
   */
  constructor(link, { agent, metric }) {
    /** @type {(a: Float64Array, b: Float64Array) => number} */
    const between = (a, b) => {
      try {
        return numberFrom("A distance", metric?.(copyOf(a), copyOf(b)));
      } catch (thrown) {
        this.#thrownByMetric ??= thrown;
        throw reasonOf(thrown);
      }
    };
    const { core, horizon, episodes } = withExperiment(link, (experiment) => ({
      ...JSON.parse(experiment.json()),
      core: new Run(experiment, Boolean(agent), metric && { between }),
    }));
    this.core = /** @type {Run} */ (core);
    this.horizon = horizon;
    this.total = horizon * episodes;
    const external = this.core.takeExternalAgent();
    this.scriptAgent = agent && external && new ScriptAgent(this.core, external, agent);
  }

  /** @param {number} time */
  runTo(time) {
    if (!this.scriptAgent) return this.core.runTo(time);
    while (this.core.time() < time) this.scriptAgent.step();
  }

  /**
   * @param {unknown} thrown
   * @param {Language} language
   * @returns {Fault}
   */
  explain(thrown, language) {
    const doing = this.scriptAgent?.doing;
    const ofMetric = this.core.metricError();
    const { message, line } = language.explain(ofMetric ? (this.#thrownByMetric ?? new Error(ofMetric)) : thrown);
    if (doing === "set-up" && !ofMetric) return { message, line, method: "agent" };
    const taken = Math.min(this.core.time() - Number(doing === "observe"), this.total - 1);
    const { episode, step } = momentAfter(taken, this.horizon);
    const sentence = /[.?!]$/.test(message) ? message : `${message}.`;
    const method = ofMetric ? "metric" : (doing ?? undefined);
    return {
      message: `${sentence} That was in ${method ? `${method}, in ` : ""}episode ${episode}, at step ${step}.`,
      line,
      method,
    };
  }

  free() {
    this.core.free();
    this.scriptAgent?.free();
  }
}

/** @param {string} link @returns {number} */
export const seedOf = (link) => withExperiment(link, (experiment) => JSON.parse(experiment.json()).seed);

/** After a trap or an overflow of the stack, WebAssembly may be in any state. @param {any} thrown */
export const isFatal = (thrown) =>
  thrown instanceof WebAssembly.RuntimeError ||
  ["RangeError", "InternalError"].includes(thrown?.name) ||
  Boolean(thrown?.pyodide_fatal_error);
