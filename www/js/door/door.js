// The front door: one maze, and three ways into it. Each way is a screen with a document of its own. Write an agent, the fourth, opens the Lab.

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
 * @property {string} [linkForLab] Of a run that is not the document's own.
 */

const FEATURED = ["line-of-sight", "optimism", "mountain-car"];

/** Each way's first experiment. @type {Partial<Record<Screen, () => Experiment>>} */
const FIRST = {
  watch: () => Experiment.openingRace(),
  challenge: () => Experiment.hiddenGoal(newSeed()),
  trap: () => Experiment.emptyTrap(),
};

/** @returns {Opened} What the bare address stands for. */
export const openingDocument = () => ({ ...opened(Experiment.openingRace()), screen: "watch" });

/** index.html reads this before its first paint. */
const landAtDoor = () => setPreference("landing", "door");

export class Door {
  #store;
  #build;
  /** These are made when the door is first shown. @type {Stage | undefined} */
  #stage;
  /** @type {Partial<Record<Screen, Way>>} */
  #ways = {};

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {Gallery} gallery
   * @param {(about: string, link: string) => void} copyLink
   */
  constructor(store, theme, gallery, copyLink) {
    this.#store = store;
    this.#build = () => {
      const stage = (this.#stage = new Stage(theme));
      this.#ways = {
        watch: new Watch(store, theme, stage),
        challenge: new Challenge(store, theme, stage, { copyLink, newMaze: () => this.#openFirst("challenge") }),
        trap: new Trap(store, stage),
      };
      box("featured").prepend(...FEATURED.map((name) => gallery.tile(name)));
    };
    for (const way of /** @type {Screen[]} */ (Object.keys(FIRST))) {
      button(`way-${way}`).addEventListener("click", () => store.screen === way || this.#openWay(way));
    }
    button("door-to-lab").addEventListener("click", () => {
      const link = this.linkForLab;
      if (link) store.open(opened(Experiment.fromLink(link)), playingUnlessStill());
    });
    store.on("screen", (screen) => this.#takeScreen(screen));
    store.on("race", (news) => store.race && this.#ways[store.screen]?.take(store.race, news));
  }

  /** @returns {Showing} */
  get showing() {
    return this.#stage?.showing ?? {};
  }

  get linkForLab() {
    return this.#ways[this.#store.screen]?.linkForLab ?? this.#store.race?.link;
  }

  /** Opens what the bare address stands for. */
  open() {
    landAtDoor();
    this.#openFirst("watch");
  }

  /** Opens Watch as it was left. */
  comeBack() {
    landAtDoor();
    this.#openWay("watch");
  }

  /** @param {Screen} screen */
  #openWay(screen) {
    const last = this.#store.lastOn(screen);
    if (last) this.#store.open(last, playingUnlessStill());
    else this.#openFirst(screen);
  }

  /** @param {Screen} screen */
  #openFirst(screen) {
    const experiment = FIRST[screen]?.();
    if (experiment) this.#store.open({ ...opened(experiment), screen }, playingUnlessStill());
  }

  /** @param {Screen} screen */
  #takeScreen(screen) {
    for (const way of Object.values(this.#ways)) way.leave?.();
    this.#stage?.leave();
    if (!(screen in FIRST)) return this.#stage?.close();
    if (!this.#stage) this.#build();
    for (const way of Object.keys(FIRST)) {
      button(`way-${way}`).ariaPressed = String(way === screen);
      box(`pane-${way}`).hidden = way !== screen;
    }
  }
}
