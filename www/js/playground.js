// Wires the parts together. Every change becomes a new experiment, and every experiment a new run.

import { Experiment } from "../pkg/sightline.js";
import { Address } from "./address.js";
import { Charts } from "./charts.js";
import { showCommentary } from "./commentary.js";
import { messageOf } from "./dom.js";
import { Editor } from "./editor.js";
import { Examples } from "./examples.js";
import { Form } from "./form.js";
import { LayerSwitches } from "./layers.js";
import { MapView } from "./map.js";
import { clearNotices, warn } from "./notices.js";
import { Runner } from "./runner.js";
import { Theme } from "./theme.js";
import { Transport } from "./transport.js";
import { UndoHistory } from "./undo.js";

/** @import { Field, Mode, Snapshot } from "./types.js" */

export class Playground {
  #theme = new Theme();
  #map = new MapView(this.#theme);
  #charts = new Charts(this.#theme);
  #form = new Form((path, value, dragging) => this.#edit(path, value, dragging));
  #address = new Address((link) => this.#open(link, "paused"));
  #examples = new Examples(({ link }) => this.#open(link, "playing"));
  #undo = new UndoHistory((link) => {
    this.#charts.keepGhost("");
    this.#start(link, this.#modeAfterChange());
  });
  #editor = new Editor({
    point: (point) => this.#map.point(point),
    preview: (rows) => this.#preview(rows),
    commit: (rows) => this.#edit("world.rows", rows),
  });
  #runner;
  #transport;
  #layers;
  #link = "";
  /** The field whose slider is held. */
  #dragged = "";
  /** While a stroke is under way, the map shows a maze that is not the run's. */
  #isSketching = false;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#runner = new Runner(module, (snapshot) => this.#receive(snapshot));
    this.#transport = new Transport(this.#runner);
    this.#layers = new LayerSwitches((layers) => {
      this.#map.showLayers(layers);
      this.#runner.send({ type: "layers", layers });
    });
    const welcome = this.#examples.all[0].link;
    if (location.hash) this.#open(location.hash, "paused", welcome);
    else this.#open(welcome, matchMedia("(prefers-reduced-motion: reduce)").matches ? "paused" : "playing");
  }

  /**
   * @param {string} given A link, which may be damaged.
   * @param {Mode} mode
   * @param {string} fallback What to show if it is.
   */
  #open(given, mode, fallback = this.#link) {
    let link = fallback;
    try {
      link = withExperiment(given, (experiment) => experiment.link());
      clearNotices();
    } catch (fault) {
      warn(`This link could not be opened. ${messageOf(fault)}`);
      if (link === this.#link) return this.#address.show(link);
    }
    const example = this.#examples.find(link);
    if (example) {
      this.#layers.choose(example.layers);
      this.#transport.setSpeed(example.speed);
    }
    if (link !== this.#link) {
      this.#undo.record(link, false);
      this.#charts.keepGhost(this.#examples.find(this.#link)?.title ?? "");
    }
    this.#start(link, mode);
  }

  /**
   * Throws, and changes nothing, if the core refuses the value.
   * @param {string} path
   * @param {Field["value"] | string[]} value
   * @param {boolean} dragging
   */
  #edit(path, value, dragging = false) {
    const edited = withExperiment(this.#link, (experiment) => experiment.with(path, JSON.stringify(value)));
    const [link, isSameDrag] = [edited.link(), this.#dragged === path];
    edited.free();
    this.#dragged = dragging && (isSameDrag || link !== this.#link) ? path : "";
    if (link !== this.#link) {
      if (!isSameDrag) this.#charts.keepGhost(path === "world.rows" ? "maze" : this.#form.describe(path));
      this.#undo.record(link, isSameDrag);
    } else if (!this.#isSketching) {
      this.#form.show(withExperiment(link, (experiment) => experiment.form()));
      return this.#address.show(link, dragging);
    }
    this.#start(link, this.#modeAfterChange(), dragging);
  }

  /** @returns {Mode} */
  #modeAfterChange() {
    return this.#runner.mode === "paused" ? "paused" : "playing";
  }

  /** @param {string[]} rows */
  #preview(rows) {
    this.#isSketching = true;
    this.#map.receive(null, 0);
    this.#map.show(
      withExperiment(this.#link, (experiment) => experiment.with("world.rows", JSON.stringify(rows))),
      rows,
    );
  }

  /**
   * @param {string} link
   * @param {Mode} mode
   * @param {boolean} dragging
   */
  #start(link, mode, dragging = false) {
    [this.#link, this.#isSketching] = [link, false];
    const experiment = Experiment.fromLink(link);
    const { rows } = JSON.parse(experiment.json()).world;
    this.#form.show(experiment.form());
    this.#editor.show(rows);
    this.#map.show(experiment, rows);
    this.#examples.showCaption(link);
    this.#address.show(link, dragging);
    this.#runner.load(link, mode);
  }

  /** @param {Snapshot | null} snapshot */
  #receive(snapshot) {
    this.#transport.receive(snapshot);
    this.#layers.receive(snapshot);
    if (!this.#isSketching) this.#map.receive(snapshot, this.#transport.stepTime);
    if (!snapshot) return;
    this.#charts.show(snapshot.charts);
    showCommentary(snapshot, this.#runner.mode === "paused", (horizon) => {
      try {
        this.#edit("horizon", horizon);
      } catch (fault) {
        warn(messageOf(fault));
      }
    });
  }
}

/**
 * Opens a link for the length of one call. WebAssembly's memory is not garbage-collected promptly.
 * @template Result
 * @param {string} link
 * @param {(experiment: Experiment) => Result} use
 * @returns {Result}
 */
function withExperiment(link, use) {
  const experiment = Experiment.fromLink(link);
  try {
    return use(experiment);
  } finally {
    experiment.free();
  }
}
