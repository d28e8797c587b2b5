// Tells the parent page how tall the figure is, and how far its run has got.

import { box } from "../ui/dom.js";

/** Milliseconds for which changes are gathered into one message. */
const INTERVAL = 60;

export class Reporter {
  link = "";
  #timer = 0;
  #sent = "";

  constructor() {
    new ResizeObserver(() => this.request()).observe(document.body);
  }

  /** By a timer, since a frame that is off screen may get no animation frames. */
  request() {
    if (!this.#timer) this.#timer = setTimeout(() => this.#send(), INTERVAL);
  }

  #send() {
    this.#timer = 0;
    const { stepsDone = 0, episodesDone = 0, digest = null } = box("playground").dataset;
    const state = {
      sightline: "state",
      height: Math.ceil(document.body.getBoundingClientRect().height),
      stepsDone: Number(stepsDone),
      episodesDone: Number(episodesDone),
      digest,
      link: this.link,
      isDrawn: box("clock").textContent !== "",
    };
    const text = JSON.stringify(state);
    // Any page may embed a figure, and the state holds nothing private.
    if (text !== this.#sent) parent.postMessage(state, "*");
    this.#sent = text;
  }
}
