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
import { clearNotices, inform, warn } from "./notices.js";
import { Runner } from "./runner.js";
import { Theme } from "./theme.js";
import { showTheorem } from "./theorem.js";
import { Tools } from "./tools.js";
import { Transport } from "./transport.js";
import { UndoHistory } from "./undo.js";

/** @import { Field, Mode, Point, Snapshot } from "./types.js" */

/** @typedef {Field["value"] | string[] | Point[]} Value */

export class Playground {
  #theme = new Theme();
  #map = new MapView(this.#theme);
  #charts = new Charts(this.#theme);
  #form = new Form((path, value, dragging) => this.#edit(path, value, dragging));
  #address = new Address((link) => this.#open(link, "paused"));
  #examples = new Examples(({ link }) => this.#open(link, "playing"));
  #undo = new UndoHistory((link) => {
    if (this.#originOf(link) !== this.#originOf(this.#link)) this.#setScene(link);
    this.#change(link, "");
  });
  #tools = new Tools(this.#theme, () => this.#map.point(null));
  #editor = new Editor(this.#tools, {
    point: (pointer) => {
      this.#map.point(pointer);
      this.#runner.send({ type: "point", pointer });
    },
    preview: (rows) => this.#preview(rows),
    commit: (rows) => this.#tryEdit("world.rows", rows),
    place: (points, dragging) => this.#tryEdit("points", points, dragging),
  });
  #runner;
  #transport;
  #layers;
  #link = "";
  /** The maze that was last on screen, to come back to from another world. */
  #mazeLink = "";
  #worldKind = "";
  /** The field whose slider is held. */
  #dragged = "";
  /** While a stroke is under way, the map shows a maze that is not the run's. */
  #isSketching = false;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#runner = new Runner(module, (snapshot) => this.#receive(snapshot));
    this.#transport = new Transport(this.#runner);
    this.#layers = new LayerSwitches(
      (layers, action) => {
        this.#map.showLayers(layers);
        this.#tools.offerPoints(layers.packing);
        this.#runner.send({ type: "layers", layers, action });
      },
      (points) => this.#tryEdit("points", points),
    );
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
    this.#setScene(link);
    if (link !== this.#link) {
      this.#undo.record(link, false);
      const title = this.#link && withExperiment(this.#link, (experiment) => this.#examples.find(experiment)?.title);
      this.#charts.keepGhost(title ?? "");
    }
    this.#show(link);
    this.#runner.load(link, this.#originOf(link)?.speed === 0 ? "paused" : mode);
  }

  /** @param {string} link */
  #originOf(link) {
    return withExperiment(link, (experiment) => this.#examples.origin(experiment));
  }

  /** @param {string} link Gets the layers, speed and brushes that suit it. */
  #setScene(link) {
    const origin = this.#originOf(link);
    const { world, points } = JSON.parse(withExperiment(link, (experiment) => experiment.json()));
    this.#layers.choose(origin?.layers ?? [], world.kind === "maze", points.length > 0 ? ["packing"] : []);
    if (origin) this.#transport.setSpeed(origin.speed || 10);
    this.#tools.showKeyFor(world.rows ?? []);
  }

  /**
   * Throws, and changes nothing, if the core refuses the value.
   * @param {string} path
   * @param {Value} value
   * @param {boolean} dragging
   */
  #edit(path, value, dragging = false) {
    const from = path === "world.kind" && value === "maze" ? this.#mazeLink || this.#link : this.#link;
    const edited = withExperiment(from, (experiment) => experiment.with(path, JSON.stringify(value)));
    const [link, isSameDrag, agent] = [edited.link(), this.#dragged === path, this.#form.describe("agent.kind")];
    edited.free();
    if (path === "world.kind") this.#setScene(link);
    this.#dragged = dragging && (isSameDrag || link !== this.#link) ? path : "";
    if (link !== this.#link) {
      this.#undo.record(link, isSameDrag);
      clearNotices();
    }
    const difference = path === "world.rows" ? "maze" : this.#form.describe(path);
    this.#change(link, isSameDrag ? null : difference, dragging);
    const successor = this.#form.describe("agent.kind");
    if (path !== "agent.kind" && successor !== agent)
      inform(`${agent} cannot run like this, so the agent is now ${successor}.`);
  }

  /**
   * For edits that have no form field to show a refusal under.
   * @param {string} path
   * @param {Value} value
   * @param {boolean} dragging
   */
  #tryEdit(path, value, dragging = false) {
    try {
      this.#edit(path, value, dragging);
    } catch (fault) {
      warn(messageOf(fault));
      this.#change(this.#link, null);
    }
  }

  /**
   * Goes over to another experiment, restarting the run only if it is a different one.
   * @param {string} link
   * @param {string | null} difference The ghost's label, or null to keep the ghost that there is.
   * @param {boolean} dragging
   */
  #change(link, difference, dragging = false) {
    const isSameRun = withExperiment(this.#link, (old) => withExperiment(link, (next) => old.hasSameRun(next)));
    const goesOn = isSameRun && !this.#isSketching;
    if (!isSameRun && difference !== null) this.#charts.keepGhost(difference);
    this.#show(link, dragging);
    if (goesOn) this.#runner.amend(link);
    else this.#runner.load(link, this.#runner.mode === "paused" ? "paused" : "playing");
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
   * @param {boolean} dragging
   */
  #show(link, dragging = false) {
    [this.#link, this.#isSketching] = [link, false];
    const experiment = Experiment.fromLink(link);
    const { world, points } = JSON.parse(experiment.json());
    if (world.kind === "maze") this.#mazeLink = link;
    if (world.kind !== this.#worldKind) this.#charts.dropGhost();
    this.#worldKind = world.kind;
    this.#form.show(experiment.form());
    this.#editor.show(world.rows, points);
    this.#examples.showCaption(experiment);
    this.#map.show(experiment, world.rows);
    this.#address.show(link, dragging);
  }

  /** @param {Snapshot | null} snapshot */
  #receive(snapshot) {
    this.#transport.receive(snapshot);
    this.#layers.receive(snapshot);
    if (!this.#isSketching) this.#map.receive(snapshot, this.#transport.stepTime);
    if (!snapshot) return;
    this.#charts.show(snapshot.charts);
    showCommentary(snapshot, this.#runner.mode === "paused", (horizon) => this.#tryEdit("horizon", horizon));
    showTheorem(snapshot.card);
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
