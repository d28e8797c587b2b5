// A run, with or without an external agent and metric. Their errors end the run, and nothing else.

import { Run as CoreRun } from "../../pkg/sightline.js";
import { copyOf } from "./coordinates.js";
import { RunError, describe, numberFrom, reasonOf } from "./errors.js";
import { withExperiment } from "./experiment.js";
import { ScriptAgent, momentAfter } from "./script-agent.js";

/** @import * as Api from "./api.js" */

/** @param {Api.Plugins} plugins */
function checkPlugins(plugins) {
  if (typeof plugins !== "object" || !plugins) {
    throw new TypeError(`Plug-ins are given as { agent, metric }, and not as ${describe(plugins)}.`);
  }
  for (const [name, plugin] of Object.entries(plugins)) {
    if (name !== "agent" && name !== "metric") {
      throw new TypeError(`There is no plug-in "${name}". There are "agent" and "metric".`);
    }
    if (plugin !== undefined && typeof plugin !== "function") {
      throw new TypeError(
        `The ${name} must be a function, not ${describe(plugin)}. Its settings go in the experiment.`,
      );
    }
  }
}

/** @implements {Api.Run} */
export class Run {
  experiment;
  /** @type {CoreRun | null} */
  #held;
  #scriptAgent;
  /** Empty if no link can repeat the run. */
  #link;
  /** @type {string | undefined} */
  #title;
  /** @type {RunError | null} */
  #error = null;
  /** What the metric threw, of which the core keeps only the message. @type {unknown} */
  #thrownByMetric;
  #isStepping = false;

  /**
   * @param {Api.Source} source
   * @param {Api.Plugins} plugins
   */
  constructor(source, plugins = {}) {
    checkPlugins(plugins);
    const { agent, metric } = plugins;
    const { json, link, core } = withExperiment(source, (experiment) => ({
      json: experiment.json(),
      link: agent || metric ? "" : experiment.link(),
      core: new CoreRun(experiment, Boolean(agent), metric && this.#checkedMetric(metric)),
    }));
    const external = core.takeExternalAgent();
    this.experiment = /** @type {Api.Resolved} */ (Object.freeze(JSON.parse(json)));
    this.#held = core;
    this.#scriptAgent = agent && external && new ScriptAgent(core, external, agent);
    this.#link = link;
    this.#title = agent ? "Your agent" : metric && "Under your metric";
  }

  get steps() {
    return this.#core.time();
  }

  get isFinished() {
    return this.steps === this.#total;
  }

  get error() {
    return this.#error;
  }

  /** @returns {Api.Step | null} */
  step() {
    return this.#stepping(() => (this.isFinished ? null : (this.#scriptAgent ?? this.#core).step()));
  }

  episode() {
    const steps = [];
    for (const step of this) {
      steps.push(step);
      if (step.step === this.experiment.horizon || step.terminated) break;
    }
    return steps;
  }

  finish() {
    if (this.#scriptAgent) while (this.step());
    else this.#stepping(() => this.#core.runTo(this.#total));
    return this.report();
  }

  /** @returns {Api.Report} */
  report() {
    return this.#error ? structuredClone(this.#error.report) : this.#core.report();
  }

  mapSvg() {
    return this.#core.mapSvg(this.#title, this.#link);
  }

  replayLink(name = "A recorded run", base = "") {
    if (typeof name !== "string") throw new TypeError(`A run's name must be a string, not ${describe(name)}.`);
    return base.split("#")[0] + this.#core.replayLink(name);
  }

  free() {
    if (this.#isStepping) throw new Error("A run cannot be freed in the middle of a step.");
    if (!this.#held) return;
    this.#held.free();
    this.#scriptAgent?.free();
    this.#held = null;
  }

  *[Symbol.iterator]() {
    for (let step = this.step(); step; step = this.step()) yield step;
  }

  get #core() {
    if (!this.#held) throw new Error("This run has been freed.");
    return this.#held;
  }

  get #total() {
    return this.experiment.horizon * this.experiment.episodes;
  }

  /** @param {Api.Metric} metric */
  #checkedMetric(metric) {
    /** @type {(a: Float64Array, b: Float64Array) => number} */
    const between = (a, b) => {
      try {
        return numberFrom("A distance", metric(copyOf(a), copyOf(b)));
      } catch (thrown) {
        this.#thrownByMetric = thrown;
        throw reasonOf(thrown);
      }
    };
    return { between };
  }

  /**
   * @template T
   * @param {() => T} advance
   */
  #stepping(advance) {
    if (this.#error) throw this.#error;
    if (this.#isStepping) throw new Error("A plug-in cannot step its own run.");
    const core = this.#core;
    this.#isStepping = true;
    try {
      return advance();
    } catch (thrown) {
      throw (this.#error = this.#explain(thrown, core));
    } finally {
      this.#isStepping = false;
    }
  }

  /**
   * @param {unknown} thrown
   * @param {CoreRun} core
   */
  #explain(thrown, core) {
    const doing = this.#scriptAgent?.doing;
    const taken = Math.min(core.time() - Number(doing === "observe"), this.#total - 1);
    const { episode, step } = momentAfter(taken, this.experiment.horizon);
    const stopped = `The run stopped at episode ${episode}, step ${step}.`;
    // A broken metric's stand-in distances may be what tripped the agent.
    const ofMetric = core.metricError();
    if (ofMetric) return new RunError(`${stopped} ${ofMetric}`, this.#thrownByMetric, core.report());
    if (doing)
      return new RunError(`${stopped} The agent's ${doing} failed: ${reasonOf(thrown)}`, thrown, core.report());
    return new RunError(`${stopped} ${reasonOf(thrown)}`, undefined, core.report());
  }
}

/** @type {typeof Api.run} */
export function run(source, plugins) {
  const whole = new Run(source, plugins);
  try {
    return whole.finish();
  } finally {
    whole.free();
  }
}
