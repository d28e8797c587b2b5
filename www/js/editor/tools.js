// The tool in hand: the toolbar, and the shapes and terrain brushes that unfold below it.

import { drawSwatch, terrains } from "../../pkg/sightline.js";
import { arrange, box, button, byId, element } from "../ui/dom.js";
import { Fold } from "../ui/fold.js";
import { CellBrush } from "./cell-brush.js";

/** @import { Theme } from "../ui/theme.js" */
/** @import { CellRule, KeyHelp } from "../engine/types.js" */

const SWATCH = 20;

/** @type {Record<string, string>} */
const LETTERS = { wall: "#", erase: "." };
/** @type {Record<string, string>} */
const TOOL_BY_KEY = { w: "wall", e: "erase", s: "start", g: "goal", k: "look" };
/** @type {Record<string, string>} */
const SHAPE_BY_KEY = { d: "free", l: "line", b: "box", f: "fill" };
/** @type {KeyHelp[]} */
export const TOOL_KEYS = [
  ["Space, Enter", "Use the tool. A line or a box takes two presses"],
  ["Shift+Arrows", "Draw or drag while moving"],
  ["W, E, S, G, K", "Wall, Erase, Start, Goal, Look"],
  ["D, L, B, F", "Freehand, Line, Box, Fill"],
  ["[, ]", "A smaller or larger brush"],
  ["+, −, 0", "Zoom in, out, or to the whole maze"],
];

export class Tools {
  /** `wall`, `erase`, `start`, `goal`, `look`, `points`, `cell`, or a terrain's letter. */
  current = "";
  /** `free`, `line`, `box` or `fill`. */
  shape = "";
  cellBrush = new CellBrush(() => this.choose("cell"));
  #size = byId("brush", HTMLSelectElement);
  #shapes = [...box("shapes").querySelectorAll("button")];
  #onChange;
  #isLocked = false;
  /** The tool that is in hand until another is chosen. */
  #usual;
  /** The tool that was put down while the maze is only to be looked at. */
  #resting = "";
  /** @type {{ letter: string, label: string, help: string }[]} */
  #terrains = terrains();
  /** Each terrain's line in the key, by its letter. @type {Map<string, HTMLElement>} */
  #keys = new Map();
  #fold = new Fold("tools", () => this.#putDownFolded());

