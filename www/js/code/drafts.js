// Whatever is typed, in localStorage at once. A draft has a key of its own, and none is ever deleted.

/** @import { Code } from "../engine/types.js" */

/**
 * @typedef {object} Draft Stored drafts depend on these fields, and on the prefix.
 * @property {Code["language"]} language
 * @property {string} text
 * @property {number} time
 * @property {string} [exercise] The starter of the task or the figure that it was typed in.
 * @property {string} [linked] The older text that the address still held.
 */

const PREFIX = "sightline.draft.";

/** @returns {(Draft & { key: string })[]} The latest first. */
export function allDrafts() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => stored(key) ?? []).sort((one, other) => other.time - one.time);
  } catch {
    return [];
  }
}

/** @param {string} key */
function stored(key) {
  try {
    /** @type {Draft} */
    const draft = JSON.parse(localStorage.getItem(key) ?? "null");
    return typeof draft?.text === "string" ? { ...draft, key } : undefined;
  } catch {
    return undefined;
  }
}

/** Saves the text of one editor as it changes. */
export class DraftKeeper {
  #key = "";
  #text = "";

  /** @param {Code} code It has been put in the editor. If it is a draft, typing goes on with that one. */
  begin({ language, text }) {
    this.#key = allDrafts().find((draft) => draft.text === text && draft.language === language)?.key ?? "";
    this.#text = text;
  }

  /**
   * @param {Omit<Draft, "time">} draft
   * @param {boolean} isFresh Whether most of the text has been replaced. The old draft then stays as it was.
   * @returns False if the browser's storage is blocked or full.
   */
  keep(draft, isFresh = false) {
    // Another tab may have gone on with the same draft.
    const last = stored(this.#key);
    const isOurs = last?.text === this.#text;
    if (isFresh && isOurs) write(this.#key, { ...last, linked: undefined });
    if (isFresh || !isOurs) this.#key = `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;
    this.#text = draft.text;
    return !draft.text.trim() || write(this.#key, { ...draft, time: Date.now() });
  }
}

/**
 * @param {string} key
 * @param {Draft} draft
 */
function write(key, draft) {
  try {
    localStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

/** @param {Draft} draft */
export function draftInWords({ language, text, time }) {
  const when = new Date(time).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  const lines = text.trim().split("\n");
  const firstLine = lines[0].replace(/^(\/\/|#)\s*/, "").slice(0, 30);
  const length = lines.length === 1 ? "1 line" : `${lines.length} lines`;
  return `${when} · ${language === "python" ? "Python" : "JavaScript"} · ${firstLine} · ${length}`;
}
