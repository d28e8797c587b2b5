// The words beside the drawing: the live sentence, warnings and figures.

import { box, element, fill, rich } from "./dom.js";

/** @import { Snapshot } from "./types.js" */

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isPaused
 * @param {(horizon: number) => void} setHorizon
 */
export function showCommentary({ sentence, advice, stopped, figures }, isPaused, setHorizon) {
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
}
