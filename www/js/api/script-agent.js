// Takes a run's steps for an agent written in JavaScript.

import { describe, numberFrom } from "./errors.js";

/** @import { Run as CoreRun, ExternalAgent } from "../../pkg/sightline.js" */
/** @import { Agent, Equipment, Moment, Pair, State, Step } from "./api.js" */

/** Of the step that follows those taken. @type {(taken: number, horizon: number) => Moment} */
export const momentAfter = (taken, horizon) => ({
  episode: Math.floor(taken / horizon) + 1,
  step: (taken % horizon) + 1,
});

export class ScriptAgent {
  /** Which of the agent's functions is at work, for a message. @type {string | null} */
  doing = null;
  #core;
  #external;
  #make;
  #horizon;
  /** @type {Agent | undefined} */
  #agent;
  /**
   * The core knows a state by other coordinates than it shows, which in an embedded world are a secret.
   * @type {WeakMap<State, Float64Array>}
   */
  #keys = new WeakMap();

  /**
   * @param {CoreRun} core
   * @param {ExternalAgent} external
   * @param {(equipment: Equipment) => Agent} make
   */
  constructor(core, external, make) {
    this.#core = core;
    this.#external = external;
    this.#make = make;
    this.#horizon = Number(external.rules().horizon);
  }

  /** Makes the agent, unless that has been done. */
  setUp() {
    return (this.#agent ??= this.#as("set-up", () => this.#build()));
  }

  /** @returns {Step} */
  step() {
    const agent = this.setUp();
    const state = this.stateAt(this.#external.stateIn(this.#core));
    const moment = momentAfter(this.#core.time(), this.#horizon);
    this.#as("act", () => this.#external.choose(numberFrom("An action", agent.act(state, moment))));
    const step = Object.freeze({
      ...this.#core.step(),
      state,
      next: this.stateAt(this.#external.arrivalIn(this.#core)),
    });
    this.#as("observe", () => refusePromise(agent.observe?.(step)));
    return step;
  }

  free() {
    this.#external.free();
  }

  /**
   * @template T
   * @param {string} name
   * @param {() => T} call
   */
  #as(name, call) {
    this.doing = name;
    const result = call();
    this.doing = null;
    if (this.#core.metricError()) throw new Error("The metric failed.");
    return result;
  }

  #build() {
    const external = this.#external;
    const split = (/** @type {Pair} */ pair) =>
      /** @type {const} */ ([this.#keyOf(pair?.state), numberFrom("A pair's action", pair.action)]);
    const agent = this.#make({
      ...external.rules(),
      distance: (a, b) => external.distance(this.#keyOf(a), this.#keyOf(b)),
      pairDistance: (a, b) => external.pairDistance(...split(a), ...split(b)),
      features: (pair) => [...external.features(...split(pair))],
      random: () => external.uniform(),
      randomAction: () => external.randomAction(),
    });
    if (typeof agent?.act === "function") return warnOfMisspelling(agent);
    throw new TypeError(`It must return an object with a function named act, and gave ${describe(agent)} without one.`);
  }

  /** @param {Float64Array} key */
  stateAt(key) {
    const state = Object.freeze([...this.#external.show(key)]);
    this.#keys.set(state, key);
    return state;
  }

  /** @param {State} state */
  #keyOf(state) {
    const key = this.#keys.get(state);
    if (key) return key;
    const given = Array.isArray(state) ? "a copy or a new array" : describe(state);
    throw new TypeError(`Only a state that this run gave the agent can be measured, and not ${given}.`);
  }
}

/**
 * Its work, and its errors, would come after the run.
 * @param {unknown} result
 */
function refusePromise(result) {
  if (result instanceof Promise) throw new TypeError("It must not be async.");
}

/**
 * An agent need not learn, so this cannot be an error.
 * @param {Agent} agent
 */
function warnOfMisspelling(agent) {
  const names = [agent, Object.getPrototypeOf(agent) ?? {}].flatMap((holder) => Object.getOwnPropertyNames(holder));
  const nearMiss = agent.observe ? undefined : names.find((name) => /^ob|se?r?ve/i.test(name));
  if (nearMiss) console.warn(`The agent has "${nearMiss}" but no "observe", so it is told nothing of its steps.`);
  return agent;
}
