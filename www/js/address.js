// The address bar, which always holds the current experiment.

import { button } from "./dom.js";
import { inform, warn } from "./notices.js";

/** Safari refuses more than a few changes of address a second, and a slider makes dozens. */
const INTERVAL = 350;

export class Address {
  #link = "";
  #isResting = false;

  /** @param {(link: string) => void} onLink Called when the user pastes or follows a link. */
  constructor(onLink) {
    addEventListener("hashchange", () => (location.hash ? onLink(location.hash) : this.#write()));
    button("copy").addEventListener("click", () => this.#copy());
  }

  /**
   * @param {string} link
   * @param {boolean} more Whether more changes are about to follow.
   */
  show(link, more = false) {
    this.#link = link;
    if (more && this.#isResting) return;
    this.#write();
    if (!more) return;
    this.#isResting = true;
    setTimeout(() => {
      this.#isResting = false;
      this.#write();
    }, INTERVAL);
  }

  #write() {
    if (location.hash !== this.#link) history.replaceState(null, "", this.#link);
  }

  async #copy() {
    this.#write();
    try {
      await navigator.clipboard.writeText(location.href);
      inform("Link copied. It replays exactly this run.");
    } catch {
      warn("The browser would not allow copying. The address bar holds the same link.");
    }
  }
}
