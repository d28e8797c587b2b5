// The address bar, which always holds the current experiment.

import { button } from "./dom.js";
import { inform, warn } from "./notices.js";

/** Safari refuses more than a few changes of address a second, and a slider makes dozens. */
const INTERVAL = 350;
/** Mail programs and chats cut or refuse longer links. */
const SAFE_LENGTH = 2000;

export class Address {
  #link = "";
  #isResting = false;

  /**
   * @param {(link: string) => void} onLink Called when the user pastes or follows a link.
   * @param {() => void} download Saves the experiment as a file.
   */
  constructor(onLink, download) {
    addEventListener("hashchange", () => (location.hash ? onLink(location.hash) : this.#write()));
    button("copy").addEventListener("click", () => this.#copy({ label: "Save as a file", act: download }));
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

  /** @param {{ label: string, act: () => void }} file */
  async #copy(file) {
    this.#write();
    try {
      await navigator.clipboard.writeText(location.href);
    } catch {
      return warn("The browser would not allow copying. The address bar holds the same link.", file);
    }
    const { length } = location.href;
    if (length <= SAFE_LENGTH) return inform("Link copied. It replays exactly this run.");
    warn(
      `Link copied, but it has ${length.toLocaleString("en")} characters, and mail or chat may cut it. A file is safer.`,
      file,
    );
  }
}
