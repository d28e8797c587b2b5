// The row of switches under the world, which is also its key, those of the regret chart, and the notes that some layers add.

import { Announcer } from "./announcer.js";
import { box, byId, element, fill, key, rich } from "./dom.js";
import { unpacked } from "./packed.js";

/** @import { Challenge, Heat, Layers, Point, Snapshot } from "./types.js" */

/** Name, label, ink, the key's shape, and help. */
export const LAYERS = [
  ["known", "Known", "fog", "fog", "Fog covers whatever the agent does not know yet."],
  ["cover", "Cover", "run", "dot", "Visited points that are not near each other, with their neighbourhoods."],
  ["samples", "Samples", "plain", "dots", "Every state-action pair that has been tried."],
  ["path", "Paths", "plain", "line", "This episode, and earlier ones faintly."],
  ["explore", "Explore plan", "explore", "level aim", "The quickest way that the agent knows to the unknown."],
  ["exploit", "Exploit plan", "reward", "level", "The best that the agent could earn on known ground."],
  ["value", "Value", "heat", "heat", "What the agent thinks each place is worth, at this step."],
  ["error", "Error", "fault", "heat", "How far the agent's model is from the real world."],
  ["optimism", "Optimism", "fault", "heat", "Where Q has fallen below what can really be earned."],
  ["split", "Cells", "best", "dot", "The cells that the agent takes for states."],
  ["best", "Best path", "best", "line", "The path that earns the optimum, or the best one found."],
  ["packing", "Packing", "run", "ring", "As many points as we can find with no two near each other. Try to beat it."],
  ["net", "Net", "best", "dots", "The ε-net that gives Theorem 3 its best figure so far."],
  ["steepest", "Steepest", "best", "ring", "The two pairs that attain the measured L₁, and the two for L₂."],
  ["bounds", "Bounds", "plain", "dashed", "Lay the theorem's bounds over the regret curve."],
  ["logLog", "Log-log", "run", "line", "Logarithmic axes, on which a power law is a straight line."],
];
const OF_REGRET = ["bounds", "logLog"];
const USUAL_IN_A_MAZE = ["known", "cover", "path", "explore", "exploit"];
const USUAL_ELSEWHERE = ["value", "samples", "path", "explore", "exploit"];
/** These colour the floor, so only one can be on. */
const MAPS = ["value", "error", "optimism", "split"];

export class LayerSwitches {
  /** @type {Layers} */
  #on = {};
  /** @type {Map<string, HTMLButtonElement>} */
  #switches = new Map();
  #action = byId("action", HTMLSelectElement);
  /** @type {Heat | null} */
  #heat = null;
  #split = "";
  /** @type {Challenge | null} */
  #challenge = null;
  #announcer = new Announcer("challenge");
  #onChange;
  #setPoints;

  /**
   * @param {(layers: Layers, action: number | null) => void} onChange
   * @param {(points: Point[]) => void} setPoints
   */
  constructor(onChange, setPoints) {
    this.#onChange = onChange;
    this.#setPoints = setPoints;
    for (const [name, label, ink, shape, title] of LAYERS) {
      const toggle = element("button", { title }, key(ink, shape), label);
      const rivals = MAPS.includes(name) ? Object.fromEntries(MAPS.map((map) => [map, false])) : {};
      toggle.addEventListener("click", () => this.#set({ ...this.#on, ...rivals, [name]: !this.#on[name] }));
      this.#switches.set(name, toggle);
      if (OF_REGRET.includes(name)) box("pin").before(toggle);
      else this.#action.before(toggle);
    }
    this.#action.addEventListener("change", () => this.#set(this.#on));
    this.choose([], true);
  }

  /**
   * @param {string[]} names The layers to show; none means the usual ones.
   * @param {boolean} isMaze
   * @param {string[]} extra Shown as well.
   */
  choose(names, isMaze, extra = []) {
    this.showOnly([...(names.length > 0 ? names : isMaze ? USUAL_IN_A_MAZE : USUAL_ELSEWHERE), ...extra]);
  }

  /** The names of the layers that are on. */
  get shown() {
    return Object.keys(this.#on).filter((name) => this.#on[name]);
  }

  /** @param {string[]} names */
  showOnly(names) {
    this.#set(Object.fromEntries(LAYERS.map(([name]) => [name, names.includes(name)])));
  }

  /** @param {Snapshot | null} snapshot */
  receive(snapshot) {
    this.#heat = snapshot ? (snapshot.scene?.heat ?? this.#heat) : null;
    this.#split = snapshot ? (snapshot.scene?.split?.meaning ?? this.#split) : "";
    this.#showKey();
    if (!snapshot?.scene) return;
    for (const [name, toggle] of this.#switches) toggle.hidden = snapshot.idleLayers.includes(name);
    const stranded = snapshot.idleLayers.find((name) => MAPS.includes(name) && this.#on[name]);
    if (stranded) this.#set({ ...this.#on, [stranded]: false });
    this.#offerActions(snapshot.actions);
    this.#showChallenge(snapshot.scene.challenge);
  }

  /** @param {string[]} names */
  #offerActions(names) {
    const chosen = this.#action.value;
    this.#action.hidden = names.length === 0;
    fill(this.#action, names, () => [
      element("option", { value: "" }, "All actions"),
      ...names.map((name, action) => element("option", { value: action }, `Action ${action}: ${name}`)),
    ]);
    if (this.#action.value !== chosen) this.#set(this.#on);
  }

  #showKey() {
    const { meaning = "Working it out…", lowest = 0, highest = 0, squares = [] } = this.#heat ?? {};
    const digits = highest < 0.1 ? 4 : 2;
    const ends = squares.length > 0 && !this.#on.split ? [lowest.toFixed(digits), highest.toFixed(digits)] : null;
    fill(
      box("heat-key"),
      { text: this.#on.split ? this.#split : meaning, ends, isValue: this.#on.value },
      ({ text }) => [
        ...(ends
          ? [ends[0], element("span", { class: `ramp ${this.#on.value ? "" : "fault-ramp"}` }), `${ends[1]} ·`]
          : []),
        element("span", {}, ...rich(text)),
      ],
    );
  }

  /** @param {Challenge | null} challenge */
  #showChallenge(challenge) {
    box("challenge").hidden = !challenge;
    // Our packing grows by itself for a while, and that can wait.
    const isAnswer = String(challenge?.theirs) !== String(this.#challenge?.theirs);
    this.#announcer.say(challenge?.verdict.replaceAll("**", "") ?? "", isAnswer);
    this.#challenge = challenge;
    if (!challenge) return;
    fill(box("challenge"), [challenge.verdict, challenge.theirs.length], () => {
      const isEmpty = challenge.theirs.length === 0;
      const shortcut = element("button", { id: "challenge-offer" }, isEmpty ? "Start from ours" : "Remove mine");
      shortcut.addEventListener("click", () =>
        this.#setPoints(isEmpty && this.#challenge ? unpacked(this.#challenge.ours) : []),
      );
      return [element("span", {}, ...rich(challenge.verdict)), shortcut];
    });
  }

  /** @param {Layers} layers */
  #set(layers) {
    this.#on = layers;
    for (const [name, toggle] of this.#switches) toggle.ariaPressed = String(layers[name]);
    box("heat-key").hidden = !MAPS.some((name) => layers[name]);
    this.#onChange(layers, this.#action.value === "" ? null : Number(this.#action.value));
  }
}
