// Short messages at the foot of the page, one at a time.

import { box, element } from "./dom.js";

/** @param {string} text Goes away by itself. */
export function inform(text) {
  const notice = element("div", { class: "notice", role: "status" }, text);
  box("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), 3500);
}

/** @param {string} text Stays until it is dismissed. */
export function warn(text) {
  const dismiss = element("button", {}, "Dismiss");
  const notice = element("div", { class: "notice", role: "alert" }, element("span", {}, text), dismiss);
  dismiss.addEventListener("click", () => notice.remove());
  box("notices").replaceChildren(notice);
}

export function clearNotices() {
  box("notices").replaceChildren();
}
