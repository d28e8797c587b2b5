// The front door: one maze, and three ways into it. Each way is a screen with a document of its own.

import { Experiment, newSeed } from "../../pkg/sightline.js";
import { opened } from "../app/opened.js";
import { playingUnlessStill } from "../engine/stillness.js";
import { box, button } from "../ui/dom.js";
import { setPreference } from "../ui/storage.js";
import { Challenge } from "./challenge.js";
import { Stage } from "./stage.js";
import { Trap } from "./trap.js";
import { Watch } from "./watch.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { News, Store } from "../app/store.js" */
/** @import { Gallery } from "../lab/gallery.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Screen, Showing } from "../engine/types.js" */

/**
 * @typedef {object} Way
 * @property {(document: Opened, news: News["race"]) => void} take
 * @property {() => void} [leave]
 */

const FEATURED = ["line-of-sight", "optimism", "skier", "mountain-car"];

/** Each way's first experiment. @type {Partial<Record<Screen, () => Experiment>>} */
const FIRST = {
  watch: () => Experiment.openingRace(),
  challenge: () => Experiment.hiddenGoal(newSeed()),
  trap: () => Experiment.emptyTrap(),
};

/** @returns {Opened} What the bare address stands for. */
export const openingDocument = () => ({ ...opened(Experiment.openingRace()), screen: "watch" });

export class Door {
  #store;
  #build;
  /** These are made when the door is first shown. @type {Stage | undefined} */
  #stage;
  /** @type {Partial<Record<Screen, Way>>} */
  #ways = {};
  /** So that a trap is still there after a look at the other ways. */
  #trapLink = "";

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {Gallery} gallery
   * @param {(about: string) => void} copyLink
   */
  constructor(store, theme, gallery, copyLink) {
    this.#store = store;
    this.#build = () => {
      const stage = (this.#stage = new Stage(theme));
      this.#ways = {
        watch: new Watch(store, theme, stage),
        challenge: new Challenge(store, theme, stage, { copyLink, newMaze: () => this.#openWay("challenge") }),
        trap: new Trap(store, stage),
      };
      box("featured").prepend(...FEATURED.map((name) => gallery.tile(name)));
    };
    for (const way of /** @type {Screen[]} */ (Object.keys(FIRST))) {
      button(`way-${way}`).addEventListener("click", () => store.screen === way || this.#openWay(way));
    }
    button("door-to-lab").addEventListener("click", () => {
      if (store.race) store.open(opened(Experiment.fromLink(store.race.link)), playingUnlessStill());
    });
    store.on("screen", (screen) => this.#takeScreen(screen));
    store.on("race", (news) => {
      if (store.screen === "trap") this.#trapLink = store.link;
      if (store.race) this.#ways[store.screen]?.take(store.race, news);
    });
  }

  /** @returns {Showing} */
  get showing() {
    return this.#stage?.showing ?? {};
  }

  get linkForLab() {
    return this.#store.race?.link;
  }

  open() {
    // index.html reads this before its first paint.
    setPreference("landing", "door");
    this.#openWay("watch");
  }

  /** @param {Screen} screen */
  #openWay(screen) {
    const experiment = screen === "trap" && this.#trapLink ? Experiment.fromLink(this.#trapLink) : FIRST[screen]?.();
    if (experiment) this.#store.open({ ...opened(experiment), screen }, playingUnlessStill());
  }

  /** @param {Screen} screen */
  #takeScreen(screen) {
    for (const way of Object.values(this.#ways)) way.leave?.();
    if (!(screen in FIRST)) return this.#stage?.close();
    if (!this.#stage) this.#build();
    for (const way of Object.keys(FIRST)) {
      button(`way-${way}`).ariaPressed = String(way === screen);
      box(`pane-${way}`).hidden = way !== screen;
    }
  }
}
