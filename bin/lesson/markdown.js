// From a lesson's Markdown to HTML, with its TeX as MathML.

import { alert } from "@mdit/plugin-alert";
import MarkdownIt from "markdown-it";
import { parseFragment } from "parse5";
import { applyAttributes, readAttributes, readSpan } from "./attributes.js";
import { nestFences, shapeBlock } from "./blocks.js";
import { figureTokens } from "./figure.js";
import { MARK, liftFormulas, markFor } from "./formulas.js";
import { anchorFor, contentsHtml, sectionsIn, wordsOf } from "./headings.js";
import { textOf } from "./html.js";
import { CONTENTS_MARK, expandLiquid, readFrontMatter } from "./jekyll.js";
import { refuseLeftovers } from "./leftovers.js";
import { anchor, container, footnote } from "./plugins.js";
import { Fault, maskCode } from "./source.js";
import { numberCaptions } from "./targets.js";
import { hasDoubtfulBars } from "./tex.js";
import { typeset } from "./typeset.js";

/** @import { StateBlock, StateCore, Token } from "markdown-it" */
/** @import { Formula } from "./formulas.js" */
/** @import { Target } from "./typeset.js" */

/**
 * @typedef {object} Lesson
 * @property {string} title As HTML, with no tags.
 * @property {string} lead The paragraph under the title, in the same form.
 * @property {string} body
 * @property {string[]} doubts Where it could be read in two ways, and which was taken.
 * @property {string} [permalink] Its address in a Jekyll site.
 */

/**
 * @typedef {object} Style
 * @property {(code: string, info: string) => string} [codeHtml] Shows a fenced block, given the words after its opening.
 */

/** @typedef {Style & { source: string, formulas: Formula[], targets: Target[] }} Reading What the rules share, as `env`. */

