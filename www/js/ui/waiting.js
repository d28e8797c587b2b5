// A notice for work that keeps the page from answering.

import { showWait } from "./notices.js";

/** In characters or bytes. Work on less is over so soon that a notice would only flicker. */
const LARGE = 200_000;

/**
 * Small work is done at once. Large work begins when the notice is on screen, since nothing is drawn until it ends.
 * @param {number} size Of the work's input.
 * @param {string} text
 * @param {() => unknown} work
 */
export async function withWait(size, text, work) {
  if (size < LARGE || document.hidden) return void (await work());
  const notice = showWait(text);
  try {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    await work();
  } finally {
    notice.remove();
  }
}
