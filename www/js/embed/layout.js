// Rearranges the page as one compact figure. embed.css hides the panels that were not asked for.

import styles from "../../styles/embed.css" with { type: "text" };
import { box, element } from "../ui/dom.js";

/** @import { Options } from "./options.js" */

const RESULTS = ["algorithm", "regret", "return", "cover", "figures"];

/**
 * @param {Options} options
 * @param {HTMLElement} opener The link to the full playground.
 */
export function layOut({ panels, controls, isLocked, theme, text }, opener) {
  const root = document.documentElement;
  document.head.append(element("style", {}, styles));
  root.dataset.embed = "";
  root.dataset.panels = panels.join(" ");
  root.toggleAttribute("data-locked", isLocked);
  if (theme) root.dataset.theme = theme;
  if (text) root.dataset.text = text;

  // The column beside the map takes as much as is about the map's height, and the rest goes underneath.
  const results = panels.filter((name) => RESULTS.includes(name)).length;
  const fitsBeside = results > 0 && 2 * results + controls.length <= 6;
  const side = element("div", { class: "side" }, box("form"));
  if (fitsBeside) side.append(box("results"));
  box("stage").after(side);
  box("results").hidden = results === 0;
  side.hidden = controls.length === 0 && !fitsBeside;
  root.toggleAttribute(
    "data-beside",
    panels.includes("map") && (fitsBeside || controls.length > (results > 0 ? 2 : 0)),
  );

  const foot = element("footer", { class: "foot" }, opener);
  if (panels.includes("map") && !panels.includes("tools") && !isLocked)
    foot.prepend(
      element("span", { class: "invitation" }, element("span", {}, "Drag to draw walls."), fingerSwitch(), box("undo")),
    );
  // A swipe scrolls past the figure until the reader has asked to draw.
  for (const id of ["tools", "terrains", "shapes"])
    box(id).addEventListener("click", () => root.toggleAttribute("data-drawing", true));
  box("playground").append(foot);
  if (isLocked) box("maze-keys").textContent = "Arrows move, and + − 0 zoom. The maze is locked.";
}

function fingerSwitch() {
  const toggle = element("button", { class: "finger-switch", "aria-pressed": "false" }, "Draw walls");
  toggle.addEventListener("click", () => {
    toggle.ariaPressed = String(document.documentElement.toggleAttribute("data-drawing"));
  });
  return toggle;
}
