// The links of one kind of document, in the order of their making. They outlast a reload of the tab.

import { keptInTab } from "../ui/storage.js";

/** @import { View } from "./store.js" */

const DEPTH = 200;
const MAX_SET_ASIDE = 50;
/** Of the links that outlast a reload, in each list. A tab may store about five million characters in all. */
const MAX_KEPT_CHARACTERS = 600_000;

/**
 * @typedef {object} Entry
 * @property {string} link
 * @property {number} time When it was made, in milliseconds.
 * @property {boolean} [isOpening] Whether it is another document altogether, and no edit of the one before.
 * @property {View} [view] As it was when this entry was last left.
 */

export class UndoHistory {
  /** The present entry is the last of these. @type {Entry[]} */
  #done = [];
  /** The next to be redone is the last of these. @type {Entry[]} */
  #undone = [];
  /** What can no longer be redone, since something else was made instead. The latest is last. @type {Entry[]} */
  setAside = [];

  #stopsAtOpening;

  /**
   * @param {string} name
   * @param {{ stopsAtOpening?: boolean }} manner If it does, Undo never leaves the present document.
   */
  constructor(name, { stopsAtOpening = false } = {}) {
    this.#stopsAtOpening = stopsAtOpening;
    const kept = keptInTab(name, () => [this.#done, this.#undone, this.setAside].map(latestThatFit));
    if (kept) [this.#done, this.#undone, this.setAside] = kept;
  }

  get present() {
    return this.#done.at(-1);
  }

  /**
   * @param {string} link
   * @param {{ isOpening?: boolean, amends?: boolean }} manner One that amends replaces the present entry.
   */
  record(link, { isOpening = false, amends = false }) {
    if (link === this.present?.link) return;
    this.putAside(...this.#undone.splice(0).reverse());
    if (amends) this.#done.pop();
    this.#done = [...this.#done, { link, time: Date.now(), isOpening }].slice(-DEPTH);
  }

  /** @param {string} link Takes the place of the present entry's, and leaves the rest as it is. */
  relink(link) {
    if (this.present) this.present.link = link;
  }

  /** @param {Entry[]} entries */
  putAside(...entries) {
    const others = this.setAside.filter((old) => entries.every(({ link }) => link !== old.link));
    this.setAside = [...others, ...entries].slice(-MAX_SET_ASIDE);
  }

  /** @param {-1 | 1} direction Back undoes, and forward redoes. */
  canMove(direction) {
    if (direction < 0 && this.#stopsAtOpening && this.present?.isOpening) return false;
    return direction < 0 ? this.#done.length > 1 : this.#undone.length > 0;
  }

  /**
   * @param {-1 | 1} direction It must be possible.
   * @returns The entry that is now present, and whether it is of another document altogether.
   */
  move(direction) {
    const [from, to] = direction < 0 ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const [crossed] = from.splice(-1);
    to.push(crossed);
    return { entry: this.#done[this.#done.length - 1], isOpening: Boolean(crossed.isOpening) };
  }
}

/** @param {Entry[]} entries */
function latestThatFit(entries) {
  let characters = 0;
  const lastLeftOut = entries.findLastIndex(({ link }) => (characters += link.length) > MAX_KEPT_CHARACTERS);
  return entries.slice(lastLeftOut + 1);
}
