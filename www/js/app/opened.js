// An experiment, with what is often asked of it. A large maze is slow to pack and unpack. Its view is kept apart, so
// that an edit of the run is never refused for the view's sake.

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Fields, LinkView, Screen } from "../engine/types.js" */

/**
 * @typedef {object} Parts
 * @property {Experiment} experiment It has no view.
 * @property {string} link Of that.
 * @property {Screen} screen Where it asks to be opened.
 * @property {LinkView} view
 *
 * @typedef {Parts & Fields} Opened
 */

/**
 * @param {Experiment} whole Is taken over.
 * @returns {Opened}
 */
export function opened(whole) {
  const { view: given, ...fields } = JSON.parse(whole.json());
  const { screen = "lab", ...view } = given ?? {};
  const experiment = given ? whole.with("view", "{}") : whole;
  if (given) whole.free();
  return { ...fields, experiment, link: experiment.link(), screen, view };
}

/**
 * Puts the view back. Throws if the core refuses it.
 * @param {Opened} document
 * @param {Screen} screen
 * @param {"link" | "json"} form
 */
export function written({ experiment, link, view }, screen, form = "link") {
  const fields = JSON.stringify(screen === "lab" ? view : { screen, ...view });
  if (fields === "{}") return form === "link" ? link : experiment.json();
  const whole = experiment.with("view", fields);
  const text = whole[form]();
  whole.free();
  return text;
}

/**
 * The run that the view sets beside the document's own, if it does.
 * @param {Opened} document
 */
export function besideOf({ experiment, view }) {
  if (!view.beside) return undefined;
  const whole = experiment.with("view.beside", JSON.stringify(view.beside));
  const beside = whole.beside();
  whole.free();
  return beside;
}
