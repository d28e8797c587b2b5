// The Python package's notebook widget, in anywidget's form: a <sightline-playground> whose link is kept in step with Python.

import { element as packed } from "sightline:packed";
import { decode } from "./base64.js";

/**
 * @typedef {object} Model The traits of `sightline.Playground`.
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 */

const TAG = "sightline-playground";

/** The element's script travels compressed, since a notebook sends it again with every widget. */
async function defineElement() {
  if (customElements.get(TAG)) return;
  const unpacked = new Blob([decode(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = new Blob([await new Response(unpacked).arrayBuffer()], { type: "text/javascript" });
  const url = URL.createObjectURL(script);
  await import(url);
  URL.revokeObjectURL(url);
}

/** @param {{ model: Model, el: HTMLElement }} view */
async function render({ model, el }) {
  await defineElement();
  /** @type {HTMLElement | undefined} */
  let figure;
  /** What the figure shows, so that its own news does not reload it. */
  let shown = { link: "", options: "" };

  const open = () => {
    const wanted = { link: model.get("link"), options: JSON.stringify(model.get("options")) };
    if (wanted.link === shown.link && wanted.options === shown.options) return;
    shown = wanted;
    figure = document.createElement(TAG);
    const attributes = { ...model.get("options"), link: model.get("site").split("#")[0] + wanted.link };
    for (const [name, value] of Object.entries(attributes)) figure.setAttribute(name, String(value));
    el.replaceChildren(figure);
  };

  el.addEventListener("progress", (event) => {
    const { link, digest } = /** @type {CustomEvent} */ (/** @type {Event} */ (event)).detail;
    if (event.target !== figure || !link || (link === model.get("link") && digest === model.get("digest"))) return;
    shown.link = link;
    model.set("link", link);
    model.set("digest", digest);
    model.save_changes();
  });
  // The notebook would take the figure's spare keys for its own commands, such as deleting a cell.
  el.addEventListener("keydown", (event) => event.stopPropagation());
  for (const trait of ["link", "options"]) model.on(`change:${trait}`, open);
  open();
}

export default { render };
