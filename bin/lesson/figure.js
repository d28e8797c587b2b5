// A fenced `sightline` block: lines of `key: value`, in which an indented line continues the value above it.

import { figureErrors } from "sightline";

/** @import MarkdownIt from "markdown-it" */

/** Beside `id` and `caption`, they are the element's attributes. bin/quarto/sightline.lua has the same. */
const KEYS =
  "id caption title link example experiment set panels controls layers locked autoplay finish speed theme".split(" ");

/**
 * @param {string} block
 * @param {MarkdownIt} markdown For the caption.
 */
export function figureHtml(block, markdown) {
  const { id, caption, ...attributes } = fieldsIn(block);
  if (!(attributes.link || attributes.example || attributes.experiment)) {
    throw new Error("A figure needs a link, an example or an experiment.");
  }
  const errors = figureErrors(attributes).map((error) => error.replace(", so this is the first example", ""));
  if (errors.length > 0) throw new Error(errors.join(" "));
  const written = (/** @type {Record<string, string>} */ fields) =>
    Object.entries(fields)
      .map(([key, value]) => ` ${key}="${markdown.utils.escapeHtml(value)}"`)
      .join("");
  return [
    `<figure${written(id ? { id } : {})}>`,
    `<sightline-playground${written(attributes)}></sightline-playground>`,
    caption ? `<figcaption>${markdown.renderInline(caption)}</figcaption>` : "",
    "</figure>\n",
  ].join("");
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
