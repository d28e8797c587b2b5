// Wires the parts together. Every change becomes a new experiment, and every experiment a new run.

import { Experiment, isStudy } from "../pkg/sightline.js";
import { Address } from "./address.js";
import { Charts } from "./charts.js";
import { showCommentary } from "./commentary.js";
import { Compare } from "./compare.js";
import { button, messageOf } from "./dom.js";
import { Editor } from "./editor.js";
import { Examples } from "./examples.js";
import { acceptFiles, download } from "./files.js";
import { Form } from "./form.js";
import { Importer } from "./importer.js";
import { LayerSwitches } from "./layers.js";
import { MapView } from "./map.js";
import { clearNotices, inform, warn } from "./notices.js";
import { withComplete } from "./on-demand.js";
import { offerRemaking } from "./remake.js";
import { offerRunExports } from "./run-exports.js";
import { Runner } from "./runner.js";
import { Shelf } from "./shelf.js";
import { Theme } from "./theme.js";
import { showTheorem } from "./theorem.js";
import { Tools } from "./tools.js";
import { Transport } from "./transport.js";
import { UndoHistory } from "./undo.js";
import { Viewport } from "./viewport.js";

/** @import { Sketch } from "../pkg/sightline.js" */
/** @import { Embedding, Field, Fields, Incoming, Mode, Point, Scene, Snapshot } from "./types.js" */

/** @typedef {Field["value"] | string[] | Point[]} Value */

/**
 * An experiment, with what is often asked of it. A large maze is slow to pack and unpack.
 * @param {Experiment} experiment
 */
function opened(experiment) {
  return { experiment, link: experiment.link(), .../** @type {Fields} */ (JSON.parse(experiment.json())) };
}

/** @typedef {ReturnType<typeof opened>} Opened */

export class Playground {
  #theme = new Theme();
  #viewport = new Viewport();
  #map = new MapView(this.#theme, this.#viewport);
  #charts = new Charts(this.#theme, () => this.#describe());
  #examples = new Examples(({ link }) => this.#openLink(link, "playing"));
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
  /** An embedded page has none. @type {Shelf | undefined} */
  #shelf;
  /** Made at first use, like Compare, since both need the complete module. @type {Importer | undefined} */
  #importer;
  /** @type {Compare | undefined} */
  #compare;
  #embedding;
  #address;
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
    this.#address =
      embedding?.address ??
      new Address(
        (link) => this.#openLink(link, "paused"),
        () => this.#download(),
      );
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
    acceptFiles((files) => this.#receiveFiles(files));
    button("open-import").addEventListener("click", () => this.#import([]));
    if (embedding) this.#openAsFigure(embedding);
    else this.#openAsPage();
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

  #openAsPage() {
    this.#shelf = new Shelf({
      link: () => this.#compare?.saved?.link() ?? this.#now.link,
      open: (link) => this.#openLink(link, "paused"),
      download: () => this.#download(),
    });
    offerRunExports(() => this.#now.link);
    button("open-compare").addEventListener("click", () =>
      this.#compare?.isShown ? this.#show(this.#now) : this.#openStudy("The study"),
    );

    const { hash } = location;
    const linked = hash && !isStudy(hash) ? this.#tryOpen("This link", () => Experiment.fromLink(hash)) : null;
    const isStill = hash || matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#undo.record((linked ?? this.#now).link, false);
    this.#begin(linked ?? this.#now, isStill ? "paused" : "playing");
    if (isStudy(hash)) this.#openStudy("This link", hash);
  }

  /**
   * @param {string} what Names the source, for a refusal.
   * @param {string} [text] A study's document or link. Without one, the last study comes back.
   */
  #openStudy(what, text) {
    if (this.#embedding) return warn(`${what} needs the full playground.`);
    withComplete(what, () => {
      this.#compare ??= new Compare(this.#theme, {
        present: () => this.#now.experiment,
        address: (link, dragging) => this.#address.show(link, dragging),
        open: (link) => this.#openLink(link, "paused"),
      });
      try {
        this.#compare.show(text);
        this.#runner.send({ type: "mode", mode: "paused" });
        clearNotices();
      } catch (fault) {
        warn(`${what} could not be opened. ${messageOf(fault)}`);
        this.#address.show(this.#compare?.saved?.link() ?? this.#now.link);
      }
    });
  }

  /** @param {Incoming[]} files */
  #import(files) {
    withComplete("The importer", () => {
      this.#importer ??= new Importer(this.#theme, (sketch) => this.#replaceMaze(sketch));
      this.#importer.receive(files);
    });
  }

  /** The present run in a few words. */
  #describe() {
    const title = this.#now.experiment.title();
    return title.includes(this.#difference) ? title : `${title} · ${this.#difference}`;
  }

  /**
   * @param {string} what Names the source, for a refusal.
   * @param {() => Experiment} read
   */
  #tryOpen(what, read) {
    try {
      const next = opened(read());
      clearNotices();
      return next;
    } catch (fault) {
      warn(`${what} could not be opened. ${messageOf(fault)}`);
      return null;
    }
  }

  /**
   * @param {string} link It may be damaged.
   * @param {Mode} mode
   */
  #openLink(link, mode) {
    if (isStudy(link)) return this.#openStudy("This link", link);
    const next = this.#tryOpen("This link", () => Experiment.fromLink(link));
    if (next) this.#open(next, mode);
    else this.#address.show(this.#compare?.saved?.link() ?? this.#now.link);
  }

  /** @param {Incoming[]} files */
  #receiveFiles(files) {
    if (this.#embedding?.isLocked) return inform("This figure is locked. Open it in Sightline to change its world.");
    const { name, text } = files.find((file) => file.text && (Experiment.isIn(file.text) || isStudy(file.text))) ?? {};
    if (!text) return this.#import(files);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (isStudy(text)) return this.#openStudy(name || "The pasted study", text);
    const next = this.#tryOpen(name || "The pasted experiment", () => Experiment.fromText(text));
    if (next) this.#open(next, "paused");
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

  #download() {
    const study = this.#compare?.saved;
    const json = new Blob([(study ?? this.#now.experiment).json(), "\n"], { type: "application/json" });
    download(`${this.#shelf?.name || (study ? "study" : "experiment")}.json`, json);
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
    const [isNew, isSameDrag, agent] = [
      next.link !== this.#now.link,
      this.#dragged === path,
      this.#form.describe("agent.kind"),
    ];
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
    const [before, { experiment, link, world, points }] = [this.#now, next];
    this.#now = next;
    if (world.kind === "maze") this.#mazeLink = link;
    if (world.kind !== before.world.kind) {
      this.#charts.dropGhost();
      this.#charts.unpin();
    }
    this.#compare?.hide();
    this.#form.show(experiment.form());
    this.#map.show(experiment, world.rows);
    this.#editor.show(world.rows, points);
    this.#examples.showCaption(experiment);
    this.#address.show(link, dragging);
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
    showCommentary(snapshot, isPaused, (horizon) => this.#tryEdit("horizon", horizon));
    showTheorem(snapshot.card);
  }
}
