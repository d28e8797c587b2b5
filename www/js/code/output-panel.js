// What the code has printed.

import { MOST_SHOWN } from "../sandbox/limits.js";
import { element } from "../ui/dom.js";

export class OutputPanel {
  #lines = element("pre", { role: "region", "aria-label": "Output", tabindex: 0 });
  #limit = element("p", { class: "help" }, `Only the first ${MOST_SHOWN.toLocaleString("en")} characters are shown.`);
  root = element("div", { class: "output", hidden: "" }, element("h3", {}, "Output"), this.#lines, this.#limit);
  #text = "";
  #isDue = false;

  clear() {
    this.#text = "";
    this.#draw();
  }

  /** @param {string} text */
  add(text) {
    this.#text += text;
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#isDue = false;
    this.root.hidden = !this.#text;
    this.#lines.textContent = this.#text.slice(0, MOST_SHOWN);
    this.#limit.hidden = this.#text.length <= MOST_SHOWN;
  }
}
