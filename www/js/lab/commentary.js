// The words beside the drawing: the live sentence, warnings and figures.

import { Announcer } from "../ui/announcer.js";
import { box, element, fill, rich, withExactMarks } from "../ui/dom.js";

/** @import { Snapshot } from "../engine/types.js" */

const narrator = new Announcer("sentence");
const adviser = new Announcer("advice");

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isPaused
 * @param {(path: string, value: unknown) => void} edit
 */
export function showCommentary({ sentence, advice, outlook, stopped, figures }, isPaused, edit) {
  box("sentence").style.setProperty("--ink", `var(--ink-${sentence.mood})`);
  fill(box("sentence"), sentence.text, rich);
  narrator.say(`${box("clock").textContent}. ${box("sentence").textContent}`, isPaused);

  const warning = stopped ? { text: `The run has stopped. ${stopped}`, offer: null } : (advice ?? outlook);
  box("advice").hidden = !warning;
  adviser.say(warning?.text ?? "");
  if (warning) {
    fill(box("advice"), warning, ({ text, offer }) => {
      if (!offer) return [text];
      const button = element("button", {}, offer.label);
      button.addEventListener("click", () => edit(offer.path, offer.value));
      return [element("span", {}, text), button];
    });
  }

  fill(box("figures"), figures, () =>
    figures.flatMap(({ label, value, help }) => [
      element("dt", { title: help }, label),
      element("dd", {}, ...withExactMarks(value)),
    ]),
  );
}
