// The theorem's card: its promise, formulas, hypotheses and counts of work.

import { box, button, element, fill, rich, withExactMarks } from "../ui/dom.js";
import { focusOn } from "../ui/focus.js";

/** @import { Card, Claim } from "../engine/types.js" */

const MARKS = {
  met: ["✓", "Met"],
  "not-met": ["✗", "Not met"],
  estimated: ["≈", "Estimated"],
  unproved: ["?", "Not proved"],
  open: ["…", "Not measured yet"],
};

const VERDICTS = {
  met: "The theorem applies. See its promise",
  unproved: "The theorem may not apply. See why",
  "not-met": "The theorem does not apply here. See why",
};

// Not a link to an anchor, since the address's fragment is the experiment.
button("to-theorem").addEventListener("click", () => {
  box("theorem").scrollIntoView({ block: "center" });
  focusOn(box("theorem"));
});

/** @param {Card | null} card */
export function showTheorem(card) {
  box("theorem").hidden = button("to-theorem").hidden = !card;
  box("work").hidden = !card?.work;
  if (!card) return;
  box("theorem-form").hidden = card.claims.length === 0;
  const verdict =
    /** @type {const} */ (["not-met", "unproved"]).find((worst) =>
      card.checks.some(({ status }) => status === worst),
    ) ?? "met";
  fill(button("to-theorem"), verdict, () => [mark(verdict), VERDICTS[verdict]]);
  fill(box("promise"), card.promise, rich);
  fill(box("claims"), card.claims, (claims) => claims.map(claim));
  fill(box("checks"), card.checks, (checks) =>
    checks.map(({ status, text }) => element("li", {}, mark(status), element("span", {}, ...rich(text)))),
  );
  if (card.work) fill(box("work"), card.work, workTable);
}

/** @param {keyof typeof MARKS} status */
function mark(status) {
  const [sign, meaning] = MARKS[status];
  return element("span", { class: `mark ${status}`, role: "img", "aria-label": meaning, title: meaning }, sign);
}

/** @param {Claim} claim */
function claim({ name, formula, numbers, bound, outcome }) {
  const sides = [element("dt", {}, "Promised"), element("dd", {}, bound)];
  sides.push(element("dt", {}, "This run"), element("dd", {}, ...withExactMarks(outcome)));
  return element(
    "div",
    { class: "claim" },
    element("h3", {}, name),
    element("p", { class: "formula" }, formula),
    element("p", { class: "formula numbers" }, `= ${numbers}`),
    element("dl", {}, ...sides),
  );
}

/** @param {NonNullable<Card["work"]>} work */
function workTable({ caption, rows }) {
  const head = element(
    "tr",
    {},
    ...["Calls to", "Made", "Theorem 2"].map((name) => element("th", { scope: "col" }, name)),
  );
  const body = rows.map(([name, count, bound, formula]) => {
    const heading = element("th", { scope: "row" }, name, element("i", {}, formula && ` ≤ ${formula}`));
    return element("tr", {}, heading, element("td", {}, count), element("td", {}, bound));
  });
  return [
    element("h2", {}, "Work done"),
    element("table", {}, head, ...body),
    element("p", { class: "help" }, caption),
  ];
}
