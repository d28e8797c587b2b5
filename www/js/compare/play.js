// Playing a study's maze by hand, with the player's regret beside the agents'.

import { Play } from "../../pkg/sightline.js";
import { ChartCard } from "../charts/chart-card.js";
import { packed } from "../engine/packed.js";
import { Announcer } from "../ui/announcer.js";
import { box, button, byId, fill, messageOf, rich } from "../ui/dom.js";
import { inTurn } from "../ui/frames.js";
import { inform } from "../ui/notices.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Chart, KeyHelp, Point, Series } from "../engine/types.js" */

/** By the key's place, so that the ring round S is the same on any layout. @type {Record<string, Point>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  KeyQ: [-1, -1],
  KeyW: [0, -1],
  KeyE: [1, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyZ: [-1, 1],
  KeyS: [0, 1],
  KeyX: [0, 1],
  KeyC: [1, 1],
};

/** @type {KeyHelp[]} */
export const PLAY_KEYS = [
  ["Arrows, or W A S D", "Take a step"],
  ["Q, E, Z, C", "Take a diagonal step"],
];

/**
 * @typedef {object} Rivals
 * @property {(episodes: number) => Chart} chart The agents' mean regret, up to this many episodes.
 * @property {(chart: Chart, link: string) => string} svgOf
 * @property {() => { optimum: number, status: string } | null} measure What regret is measured from, once a run has finished.
 */

export class HandPlay {
  #canvas = byId("play-map", HTMLCanvasElement);
  #announcer = new Announcer("play");
  #chart;
  #rivals;
  /** @type {Play | undefined} */
  #play;
  /** @type {Experiment | undefined} */
  #experiment;
  #columns = 1;
  #horizon = 1;

  /**
   * @param {Theme} theme
   * @param {Rivals} rivals
   */
  constructor(theme, rivals) {
    this.#rivals = rivals;
    this.#chart = new ChartCard("play-regret", theme, rivals.svgOf);
    box("pane-play").append(this.#chart.root);
    this.request = inTurn(() => this.#draw(theme.dark));
    theme.addEventListener("change", this.request);
    new ResizeObserver(this.request).observe(this.#canvas);
    button("play-reset").addEventListener("click", () => {
      this.#restart();
      this.focus();
    });
    this.#canvas.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(DIRECTIONS, event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.#step(DIRECTIONS[event.code]);
    });
    this.#canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const [x, y] = this.#play?.status() ?? [0, 0];
      const side = this.#canvas.clientWidth / this.#columns;
      this.#step([offsetX / side - x, offsetY / side - y]);
    });
  }

  /** @param {Experiment | undefined} experiment Is taken over. Its metric and radius make the fog. */
  show(experiment) {
    if (experiment && experiment.link() === this.#experiment?.link()) return experiment.free();
    this.#experiment?.free();
    this.#experiment = experiment;
    this.#restart();
  }

  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  #restart() {
    this.#play?.free();
    this.#play = undefined;
    try {
      if (!this.#experiment) throw new Error("No entry runs at this point of the sweep. Choose another point.");
      this.#play = new Play(this.#experiment);
      const { world, horizon } = JSON.parse(this.#experiment.json());
      this.#columns = world.rows[0].length;
      this.#horizon = horizon;
      this.#canvas.style.setProperty("--shape", `${this.#columns} / ${world.rows.length}`);
    } catch (error) {
      fill(box("play-sentence"), messageOf(error), rich);
      this.#announcer.say(messageOf(error));
    } finally {
      this.#canvas.hidden = this.#chart.root.hidden = !this.#play;
      this.request();
    }
  }

  /** @param {Point} direction */
  #step([across, down]) {
    try {
      this.#play?.step(across, down);
    } catch (error) {
      inform(messageOf(error));
    }
    this.request();
  }

  /** @param {boolean} dark */
  #draw(dark) {
    if (!this.#play || this.#canvas.clientWidth === 0) return;
    this.#play.draw(this.#canvas, devicePixelRatio, dark);
    const [x, y, steps, earning] = this.#play.status();
    const measure = this.#rivals.measure();
    const regrets = [...this.#play.regret(measure?.optimum ?? 0)];
    const episodesDone = regrets.length - 1;
    const points = regrets.map((regret, done) => /** @type {Point} */ ([done, regret]));
    const lost =
      measure && episodesDone > 0 ? ` Your regret is **${regrets[episodesDone].toFixed(2)}** (${measure.status}).` : "";
    const text = `**Episode ${episodesDone + 1}**, step ${steps} of ${this.#horizon}: you have earned ${earning.toFixed(2)}.${lost}`;
    fill(box("play-sentence"), text, rich);
    this.#announcer.say(`Column ${Math.floor(x)}, row ${Math.floor(y)}. ${box("play-sentence").textContent}`);
    const chart = this.#rivals.chart(Math.max(10, 2 * episodesDone));
    /** @type {Series} */
    const own = { label: "you", ink: "plain", stroke: "dots", error: 0, band: [], points: packed(points) };
    this.#chart.show({ ...chart, series: [own, ...chart.series], excuse: measure ? null : "The agents are running…" });
  }
}
