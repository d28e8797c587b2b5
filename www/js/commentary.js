// The words beside the drawing: the live sentence, warnings, figures and the theorem's card.

import { box, element, fill, rich } from "./dom.js";

/** @import { Card, Snapshot } from "./types.js" */

const MARKS = { met: ["✓", "Met"], "not-met": ["✗", "Not met"] };

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isPaused
 * @param {(horizon: number) => void} setHorizon
 */
export function showCommentary({ sentence, advice, stopped, figures, card }, isPaused, setHorizon) {
  // A screen reader could not keep up with a run.
  box("sentence").ariaLive = isPaused ? "polite" : "off";
  box("sentence").style.setProperty("--ink", `var(--ink-${sentence.mood})`);
  fill(box("sentence"), sentence.text, rich);

  const warning = stopped ? { text: `The run has stopped. ${stopped}`, horizon: null } : advice;
  box("advice").hidden = !warning;
  if (warning) {
    fill(box("advice"), warning, ({ text, horizon }) => {
      if (!horizon) return [text];
      const offer = element("button", {}, `Use ${horizon} steps`);
      offer.addEventListener("click", () => setHorizon(horizon));
      return [text, offer];
    });
  }

  fill(box("figures"), figures, () =>
    figures.flatMap(({ label, value, help }) => [element("dt", { title: help }, label), element("dd", {}, value)]),
  );
  box("theorem").hidden = !card;
  if (card) fill(box("theorem"), card, theorem);
}

/** @param {Card} card */
function theorem({ title, promise, checks }) {
  const items = checks.map(({ status, text }) => {
    const [sign, meaning] = MARKS[status];
    const mark = element("span", { class: `mark ${status}`, role: "img", "aria-label": meaning, title: meaning }, sign);
    return element("li", {}, mark, element("span", {}, ...rich(text)));
  });
  return [element("h2", {}, title), element("p", {}, ...rich(promise)), element("ul", {}, ...items)];
}
