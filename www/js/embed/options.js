// An embedded page's options, read from its query string. They are data, and never code.

import { presentPath } from "../../pkg/sightline.js";
import { layerSwitches } from "../lab/layer-list.js";

/** Each panel's name, and what the Embed dialog calls it. */
export const PANELS = {
  map: "Map",
  sentence: "Live sentence",
  transport: "Run buttons",
  scrubber: "Scrubber",
  layers: "Layer switches",
  tools: "Drawing tools",
  algorithm: "Algorithm",
  regret: "Regret",
  return: "Return",
  cover: "Cover size",
  figures: "Figures so far",
  theorem: "Theorem",
  slice: "Slice",
  code: "Code editor",
};
export const USUAL_PANELS = ["map", "sentence", "transport"];
const MAX_SPEED = 10_000;

/** @typedef {ReturnType<typeof readOptions>} Options */

/**
 * @param {string} search
 * @param {(error: string) => void} complain Hears of each value that is left out.
 */
export function readOptions(search, complain) {
  const query = new URLSearchParams(search);
  const list = (/** @type {string} */ name) => [...new Set(items(query.getAll(name).join(" ")))];

  /** @type {(name: string, known: string[]) => string[]} */
  const among = (name, known) =>
    list(name).filter((value) => {
      if (!known.includes(value)) complain(`${name} has no ${quoted(value)}. Choose from: ${known.join(", ")}.`);
      return known.includes(value);
    });

  const flag = (/** @type {string} */ name) => {
    const value = query.get(name) ?? "false";
    if (["false", "0"].includes(value)) return false;
    if (["", "true", "1", name].includes(value)) return true;
    complain(`${name} must be true or false, not ${quoted(value)}.`);
    return false;
  };

  const speed = () => {
    const value = query.get("speed");
    if (value === null) return undefined;
    if (value === "auto") return /** @type {const} */ ("auto");
    if (Number(value) >= 0.1 && Number(value) <= MAX_SPEED) return Number(value);
    complain(`speed must be from 0.1 to ${MAX_SPEED} steps a second, or auto, not ${quoted(value)}.`);
    return undefined;
  };

  const panels = among("panels", Object.keys(PANELS));
  const layerNames = layerSwitches().map(({ name }) => name);
  return {
    example: query.get("example"),
    experiment: query.get("experiment"),
    set: items(query.getAll("set").join(" ")),
    panels: panels.length > 0 ? panels : USUAL_PANELS,
    controls: list("controls").map(presentPath),
    layers: query.has("layers") ? among("layers", layerNames) : undefined,
    isLocked: flag("locked"),
    autoplays: flag("autoplay"),
    finishes: flag("finish"),
    speed: speed(),
    theme: among("theme", ["light", "dark"]).at(-1),
    text: among("text", ["normal", "large"]).at(-1),
  };
}

/** @param {string} value Is cut short, so that a notice stays readable. */
export const quoted = (value) => `“${value.length > 40 ? `${value.slice(0, 40)}…` : value}”`;

/**
 * Splits on spaces and commas, but not on those inside a JSON value.
 * @param {string} text
 */
function items(text) {
  const found = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/"(?:[^"\\]|\\.)*"|[^]/g)) {
    if (token === "[" || token === "{") depth++;
    if (token === "]" || token === "}") depth--;
    if (depth <= 0 && /^[\s,]$/.test(token)) found.push("");
    else found[found.length - 1] += token;
  }
  return found.filter(Boolean);
}
