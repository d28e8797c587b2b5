// Wires the parts together. Every change becomes a new experiment, and every experiment a new run.

import { Experiment } from "../pkg/sightline.js";
import { Charts } from "./charts.js";
import { showCommentary } from "./commentary.js";
import { Documents } from "./documents.js";
import { messageOf } from "./dom.js";
import { Editor } from "./editor.js";
import { Examples } from "./examples.js";
import { Form } from "./form.js";
import { LayerSwitches } from "./layers.js";
import { MapView } from "./map.js";
import { clearNotices, inform, warn } from "./notices.js";
import { opened } from "./opened.js";
import { offerRemaking } from "./remake.js";
import { Runner } from "./runner.js";
import { Theme } from "./theme.js";
import { showTheorem } from "./theorem.js";
import { Tools } from "./tools.js";
import { Transport } from "./transport.js";
import { UndoHistory } from "./undo.js";
import { Viewport } from "./viewport.js";

/** @import { Sketch } from "../pkg/sightline.js" */
/** @import { Opened } from "./opened.js" */
/** @import { Embedding, Field, Mode, Point, Scene, Snapshot } from "./types.js" */

/** @typedef {Field["value"] | string[] | Point[]} Value */

export class Playground {
  #theme = new Theme();
  #viewport = new Viewport();
  #map = new MapView(this.#theme, this.#viewport);
  #charts = new Charts(this.#theme, () => this.#describe());
  #examples = new Examples(({ link }) => this.#documents.openLink(link, "playing"));
  #undo = new UndoHistory((link) => {
    const next = opened(Experiment.fromLink(link));
    if (this.#examples.origin(next.experiment) !== this.#examples.origin(this.#now.experiment)) this.#setScene(next);
    this.#change(next, "");
  });
  #tools = new Tools(this.#theme, () => this.#map.point(null));
  #editor = new Editor(this.#tools, this.#viewport, {
    point: (pointer) => {
      this.#map.point(pointer);
      this.#runner.send({ type: "point", pointer });
    },
    preview: (sketch) => this.#map.sketch(sketch),
    commit: (rows) => this.#tryEdit("world.rows", rows),
    place: (points, dragging) => this.#tryEdit("points", points, dragging),
  });
  #embedding;
  /** @type {Documents} */
  #documents;
  #form;
  #runner;
  #transport;
  #layers;
  #now = opened(Experiment.fromLink(this.#examples.all[0].link));
  /** The maze that was last on screen, to come back to from another world. */
  #mazeLink = this.#now.link;
  /** The last change, in a few words. */
  #difference = "";
  /** The field whose slider is held. */
  #dragged = "";

  /** @param {Embedding} [embedding] Given when the page is a figure in another. */
  constructor(embedding) {
    this.#embedding = embedding;
    this.#form = new Form((path, value, dragging) => this.#edit(path, value, dragging), embedding?.controls);
    this.#runner = new Runner((snapshot) => this.#receive(snapshot));
    this.#transport = new Transport(this.#runner, embedding?.speed);
    this.#layers = new LayerSwitches(
      (layers, action) => {
        this.#map.showLayers(layers);
        this.#tools.offerPoints(layers.packing);
        this.#runner.send({ type: "layers", layers, action });
      },
      (points) => this.#tryEdit("points", points),
    );
    offerRemaking(this.#theme, {
      rows: () => this.#now.world.rows ?? [],
      edit: (rows) => this.#tryEdit("world.rows", rows),
      replace: (sketch) => this.#replaceMaze(sketch),
    });
    this.#documents = new Documents(
      this.#theme,
      {
        now: () => this.#now,
        open: (next, mode) => this.#open(next, mode),
        replaceMaze: (sketch) => this.#replaceMaze(sketch),
        pause: () => this.#runner.send({ type: "mode", mode: "paused" }),
        comeBack: () => this.#show(this.#now),
      },
      embedding,
    );
    if (embedding) this.#openAsFigure(embedding);
    else this.#documents.openAddress((linked) => this.#openAsPage(linked));
  }

  /** @returns {Scene} */
  get scene() {
    const { experiment, link } = this.#now;
    const title = this.#examples.find(experiment)?.title ?? experiment.title();
    return { link, title, form: experiment.form(), layers: this.#layers.shown, speed: this.#transport.speed };
  }

  /** @param {Embedding} embedding */
  #openAsFigure({ link, theme, isLocked, start }) {
    if (theme) this.#theme.fix(theme === "dark");
    if (isLocked) this.#tools.lock();
    this.#undo.record(link, false);
    this.#begin(opened(Experiment.fromLink(link)), "paused");
    start(this.#runner);
  }

  /** @param {Opened | null} linked */
  #openAsPage(linked) {
    const isStill = location.hash || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#undo.record((linked ?? this.#now).link, false);
    this.#begin(linked ?? this.#now, isStill ? "paused" : "playing");
  }

  /** The present run in a few words. */
  #describe() {
    const title = this.#now.experiment.title();
    return title.includes(this.#difference) ? title : `${title} · ${this.#difference}`;
  }

  /** @param {Sketch} sketch */
  #replaceMaze(sketch) {
    const next = this.#fromLastMaze((experiment) => experiment.inMaze(sketch));
    this.#charts.dropGhost();
    this.#charts.unpin();
    this.#open(next, this.#runner.mode === "paused" ? "paused" : "playing");
    inform(
      `Episodes now last ${next.horizon.toLocaleString("en")} steps, and the goal radius is ${next.world.goal_radius}. Undo brings the old world back.`,
    );
  }

  /** @param {(experiment: Experiment) => Experiment} change */
  #fromLastMaze(change) {
    const experiment = Experiment.fromLink(this.#mazeLink);
    try {
      return opened(change(experiment));
    } finally {
      experiment.free();
    }
  }

  /**
   * @param {Opened} next
   * @param {Mode} mode
   */
  #open(next, mode) {
    if (next.link !== this.#now.link) {
      this.#undo.record(next.link, false);
      this.#charts.keepGhost(this.#examples.find(this.#now.experiment)?.title ?? "");
    }
    this.#begin(next, mode);
  }

  /**
   * @param {Opened} next
   * @param {Mode} mode
   */
  #begin(next, mode) {
    const origin = this.#setScene(next);
    this.#difference = "";
    this.#show(next);
    this.#runner.load(next.link, origin?.speed === 0 ? "paused" : mode);
  }

  /**
   * @param {Opened} next Gets the layers, speed and brushes that suit it.
   * @returns The example that they come from.
   */
  #setScene({ experiment, world, points }) {
    const origin = this.#examples.origin(experiment);
    const { layers, speed } = this.#embedding ?? {};
    if (layers) this.#layers.showOnly(layers);
    else this.#layers.choose(origin?.layers ?? [], world.kind === "maze", points.length > 0 ? ["packing"] : []);
    if (origin && !speed) this.#transport.setSpeed(origin.speed || 10);
    this.#tools.showKeyFor(world.rows ?? []);
    return origin;
  }

  /**
   * Throws, and changes nothing, if the core refuses the value.
   * @param {string} path
   * @param {Value} value
   * @param {boolean} dragging
   */
  #edit(path, value, dragging = false) {
    const change = (/** @type {Experiment} */ experiment) => experiment.with(path, JSON.stringify(value));
    const next =
      path === "world.kind" && value === "maze" ? this.#fromLastMaze(change) : opened(change(this.#now.experiment));
    const isNew = next.link !== this.#now.link;
    const isSameDrag = this.#dragged === path;
    const agent = this.#form.describe("agent.kind");
    if (path === "world.kind") this.#setScene(next);
    this.#dragged = dragging && (isSameDrag || isNew) ? path : "";
    if (isNew) {
      this.#undo.record(next.link, isSameDrag);
      clearNotices();
    }
    const difference = path === "world.rows" ? "maze" : this.#form.describe(path);
    this.#change(next, isSameDrag ? null : difference, dragging);
    this.#difference = path === "world.rows" ? "" : this.#form.describe(path);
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
      this.#show(this.#now);
    }
  }

  /**
   * Goes over to another experiment, restarting the run only if it is a different one.
   * @param {Opened} next
   * @param {string | null} difference The ghost's label, or null to keep the ghost that there is.
   * @param {boolean} dragging
   */
  #change(next, difference, dragging = false) {
    const isSameRun = this.#now.experiment.hasSameRun(next.experiment);
    if (!isSameRun && difference !== null) this.#charts.keepGhost(difference);
    // The worker first, so that it works while the page draws.
    const mode = dragging ? undefined : this.#embedding?.modeAfterEdit();
    if (isSameRun) this.#runner.amend(next.link, dragging);
    else if (mode) this.#runner.load(next.link, mode);
    else this.#runner.change(next.link, dragging);
    this.#show(next, dragging);
  }

  /**
   * @param {Opened} next
   * @param {boolean} dragging
   */
  #show(next, dragging = false) {
    const before = this.#now;
    const { experiment, link, world, points } = next;
    this.#now = next;
    if (world.kind === "maze") this.#mazeLink = link;
    if (world.kind !== before.world.kind) {
      this.#charts.dropGhost();
      this.#charts.unpin();
    }
    this.#documents.showExperiment(link, dragging);
    this.#form.show(experiment.form());
    this.#map.show(experiment, world.rows);
    this.#editor.show(world.rows, points);
    this.#examples.showCaption(experiment);
    // WebAssembly's memory is not garbage-collected promptly.
    if (before !== next) before.experiment.free();
  }

  /** @param {Snapshot | null} snapshot */
  #receive(snapshot) {
    this.#transport.receive(snapshot);
    this.#layers.receive(snapshot);
    this.#map.receive(snapshot, this.#transport.stepTime);
    this.#embedding?.notice();
    if (!snapshot) return;
    const isPaused = this.#runner.mode === "paused";
    if (snapshot.scene) this.#editor.explain(snapshot.scene.explanation?.spokes ?? [], isPaused);
    this.#charts.show(snapshot.charts);
    showCommentary(snapshot, isPaused, (path, value) => this.#tryEdit(path, value));
    showTheorem(snapshot.card);
  }
}
