// The goal of the task that a link holds, the controls that it leaves free, and whether the present run meets it.

import { Announcer } from "../ui/announcer.js";
import { box, element, fill, messageOf } from "../ui/dom.js";
import { focusOn } from "../ui/focus.js";
import { warn } from "../ui/notices.js";

/** @import { Store } from "../app/store.js" */
/** @import { Snapshot, Verdict } from "../engine/types.js" */

/** The controls that are no field of the form, by their ids. @type {Record<string, string>} */
const OUTSIDE_THE_FORM = { "world.rows": "tools", changes: "changing" };

const listing = new Intl.ListFormat("en-GB");

/**
 * @param {readonly string[]} mayChange A task's paths. A section's name stands for all its fields.
 * @param {string} path
 */
export const allows = (mayChange, path) => mayChange.includes(path) || mayChange.includes(path.split(".")[0]);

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
    store.on("linkView", () => this.#draw());
  }

  /** @param {Snapshot} snapshot Scrubbing back does not take a verdict away. */
  receive({ scores, digest }) {
    if (!scores || !digest || JSON.stringify(scores) === this.#scores) return;
    this.#scores = JSON.stringify(scores);
    this.#draw();
  }

  #draw() {
    const { experiment, view } = this.#store.experiment;
    const paths = view.task?.may_change ?? [];
    for (const [path, id] of Object.entries(OUTSIDE_THE_FORM))
      box(id).toggleAttribute("data-may-change", allows(paths, path));
    box("task").hidden = !view.task;
    if (!view.task) return;
    // It is the code that is marked, so the run of an earlier version proves nothing.
    const isStale = Boolean(view.task.code && view.code?.edited);
    /** @type {Verdict} */
    const verdict = experiment.judged(JSON.stringify(view.task), isStale ? "null" : this.#scores);
    const { goal, controls, edits, isMet } = verdict;
    const words = isStale
      ? "This version of the code has no finished run, so do not hand it in yet. Press Run my agent, and mend any error."
      : verdict.words;
    const outcome = isMet === null ? "" : isMet ? "Goal met." : "Goal not met.";
    const forbidden = edits.filter(({ isAllowed }) => !isAllowed);
    box("task").dataset.met = String(isMet);
    fill(box("task-goal"), [goal, controls, paths], () => {
      const ways = controls.map((name, place) => wayTo(paths[place], name));
      const list = listing.formatToParts(controls.map((_, place) => String(place)));
      const parts = list.map(({ type, value }) => (type === "element" ? ways[Number(value)] : value));
      return [element("strong", {}, "Task. "), goal, ...(parts.length > 0 ? [" You may change ", ...parts, "."] : [])];
    });
    fill(box("task-verdict"), [outcome, words, forbidden], () => [
      element("span", {}, element("strong", {}, outcome), ` ${words}`),
      ...forbidden.map((edit) => this.#putBackButton(edit)),
    ]);
    this.#announcer.say(outcome && `${outcome} ${words}`);
  }

  /** @param {Verdict["edits"][number]} edit */
  #putBackButton({ path, name, original }) {
    const putBack = element("button", {}, path === "changes" ? "Take the changes back" : `Put back ${name}`);
    putBack.addEventListener("click", () => {
      try {
        this.#store.edit(path, JSON.parse(original), false, { phase: 0, after: 0 });
      } catch (error) {
        warn(`Sightline cannot put back ${name} by itself. ${messageOf(error)}`);
      }
    });
    return putBack;
  }
}

/**
 * @param {string} path
 * @param {string} name
 */
function wayTo(path, name) {
  const way = element("button", { class: "way", title: "Go to it" }, name);
  way.addEventListener("click", () => {
    const part = Object.hasOwn(OUTSIDE_THE_FORM, path)
      ? box(OUTSIDE_THE_FORM[path])
      : document.querySelector(`:is(#form, #theorem-form) :is([data-path="${path}"], [data-path^="${path}."])`);
    if (!(part instanceof HTMLElement)) return warn(`This experiment has no control for ${name}.`);
    part.scrollIntoView({ block: "nearest" });
    focusOn(part.querySelector("input, select, textarea") ?? part);
  });
  return way;
}
