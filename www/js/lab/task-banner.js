// The goal of the task that a link holds, and whether the present run meets it.

import { Announcer } from "../ui/announcer.js";
import { box, element, fill, messageOf } from "../ui/dom.js";
import { warn } from "../ui/notices.js";

/** @import { Store } from "../app/store.js" */
/** @import { Snapshot, Verdict } from "../engine/types.js" */

export class TaskBanner {
  #store;
  #announcer = new Announcer("task");
  /** Of the present run, as JSON. */
  #scores = "null";

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    store.on("experiment", ({ before }) => {
      if (!before.experiment.hasSameRun(store.experiment.experiment)) this.#scores = "null";
      this.#draw();
    });
  }

  /** @param {Snapshot} snapshot Scrubbing back does not take a verdict away. */
  receive({ scores, digest }) {
    if (!scores || !digest || JSON.stringify(scores) === this.#scores) return;
    this.#scores = JSON.stringify(scores);
    this.#draw();
  }

  #draw() {
    const { experiment, view } = this.#store.experiment;
    box("task").hidden = !view.task;
    if (!view.task) return;
    /** @type {Verdict} */
    const verdict = experiment.judged(JSON.stringify(view.task), this.#scores);
    const { task, edits, isMet, words } = verdict;
    const outcome = isMet === null ? "" : isMet ? "Goal met." : "Goal not met.";
    box("task").dataset.met = String(isMet);
    fill(box("task"), verdict, () => [
      element("span", {}, element("strong", {}, "Task. "), task),
      element("span", {}, element("strong", {}, outcome), ` ${words}`),
      ...edits.filter(({ isAllowed }) => !isAllowed).map((edit) => this.#putBackButton(edit)),
    ]);
    this.#announcer.say(outcome && `${outcome} ${words}`);
  }

  /** @param {Verdict["edits"][number]} edit */
  #putBackButton({ path, original }) {
    const putBack = element("button", {}, `Put back ${path}`);
    putBack.addEventListener("click", () => {
      try {
        this.#store.edit(path, JSON.parse(original), false, { stretch: 0, after: 0 });
      } catch (error) {
        warn(`${path} cannot be put back by itself. ${messageOf(error)}`);
      }
    });
    return putBack;
  }
}
