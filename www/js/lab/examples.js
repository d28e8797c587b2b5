// Which example an experiment is or came from, and the caption that says what it shows.

import { Experiment, examples } from "../../pkg/sightline.js";
import { box, element, fill } from "../ui/dom.js";

/** @import { Example } from "../engine/types.js" */

/** In milliseconds: when the examples that nothing has asked for are resolved, one by one, so that no edit waits for them. */
const FIRST_TURN = 1500;
const TURN = 30;

/** @param {Example} example Its experiment is resolved when first wanted, since the page opens with only one. */
function lazily(example) {
  /** @type {{ experiment: Experiment, json: string } | undefined} */
  let resolved;
  const resolve = () => {
    if (resolved) return resolved;
    const experiment = Experiment.example(example.name);
    return (resolved = { experiment, json: experiment.json() });
  };
  return { ...example, resolve };
}

export class Examples {
  all = /** @type {Example[]} */ (examples()).map(lazily);

  constructor() {
    this.all.forEach(({ resolve }, place) => setTimeout(resolve, FIRST_TURN + place * TURN));
  }

  /**
   * The example with this run, whatever points the user has added.
   * @param {Experiment} experiment
   */
  find(experiment) {
    return this.all.find((example) => example.resolve().experiment.hasSameRun(experiment));
  }

  /**
   * The example that this experiment was most likely made from: the same world and agent, and the fewest other changes.
   * @param {Experiment} experiment
   */
  origin(experiment) {
    const json = experiment.json();
    const same = this.all.find((example) => example.resolve().json === json);
    if (same) return same;
    const lines = new Set(json.split("\n"));
    const { world, agent } = JSON.parse(json);
    const rows = world.rows?.join();
    const relatives = this.all.filter((example) => {
      const other = JSON.parse(example.resolve().json);
      return other.agent.kind === agent.kind && other.world.kind === world.kind && other.world.rows?.join() === rows;
    });
    const changes = relatives.map(
      (example) =>
        example
          .resolve()
          .json.split("\n")
          .filter((line) => !lines.has(line)).length,
    );
    return relatives.find((_, index) => changes[index] === Math.min(...changes));
  }

  /**
   * @param {Experiment} experiment
   * @param {boolean} isEdited If so, a headline that goes leaves its line empty, or the maze would jump under the brush.
   */
  showCaption(experiment, isEdited) {
    const example = this.find(experiment);
    // Above the Lab where there is room, and otherwise under the world.
    for (const caption of [box("headline"), box("caption")]) {
      caption.hidden = !example && !(isEdited && caption === box("headline") && !caption.hidden);
      caption.style.visibility = example ? "" : "hidden";
      if (example) fill(caption, example.name, () => [element("strong", {}, `${example.title}. `), example.point]);
    }
  }
}
