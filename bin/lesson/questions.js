// `::: predict` and `::: exercise`. In both, the first paragraph is the question, and the rest is the answer.

/** @import { Token } from "markdown-it" */

const CHOICE = /^\[([ xX])\]\s+/;

/** @param {Token[]} tokens From a container's opening to its closing. They are changed in place. */
export function asExercise(tokens) {
  ask(tokens, "details", "summary");
}

/** @param {Token[]} tokens The same. A list of choices follows the question, with the right ones ticked. */
export function asPrediction(tokens) {
  ask(tokens, "fieldset", "legend");
  tokens[0].attrSet("class", "predict");
  const start = 4;
  const end = tokens.findIndex(({ type }) => type === "bullet_list_close");
  const list = tokens.slice(start, end + 1);
  const choices = list.filter(({ type }) => type === "inline");
  const marks = choices.map(({ content }) => content.match(CHOICE)?.[1].toLowerCase());
  if (list[0]?.type !== "bullet_list_open" || marks.includes(undefined) || !marks.includes("x")) {
    throw new Error('After its question, a prediction needs a list of choices: "- [ ] wrong" and "- [x] right".');
  }
  for (const token of list) {
    if (token.type.startsWith("list_item")) token.tag = "button";
    else if (token.type !== "inline") token.hidden = true;
  }
  list
    .filter(({ type }) => type === "list_item_open")
    .forEach((item, place) => marks[place] === "x" && item.attrSet("data-right", ""));
  for (const choice of choices) choice.content = choice.content.replace(CHOICE, "");
}

/**
 * @param {Token[]} tokens
 * @param {string} outer The tag of the whole.
 * @param {string} inner The tag of the question.
 */
function ask(tokens, outer, inner) {
  if (tokens[1].type !== "paragraph_open") throw new Error("A prediction or an exercise must begin with its question.");
  tokens[0].tag = tokens[tokens.length - 1].tag = outer;
  tokens[1].tag = tokens[3].tag = inner;
}
