// <sightline-playground>: the embedded page in a frame of its own, which keeps it and its host apart.

import { core } from "sightline:built";
import { decode } from "./base64.js";
import { OPTIONS, frameSource } from "./frame-source.js";

/** @typedef {{ height: number, stepsDone: number, episodesDone: number, digest: string | null, link: string }} State */

const TAG = "sightline-playground";
/** How close to the screen a figure comes before it starts. */
const NEAR = "400px";
const MIRRORED = /** @type {const} */ (["stepsDone", "episodesDone", "digest", "link"]);
const STYLE = `
  :host { display: block; }
  :host([hidden]) { display: none; }
  div { height: 480px; }
  iframe { display: block; width: 100%; height: 100%; border: 0; }`;

/** The core's, decoded once for all the elements on a page. @type {Uint8Array | undefined} */
let bytes;

class SightlinePlayground extends HTMLElement {
  static observedAttributes = [...OPTIONS, "link", "title"];

  /** Holds the figure's place while there is no frame. */
  #box = document.createElement("div");
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  #nearness = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#open(), {
    rootMargin: NEAR,
  });

  constructor() {
    super();
    const style = Object.assign(document.createElement("style"), { textContent: STYLE });
    this.attachShadow({ mode: "open" }).append(style, this.#box);
    // Tab would otherwise pass over a figure that has not started.
    this.#box.tabIndex = 0;
    this.#box.addEventListener("focus", () => this.#open());
  }

  connectedCallback() {
    addEventListener("message", this.#hear);
    this.#nearness.observe(this);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#hear);
    this.#nearness.disconnect();
    this.#close();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (!this.#frame || before === after) return;
    if (name === "title") return this.#name(this.#frame);
    // A new frame, since a new `srcdoc` would add to the host's history. The observer answers once for many changes.
    this.#close();
    this.#nearness.observe(this);
  }

  #open() {
    if (this.#frame || !this.isConnected) return;
    this.#nearness.disconnect();
    this.#frame = document.createElement("iframe");
    this.#name(this.#frame);
    this.#frame.srcdoc = frameSource(this);
    this.#box.append(this.#frame);
    if (this.shadowRoot?.activeElement === this.#box) this.#frame.focus();
    this.#box.removeAttribute("tabindex");
  }

  #close() {
    this.#frame?.remove();
    this.#frame = undefined;
    this.#box.tabIndex = 0;
    for (const key of MIRRORED) delete this.dataset[key];
  }

  /** @param {HTMLIFrameElement} frame */
  #name(frame) {
    frame.title = this.title || "Sightline playground";
  }

  /** The sender is known by its window, since in a sandbox it has no origin. */
  #hear = (/** @type {MessageEvent} */ { source, data, ports }) => {
    if (!source || source !== this.#frame?.contentWindow) return;
    if (data?.sightline === "module") ports[0].postMessage((bytes ??= decode(core)));
    if (data?.sightline === "state") this.#mirror(data);
  };

  /** @param {State} state */
  #mirror(state) {
    // A frame that is not displayed measures nothing.
    if (state.height > 0) this.#box.style.height = `${Math.ceil(state.height)}px`;
    for (const key of MIRRORED) {
      const text = String(state[key] ?? "");
      if (text) this.dataset[key] = text;
      else delete this.dataset[key];
    }
    const detail = Object.fromEntries(MIRRORED.map((key) => [key, state[key]]));
    this.dispatchEvent(new CustomEvent("progress", { detail, bubbles: true }));
  }
}

// Pasted snippets may each bring the script tag.
if (!customElements.get(TAG)) customElements.define(TAG, SightlinePlayground);
