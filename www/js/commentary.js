// The words beside the drawing: the live sentence, warnings and figures.

import { Announcer } from "./announcer.js";
import { box, element, fill, rich } from "./dom.js";

/** @import { Snapshot } from "./types.js" */

const [narrator, adviser] = [new Announcer("sentence"), new Announcer("advice")];

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isPaused
 * @param {(horizon: number) => void} setHorizon
 */
export function showCommentary({ sentence, advice, stopped, figures }, isPaused, setHorizon) {
  box("sentence").style.setProperty("--ink", `var(--ink-${sentence.mood})`);
  fill(box("sentence"), sentence.text, rich);
  narrator.say(`${box("clock").textContent}. ${box("sentence").textContent}`, isPaused);

  const warning = stopped ? { text: `The run has stopped. ${stopped}`, horizon: null } : advice;
  box("advice").hidden = !warning;
  adviser.say(warning?.text ?? "");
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
