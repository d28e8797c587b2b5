// What code defines and is given, for the reference under the editor and for completion.

import { HAS_NUMPY, HAS_PYTHON } from "../sandbox/python-files.js";
import { element } from "../ui/dom.js";

/** @import { Code } from "../engine/types.js" */

/** @typedef {[javascript: string, python: string, help: string][]} Entries One that a language lacks is empty there. */

/** @type {Entries} */
const DEFINED = [
  ["function agent(context)", "", "Is called once, and returns an object with the methods below."],
  ["", "class Agent", "Is made once, as Agent(context), and has the methods below."],
  ["act(state, { episode, step })", "", "Returns an action. Episodes and steps count from 1."],
  ["", "act(self, state, step)", "Returns an action. Episodes and steps count from 0."],
  [
    "observe(experience)",
    "observe(self, experience)",
    "Optional. After each step it is told the state, action, reward, next, episode and step, and terminated if that step ended the episode.",
  ],
  ["value(state, step)", "value(self, state, step)", "Optional. Returns a number, which the Value layer draws."],
  [
    "function metric(a, b)",
    "def metric(a, b)",
    "Optional, at the top level. Returns the distance between two states. With no agent in the code, the built-in agent on screen uses it.",
  ],
];

/** @type {Entries} */
const CONTEXT = [
  ["actions", "actions", "How many actions there are, numbered from 0. It is 0 if they are continuous."],
  ["range", "range", "The least and the greatest action, if they are continuous."],
  ["horizon", "horizon", "The steps in an episode."],
  ["episodes", "episodes", "The episodes in the run."],
  ["rewardRange", "", "The least and the most that a step can pay."],
  ["random()", "random()", "A number from 0 to 1. It comes from the seed, so the run can be repeated."],
  ["randomAction()", "random_action()", "Any action, by chance."],
  ["distance(a, b)", "distance(a, b)", "The metric between two states that the agent was given. It may be infinite."],
  ["", "distances(state, others)", "The same from one state to each of many."],
  ["pairDistance(a, b)", "", "The metric between two { state, action }."],
  ["", "pair_distance(a, b)", "The metric between two (state, action)."],
  ["features(pair)", "features(state, action)", "The features φ, in the linear world."],
];

const STATES =
  "A state is a list of numbers. In a maze it is x and y in cells, with y downward. Action 0 goes right, and the others follow clockwise. The aim is the most reward, which is the least regret.";
const SEAL =
  "The code runs in a sandbox, with no network and no way to this page, which replays its actions to score them. A determined student can still read the maze from inside it.";

/**
 * @param {Entries} entries
 * @param {Code["language"]} language
 */
const within = (entries, language) =>
  entries.map((entry) => ({ form: entry[language === "python" ? 1 : 0], help: entry[2] })).filter(({ form }) => form);

/** @param {Code["language"]} language */
export const contextMembers = (language) => within(CONTEXT, language);

/** @param {Code["language"]} language */
export function reference(language) {
  /** @type {(entries: Entries, prefix?: string) => HTMLElement} */
  const list = (entries, prefix = "") =>
    element(
      "dl",
      {},
      ...within(entries, language).flatMap(({ form, help }) => [
        element("dt", {}, element("code", {}, prefix + form)),
        element("dd", {}, help),
      ]),
    );
  const libraries = HAS_NUMPY ? "The standard library and NumPy are here." : "NumPy is absent from this site.";
  const notes =
    language === "python"
      ? `print writes to Output. ${HAS_PYTHON ? libraries : ""} The same file runs with the Python package.`
      : "console.log writes to Output.";
  const paragraph = (/** @type {string} */ text) => element("p", {}, text);
  return [paragraph(STATES), list(DEFINED), list(CONTEXT, "context."), paragraph(notes), paragraph(SEAL)];
}
