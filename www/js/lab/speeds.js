// The menu of speeds.

import { element, fill } from "../ui/dom.js";

/** @import { Speed } from "../engine/types.js" */

const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 10000];

/**
 * @param {HTMLSelectElement} menu
 * @param {(speed: Speed) => void} onChoose
 * @returns {(speed: Speed) => void} Shows the speed in force, which joins those on offer.
 */
export function offerSpeeds(menu, onChoose) {
  const offered = new Set(SPEEDS);
  menu.addEventListener("change", () => onChoose(menu.value === "auto" ? "auto" : Number(menu.value)));
  return (speed) => {
    if (speed !== "auto") offered.add(speed);
    fill(
      menu,
      [...offered].sort((a, b) => a - b),
      (speeds) => [
        element("option", { value: "auto" }, "Auto speed"),
        ...speeds.map((value) =>
          element("option", { value }, `${value.toLocaleString("en")} step${value > 1 ? "s" : ""}/s`),
        ),
      ],
    );
    menu.value = String(speed);
  };
}
