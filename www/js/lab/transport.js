// Run, pause, step, speed and the scrubber.

import { box, button, byId, element, fill, rich, slide } from "../ui/dom.js";

/** @import { Runner } from "../engine/runner.js" */
/** @import { Store } from "../app/store.js" */
/** @import { Snapshot } from "../engine/types.js" */

const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 10000];
const grouped = new Intl.NumberFormat("en").format;

export class Transport {
  #store;
  #runner;
  #speed = byId("speed", HTMLSelectElement);
  #scrubber = byId("scrubber", HTMLInputElement);
  #progress = byId("progress", HTMLProgressElement);
  #isScrubbing = false;
  #isAtEnd = false;

  /**
   * @param {Store} store
   * @param {Runner} runner
   * @param {number} firstSpeed It joins those on offer.
   */
  constructor(store, runner, firstSpeed = 10) {
    this.#store = store;
    this.#runner = runner;
    /** @type {Record<string, () => void>} */
    const actions = {
      run: () => (this.#isAtEnd ? runner.restart("playing") : runner.send({ type: "mode", mode: "playing" })),
      pause: () => runner.send({ type: "mode", mode: "paused" }),
      step: () => runner.send({ type: "step" }),
      episode: () => runner.send({ type: "episode" }),
      finish: () => runner.send({ type: "mode", mode: "finishing" }),
      reset: () => runner.restart("paused"),
    };
    for (const [id, action] of Object.entries(actions)) button(id).addEventListener("click", action);

    const label = (/** @type {number} */ speed) => `${grouped(speed)} step${speed > 1 ? "s" : ""}/s`;
    const speeds = [...new Set([...SPEEDS, firstSpeed])].sort((a, b) => a - b);
    this.#speed.append(...speeds.map((speed) => element("option", { value: speed }, label(speed))));
    this.#speed.addEventListener("change", () => store.setView({ speed: Number(this.#speed.value) }));
    store.on("view", () => (this.#speed.value = String(store.view.speed)));
    store.setView({ speed: firstSpeed });

    this.#scrubber.addEventListener("input", () => runner.send({ type: "seek", steps: this.#scrubber.valueAsNumber }));
    this.#scrubber.addEventListener("pointerdown", () => (this.#isScrubbing = true));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#isScrubbing = false));
  }

  /** Milliseconds that one step should take on screen. */
  get stepTime() {
    return this.#runner.mode === "playing" ? Math.min(1000 / this.#store.view.speed, 400) : 140;
  }

  /** @param {Snapshot | null} snapshot */
  receive(snapshot) {
    const { mode } = this.#runner;
    button("run").ariaPressed = String(mode !== "paused");
    button("pause").ariaPressed = String(mode === "paused");
    this.#scrubber.hidden = mode === "finishing";
    this.#progress.hidden = mode !== "finishing";

    const { cursor = 0, frontier = 0, total = 1, horizon = 1, digest = null } = snapshot ?? {};
    const { dataset } = box("playground");
    dataset.episodesDone = String(Math.floor(cursor / horizon));
    dataset.stepsDone = String(cursor);
    if (digest) dataset.digest = digest;
    else delete dataset.digest;
    this.#isAtEnd = cursor === total;
    this.#progress.value = cursor / total;
    if (!this.#isScrubbing) this.#scrubber.max = String(frontier);
    slide(this.#scrubber, this.#isScrubbing ? this.#scrubber.valueAsNumber : cursor);
    if (!snapshot) return;

    const episode = Math.max(1, Math.ceil(cursor / horizon));
    const [now, episodes, step, steps] = [episode, total / horizon, cursor - (episode - 1) * horizon, horizon].map(
      grouped,
    );
    fill(box("clock"), `episode **${now}** of ${episodes} · step **${step}** of ${steps}`, rich);
    this.#scrubber.ariaValueText = `episode ${now}, step ${step}`;
  }
}
