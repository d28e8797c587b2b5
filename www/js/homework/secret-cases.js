// The seeds and mazes on which students' code is marked. They are in no link, so only the lecturer has them.

import { newSeed } from "../../pkg/sightline.js";
import { show } from "../api/experiment.js";
import { seedsIn } from "../compare/seeds.js";
import { linksIn } from "../marking/links.js";
import { element } from "../ui/dom.js";
import { labelled } from "./dialog-parts.js";

/** @import { Case } from "./code-thread.js" */

const USUAL_SEEDS = 3;
const HELP =
  "Each student's code is run in a sandbox, on every seed in every maze, and judged by its mean. “Longest run” is for all of one student's runs together. The seeds were drawn just now, so note them if you may mark again.";

export class SecretCases {
  #seeds = element("input", { type: "text", autocomplete: "off" });
  #mazes = element("textarea", { rows: 1, placeholder: "The task's own, or paste links from the Lab" });
  root = element(
    "div",
    { class: "stack" },
    element("div", { class: "menus" }, labelled("Secret seeds", this.#seeds), labelled("Secret mazes", this.#mazes)),
    element("p", { class: "help" }, HELP),
  );

  /** What the boxes held when the cases were last asked for. */
  #read = "";

  constructor() {
    this.#seeds.value = Array.from({ length: USUAL_SEEDS }, () => newSeed()).join(", ");
  }

  get #typed() {
    return `${this.#seeds.value}\n${this.#mazes.value}`;
  }

  /** Whether marks may have been made on other cases. */
  get haveChanged() {
    return this.#typed !== this.#read;
  }

  /**
   * Throws if a box cannot be read.
   * @returns {Case[]}
   */
  get cases() {
    this.#read = this.#typed;
    if (!/\d/.test(this.#seeds.value)) throw new Error("Give at least one secret seed.");
    // Compare takes one number for how many seeds there are, and here it is the seed.
    const seeds = seedsIn(`${this.#seeds.value},`);
    const links = linksIn(this.#mazes.value);
    if (links.length === 0 && this.#mazes.value.trim()) throw new Error("Secret mazes takes links, from Copy link.");
    const worlds = links.map((link, place) => {
      const { world, horizon } = show(link);
      return { name: `maze ${place + 1}, `, fields: { world, horizon, changes: undefined, points: undefined } };
    });
    return (worlds.length > 0 ? worlds : [{ name: "", fields: {} }]).flatMap(({ name, fields }) =>
      seeds.map((seed) => ({ name: `${name}seed ${seed}`, fields: { ...fields, seed } })),
    );
  }
}
