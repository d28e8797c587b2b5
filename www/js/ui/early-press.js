// The buttons show before the core has come. A press in that time waits for the page to open, and is not lost.

import { isUsable } from "./focus.js";

/**
 * Marks each pressed button as busy until `opening` ends, and then presses it again if the page has opened.
 * @param {Promise<void>} opening
 */
export async function holdPressesUntil(opening) {
  /** Each button with its label, in the order of their last presses. @type {Map<HTMLButtonElement, string | null>} */
  const held = new Map();

  /** @param {MouseEvent} event */
  function hold(event) {
    // The menu needs no script, and is a phone's only way to its buttons.
    const button = event.target instanceof Element && event.target.closest("button:not(#open-menu)");
    if (!(button instanceof HTMLButtonElement)) return;
    event.preventDefault();
    button.setAttribute("aria-busy", "true");
    held.delete(button);
    held.set(button, button.textContent);
  }

  addEventListener("click", hold, { capture: true });
  try {
    await opening;
  } finally {
    removeEventListener("click", hold, { capture: true });
    for (const button of held.keys()) button.removeAttribute("aria-busy");
  }
  for (const [button, label] of held) {
    // Run has become Pause if the page opened playing, and a link may have opened another screen.
    if (button.textContent === label && isUsable(button)) button.click();
  }
}
