// The Lab's last experiment in each kind of world, to come back to. They outlast a reload of the tab.

import { Experiment } from "../../pkg/sightline.js";
import { setupLink } from "../code/setup.js";
import { keptInTab } from "../ui/storage.js";
import { opened } from "./opened.js";

/** @import { Opened } from "./opened.js" */

export class LastWorlds {
  /** By kind of world. @type {Map<string, string>} */
  #links = new Map();
  /** The latest maze's rows, and what they were when a gridworld was last on screen. */
  #rows = { now: "", atGridworld: "" };

  /** @param {Opened} first Stands in until its kind of world has been on screen. */
  constructor(first) {
    this.keep(first);
    for (const [kind, link] of keptInTab("worlds", () => [...this.#links]) ?? []) this.#links.set(kind, link);
  }

  /** @param {Opened} experiment */
  keep(experiment) {
    const { world } = experiment;
    this.#links.set(world.kind, setupLink(experiment));
    if (world.kind === "maze") this.#rows.now = String(world.rows);
    if (world.kind === "gridworld") this.#rows.atGridworld = this.#rows.now;
  }

  /**
   * Whether choosing this kind of world brings back its last experiment. A maze that has been drawn since then becomes the gridworld instead.
   * @param {string} kind
   * @param {Opened} present
   */
  bringsBack(kind, { world }) {
    const isRedrawn = kind === "gridworld" && world.kind === "maze" && this.#rows.now !== this.#rows.atGridworld;
    return this.#links.has(kind) && !isRedrawn;
  }

  /**
   * @param {string} kind One that it has.
   * @param {(last: Experiment) => Experiment} [edit] Makes another experiment of it.
   */
  open(kind, edit) {
    const last = Experiment.fromLink(this.#links.get(kind) ?? "");
    try {
      return opened(edit ? edit(last) : last);
    } finally {
      if (edit) last.free();
    }
  }
}
