// Short messages at the foot of the page, one at a time.

import { box, element } from "./dom.js";

/** @typedef {{ label: string, act: () => void }} Offer */

/** @param {string} text Goes away by itself, once there has been time to read it. */
export function inform(text) {
  const notice = element("div", { class: "notice", role: "status" }, text);
  show(notice);
  setTimeout(() => notice.remove(), Math.max(3500, 60 * text.length));
}

/**
 * @param {string} text Stays until it is dismissed.
 * @param {Offer[]} offers
 */
export function warn(text, ...offers) {
  const notice = element("div", { class: "notice", role: "alert" }, element("span", {}, text));
  showWith(notice, [...offers, { label: "Dismiss", act: () => {} }]);
  return notice;
}

/**
 * @param {string} text Says what is being waited for.
 * @param {Offer[]} offers
 * @returns The notice, for the caller to remove when the wait is over.
 */
export function showWait(text, ...offers) {
  const bar = element("progress", { "aria-label": text });
  const notice = element("div", { class: "notice", role: "status" }, element("span", {}, text), bar);
  showWith(notice, offers);
  return notice;
}

/**
 * @param {HTMLElement} notice
 * @param {Offer[]} offers
 */
function showWith(notice, offers) {
  for (const { label, act } of offers) {
    notice.appendChild(element("button", { type: "button" }, label)).addEventListener("click", () => {
      notice.remove();
      act();
    });
  }
  show(notice);
}

export function clearNotices() {
  box("notices").replaceChildren();
}

/** @param {HTMLElement} notice */
function show(notice) {
  // Whatever is outside an open dialog is behind it, and cannot be pressed.
  const dialog = document.querySelector("dialog[open]");
  dialog?.addEventListener("close", () => document.body.append(box("notices")), { once: true });
  // A screen reader may miss a message whose region has just moved.
  const home = dialog ?? document.body;
  if (box("notices").parentElement !== home) home.append(box("notices"));
  box("notices").replaceChildren(notice);
}
