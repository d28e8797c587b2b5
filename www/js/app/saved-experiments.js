// Named experiments, kept in the browser. Each has a key of its own, so two tabs cannot undo each other's saves.

import { box, button, byId, element } from "../ui/dom.js";
import { inform, warn } from "../ui/notices.js";

/** After this comes the name, and the value is the link. Stored experiments depend on both. */
const PREFIX = "sightline.experiment.";

/**
 * @typedef {object} SavedListener
 * @property {() => string} link The present experiment's.
 * @property {(link: string) => void} open
 * @property {() => void} download
 */

export class SavedExperiments {
  #name = byId("save-name", HTMLInputElement);
  #listener;
  /** @type {string[]} */
  #names = [];

  /** @param {SavedListener} listener */
  constructor(listener) {
    this.#listener = listener;
    box("files").addEventListener("beforetoggle", () => this.#list());
    addEventListener("storage", () => this.#list());
    this.#name.addEventListener("input", () => this.#label());
    box("save-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#store(this.name || "Untitled", listener.link()))
        inform(`Saved in this browser as “${this.name || "Untitled"}”.`);
    });
    button("save-file").addEventListener("click", listener.download);
    for (const id of ["open-file", "save-file"]) button(id).addEventListener("click", () => box("files").hidePopover());
  }

  get name() {
    return this.#name.value.trim();
  }

  /**
   * @param {string} name
   * @param {string} link
   */
  #store(name, link) {
    try {
      localStorage.setItem(PREFIX + name, link);
    } catch (error) {
      const cause = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
      const offer = { label: "Save as a file", act: this.#listener.download };
      warn(`The browser's storage is ${cause}, so this was not saved. Your experiment is still here.`, offer);
      return false;
    }
    this.#list();
    return true;
  }

  #list() {
    let emptiness = "Nothing is saved yet.";
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      this.#names = keys.map((key) => key.slice(PREFIX.length)).sort(new Intl.Collator([], { numeric: true }).compare);
    } catch {
      this.#names = [];
      emptiness = "This browser blocks storage. Use a file or a link.";
    }
    const entries = this.#names.map((name) => this.#entry(name));
    box("saved").replaceChildren(...(entries.length > 0 ? entries : [element("li", { class: "help" }, emptiness)]));
    this.#label();
  }

  #label() {
    button("save").textContent = this.#names.includes(this.name || "Untitled") ? "Replace" : "Save";
  }

  /** @param {string} name */
  #entry(name) {
    const link = localStorage.getItem(PREFIX + name) ?? "";
    const open = element("button", { class: "quiet" }, element("span", {}, name));
    open.addEventListener("click", () => {
      box("files").hidePopover();
      this.#name.value = name;
      this.#listener.open(link);
    });
    const remove = element("button", { class: "quiet", "aria-label": `Delete ${name}` }, "Delete");
    remove.addEventListener("click", () => {
      localStorage.removeItem(PREFIX + name);
      this.#list();
      this.#name.focus();
      warn(`“${name}” was deleted.`, { label: "Put it back", act: () => this.#store(name, link) });
    });
    return element("li", {}, open, remove);
  }
}
