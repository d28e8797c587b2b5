// A person pulls a bandit's arms against an agent. Neither is told the means, which are shuffled for each game.

import { Experiment, Run, newSeed } from "../../pkg/sightline.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { Report, Step } from "../api/api.js" */

export const PULLS = 50;

/** @typedef {{ pulls: number, wins: number }} Tally */

class Player {
  /** @type {Tally[]} */
  arms;
  run;

  /**
   * @param {Run} run
   * @param {number} arms
   */
  constructor(run, arms) {
    this.run = run;
    this.arms = Array.from({ length: arms }, () => ({ pulls: 0, wins: 0 }));
  }

  get wins() {
    return this.arms.reduce((sum, { wins }) => sum + wins, 0);
  }

  get expectedRegret() {
    return /** @type {Report} */ (this.run.report()).expected_regret ?? NaN;
  }

  /** @returns {Step} */
  pull() {
    const step = this.run.step();
    this.arms[step.action].pulls++;
    this.arms[step.action].wins += step.reward;
    return step;
  }
}

/**
 * @param {Opened} lab Its world is a bandit.
 * @returns {string} The link of a new game's experiment: the agent's run, with the arms shuffled.
 */
export function dealt({ world, agent, experiment }) {
  const drawn = (world.means ?? []).map((mean) => ({ mean, order: newSeed() }));
  const means = drawn.sort((a, b) => a.order - b.order).map(({ mean }) => mean);
  // A recording cannot play another game, so the world's usual agent stands in for it.
  const rival = agent.name === undefined ? JSON.parse(experiment.entry()) : {};
  const rules = { world: { ...world, means }, horizon: 1, episodes: PULLS, seed: newSeed() };
  const game = Experiment.fromText(JSON.stringify({ ...rules, ...rival }));
  const link = game.link();
  game.free();
  return link;
}

export class BanditGame {
  /** The arms that the person has pulled, in order. @type {number[]} */
  pulls = [];
  #experiment;
  #hand;

  /** @param {string} link As it was dealt. */
  constructor(link) {
    this.link = link;
    this.#experiment = Experiment.fromLink(link);
    /** @type {number[]} */
    this.means = JSON.parse(this.#experiment.json()).world.means;
    this.rivalName = this.#experiment.title().split(" · ")[0];
    /** @type {string[]} */
    this.names = this.#experiment.arms().map((/** @type {[string]} */ [name]) => name);
    this.person = new Player(new Run(this.#experiment, true), this.means.length);
    this.rival = new Player(new Run(this.#experiment, false), this.means.length);
    this.#hand = this.person.run.takeExternalAgent();
  }

  get pullsLeft() {
    return PULLS - this.person.run.time();
  }

  /**
   * The agent makes a pull of its own too.
   * @param {number} arm
   * @returns {number} What it paid.
   */
  pull(arm) {
    this.#hand?.choose(arm);
    this.pulls.push(arm);
    this.rival.pull();
    return this.person.pull().reward;
  }

  /** Both runs, as one experiment that opens side by side. */
  replay() {
    const recording = Experiment.fromLink(this.person.run.replayLink("You"));
    const view = { screen: "side-by-side", beside: JSON.parse(this.#experiment.asBeside()) };
    const both = recording.with("view", JSON.stringify(view));
    recording.free();
    return both;
  }

  free() {
    for (const part of [this.person.run, this.rival.run, this.#hand, this.#experiment]) part?.free();
  }
}
