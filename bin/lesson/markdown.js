// From a lesson's Markdown to HTML, with its TeX as MathML.

import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import container from "markdown-it-container";
import temml from "temml";
import { figureHtml } from "./figure.js";
import { asExercise, asPrediction } from "./questions.js";

/** @import { PluginWithParams, StateCore, StateInline, Token } from "markdown-it" */

/**
 * @typedef {object} Lesson
 * @property {string} title As HTML, with no tags.
 * @property {string} lead The paragraph under the title, in the same form.
 * @property {string} body
 * @property {string[]} images The addresses of its pictures.
 */

const QUESTIONS = { predict: asPrediction, exercise: asExercise };
/** A number from a run, which a test can find by its name. */
const QUOTE = /^\[([^\]]+)\]\{quote=([\w-]+)\}/;

/** Its types are written for the CommonJS form of markdown-it, which TypeScript takes for another class. */
const addContainer = /** @type {PluginWithParams} */ (/** @type {unknown} */ (container));

const markdown = new MarkdownIt({ html: true }).use(tex, { delimiters: "all", render: mathml });
for (const name of Object.keys(QUESTIONS)) {
  markdown.use(addContainer, name, {
    render: (/** @type {Token[]} */ tokens, /** @type {number} */ at) =>
      markdown.renderer.renderToken(tokens, at, markdown.options),
  });
}
markdown.core.ruler.before("inline", "lesson", shapeBlocks);
markdown.inline.ruler.before("link", "quote", readQuote);

/**
 * @param {string} source
 * @param {string} file Its name, for errors.
 * @returns {Lesson}
 */
export function readLesson(source, file) {
  try {
    const tokens = markdown.parse(source, {});
    if (tokens[0]?.tag !== "h1") throw new Error('A lesson must begin with its title, as in "# Optimism".');
    const hasLead = tokens[3]?.type === "paragraph_open";
    if (hasLead) tokens[3].attrSet("class", "lead");
    const images = tokens.flatMap(({ children }) => children ?? []).filter(({ type }) => type === "image");
    const html = markdown.renderer.render(tokens, markdown.options, {});
    return {
      title: plainText(tokens[1]),
      lead: hasLead ? plainText(tokens[4]) : "",
      // A formula stays on one line with the mark that follows it.
      body: html.replace(/<\/math><\/span>([-.,:;?])/g, "</math>$1</span>"),
      images: images.map((image) => image.attrGet("src") ?? ""),
    };
  } catch (error) {
    throw located(file, error);
  }
}

/**
 * @param {string} formula
 * @param {boolean} displayMode
 */
function mathml(formula, displayMode) {
  try {
    const math = temml.renderToString(formula, { displayMode, throwOnError: true });
    return displayMode ? `<div class="formula">${math}</div>\n` : `<span class="whole">${math}</span>`;
  } catch (error) {
    throw located(`in the formula ${formula.trim()}`, error);
  }
}

/** @param {StateCore} state */
function shapeBlocks({ tokens }) {
  for (const [at, token] of tokens.entries()) {
    try {
      if (token.type === "fence" && /^\{?\.?sightline\}?$/.test(token.info.trim())) {
        Object.assign(token, { type: "html_block", content: figureHtml(token.content, markdown) });
      }
      for (const [name, shape] of Object.entries(QUESTIONS)) {
        if (token.type !== `container_${name}_open`) continue;
        const end = tokens.findIndex(({ level }, place) => place > at && level === token.level);
        if (!tokens[end].markup.startsWith(":::")) throw new Error(`This ${name} needs a line of ::: to end it.`);
        shape(tokens.slice(at, end + 1));
      }
    } catch (error) {
      throw located(`line ${Number(token.map?.[0]) + 1}`, error);
    }
  }
}

/**
 * @param {StateInline} state
 * @param {boolean} isSilent
 */
function readQuote(state, isSilent) {
  const [whole, number, name] = state.src.slice(state.pos).match(QUOTE) ?? [];
  if (!whole) return false;
  if (!isSilent)
    state.push("html_inline", "", 0).content = `<span data-quote="${name}">${markdown.utils.escapeHtml(number)}</span>`;
  state.pos += whole.length;
  return true;
}

/** @param {Token} inline */
function plainText({ children }) {
  const words = (children ?? []).map(({ type, content }) =>
    type === "softbreak" ? " " : type === "html_inline" ? "" : content,
  );
  return markdown.utils.escapeHtml(words.join(""));
}

/**
 * @param {string} place
 * @param {unknown} cause
 */
function located(place, cause) {
  return new Error(`${place}: ${cause instanceof Error ? cause.message.trim() : cause}`, { cause });
}
