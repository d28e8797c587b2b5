// The control of a parameter that is a list of shares.

import { arrange, element, slide } from "./dom.js";
import { followSlider } from "./slider.js";

/** @import { Commit, Control, SharesDomain } from "../engine/types.js" */

const NEW_SHARE = 0.5;

/**
 * A slider for each item, and buttons that add or remove one.
 * @param {SharesDomain} domain
 * @param {Commit} commit
 * @returns {Control}
 */
export function sharesControl({ least, most, item }, commit) {
  /** @type {number[]} */
  let shares = [];
  /** @type {ReturnType<typeof shareRow>[]} */
  const rows = [];
  const list = element("div", { class: "shares", role: "group" });
  const add = element("button", { type: "button", "aria-label": `Add ${item.toLowerCase()}` }, "+");
  const remove = element("button", { type: "button", "aria-label": `Remove the last ${item.toLowerCase()}` }, "−");
  add.addEventListener("click", () => shares.length < most && commit([...shares, NEW_SHARE]));
  remove.addEventListener("click", () => shares.length > least && commit(shares.slice(0, -1)));
  return {
    inputs: [list, remove, add],
    show(value) {
      shares = /** @type {number[]} */ (value);
      shares.forEach((share, place) => {
        rows[place] ??= shareRow(item, place, (next, isDragging) => commit(shares.with(place, next), isDragging));
        rows[place].show(share);
      });
      arrange(
        list,
        rows.slice(0, shares.length).map(({ root }) => root),
      );
      add.ariaDisabled = String(shares.length >= most);
      remove.ariaDisabled = String(shares.length <= least);
    },
  };
}

/**
 * @param {string} item
 * @param {number} place
 * @param {(share: number, isDragging: boolean) => void} commit
 */
function shareRow(item, place, commit) {
  const letter = String.fromCharCode("A".charCodeAt(0) + place);
  const range = { min: 0, max: 1, step: 0.01 };
  const slider = element("input", { type: "range", ...range, "aria-label": `${item} ${letter} slider` });
  const typed = element("input", { type: "number", ...range, step: "any", "aria-label": `${item} ${letter}` });
  followSlider(slider, commit);
  typed.addEventListener("change", () => commit(typed.valueAsNumber, false));
  return {
    root: element("div", {}, element("span", { "aria-hidden": "true" }, letter), slider, typed),
    show(/** @type {number} */ share) {
      slide(slider, share);
      typed.value = String(share);
    },
  };
}
