// The tool in hand: the toolbar, and the terrain brushes that unfold below it.

import { drawSwatch, terrains } from "../pkg/sightline.js";
import { box, button, element } from "./dom.js";

/** @import { Theme } from "./theme.js" */

const SWATCH = 20;

/** @type {Record<string, string>} */
const LETTERS = { wall: "#", erase: "." };

export class Tools {
  /** `wall`, `erase`, `start`, `goal`, `look`, `points`, or a terrain's letter. */
  current = "";
  #onChange;
  /** @type {{ letter: string, label: string, help: string }[]} */
  #terrains = terrains();

  /**
   * @param {Theme} theme
   * @param {() => void} onChange
   */
  constructor(theme, onChange) {
    this.#onChange = onChange;
    for (const { letter, label, help } of this.#terrains) {
      const swatch = element("canvas", { width: SWATCH, height: SWATCH });
      const draw = () => drawSwatch(swatch, letter, SWATCH, devicePixelRatio, theme.dark);
      theme.addEventListener("change", draw);
      draw();
      // The four slopes share one word, and their arrows say the rest.
      const word = label.startsWith("Slope") && letter !== "v" ? "" : label.split(" ")[0];
      const attributes = { "data-tool": letter, "aria-label": label, title: `${label}. ${help}`, class: "quiet" };
      box("terrains").append(element("button", attributes, swatch, word));
    }
    for (const each of this.#buttons()) each.addEventListener("click", () => this.choose(each.dataset.tool ?? ""));
    button("ground").addEventListener("click", () => this.#unfold(box("terrains").hidden));
    this.choose("wall");
  }

  /** What the tool paints, if it is a brush. */
  get letter() {
    return LETTERS[this.current] ?? this.current;
  }

  /** @param {string} tool */
  choose(tool) {
    this.current = box("map").dataset.tool = tool;
    for (const each of this.#buttons()) each.ariaPressed = String(each.dataset.tool === tool);
    this.#onChange();
  }

  /**
   * The brushes are also the key to the terrain, so they unfold for a maze that has any.
   * @param {string[]} rows
   */
  showKeyFor(rows) {
    this.#unfold(this.#terrains.some(({ letter }) => rows.some((row) => row.includes(letter))));
  }

  /** @param {boolean} isOffered The Points tool goes with the Packing layer. */
  offerPoints(isOffered) {
    if (button("points").hidden !== isOffered) return;
    button("points").hidden = !isOffered;
    if (isOffered || this.current === "points") this.choose(isOffered ? "points" : "wall");
  }

  /** @param {boolean} isOpen */
  #unfold(isOpen) {
    box("terrains").hidden = !isOpen;
    button("ground").ariaExpanded = String(isOpen);
    if (!isOpen && this.current.length === 1) this.choose("wall");
  }

  #buttons() {
    return /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button[data-tool]"));
  }
}