  /**
   * @param {Theme} theme
   * @param {"wall" | "look"} usual
   * @param {() => void} onChange
   */
  constructor(theme, usual, onChange) {
    this.#usual = usual;
    this.#onChange = onChange;
    for (const { letter, label, help } of this.#terrains) {
      const swatch = () => {
        const canvas = element("canvas", { width: SWATCH, height: SWATCH });
        const draw = () => drawSwatch(canvas, letter, SWATCH, devicePixelRatio, theme.dark);
        theme.addEventListener("change", draw);
        draw();
        return canvas;
      };
      this.#keys.set(letter, element("li", { title: help }, swatch(), label));
      // The four slopes share one word, and their arrows say the rest.
      const word = label.startsWith("Slope") && letter !== "v" ? "" : label.split(" ")[0];
      const attributes = { "data-tool": letter, "aria-label": label, title: `${label}. ${help}`, class: "quiet" };
      box("terrains").append(element("button", attributes, swatch(), word));
    }
    for (const each of this.#buttons()) each.addEventListener("click", () => this.choose(each.dataset.tool ?? ""));
    for (const each of this.#shapes) each.addEventListener("click", () => this.#chooseShape(each.dataset.shape ?? ""));
    this.shape = "free";
    this.choose(usual);
  }

  /** The side of the brush, in cells. */
  get brush() {
    return Number(this.#size.value);
  }

  /** The tool in hand, in a few words. */
  get description() {
    const pressed = [...this.#buttons(), ...this.#shapes].filter((each) => each.ariaPressed === "true");
    const names = pressed.map((each) => each.ariaLabel ?? each.textContent);
    return [...names, ...(this.letter.length === 1 ? [`brush ${this.brush}`] : [])].join(", ");
  }

  /** @param {string | undefined} letter Whether pressing on this picks it up. */
  carries(letter) {
    if (["look", "points"].includes(this.current)) return false;
    return letter === "S" || (letter === "G" && !["goal", "erase", "cell"].includes(this.current));
  }

  /**
   * @param {string} pressed
   * @returns {boolean} Whether that key is a tool's.
   */
  chooseByKey(pressed) {
    const key = pressed.toLowerCase();
    const sizes = this.#size;
    if (Object.hasOwn(TOOL_BY_KEY, key)) this.choose(TOOL_BY_KEY[key]);
    else if (Object.hasOwn(SHAPE_BY_KEY, key)) this.#chooseShape(SHAPE_BY_KEY[key]);
    else if (key === "[") sizes.selectedIndex = Math.max(sizes.selectedIndex - 1, 0);
    else if (key === "]") sizes.selectedIndex = Math.min(sizes.selectedIndex + 1, sizes.length - 1);
    else return false;
    if (this.shape !== "free" || this.brush > 1) this.#fold.set(true);
    return true;
  }

  /** @param {string} shape It needs a brush, so it takes up the wall if none is in hand. */
  #chooseShape(shape) {
    this.shape = shape;
    this.choose(this.letter.length === 1 ? this.current : "wall");
  }

  /** What the tool paints, if it is a brush. */
  get letter() {
    return this.current === "cell" ? this.cellBrush.letter : (LETTERS[this.current] ?? this.current);
  }

  /** From now on, only the tools that leave the maze alone can be taken up. */
  lock() {
    this.#isLocked = true;
    // The rest of their row is gone.
    button("zoom-fit").before(button("zoom-out"), button("zoom-in"));
    this.choose(this.current);
  }

  /** @param {boolean} isResting While it is, nothing is drawn. Then the tool comes back. */
  rest(isResting) {
    const tool = this.#resting || this.current;
    this.#resting = isResting ? tool : "";
    this.choose(tool);
  }

  /** @param {string} tool */
  choose(tool) {
    if (this.#resting || (this.#isLocked && tool !== "points")) tool = "look";
    this.current = box("map").dataset.tool = tool;
    for (const each of this.#buttons()) each.ariaPressed = String(each.dataset.tool === tool);
    for (const each of this.#shapes)
      each.ariaPressed = String(this.letter.length === 1 && each.dataset.shape === this.shape);
    this.#onChange();
  }

  /**
   * A gridworld has its own brush in place of the terrains.
   * @param {string[]} rows While the brushes are folded, a key names the terrain that these have.
   * @param {Record<string, CellRule> | undefined} cells Only a gridworld has them.
   */
  show(rows, cells) {
    this.cellBrush.show(rows, cells);
    if (cells ? this.current.length === 1 : this.current === "cell") this.choose(this.#usual);
    const present = [...this.#keys].filter(([letter]) => !cells && rows.some((row) => row.includes(letter)));
    box("terrain-key").hidden = present.length === 0;
    arrange(
      box("terrain-key"),
      present.map(([, line]) => line),
    );
  }

  /** @param {boolean} isOffered The Points tool goes with the Packing layer. */
  offerPoints(isOffered) {
    if (button("points").hidden !== isOffered) return;
    button("points").hidden = !isOffered;
    // A reader who scrolls past the maze must not be caught by it.
    const isScrolledPast = this.#usual === "look" || (this.#isLocked && matchMedia("(pointer: coarse)").matches);
    if (isOffered ? !isScrolledPast : this.current === "points") this.choose(isOffered ? "points" : this.#usual);
  }

  /** Nothing that is out of sight may decide what a stroke paints. */
  #putDownFolded() {
    this.shape = "free";
    this.#size.selectedIndex = 0;
    this.choose(this.current.length === 1 ? this.#usual : this.current);
  }

  #buttons() {
    return /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button[data-tool]"));
  }
}
