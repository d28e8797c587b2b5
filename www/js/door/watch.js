// Watch: three agents race in one maze, and the user picks the one to follow.

import { Experiment } from "../../pkg/sightline.js";
import { opened } from "../app/opened.js";
import { printed } from "../charts/series.js";
import { playingUnlessStill } from "../engine/stillness.js";
import { LaneMap } from "../race/lane-map.js";
import { box, element, fill } from "../ui/dom.js";
import { DOOR_LAYERS } from "./stage.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { News, Store } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Racer, Snapshot } from "../engine/types.js" */
/** @import { Stage } from "./stage.js" */

/** Orange and green mean exploring and reward on the map, so the racers do without them. */
const INKS = /** @type {const} */ (["ghost", "s1", "s4"]);

export class Watch {
  #store;
  #stage;
  #cards;
  /** @type {Racer[]} */
  #racers = [];

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {Stage} stage
   */
  constructor(store, theme, stage) {
    this.#store = store;
    this.#stage = stage;
    this.#cards = INKS.map((ink, lane) => {
      const map = new LaneMap(theme);
      map.showLayers(DOOR_LAYERS);
      const [name, about, score] = ["name", "about", "score"].map((part) => element("span", { class: part }));
      const root = element(
        "button",
        { class: "racer", style: `--ink: var(--ink-${ink})` },
        map.root,
        name,
        " ",
        about,
        " ",
        score,
      );
      root.addEventListener("click", () => this.#choose(lane));
      return { root, map, name, about, score };
    });
    box("pane-watch").replaceChildren(...this.#cards.map(({ root }) => root));
  }

  /**
   * @param {Opened} document
   * @param {News["race"]} news
   */
  take({ experiment, view }, { mode, isOpening }) {
    const before = this.#racers.map(({ link }) => link).join();
    this.#racers = experiment.racers();
    const followed = this.#racers.findIndex(({ link }) => isRunOf(experiment, link));
    this.#racers.forEach(({ name, link }, lane) => {
      const card = this.#cards[lane];
      card.root.ariaPressed = String(lane === followed);
      card.name.textContent = name;
      card.map.load(link);
    });
    if (!isOpening && before === this.#racers.map(({ link }) => link).join()) return this.#stage.follow(followed, mode);
    const entrants = this.#racers.map(({ name, link }, lane) => ({ link, label: name, ink: INKS[lane] }));
    this.#stage.start({ entrants, followed, view, onSnapshot: (lanes) => this.#receive(lanes) }, mode);
  }

  /** @param {number} lane */
  #choose(lane) {
    const next = opened(Experiment.fromLink(this.#racers[lane].link));
    const view = { ...this.#store.race?.view, at: undefined };
    this.#store.editRace({ ...next, view }, this.#stage.isHeld ? "paused" : playingUnlessStill());
  }

  leave() {
    box("race-result").hidden = true;
  }

  /** @param {Snapshot[]} lanes */
  #showResult(lanes) {
    const regrets = lanes.map(({ regret }) => regret ?? Infinity);
    const winner = regrets.indexOf(Math.min(...regrets));
    box("race-result").hidden = !lanes[winner]?.digest;
    if (!lanes[winner]) return;
    const help = lanes[winner].hasSensor ? ", helped by a sensor that sees the ground near it" : "";
    const result = `“${this.#racers[winner].name}” missed least${help}. Watch another agent, or try to beat it.`;
    fill(box("race-result"), result, () => [result]);
  }

  /** @param {Snapshot[] | null} lanes */
  #receive(lanes) {
    this.#showResult(lanes ?? []);
    this.#cards.forEach(({ map, about, score }, place) => {
      const lane = lanes?.[place];
      map.receive(lane ?? null, 0);
      if (!lane) return;
      const agent = lane.agent + (lane.hasSensor ? ", with a sensor" : "");
      fill(about, agent, () => [this.#racers[place].about, " ", element("small", {}, agent)]);
      const missed = lane.regret === null ? "…" : printed(lane.regret, 0);
      fill(score, missed, () => [element("strong", {}, missed), " missed"]);
    });
  }
}

/**
 * @param {Experiment} experiment
 * @param {string} link
 */
function isRunOf(experiment, link) {
  const other = Experiment.fromLink(link);
  const isSame = experiment.hasSameRun(other);
  other.free();
  return isSame;
}
