// Run, step and the scrubber, for any screen. A button says what it does in its `data-act`.

import { box, element, fill, partOf, rich, slide } from "../ui/dom.js";

/** @import { Runner } from "../engine/runner.js" */
/** @import { Snapshot } from "../engine/types.js" */

const grouped = new Intl.NumberFormat("en").format;

/** @param {Pick<Snapshot, "cursor" | "horizon" | "total" | "rest">} snapshot Between two episodes it is at the end of the first. */
export function momentOf({ cursor, horizon, total, rest }) {
  const episode = Math.max(1, Math.ceil(cursor / horizon));
  const step = cursor - (episode - 1) * horizon - rest;
  return {
    episode: grouped(episode),
    episodes: grouped(total / horizon),
    step: grouped(step),
    steps: grouped(horizon),
  };
}

/**
 * @typedef {object} Manner
 * @property {() => boolean} [isInFront] Whether this run is the one that the page's `data-` attributes are about.
 * @property {(act: string) => void} [onAct] Someone has told the run to move.
 * @property {boolean} [spansRun]
 * @property {boolean} [countsTries] For a newcomer, an episode is a try, and its steps go unmentioned.
 */

export class Transport {
  /** Whether the scrubber reaches past what has been shown. */
  spansRun;
  #runner;
  #manner;
  #toggle;
  #scrubber;
  #marks;
  #progress;
  #clock;
  #isScrubbing = false;
  /** @type {Snapshot | null} */
  #shown = null;

  /**
   * @param {HTMLElement} root
   * @param {Runner} runner
   * @param {Manner} manner
   */
  constructor(root, runner, manner = {}) {
    this.#runner = runner;
    this.#manner = manner;
    this.spansRun = manner.spansRun ?? false;
    this.#toggle = partOf(root, "[data-act=run]", HTMLButtonElement);
    this.#scrubber = partOf(root, ".track input", HTMLInputElement);
    this.#marks = partOf(root, ".track .marks", HTMLElement);
    this.#progress = partOf(root, ".track progress", HTMLProgressElement);
    this.#clock = partOf(root, ".clock", HTMLElement);

    /** @type {Record<string, () => void>} */
    const acts = {
      run: () => this.runOrPause(),
      step: () => runner.send({ type: "move", by: "step" }),
      episode: () => runner.send({ type: "move", by: "episode" }),
      decision: () => runner.send({ type: "move", by: "decision" }),
      finish: () => runner.send({ type: "mode", mode: "finishing" }),
      reset: () => runner.restart("paused"),
    };
    for (const [name, act] of Object.entries(acts)) {
      root.querySelector(`[data-act=${name}]`)?.addEventListener("click", () => {
        manner.onAct?.(name);
        act();
        this.#showMode();
      });
    }

    this.#scrubber.addEventListener("input", () => runner.send({ type: "seek", steps: this.#scrubber.valueAsNumber }));
    this.#scrubber.addEventListener("pointerdown", () => (this.#isScrubbing = true));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#isScrubbing = false));
  }

  /** The steps taken at the moment shown. */
  get cursor() {
    return this.#shown?.cursor ?? 0;
  }

  get isAtEnd() {
    return this.cursor === this.#shown?.total;
  }

  runOrPause() {
    this.#manner.onAct?.("run");
    if (this.#runner.mode !== "paused") this.#runner.send({ type: "mode", mode: "paused" });
    else if (this.isAtEnd) this.#runner.restart("playing");
    else this.#runner.send({ type: "mode", mode: "playing" });
  }

  /** @param {Snapshot | null} snapshot */
  receive(snapshot) {
    this.#shown = snapshot;
    this.#showMode();
    this.publish();
    const { cursor = 0, frontier = 0, total = 1, milestones = [] } = snapshot ?? {};
    const end = this.spansRun ? total : frontier;
    this.#progress.value = cursor / total;
    if (!this.#isScrubbing) this.#scrubber.max = String(end);
    slide(this.#scrubber, this.#isScrubbing ? this.#scrubber.valueAsNumber : cursor);
    const passed = milestones.filter(({ at }) => at <= frontier);
    fill(this.#marks, passed, () => passed.map(({ at }) => element("i", { style: `--at: ${at}` })));
    this.#marks.style.setProperty("--end", this.#scrubber.max);
    if (!snapshot) return;

    const { episode, episodes, step, steps } = momentOf(snapshot);
    const { countsTries } = this.#manner;
    const clock = countsTries
      ? `Try **${episode}** of ${episodes}`
      : `episode **${episode}** of ${episodes} · step **${step}** of ${steps}`;
    fill(this.#clock, clock, rich);
    this.#scrubber.ariaValueText = `${countsTries ? "try" : "episode"} ${episode}, step ${step}`;
  }

  /** Tells scripts and host pages how far the run has got. */
  publish() {
    if (this.#manner.isInFront?.() === false) return;
    const { cursor = 0, horizon = 1, digest = null } = this.#shown ?? {};
    const { dataset } = box("playground");
    dataset.episodesDone = String(Math.floor(cursor / horizon));
    dataset.stepsDone = String(cursor);
    if (digest) dataset.digest = digest;
    else delete dataset.digest;
  }

  #showMode() {
    const { mode } = this.#runner;
    const name = mode === "paused" ? "Run" : "Pause";
    // The button's own parts stay, or a press that spans a change would be lost.
    if (this.#toggle.dataset.offers !== name) {
      this.#toggle.dataset.offers = partOf(this.#toggle, "span", HTMLElement).textContent = name;
      partOf(this.#toggle, "use", SVGElement).setAttribute("href", `#i-${name.toLowerCase()}`);
    }
    this.#scrubber.hidden = this.#marks.hidden = mode === "finishing";
    this.#progress.hidden = mode !== "finishing";
  }
}
