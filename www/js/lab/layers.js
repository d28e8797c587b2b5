// The row of switches under the world, which is also its key, those of the regret chart, and the notes that some layers add.

import { allLayers } from "../../pkg/sightline.js";
import { unpacked } from "../engine/packed.js";
import { Announcer } from "../ui/announcer.js";
import { box, byId, element, fill, key, rich } from "../ui/dom.js";

/** @import { Store } from "../app/store.js" */
/** @import { Challenge, Heat, LayerSwitch, Point, Snapshot } from "../engine/types.js" */

/** @type {LayerSwitch[] | undefined} */
let switches;

/** Every layer that the core declares, in the order of the switches. */
export const layerSwitches = () => (switches ??= /** @type {LayerSwitch[]} */ (allLayers()));

/** @param {boolean} isMaze */
export const usualLayers = (isMaze) =>
  layerSwitches()
    .filter((layer) => (isMaze ? layer.isUsualInMazes : layer.isUsualElsewhere))
    .map(({ name }) => name);

export class LayerSwitches {
  #store;
  /** @type {Map<string, HTMLButtonElement>} */
  #switches = new Map();
  #action = byId("action", HTMLSelectElement);
  /** @type {Heat | null} */
  #heat = null;
  #split = "";
  /** @type {Challenge | null} */
  #challenge = null;
  #announcer = new Announcer("challenge");
  #setPoints;

  /**
   * @param {Store} store
   * @param {(points: Point[]) => void} setPoints
   */
  constructor(store, setPoints) {
    this.#store = store;
    this.#setPoints = setPoints;
    for (const layer of layerSwitches()) {
      const toggle = element("button", { title: layer.help }, key(layer.ink, layer.key), layer.label);
      toggle.addEventListener("click", () => this.#toggle(layer));
      this.#switches.set(layer.name, toggle);
      if (layer.isOfRegret) box("pin").before(toggle);
      else this.#action.before(toggle);
    }
    this.#action.addEventListener("change", () => this.#chooseAction());
    store.on("view", () => {
      for (const [name, toggle] of this.#switches) toggle.ariaPressed = String(store.view.layers.includes(name));
      box("heat-key").hidden = !this.#floorLayer;
    });
  }

  /** The layer that is on and colours the floor, if there is one. */
  get #floorLayer() {
    return layerSwitches().findLast(({ name, isExclusive }) => isExclusive && this.#store.view.layers.includes(name));
  }

  /** @param {LayerSwitch} toggled */
  #toggle(toggled) {
    const { layers } = this.#store.view;
    /** @type {(layer: LayerSwitch) => boolean} */
    const isOn = ({ name, isExclusive }) =>
      name === toggled.name ? !layers.includes(name) : layers.includes(name) && !(isExclusive && toggled.isExclusive);
    this.#store.setView({
      layers: layerSwitches()
        .filter(isOn)
        .map(({ name }) => name),
    });
  }

  #chooseAction() {
    this.#store.setView({ action: this.#action.value === "" ? null : Number(this.#action.value) });
  }

  /** @param {Snapshot | null} snapshot */
  receive(snapshot) {
    this.#heat = snapshot ? (snapshot.scene?.heat ?? this.#heat) : null;
    this.#split = snapshot ? (snapshot.scene?.split?.meaning ?? this.#split) : "";
    this.#showKey();
    if (!snapshot?.scene) return;
    for (const [name, toggle] of this.#switches) toggle.hidden = !snapshot.offeredLayers.includes(name);
    const floor = this.#floorLayer;
    if (floor && !snapshot.offeredLayers.includes(floor.name)) this.#toggle(floor);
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
    if (this.#action.value !== chosen) this.#chooseAction();
  }

  #showKey() {
    const { meaning = "Working it out…", lowest = 0, highest = 0, squares = [] } = this.#heat ?? {};
    const digits = highest < 0.1 ? 4 : 2;
    const showsCells = this.#floorLayer?.canvas === "split";
    const isValue = this.#floorLayer?.ink === "heat";
    const ends = squares.length > 0 && !showsCells ? [lowest.toFixed(digits), highest.toFixed(digits)] : null;
    fill(box("heat-key"), { text: showsCells ? this.#split : meaning, ends, isValue }, ({ text }) => [
      ...(ends ? [ends[0], element("span", { class: `ramp ${isValue ? "" : "fault-ramp"}` }), `${ends[1]} ·`] : []),
      element("span", {}, ...rich(text)),
    ]);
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
}
