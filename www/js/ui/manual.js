// Links from the page to the manual. Each opens a tab of its own, so that a run or a dialog stays as it is.

import { element } from "./dom.js";

/** Where the manual explains each part of the page. The build checks these addresses. */
export const TOPICS = {
  door: "manual/playground.html#the-front-door",
  lab: "manual/playground.html",
  sideBySide: "manual/teaching.html#side-by-side",
  compare: "manual/studies.html",
  code: "manual/writing-an-agent.html",
  metric: "manual/metrics.html#is-this-metric-any-good",
  import: "manual/import.html",
  share: "manual/sharing.html",
  embed: "manual/embedding.html",
  task: "manual/homework.html#tasks",
  marks: "manual/homework.html#marking",
};

/** @param {string} topic One of `TOPICS`. */
export const manualLink = (topic) =>
  element("a", { class: "manual-link", href: topic, target: "_blank", title: "Opens in a new tab" }, "Manual");
