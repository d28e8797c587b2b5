// The row of switches under the world, which is also its key, those of the regret chart, and the notes that some layers add.

import { unpacked } from "../engine/packed.js";
import { Announcer } from "../ui/announcer.js";
import { box, byId, element, fill, rich } from "../ui/dom.js";
import { HeatKey } from "./heat-key.js";
import { floorLayer, layerButton, layerSwitches, toggled } from "./layer-list.js";

/** @import { Store } from "../app/store.js" */
/** @import { Challenge, LayerSwitch, Point, Snapshot } from "../engine/types.js" */

export class LayerSwitches {
  #store;
  /** @type {Map<string, HTMLButtonElement>} */
  #switches = new Map();
  #action = byId("action", HTMLSelectElement);
  #heatKey = new HeatKey(box("heat-key"));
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
      const toggle = layerButton(layer, () => {
        this.#toggle(layer);
        store.keepLinked({ layers: store.view.layers });
      });
      this.#switches.set(layer.name, toggle);
      if (layer.isOfRegret) box("pin").before(toggle);
      else this.#action.before(toggle);
    }
    this.#action.addEventListener("change", () => this.#chooseAction());
    store.on("view", () => {
      for (const [name, toggle] of this.#switches) toggle.ariaPressed = String(store.view.layers.includes(name));
      this.#heatKey.showLayers(store.view.layers);
    });
  }

  /** @param {LayerSwitch} layer */
  #toggle(layer) {
    this.#store.setView({ layers: toggled(this.#store.view.layers, layer) });
  }

  #chooseAction() {
    this.#store.setView({ action: this.#action.value === "" ? null : Number(this.#action.value) });
  }

  /** @param {Snapshot | null} snapshot */
  receive(snapshot) {
    this.#heatKey.receive(snapshot);
    if (!snapshot?.scene) return;
    for (const [name, toggle] of this.#switches) toggle.hidden = !snapshot.offeredLayers.includes(name);
    const floor = floorLayer(this.#store.view.layers);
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
