// Playing a study's maze by hand, with the player's regret beside the agents'.

import { Play } from "../../pkg/sightline.js";
import { ChartCard } from "../charts/chart-card.js";
import { packed } from "../engine/packed.js";
import { HandMap } from "../race/hand-map.js";
import { Announcer } from "../ui/announcer.js";
import { box, button, byId, fill, messageOf, rich } from "../ui/dom.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Chart, PlayStatus, Point, Series } from "../engine/types.js" */

/**
 * @typedef {object} Rivals
 * @property {(episodes: number) => Chart} chart The agents' mean regret, up to this many episodes.
 * @property {(chart: Chart, link: string) => string} svgOf
 * @property {() => { optimum: number, status: string } | null} baseline What regret is measured from, once a run has finished.
 */

export class HandPlay {
  #canvas = byId("play-map", HTMLCanvasElement);
  #announcer = new Announcer("play");
  #chart;
  #rivals;
  #map;
  /** @type {Experiment | undefined} */
  #experiment;

  #horizon = 1;

  /**
   * @param {Theme} theme
   * @param {Rivals} rivals
   */
  constructor(theme, rivals) {
    this.#rivals = rivals;
    this.#chart = new ChartCard("play-regret", theme, rivals.svgOf);
    box("pane-play").append(this.#chart.root);
    this.#map = new HandMap(this.#canvas, theme, (status) => this.#report(status));
    this.request = this.#map.request;
    button("play-reset").addEventListener("click", () => {
      this.#restart();
      this.focus();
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
    this.#map.focus();
  }

  #restart() {
    this.#map.stop();
    try {
      if (!this.#experiment) throw new Error("No entry runs at this point of the sweep. Choose another point.");

      const { world, horizon } = JSON.parse(this.#experiment.json());
      this.#map.start(new Play(this.#experiment, true), world.rows);
      this.#horizon = horizon;
    } catch (error) {
      fill(box("play-sentence"), messageOf(error), rich);
      this.#announcer.say(messageOf(error));
    } finally {
      this.#canvas.hidden = this.#chart.root.hidden = !this.#map.play;
      this.request();
    }
  }

  /** @param {PlayStatus} status */
  #report({ position: [x, y], steps, earning }) {
    const baseline = this.#rivals.baseline();
    const regrets = [...(this.#map.play?.regret(baseline?.optimum ?? 0) ?? [0])];
    const episodesDone = regrets.length - 1;
    const points = regrets.map((regret, done) => /** @type {Point} */ ([done, regret]));
    const lost =
      baseline && episodesDone > 0
        ? ` Your regret is **${regrets[episodesDone].toFixed(2)}** (${baseline.status}).`
        : "";
    const text = `**Episode ${episodesDone + 1}**, step ${steps} of ${this.#horizon}: you have earned ${earning.toFixed(2)}.${lost}`;
    fill(box("play-sentence"), text, rich);
    this.#announcer.say(`Column ${Math.floor(x)}, row ${Math.floor(y)}. ${box("play-sentence").textContent}`);
    const chart = this.#rivals.chart(Math.max(10, 2 * episodesDone));
    /** @type {Series} */
    const own = { label: "you", ink: "plain", stroke: "dots", error: 0, band: [], points: packed(points) };
    this.#chart.show({ ...chart, series: [own, ...chart.series], excuse: baseline ? null : "The agents are running…" });
  }
}
