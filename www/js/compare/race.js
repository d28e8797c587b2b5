// Two of a study's entries side by side, on one clock that waits for the slower.

import { Painter } from "../../pkg/sightline.js";
import { ChartCard } from "../charts/chart-card.js";
import { printed, styleOf } from "../charts/series.js";
import { lastPoint, tilted } from "../engine/packed.js";
import { Runner } from "../engine/runner.js";
import { exportButton } from "../share/exports.js";
import { Announcer } from "../ui/announcer.js";
import { box, button, byId, element, fill, rich } from "../ui/dom.js";
import { inTurn } from "../ui/frames.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Chart, Snapshot } from "../engine/types.js" */

const LAYERS = ["known", "cover", "samples", "path", "explore"];

class Lane {
  /** @type {Snapshot | null} */
  snapshot = null;
  #canvases = Array.from({ length: 8 }, () => element("canvas"));
  #map = element(
    "div",
    { class: "map", role: "img", "aria-label": "The world, and what this agent knows of it" },
    ...this.#canvases,
  );
  #sentence = element("p", { class: "sentence" });
  #painter = new Painter();
  /** @type {Experiment | undefined} */
  #experiment;
  #needsMount = true;

  /**
   * @param {Theme} theme
   * @param {string} name
   * @param {() => void} onSnapshot
   */
  constructor(theme, name, onSnapshot) {
    this.choice = element("select", { "aria-label": name });
    const saver = exportButton("map", (link) =>
      this.#experiment
        ? this.#painter.svg(this.#experiment, { layers: LAYERS }, false, false, this.snapshot?.cursor ?? 0, link)
        : "",
    );
    this.root = element(
      "div",
      { class: "card lane" },
      element("div", { class: "row" }, this.choice, saver),
      this.#map,
      this.#sentence,
    );
    const paint = inTurn(() => {
      if (!this.#experiment || this.#map.clientWidth === 0) return;
      const { width, height } = this.#map.getBoundingClientRect();
      if (this.#needsMount)
        this.#painter.mount(this.#experiment, this.#canvases, width, height, devicePixelRatio, theme.dark);
      this.#needsMount = false;
      if (this.#painter.paint({ layers: LAYERS })) paint();
    });
    const remount = () => {
      this.#needsMount = true;
      paint();
    };
    theme.addEventListener("change", remount);
    new ResizeObserver(remount).observe(this.#map);
    this.runner = new Runner((snapshot) => {
      this.snapshot = snapshot;
      if (snapshot) this.#painter.receive(snapshot.scene);
      else this.#painter.clear();
      fill(this.#sentence, snapshot?.stopped ?? snapshot?.sentence.text ?? "", rich);
      paint();
      onSnapshot();
    });
    this.runner.send({ type: "layers", layers: LAYERS, action: null });
  }

  /** @param {Experiment} experiment Is taken over. */
  load(experiment) {
    this.#experiment?.free();
    this.#experiment = experiment;
    this.#needsMount = true;
    const { rows } = JSON.parse(experiment.json()).world;
    this.#map.style.setProperty("--shape", rows ? `${rows[0].length} / ${rows.length}` : "1");
    this.runner.load(experiment.link(), "paused");
  }
}

export class Race {
  #lanes;
  #chart;
  #announcer = new Announcer("race");
  #speed = byId("race-speed", HTMLSelectElement);
  /** @type {(entry: number) => Experiment | undefined} */
  #experimentOf = () => undefined;
  /** In steps. Fractional while playing. */
  #clock = 0;
  #frame = 0;
  /** Each agent's regret so far, in words. */
  #standings = "";

  /**
   * @param {Theme} theme
   * @param {(chart: Chart, link: string) => string} svgOf
   */
  constructor(theme, svgOf) {
    this.#lanes = ["Left agent", "Right agent"].map((name) => new Lane(theme, name, () => this.#report()));
    this.#chart = new ChartCard("race-regret", theme, svgOf);
    box("race-lanes").append(...this.#lanes.map(({ root }) => root));
    box("race-lanes").after(this.#chart.root);
    for (const { choice } of this.#lanes) choice.addEventListener("change", () => this.#restart());
    button("race-reset").addEventListener("click", () => this.#restart());
    button("race-run").addEventListener("click", () => {
      const starts = this.#frame === 0;
      if (starts && this.#isOver) this.#restart();
      this.#play(starts);
    });
  }

  get #isOver() {
    const shown = this.#lanes.map(({ snapshot }) => snapshot);
    return shown.some((snapshot) => snapshot?.stopped) || shown.every((snapshot) => snapshot?.digest);
  }

  /**
   * @param {[number, string][]} entries The place and label of each that can run.
   * @param {(entry: number) => Experiment | undefined} experimentOf
   */
  show(entries, experimentOf) {
    this.#experimentOf = experimentOf;
    const isEmpty = entries.length === 0;
    box("race-absent").hidden = !isEmpty;
    for (const part of [box("race-controls"), box("race-lanes"), this.#chart.root]) part.hidden = isEmpty;
    if (isEmpty) return this.hide();
    this.#lanes.forEach(({ choice }, side) => {
      choice.replaceChildren(...entries.map(([value, label]) => element("option", { value }, label)));
      choice.selectedIndex = Math.min(side, entries.length - 1);
    });
    this.#restart();
  }

  hide() {
    this.#play(false);
    for (const { runner } of this.#lanes) runner.close();
  }

  #restart() {
    this.#play(false);
    this.#clock = 0;
    for (const lane of this.#lanes) {
      const experiment = this.#experimentOf(Number(lane.choice.value));
      if (experiment) lane.load(experiment);
    }
  }

  /** @param {boolean} isPlaying */
  #play(isPlaying) {
    cancelAnimationFrame(this.#frame);
    button("race-run").textContent = isPlaying ? "Pause the race" : "Start the race";
    let then = performance.now();
    const tick = () => {
      const now = performance.now();
      const goal = Math.floor(this.#clock);
      const shown = this.#lanes.map(({ snapshot }) => snapshot);
      if (this.#isOver) return this.#play(false);
      this.#frame = requestAnimationFrame(tick);
      if (!shown.every((snapshot) => snapshot && snapshot.cursor >= Math.min(goal, snapshot.total))) return;
      this.#clock += (Math.min(now - then, 150) / 1000) * Number(this.#speed.value);
      then = now;
      if (Math.floor(this.#clock) === goal) return;
      for (const { runner } of this.#lanes) runner.send({ type: "seek", steps: Math.floor(this.#clock) });
    };
    this.#frame = isPlaying ? requestAnimationFrame(tick) : 0;
    this.#announce();
  }

  #announce() {
    if (!this.#standings || box("race-clock").closest("[hidden]")) return;
    this.#announcer.say(`${box("race-clock").textContent}. Regret: ${this.#standings}.`, this.#frame === 0);
  }

  #report() {
    const [left, right] = this.#lanes.map(({ snapshot }) => snapshot);
    if (!left || !right) return;
    const cursor = Math.min(left.cursor, right.cursor);
    const episode = Math.max(1, Math.ceil(cursor / left.horizon));
    fill(box("race-clock"), `episode **${episode}** · step **${cursor - (episode - 1) * left.horizon}**`, rich);
    const [leftChart, rightChart] = [left.charts[0], right.charts[0]];
    if (left.baseline === null || right.baseline === null) {
      this.#standings = "";
      return this.#chart.show(left.baseline === null ? leftChart : rightChart);
    }
    // Each lane searches for the optimum by itself, and both are measured from the better find.
    const best = Math.max(left.baseline, right.baseline);
    const series = [left, right].map(({ charts, baseline }, side) => {
      const [curve] = charts[0].series;
      const { value, selectedOptions } = this.#lanes[side].choice;
      const points = tilted(curve.points, best - Number(baseline));
      return { ...curve, points, label: selectedOptions[0].text, ...styleOf(Number(value)) };
    });
    this.#chart.show({ ...(best === left.baseline ? leftChart : rightChart), series });
    this.#standings = series
      .map(({ label, points }) => `${label} ${printed(lastPoint(points, Infinity)?.[1] ?? 0, 2)}`)
      .join(", ");
    this.#announce();
  }
}
