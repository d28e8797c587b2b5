// One frame of a moving picture: a title and a note, the maps with what each agent is doing, and their chart.

import { Experiment, Painter, drawChart } from "../../pkg/sightline.js";
import { isInUse, newCanvases } from "../lab/canvas-stack.js";
import { momentOf } from "../lab/transport.js";
import { inOneColour, inPlainWords, lanesOf, raceChart } from "../race/race-chart.js";
import { element } from "../ui/dom.js";

/** @import { Film, Snapshot } from "../engine/types.js" */

/** In pixels. */
const MARGIN = 16;
const HEAD = 48;
const FOOT = 52;
const NOTE = { font: "15px", line: 20 };
const MAP = { width: 468, height: 324 };
const CHART_WIDTH = 320;
/** As the page's styles have it. */
const HEAT_OPACITY = 0.8;

/** @param {string} font Its weight and size. */
const fontOf = (font) => `${font} Inter, sans-serif`;

export class FilmFrame {
  #film;
  #dark;
  #lanes;
  #chart = element("canvas");
  #context;
  #colours;
  /** The note's lines. */
  #note;

  /**
   * @param {Film} film
   * @param {boolean} dark
   */
  constructor(film, dark) {
    this.#film = film;
    this.#dark = dark;
    const shown = film.entrants
      .map((entrant, lane) => ({ ...entrant, lane }))
      .filter(({ lane }) => (film.followed ?? lane) === lane);
    this.#lanes = shown.map(({ link, label, lane }, place) => {
      const experiment = Experiment.fromLink(link);
      const { rows } = JSON.parse(experiment.json()).world;
      const shape = rows ? rows[0].length / rows.length : 1;
      const width = Math.ceil(Math.min(shown.length > 1 ? 0.8 * MAP.width : MAP.width, MAP.height * shape));
      const size = { width, height: Math.ceil(width / shape) };
      return {
        label,
        lane,
        experiment,
        phase: -1,
        canvases: newCanvases(),
        painter: new Painter(),
        ...size,
        left: MARGIN + place * (Math.max(width, CHART_WIDTH) + MARGIN),
      };
    });
    const width = this.#chartLeft + CHART_WIDTH + MARGIN;
    const context = element("canvas", { width }).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("The browser gave no 2D canvas.");
    this.#context = context;
    this.#note = this.#wrapped(film.note ?? "", width - 2 * MARGIN);
    context.canvas.height = this.#head + MAP.height + FOOT;
    const styles = getComputedStyle(document.documentElement);
    const [paper, floor, text] = ["paper", "floor", "plain"].map((name) => styles.getPropertyValue(`--ink-${name}`));
    this.#colours = { paper, floor, text };
  }

  /** @param {Snapshot} snapshot Every snapshot of the film must come, in order. */
  draw(snapshot) {
    const context = this.#context;
    const { width, height } = context.canvas;
    const { title, layers, entrants, followed, unit } = this.#film;
    context.fillStyle = this.#colours.paper;
    context.fillRect(0, 0, width, height);
    this.#write(title, "700 20px", MARGIN, 31, width - 2 * MARGIN);
    this.#note.forEach((line, place) =>
      this.#write(line, NOTE.font, MARGIN, HEAD + 6 + place * NOTE.line, width - 2 * MARGIN),
    );
    const head = this.#head;

    const lanes = lanesOf(snapshot).map((lane, place) =>
      unit === "try" ? inOneColour(lane, entrants[place].ink) : lane,
    );
    for (const shown of this.#lanes) {
      const { label, lane, experiment, canvases, painter, left, ...size } = shown;
      if (shown.phase !== lanes[lane].phase) {
        shown.phase = lanes[lane].phase;
        const phase = experiment.phase(shown.phase);
        painter.mount(phase, canvases, size.width, size.height, 1, this.#dark);
        phase.free();
      }
      painter.receive(lanes[lane].scene);
      while (painter.paint({ layers }));
      const top = head + Math.floor((MAP.height - size.height) / 2);
      context.fillStyle = this.#colours.floor;
      context.fillRect(left, top, size.width, size.height);
      for (const canvas of canvases.filter(({ dataset }) => isInUse(dataset.layer, layers))) {
        context.globalAlpha = canvas.dataset.layer === "value" ? HEAT_OPACITY : 1;
        context.drawImage(canvas, left, top);
      }
      const room = Math.max(size.width, CHART_WIDTH);
      this.#write(label, "650 15px", left, head + MAP.height + 21, room);
      this.#write(lanes[lane].brief, "15px", left, head + MAP.height + 40, room);
    }

    const race = raceChart(snapshot, entrants, followed);
    const chart = unit === "try" ? inPlainWords(race) : race;
    drawChart(this.#chart, chart, CHART_WIDTH, MAP.height - 20, 1, this.#dark);
    context.drawImage(this.#chart, this.#chartLeft, head + 20);
    this.#write(`${chart.title} (${chart.status})`, "650 15px", this.#chartLeft, head + 13, CHART_WIDTH);
    const { episode, episodes } = momentOf(snapshot);
    this.#write(`${unit} ${episode} of ${episodes}`, "15px", this.#chartLeft, head + MAP.height + 21, CHART_WIDTH);
    this.#write("Made with Sightline", "12px", this.#chartLeft, head + MAP.height + 40, CHART_WIDTH);
    return context.getImageData(0, 0, width, height);
  }

  free() {
    for (const { painter, experiment } of this.#lanes) {
      painter.free();
      experiment.free();
    }
  }

  /** The height of the title and the note. */
  get #head() {
    return HEAD + this.#note.length * NOTE.line;
  }

  get #chartLeft() {
    const { left, width } = this.#lanes[this.#lanes.length - 1];
    return left + Math.max(width, CHART_WIDTH) + MARGIN;
  }

  /**
   * @param {string} note
   * @param {number} room
   */
  #wrapped(note, room) {
    this.#context.font = fontOf(NOTE.font);
    /** @type {string[]} */
    const lines = [];
    // A very long word, or a script that has no spaces, is cut where it must be.
    for (const word of note.replace(/\s+/g, " ").match(/\S{1,24} ?/gu) ?? []) {
      const fits = lines.length > 0 && this.#context.measureText(lines.at(-1) + word).width <= room;
      lines.push(fits ? lines.pop() + word : word);
    }
    return lines;
  }

  /**
   * @param {string} text It is squeezed to fit.
   * @param {string} font Its weight and size.
   * @param {number} left
   * @param {number} baseline
   * @param {number} room
   */
  #write(text, font, left, baseline, room) {
    this.#context.font = fontOf(font);
    this.#context.fillStyle = this.#colours.text;
    this.#context.fillText(text, left, baseline, room);
  }
}
