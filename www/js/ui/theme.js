// Light or dark: the system's choice until the user makes one, which is remembered.

import { palette } from "../../pkg/sightline.js";
import { button } from "./dom.js";
import { preference, setPreference } from "./storage.js";

/** Fires `change` when drawings need new colours, or a new pixel ratio. */
export class Theme extends EventTarget {
  dark = false;
  #isFixed = false;

  constructor() {
    super();
    const system = matchMedia("(prefers-color-scheme: dark)");
    system.addEventListener("change", () => this.#isFixed || this.#apply(system.matches));
    button("theme").addEventListener("click", () => {
      this.fix(!this.dark);
      setPreference("theme", this.dark ? "dark" : "light");
    });
    const chosen = preference("theme");
    if (chosen) this.fix(chosen === "dark");
    else this.#apply(system.matches);
    this.#watchPixelRatio();
  }

  /** @param {boolean} dark Holds whatever the system does. */
  fix(dark) {
    this.#isFixed = true;
    this.#apply(dark);
  }

  /** @param {boolean} dark */
  #apply(dark) {
    this.dark = dark;
    const { dataset, style } = document.documentElement;
    dataset.theme = dark ? "dark" : "light";
    for (const [name, value] of palette(dark)) style.setProperty(`--ink-${name}`, value);
    button("theme").ariaPressed = String(dark);
    this.dispatchEvent(new Event("change"));
  }

  /** It changes when the window is zoomed, or dragged onto a projector. */
  #watchPixelRatio() {
    const changed = () => {
      this.dispatchEvent(new Event("change"));
      this.#watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }
}
