// The layers that the core declares, and which of them go together.

import { allLayers } from "../../pkg/sightline.js";
import { element, key } from "../ui/dom.js";

/** @import { LayerSwitch } from "../engine/types.js" */

/** @type {LayerSwitch[] | undefined} */
let switches;

/** Every layer, in the order of the switches. */
export const layerSwitches = () => (switches ??= /** @type {LayerSwitch[]} */ (allLayers()));

/** @param {boolean} isMaze */
export const usualLayers = (isMaze) =>
  layerSwitches()
    .filter((layer) => (isMaze ? layer.isUsualInMazes : layer.isUsualElsewhere))
    .map(({ name }) => name);

/**
 * The layer that colours the floor, if one of these does.
 * @param {string[]} layers
 */
export const floorLayer = (layers) =>
  layerSwitches().findLast(({ name, isExclusive }) => isExclusive && layers.includes(name));

/**
 * @param {string[]} layers Those that are on.
 * @param {LayerSwitch} pressed
 */
export function toggled(layers, pressed) {
  /** @type {(layer: LayerSwitch) => boolean} */
  const isOn = ({ name, isExclusive }) =>
    name === pressed.name ? !layers.includes(name) : layers.includes(name) && !(isExclusive && pressed.isExclusive);
  return layerSwitches()
    .filter(isOn)
    .map(({ name }) => name);
}

/**
 * @param {LayerSwitch} layer
 * @param {() => void} onPress
 */
export function layerButton(layer, onPress) {
  const toggle = element("button", { title: layer.help }, key(layer.ink, layer.key), layer.label);
  toggle.addEventListener("click", onPress);
  return toggle;
}
