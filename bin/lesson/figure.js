// A fenced `sightline` block: lines of `key: value`, in which an indented line continues the value above it.

import { escapeHtml } from "markdown-it/lib/common/utils.mjs";
import { checkTask, figureErrors, link, show } from "sightline";
import { liftFormulas } from "./formulas.js";
import { lineWith } from "./source.js";

/** @import { StateCore, Token } from "markdown-it" */

/** Beside `id` and `caption`, they are the element's attributes. bin/quarto/sightline.lua has the same. */
const KEYS =
  "id caption title link example experiment set panels controls layers locked autoplay finish speed theme text".split(
    " ",
  );

/**
 * @param {StateCore} state
 * @param {Token} fence
 */
export function figureTokens({ env, Token }, { content, level, map }) {
  const { id, caption = "", html } = readFigure(content);
  const line = lineWith(env.source, "caption:", map?.[0]);
  const words = liftFormulas(caption, env.formulas, { line });
  const captionTokens = [
    new Token("caption_open", "figcaption", 1),
    Object.assign(new Token("inline", "", 0), { content: words, children: [], map: [line, line + 1] }),
    new Token("caption_close", "figcaption", -1),
  ];
  const within = [Object.assign(new Token("ready", "", 0), { content: html }), ...(caption ? captionTokens : [])];
  return [
    Object.assign(new Token("figure_open", "figure", 1), { level, map, attrs: id ? [["id", id]] : null }),
    ...within.map((token) => Object.assign(token, { level: level + 1 })),
    Object.assign(new Token("figure_close", "figure", -1), { level, block: true }),
  ];
}

/**
 * @param {string} block
 * @returns The figure's `id`, the HTML of its element, and its caption in Markdown.
 */
function readFigure(block) {
  const { rest, code, goal } = exerciseIn(block);
  const { id, caption, ...given } = fieldsIn(rest);
  const attributes = code === undefined ? given : asExercise(given, code, goal);
  if (!(attributes.link || attributes.example || attributes.experiment)) {
    throw new Error("A figure needs a link, an example or an experiment.");
  }
  const errors = figureErrors(attributes).map((error) => error.replace(", so this is the first example", ""));
  if (errors.length > 0) throw new Error(errors.join(" "));
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeHtml(value)}"`);
  return { id, caption, html: `<sightline-playground${written.join("")}></sightline-playground>` };
}

/**
 * Takes out `goal`, and the indented lines after `code: |`, which keep their breaks.
 * @param {string} block
 */
function exerciseIn(block) {
  const [whole, lines] = block.match(/^code: *\| *\n((?:[ \t].*\n?|\n)*)/m) ?? [];
  if (!whole) return { rest: block };
  const margin = new RegExp(`^${lines.match(/^[ \t]+/m)?.[0] ?? ""}`, "gm");
  const others = block.replace(whole, "");
  const [line = "", goal] = others.match(/^goal:(.*)/m) ?? [];
  return { rest: others.replace(line, ""), code: lines.replace(margin, "").trim(), goal };
}

/**
 * @param {Record<string, string>} attributes
 * @param {string} text The starter.
 * @param {string} [goal] Such as `regret under 100`.
 * @returns {Record<string, string>} Those of a figure with an editor.
 */
function asExercise({ link: address, example, experiment, panels = "map regret", ...options }, text, goal) {
  if (options.set) throw new Error("A figure with code cannot have set. Give the whole experiment.");
  if (!(address || example || experiment)) return options;
  const code = { language: /** @type {const} */ ("javascript"), text };
  const [, figure, side, limit] = goal?.match(/^\s*(\w+) +(under|over) +(-?[\d.]+)\s*$/) ?? [];
  if (goal !== undefined && !figure) throw new Error('Write a goal as in "goal: regret under 100".');
  const task = figure ? { may_change: [], goal: { figure, [side]: Number(limit) }, code } : undefined;
  const whole = { ...show(example ?? experiment ?? address), view: task ? { task } : { code } };
  if (task) checkTask(whole);
  return { ...options, link: link(whole), panels: `code ${panels.replace(/\bcode\b/, "")}`.trim() };
}

/**
 * @param {string} block
 * @returns {Record<string, string>}
 */
function fieldsIn(block) {
  const lines = block
    .replace(/\n[ \t]+/g, " ")
    .split("\n")
    .filter((line) => line.trim());
  const fields = lines.map((line) => {
    const [, key, value] = line.match(/^\s*(\w+):(.*)$/) ?? [];
    if (!key) throw new Error(`Write each line of a figure as key: value, and not as "${line.slice(0, 40)}".`);
    if (!KEYS.includes(key)) throw new Error(`A figure has no "${key}". Choose from: ${KEYS.join(", ")}.`);
    return [key, value.trim()];
  });
  return Object.fromEntries(fields);
}
