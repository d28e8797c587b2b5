// Build a trap: the user draws walls, and scores the regret that they cost the agent.

import { Sketch } from "../../pkg/sightline.js";
import { opened } from "../app/opened.js";
import { printed } from "../charts/series.js";
import { playingUnlessStill } from "../engine/stillness.js";
import { finalRegret } from "../race/race-chart.js";
import { Announcer } from "../ui/announcer.js";
import { box, button, element, fill, messageOf } from "../ui/dom.js";
import { warn } from "../ui/notices.js";
import { WallPen } from "./wall-pen.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { News, Store } from "../app/store.js" */
/** @import { Snapshot } from "../engine/types.js" */
/** @import { Stage } from "./stage.js" */

export class Trap {
  #store;
  #stage;
  #pen;
  #announcer = new Announcer("trap");
  /** Of the room that is being built in, and the link of that room while it is empty. */
  #best = { score: 0, room: "" };

  /**
   * @param {Store} store
   * @param {Stage} stage
   */
  constructor(store, stage) {
    this.#store = store;
    this.#stage = stage;
    this.#pen = new WallPen(stage.map, (rows) => this.#edit(rows));
    button("trap-clear").addEventListener("click", () => {
      const sketch = new Sketch(store.race?.world.rows ?? []);
      sketch.clear();
      this.#edit(sketch.rows());
      sketch.free();
    });
  }

  /**
   * @param {Opened} document
   * @param {News["race"]} news
   */
  take({ experiment, link, world, view }, { mode }) {
    const empty = experiment.withoutInnerWalls();
    const room = empty.link();
    empty.free();
    if (room !== this.#best.room) this.#best = { score: 0, room };
    this.#pen.takeUp(world.rows ?? []);
    const entrants = [
      { link, label: "In your trap", ink: /** @type {const} */ ("s1") },
      { link: room, label: "In the empty room", ink: /** @type {const} */ ("ghost") },
    ];
    this.#stage.start({ entrants, followed: 0, view, onSnapshot: (lanes) => lanes && this.#score(lanes) }, mode);
  }

  leave() {
    this.#pen.putDown();
  }

  /** @param {string[]} rows */
  #edit(rows) {
    const { race } = this.#store;
    if (!race) return;
    try {
      const next = opened(race.experiment.with("world.rows", JSON.stringify(rows)));
      this.#store.editRace({ ...next, view: { ...race.view, at: undefined } }, playingUnlessStill());
    } catch (error) {
      warn(messageOf(error));
    }
  }

  /** @param {Snapshot[]} lanes */
  #score(lanes) {
    const [trapped, free] = lanes.map(finalRegret);
    if (trapped === undefined || free === undefined) return;
    const score = trapped - free;
    this.#best.score = Math.max(this.#best.score, score);
    const account =
      lanes[0].baseline === 0
        ? "No route reaches the reward in time, so the agent misses none. Leave it a way in."
        : `Over all its tries it misses ${printed(trapped, 1)} here, and ${printed(free, 1)} in the empty room. ${score < 0 ? "Your walls guide it: try dead ends." : `Your best is ${printed(this.#best.score, 1)}.`}`;
    fill(box("trap-score"), [score, account], () => [
      element("strong", {}, `Score ${printed(score, 1)}`),
      " ",
      element("span", {}, account),
    ]);
    this.#announcer.say(`Score ${printed(score, 1)}. ${account}`);
  }
}
