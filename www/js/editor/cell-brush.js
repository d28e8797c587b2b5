// A gridworld's brush. It paints cells that pay the typed reward, and may end or restart the episode.

import { box, byId } from "../ui/dom.js";

/** @import { CellRule } from "../engine/types.js" */

const LETTERS = [..."ABDEFJKLNOPQRTUWXYZCHIMabcdefghijklmnopqrstuwxyz0123456789"];

/** @type {(rule: CellRule) => string} */
const essence = ({ reward, ends = false, restarts = false }) => JSON.stringify([reward, ends, restarts]);

export class CellBrush {
  #reward = byId("cell-reward", HTMLInputElement);
  #effect = byId("cell-effect", HTMLSelectElement);
  /** @type {Record<string, CellRule>} */
  #cells = {};
  #drawn = "";

  /** @param {() => void} takeUp Setting the brush also takes it in hand. */
  constructor(takeUp) {
    for (const control of [this.#reward, this.#effect]) control.addEventListener("input", takeUp);
  }

  /**
   * @param {string[]} rows
   * @param {Record<string, CellRule> | undefined} cells Only a gridworld has them.
   */
  show(rows, cells) {
    this.#cells = cells ?? {};
    this.#drawn = rows.join("");
    box("stage").toggleAttribute("data-gridworld", cells !== undefined);
  }

  /** The letter that has this rule already, or else one that is not in the drawing. Empty if all are taken. */
  get letter() {
    const known = LETTERS.find((letter) => this.#cells[letter] && essence(this.#cells[letter]) === essence(this.#rule));
    const free = LETTERS.filter((letter) => !this.#drawn.includes(letter));
    return known ?? free.find((letter) => !this.#cells[letter]) ?? free[0] ?? "";
  }

  /**
   * The gridworld's `cells` with the brush's rule for this letter. Undefined if they have that already.
   * @param {string} letter
   */
  cellsWith(letter) {
    const isKnown = letter in this.#cells && essence(this.#cells[letter]) === essence(this.#rule);
    return isKnown ? undefined : { ...this.#cells, [letter]: this.#rule };
  }

  /** With no reward typed, the cell pays what any step does. @returns {CellRule} */
  get #rule() {
    const reward = this.#reward.valueAsNumber;
    return { ...(Number.isFinite(reward) && { reward }), ...(this.#effect.value && { [this.#effect.value]: true }) };
  }
}
