// Looks after the keyboard's focus: where it can skip to, what it can see, and where it goes when its control does.

import { box } from "./dom.js";

/** Whether it is on the page, takes up room there, and is enabled. @param {HTMLElement} part */
export const isUsable = (part) => part.offsetHeight > 0 && !part.matches(":disabled");

/** @param {HTMLElement} part Takes the focus, and if it is no control, without becoming a stop for Tab. */
export function focusOn(part) {
  if (part.tabIndex < 0) {
    part.tabIndex = -1;
    // Or else a click anywhere in it would focus it.
    part.addEventListener("blur", () => part.removeAttribute("tabindex"), { once: true });
  }
  part.focus();
}

/** The control that last gave up the focus on purpose. @type {HTMLElement | undefined} */
let dropped;

/** @param {HTMLElement} control Gives up the focus, which is then not rescued. */
export function dropFocus(control) {
  dropped = control;
  control.blur();
}

export function tendFocus() {
  offerSkips();
  rescueLostFocus();
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    closeMenuOver(target);
    showTip(target.matches(":focus-visible:not(iframe)") ? target.title : "");
  });
  for (const type of ["focusout", "keydown", "pointerdown"]) addEventListener(type, () => showTip(""), true);
}

/** They are buttons, since the address's fragment is the experiment. */
function offerSkips() {
  for (const skip of box("skips").querySelectorAll("button")) {
    const { to } = skip.dataset;
    if (!to) continue;
    skip.addEventListener("click", () => {
      focusOn(box(to));
      // A part that is taller than the window would be shown from its middle.
      box(to).querySelector(".chart")?.scrollIntoView({ block: "nearest" });
    });
  }
}

/** @param {HTMLElement} focused A menu that Tab has left would cover it. */
function closeMenuOver(focused) {
  const menu = document.querySelector(":popover-open");
  if (menu instanceof HTMLElement && !menu.contains(focused) && !focused.matches("[popovertarget]")) menu.hidePopover();
}

/** @param {string} text What a pointer would see as a tooltip. */
function showTip(text) {
  box("tip").textContent = text;
}

const screens = () =>
  [...document.body.children]
    .filter((part) => part instanceof HTMLElement)
    .filter((part) => part.matches("main, [role=main]"));

/** When a control is removed, hidden or disabled, the browser leaves the focus nowhere. */
function rescueLostFocus() {
  /** The focused control and all that is round it, from the inside out. @type {HTMLElement[]} */
  let nest = [];
  /** @type {HTMLElement[]} */
  let previous = [];
  const watcher = new MutationObserver(() => {
    const [control] = nest;
    // This runs in every frame of a run, so it asks nothing that needs a layout until the control is gone.
    if (document.activeElement === control && !control.closest("[hidden], :disabled")) return;
    watcher.disconnect();
    if (control === dropped) return;
    const successor = document.getElementById(control.id);
    // A container and not a neighbour, which one more Enter would press.
    const refuges = [successor, ...nest, ...previous, ...screens()];
    const refuge = refuges.find((part) => part && isUsable(part));
    if (refuge) focusOn(refuge);
  });
  addEventListener("focusin", (event) => {
    dropped = undefined;
    const path = event.composedPath().filter((part) => part instanceof HTMLElement);
    // Moving within a notice must not lose the way back from it.
    if (!nest.includes(box("notices"))) previous = nest;
    nest = path.slice(0, path.indexOf(document.body));
    watcher.disconnect();
    if (nest[0]?.matches(":focus-visible"))
      watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
  });
  addEventListener("pointerdown", () => watcher.disconnect(), true);
  // The focus has gone to another frame or window, and must be left there.
  addEventListener("blur", () => watcher.disconnect());
}
