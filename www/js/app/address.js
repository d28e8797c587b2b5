// The address bar, which always holds the document on screen. Each change of screen, and each new game, is an entry in the browser's history.

import { button } from "../ui/dom.js";
import { inform, warn } from "../ui/notices.js";

/** Browsers refuse more than a few changes of address a second, and a slider makes dozens. */
const INTERVAL = 350;
/** Milliseconds until a refused change is tried again. */
const RETRY = 1000;
/** Mail programs and chats cut or refuse longer links. */
const SAFE_LENGTH = 2000;
/** How to use a link that is only the part from `#` on. */
export const WITHOUT_SITE = "To open it, paste it onto the page of any copy of Sightline.";

/**
 * @typedef {{ isDragging?: boolean, isNewEntry?: boolean }} Manner While dragging, more changes are about to follow.
 * @typedef {{ show(link: string, manner?: Manner): void }} AddressBar
 */

/** The fragment of the link to what is on screen. */
let wanted = "";

/** For whatever others will see. The address of a page that was opened from disk is private, and of no use to them. */
export const publicSite = () => (location.protocol.startsWith("http") ? location.href.replace(/#.*/s, "") : "");

/** The link to what is on screen. The address bar may lag behind it. */
export const publicLink = () => publicSite() + (wanted || location.hash);

export class Address {
  /** Whether the next change is to be a new entry. */
  #owesEntry = false;
  #isResting = false;
  #retry = 0;
  /** Whether the browser is at the right entry already: at first, after Back, and after a link is pasted. */
  #isFollowing = true;
  #bareLink;
  #file;

  /**
   * @param {(link: string) => void} onLink Called when the user pastes or follows a link. It is empty for the bare address.
   * @param {() => void} download Saves the experiment as a file.
   * @param {string} bareLink What the address with no fragment stands for.
   */
  constructor(onLink, download, bareLink) {
    this.#bareLink = bareLink;
    this.#file = { label: "Save as a file", act: download };
    addEventListener("hashchange", () => {
      this.#isFollowing = true;
      onLink(location.hash);
      this.#isFollowing = false;
    });
    button("copy").addEventListener("click", () => this.copy());
  }

  /**
   * @param {string} link
   * @param {Manner} manner
   */
  show(link, { isDragging = false, isNewEntry = false } = {}) {
    if (isNewEntry && !this.#isFollowing) {
      this.#write();
      this.#owesEntry = true;
    }
    this.#isFollowing = false;
    wanted = link;
    if (isDragging && this.#isResting) return;
    this.#write();
    if (!isDragging) return;
    this.#isResting = true;
    setTimeout(() => {
      this.#isResting = false;
      this.#write();
    }, INTERVAL);
  }

  #write() {
    clearTimeout(this.#retry);
    const address =
      wanted === this.#bareLink
        ? location.href.replace(/#.*/s, "")
        : new URL(wanted || location.hash, location.href).href;
    try {
      if (location.href !== address) history[this.#owesEntry ? "pushState" : "replaceState"](null, "", address);
    } catch {
      // Past their limits on rate, Safari and Firefox throw, and Chrome does nothing.
    }
    if (location.href === address) this.#owesEntry = false;
    else this.#retry = setTimeout(() => this.#write(), RETRY);
  }

  /**
   * @param {string} about What the link does.
   * @param {string} [other] A link to copy in place of the page's own. The caller shows it too.
   */
  async copy(about = "It replays exactly this run.", other) {
    const offers = other ? [] : [this.#file];
    this.#write();
    const link = other ?? publicLink();
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      const where = publicSite() ? "The address bar holds the same link." : "Share shows the link.";
      return warn(`The browser would not allow copying. ${other ? "Copy the link from its box." : where}`, ...offers);
    }
    const { length } = link;
    if (length <= SAFE_LENGTH) return inform(`Link copied. ${about}${publicSite() ? "" : ` ${WITHOUT_SITE}`}`);
    warn(
      `Link copied, but it has ${length.toLocaleString("en")} characters, and mail or chat may cut it. Check that the pasted link opens.`,
      ...offers,
    );
  }
}
