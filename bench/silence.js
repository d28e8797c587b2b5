// How long a page leaves its user with no sign of progress. A sign is a frame in which visible words or a progress bar have
// changed, or any time at which something on screen is marked as busy.

/** @import { Page } from "@playwright/test" */

/** @typedef {{ time: number, isBusy: boolean }} Sign */

/** Runs in the page, before its own scripts. */
export function watchSigns() {
  /** @type {Sign[]} */
  const signs = [];
  Object.assign(globalThis, { signs });
  const wordsOf = (/** @type {NodeList} */ nodes) => [...nodes].map((node) => node.textContent).join("");
  const isSeen = (/** @type {Node} */ node) => node instanceof Element && node.checkVisibility();
  /** @type {Set<Node>} */
  const changed = new Set();
  const note = () => {
    const isBusy = [...document.querySelectorAll("progress:indeterminate, [aria-busy=true]")].some(isSeen);
    if ([...changed].some(isSeen) || isBusy !== signs.at(-1)?.isBusy) signs.push({ time: Date.now(), isBusy });
    changed.clear();
  };
  new MutationObserver((records) => {
    if (changed.size === 0) requestAnimationFrame(note);
    for (const { target, attributeName, oldValue, addedNodes, removedNodes } of records) {
      const isNew = attributeName
        ? oldValue !== /** @type {Element} */ (target).getAttribute(attributeName)
        : wordsOf(addedNodes) !== wordsOf(removedNodes);
      if (isNew) changed.add(target);
    }
  }).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["value", "open", "aria-busy"],
    attributeOldValue: true,
  });
}

/** @type {(page: Page, began: number, ended: number) => Promise<number>} All in milliseconds. */
export async function longestSilence(page, began, ended) {
  /** @type {Sign[]} */
  const signs = await page.evaluate("signs");
  const within = [{ time: began, isBusy: false }, ...signs.filter(({ time }) => time > began && time < ended)];
  return within.reduce(
    (longest, { time, isBusy }, place) => Math.max(longest, isBusy ? 0 : (within[place + 1]?.time ?? ended) - time),
    0,
  );
}
