// The address bar, which always holds the current experiment.

import { button } from "../ui/dom.js";
import { inform, warn } from "../ui/notices.js";

/** Browsers refuse more than a few changes of address a second, and a slider makes dozens. */
const INTERVAL = 350;
/** Milliseconds until a refused change is tried again. */
const RETRY = 1000;
/** Mail programs and chats cut or refuse longer links. */
const SAFE_LENGTH = 2000;

/** The fragment that the address bar should hold. */
let wanted = "";

/** The link to what is on screen. The address bar may lag behind it. */
export const currentLink = () => new URL(wanted || location.hash, location.href).href;

export class Address {
  #isResting = false;
  #retry = 0;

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
    wanted = link;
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
    clearTimeout(this.#retry);
    if (location.href === currentLink()) return;
    try {
      history.replaceState(null, "", currentLink());
    } catch {
      // Past their limits on rate, Safari and Firefox throw, and Chrome does nothing.
    }
    if (location.href !== currentLink()) this.#retry = setTimeout(() => this.#write(), RETRY);
  }

  /** @param {{ label: string, act: () => void }} file */
  async #copy(file) {
    this.#write();
    const link = currentLink();
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      return warn("The browser would not allow copying. The address bar holds the same link.", file);
    }
    const { length } = link;
    if (length <= SAFE_LENGTH) return inform("Link copied. It replays exactly this run.");
    warn(
      `Link copied, but it has ${length.toLocaleString("en")} characters, and mail or chat may cut it. A file is safer.`,
      file,
    );
  }
}
