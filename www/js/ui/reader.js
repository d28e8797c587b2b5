// The dialog for things that are only read: a chart's table, and the list of shortcuts.

import { box, button, byId, element } from "./dom.js";

/** @typedef {Node | string} Cell */

const dialog = byId("reader", HTMLDialogElement);
button("reader-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || box("reader-text").replaceChildren());

/**
 * @param {string} title
 * @param {Node[]} contents
 */
export function showToRead(title, contents) {
  box("reader-title").textContent = title;
  box("reader-text").replaceChildren(...contents);
  dialog.showModal();
  // Not `autofocus`, which is an error in a frame of another origin.
  box("reader-text").focus();
}

/**
 * @param {string} caption May be empty.
 * @param {Cell[]} headings May be empty.
 * @param {Cell[][]} rows The first cell of each is its heading.
 */
export function table(caption, headings, rows) {
  const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map(([heading, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, heading), ...cells.map((cell) => element("td", {}, cell))),
  );
  return element(
    "table",
    {},
    caption && element("caption", {}, caption),
    headings.length > 0 ? element("thead", {}, head) : "",
    element("tbody", {}, ...body),
  );
}