/** Jekyll reads the Markdown within an element that asks for it. */
const MARKDOWN_WITHIN = /^<\w+ [^<>]*markdown=["']?(1|block)\b[^<>]*>\s*$/;

const markdown = new MarkdownIt({ html: true })
  .use(footnote)
  .use(alert, { deep: true })
  .use(container, "block", {
    validate: (/** @type {string} */ info) => Boolean(info.trim()),
    render: (/** @type {Token[]} */ tokens, /** @type {number} */ at) =>
      markdown.renderer.renderToken(tokens, at, markdown.options),
  })
  .use(anchor, { slugifyWithState: anchorFor, tabIndex: false });
markdown.block.ruler.before("html_block", "alone", readLoneLine, { alt: ["paragraph", "reference", "blockquote"] });
markdown.inline.ruler.before("link", "span", readSpan);
markdown.inline.ruler.push("attributes", readAttributes);
for (const rule of [restoreLines, shapeBlocks]) markdown.core.ruler.before("inline", rule.name, rule);
for (const rule of [applyAttributes, refuseLeftovers, numberCaptions]) {
  markdown.core.ruler.before("text_join", rule.name, rule);
}
// HTML of our own making, which is not searched for leftovers.
markdown.renderer.rules.ready = (/** @type {Token[]} */ tokens, /** @type {number} */ at) => tokens[at].content;
const { escapeHtml } = markdown.utils;

/**
 * @param {string} source
 * @param {string} file Its name, for errors.
 * @param {Style} style
 * @returns {Lesson}
 */
export function readLesson(source, file, style = {}) {
  try {
    return lessonFrom(`${source.replace(/\r\n?/g, "\n").replace(/[\0\ufffc]/g, "")}\n`, style);
  } catch (cause) {
    throw new Error(`${file}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/**
 * @param {string} source
 * @param {Style} style
 * @returns {Lesson}
 */
function lessonFrom(source, style) {
  const { header, text } = readFrontMatter(source);
  const plain = nestFences(expandLiquid(text, header));
  /** @type {Reading} */
  const reading = { ...style, source, formulas: [], targets: [] };
  const { formulas, targets } = reading;
  const tokens = markdown.parse(liftFormulas(plain, formulas, { masked: maskCode(plain) }), reading);

  const top = tokens.findIndex(({ type }) => type === "heading_open");
  if (top < 0) throw new Fault(0, 'A lesson needs a title, as in "# Optimism", or one in its front matter.');
  const hasLead = tokens[top + 3]?.type === "paragraph_open" && Boolean(header.subtitle || !header.title);
  if (hasLead) tokens[top + 3].attrSet("class", "lead");

  const sections = sectionsIn(tokens);
  const withTex = (/** @type {string} */ words) => words.replace(MARK, (_, at) => formulas[at].tex);
  // Sections have no numbers, so a reference gives the heading.
  targets.push(...sections.map(({ id, words }) => ({ label: id, kind: "", number: `“${withTex(words)}”` })));
  // Jekyll and Quarto need front matter, and GitHub does not.
  const hasNorms = Object.keys(header).length > 0;
  const doubts = formulas.filter(hasDoubtfulBars).map((formula) => {
    formula.hasNorms = hasNorms;
    const taken = hasNorms ? "two bars, as in Jekyll and Quarto" : "one bar, as on GitHub";
    return `line ${formula.line + 1}: In this table, \\| is drawn as ${taken}. To be sure, write | for one, or \\Vert for two.`;
  });
  const math = typeset(formulas, targets);
  const withMath = (/** @type {string} */ html) => html.replace(MARK, (_, at) => math.get(formulas[at]) ?? "");
  const plainText = (/** @type {Token} */ inline) =>
    escapeHtml(textOf(parseFragment(withMath(escapeHtml(wordsOf(inline))))));

  const html = markdown.renderer
    .render(tokens, markdown.options, reading)
    .replace(CONTENTS_MARK, () => contentsHtml(sections))
    // An attribute, such as a picture's description, cannot hold MathML.
    .replace(/ [\w-]+="[^"<>]*"/g, (attribute) => attribute.replace(MARK, (mark) => escapeHtml(withTex(mark))));
  return {
    title: plainText(tokens[top + 1]),
    lead: hasLead ? plainText(tokens[top + 4]) : "",
    // A formula stays on one line with the mark that follows it.
    body: withMath(html)
      .replace(/<p( class="lead")?>\s*<\/p>\n/g, "")
      .replace(/(class="whole">(?:(?!<\/math>)[^])*<\/math>)<\/span>([-.,:;?])/g, "$1$2</span>"),
    doubts,
    permalink: header.permalink,
  };
}

/**
 * A line that is a block by itself: a displayed formula, or the tag of an element that holds Markdown.
 * @param {StateBlock} state
 * @param {number} line
 * @param {number} _end
 * @param {boolean} isSilent
 */
function readLoneLine(state, line, _end, isSilent) {
  const textAt = (/** @type {number} */ at) =>
    state.src.slice(state.bMarks[at] + state.tShift[at], state.eMarks[at]).trim();
  const text = textAt(line);
  const isFormula = state.env.formulas[text.match(/^\ufffc(\d+)\ufffc$/)?.[1] ?? -1]?.isDisplay;
  const isSummary = /^<summary.*<\/summary>$/.test(text) && line > 0 && MARKDOWN_WITHIN.test(textAt(line - 1));
  if (!isFormula && !isSummary && !MARKDOWN_WITHIN.test(text)) return false;
  if (isSilent) return true;
  state.line = line + 1;
  Object.assign(state.push("html_block", "", 0), { content: `${text}\n`, map: [line, line + 1] });
  return true;
}

/**
 * A formula of several lines left a mark on one. This gives each token its line in the file again.
 * @param {StateCore} state
 */
function restoreLines({ src, tokens, env }) {
  let lifted = 0;
  const lines = src.split("\n").map((text, at) => {
    const line = at + lifted;
    for (const [, place] of text.matchAll(MARK)) lifted += env.formulas[place].breaks;
    return line;
  });
  for (const token of tokens) {
    if (token.type === "tr_open") token.meta = { line: token.map?.[0] };
    if (token.map) token.map = [lines[token.map[0]], lines[token.map[1]]];
  }
}

/** @param {StateCore} state */
function shapeBlocks(state) {
  const { tokens, env } = state;
  for (const [at, token] of tokens.entries()) {
    try {
      if (token.type === "container_block_open") shapeBlock(state, at);
      if (token.type === "fence") shapeFence(state, at);
      if (token.type !== "td_open" && token.type !== "th_open") continue;
      for (const [, place] of tokens[at + 1].content.matchAll(MARK)) env.formulas[place].isInTable = true;
    } catch (error) {
      throw new Fault(token.map?.[0] ?? 0, error);
    }
  }
}

/**
 * @param {StateCore} state
 * @param {number} at
 */
function shapeFence(state, at) {
  const { tokens, env } = state;
  const fence = tokens[at];
  const { content, map } = fence;
  const line = (map?.[0] ?? 0) + 1;
  const language = fence.info.trim().replace(/^\{?\.?|\}$/g, "");
  if (language === "=html") fence.type = "html_block";
  if (language === "math") {
    Object.assign(fence, {
      type: "html_block",
      content: markFor(env.formulas, { tex: content, line, isDisplay: true }),
    });
  }
  if (language === "sightline") tokens.splice(at, 1, ...figureTokens(state, fence));
  else if (fence.type === "fence" && env.codeHtml) {
    Object.assign(fence, { type: "ready", content: env.codeHtml(content, fence.info.trim()) });
  }
}
