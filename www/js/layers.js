// The row of switches under the maze, which is also its key.

import { box, element, fill, key, rich } from "./dom.js";

/** @import { Heat, Layers, Snapshot } from "./types.js" */

/** Name, label, ink, the key's shape, and help. */
const LAYERS = [
  ["known", "Known", "fog", "fog", "Fog covers whatever is not near a place that the agent has been."],
  ["cover", "Cover", "run", "dot", "Visited points that are not near each other, with their neighbourhoods."],
  ["path", "Paths", "plain", "line", "This episode, and earlier ones faintly."],
  ["explore", "Explore plan", "explore", "level", "The quickest way that the agent knows to the unknown."],
  ["exploit", "Exploit plan", "reward", "level", "The best that the agent could earn on known ground."],
  ["value", "Value", "heat", "heat", "What the agent thinks each place is worth, at this step."],
  ["best", "Best path", "best", "line", "The path that earns the optimum, or the best one found."],
];
const USUAL = ["known", "cover", "path", "explore", "exploit"];
const PLANS = ["explore", "exploit"];

export class LayerSwitches {
  /** @type {Layers} */
  #layers = {};
  /** @type {Map<string, HTMLButtonElement>} */
  #switches = new Map();
  /** @type {Heat | null} */
  #heat = null;
  #onChange;

  /** @param {(layers: Layers) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    for (const [name, label, ink, shape, title] of LAYERS) {
      const toggle = element("button", { title }, key(ink, shape), label);
      toggle.addEventListener("click", () => this.#set({ ...this.#layers, [name]: !this.#layers[name] }));
      this.#switches.set(name, toggle);
    }
    box("layers").append(...this.#switches.values());
    this.choose([]);
  }

  /** @param {string[]} extra Layers to show beside the usual ones. A value map takes the place of fog and cover. */
  choose(extra) {
    const usual = extra.includes("value") ? USUAL.slice(2) : USUAL;
    this.#set(Object.fromEntries(LAYERS.map(([name]) => [name, [...usual, ...extra].includes(name)])));
  }

  /** @param {Snapshot | null} snapshot */
  receive(snapshot) {
    this.#heat = snapshot ? (snapshot.scene.heat ?? this.#heat) : null;
    if (snapshot) for (const name of PLANS) this.#switches.get(name)?.toggleAttribute("hidden", !snapshot.plans);
    const { meaning = "Working out the values…", lowest = 0, highest = 0, squares = [] } = this.#heat ?? {};
    const ends = squares.length > 0 ? [lowest.toFixed(2), highest.toFixed(2)] : null;
    fill(box("heat-key"), { meaning, ends }, () => [
      ...(ends ? [ends[0], element("span", { class: "ramp" }), `${ends[1]} ·`] : []),
      element("span", {}, ...rich(meaning)),
    ]);
  }

  /** @param {Layers} layers */
  #set(layers) {
    this.#layers = layers;
    for (const [name, toggle] of this.#switches) toggle.ariaPressed = String(layers[name]);
    box("heat-key").hidden = !layers.value;
    this.#onChange(layers);
  }
}
