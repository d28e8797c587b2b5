// The study's world in a picture and in words, and a note when the Lab has another.

import { box, button, byId } from "../ui/dom.js";
import { inTurn } from "../ui/frames.js";
import { ofWorld } from "./study-changes.js";

/** @import { Store } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */

/** The picture's greatest width and height, in CSS pixels. */
const ROOM = [150, 84];

export class StudyWorld {
  #store;
  #canvas = byId("study-map", HTMLCanvasElement);
  #point = 0;
  #request;

  /**
   * @param {Store} store
   * @param {Theme} theme
   */
  constructor(store, theme) {
    this.#store = store;
    this.#request = inTurn(() => this.#draw(theme.dark));
    theme.addEventListener("change", this.#request);
  }

  /**
   * @param {number} point Of the sweeps.
   * @param {boolean} isSecret Whether the user is to find the way without a map.
   */
  show(point, isSecret) {
    this.#point = point;
    box("study-picture").hidden = isSecret;
    this.#request();
    const lab = this.#store.experiment;
    const isOther = !this.#hasWorldOfLab();
    box("study-other-world").hidden = button("study-world").hidden = !isOther;
    if (isOther) box("study-other-world").textContent = `The Lab has another world: ${lab.experiment.worldInWords()}.`;
  }

  #hasWorldOfLab() {
    const { world, horizon, changes } = this.#store.experiment;
    let own;
    try {
      own = this.#store.study?.entry(0);
      const fields = JSON.parse(own?.json() ?? "{}");
      return (
        JSON.stringify([fields.world, fields.horizon, ofWorld(fields.changes)]) ===
        JSON.stringify([world, horizon, ofWorld(changes)])
      );
    } catch {
      // The entry suits only the worlds of a sweep.
      return false;
    } finally {
      own?.free();
    }
  }

  /** @param {boolean} dark */
  #draw(dark) {
    const words = this.#store.study?.drawWorld(this.#canvas, this.#point, ROOM[0], ROOM[1], devicePixelRatio, dark);
    box("study-world-words").textContent = `${words}.`;
    this.#canvas.hidden = this.#canvas.width === 0;
    this.#canvas.style.width = `${this.#canvas.width / devicePixelRatio}px`;
  }
}
