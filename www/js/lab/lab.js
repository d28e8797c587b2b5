// The Lab: the store's experiment with its map, form and charts. Every new experiment becomes a new run.

import { Experiment } from "../../pkg/sightline.js";
import { opened } from "../app/opened.js";
import { Editor } from "../editor/editor.js";
import { Tools } from "../editor/tools.js";
import { Viewport } from "../editor/viewport.js";
import { offerWholeMazeEdits } from "../editor/whole-maze.js";
import { Runner } from "../engine/runner.js";
import { messageOf } from "../ui/dom.js";
import { clearNotices, inform, warn } from "../ui/notices.js";
import { Charts } from "./charts.js";
import { showCommentary } from "./commentary.js";
import { Examples } from "./examples.js";
import { Form } from "./form.js";
import { LayerSwitches, usualLayers } from "./layers.js";
import { MapView } from "./map.js";
import { showTheorem } from "./theorem.js";
import { Transport } from "./transport.js";

/** @import { Sketch } from "../../pkg/sightline.js" */
/** @import { Embedding, Shown } from "../embed/types.js" */
/** @import { Opened } from "../app/opened.js" */
/** @import { Edit, News, Store, View } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Mode, Snapshot } from "../engine/types.js" */

export class Lab {
  #store;
  #theme;
  #embedding;
  #map;
  #charts;
  #examples;
  #tools;
  #editor;
  #form;
  #runner;
  #transport;
  #layers;
  /** The last change, in a few words. */
  #difference = "";

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {Embedding} [embedding]
   */
  constructor(store, theme, embedding) {
    this.#store = store;
    this.#theme = theme;
    this.#embedding = embedding;
    const viewport = new Viewport();
    this.#map = new MapView(theme, viewport);
    this.#charts = new Charts(theme, () => this.#describe());
    this.#examples = new Examples(({ link }) => {
      clearNotices();
      store.open(opened(Experiment.fromLink(link)), "playing");
    });
    this.#tools = new Tools(theme, () => this.#map.point(null));
    this.#editor = new Editor(this.#tools, viewport, {
      point: (pointer) => {
        this.#map.point(pointer);
        this.#runner.send({ type: "point", pointer });
      },
      preview: (sketch) => this.#map.sketch(sketch),
      commit: (rows) => this.#tryEdit("world.rows", rows),
      place: (points, isDragging) => this.#tryEdit("points", points, isDragging),
    });
    this.#form = new Form((path, value, isDragging) => store.edit(path, value, isDragging), embedding?.controls);
    this.#runner = new Runner((snapshot) => this.#receive(snapshot));
    store.on("view", (changes) => this.#takeView(changes));
    this.#transport = new Transport(store, this.#runner, embedding?.speed);
    this.#layers = new LayerSwitches(store, (points) => this.#tryEdit("points", points));
    offerWholeMazeEdits(theme, {
      rows: () => store.experiment.world.rows ?? [],
      edit: (rows) => this.#tryEdit("world.rows", rows),
      replace: (sketch) => this.replaceMaze(sketch),
    });
    store.on("experiment", (news) => this.#takeExperiment(news));
    store.on("screen", (screen) =>
      screen === "lab" ? this.#draw() : this.#runner.send({ type: "mode", mode: "paused" }),
    );
  }

  /** @returns {Shown} */
  get shown() {
    const { experiment, link } = this.#store.experiment;
    const { layers, speed } = this.#store.view;
    const title = this.#examples.find(experiment)?.title ?? experiment.title();
    return { link, title, form: experiment.form(), layers, speed };
  }

  /** @param {Embedding} embedding */
  openAsFigure({ link, theme, isLocked, start }) {
    if (theme) this.#theme.fix(theme === "dark");
    if (isLocked) this.#tools.lock();
    this.#store.open(opened(Experiment.fromLink(link)), "paused");
    start(this.#runner);
  }

  /** @param {Sketch} sketch */
  replaceMaze(sketch) {
    const next = this.#store.fromLastMaze((experiment) => experiment.inMaze(sketch));
    this.#charts.dropGhost();
    this.#charts.unpin();
    this.#store.open(next, this.#runner.mode === "paused" ? "paused" : "playing");
    inform(
      `Episodes now last ${next.horizon.toLocaleString("en")} steps, and the goal radius is ${next.world.goal_radius}. Undo brings the old world back.`,
    );
  }

  /** The present run in a few words. */
  #describe() {
    const title = this.#store.experiment.experiment.title();
    return title.includes(this.#difference) ? title : `${title} · ${this.#difference}`;
  }

  /**
   * For edits that have no form field to show a refusal under.
   * @param {string} path
   * @param {unknown} value
   * @param {boolean} isDragging
   */
  #tryEdit(path, value, isDragging = false) {
    try {
      this.#store.edit(path, value, isDragging);
    } catch (error) {
      warn(messageOf(error));
      this.#draw();
    }
  }

  /** @param {Partial<View>} changes */
  #takeView(changes) {
    const { layers, action, speed } = this.#store.view;
    if ("speed" in changes) this.#runner.send({ type: "speed", speed });
    if (!("layers" in changes || "action" in changes)) return;
    this.#map.showLayers(layers);
    this.#tools.offerPoints(layers.includes("packing"));
    this.#runner.send({ type: "layers", layers, action });
  }

  /** @param {News["experiment"]} news */
  #takeExperiment({ before, cause }) {
    const { experiment, world } = this.#store.experiment;
    if (cause.kind === "open") {
      this.#takeOpened(before, cause.mode);
    } else if (cause.kind === "edit") {
      this.#takeEdit(before, cause);
    } else {
      if (this.#examples.origin(experiment) !== this.#examples.origin(before.experiment)) this.#chooseView();
      this.#switchRun(before, "", false);
    }
    if (world.kind !== before.world.kind) {
      this.#charts.dropGhost();
      this.#charts.unpin();
    }
  }

  /**
   * @param {Opened} before
   * @param {Mode} mode
   */
  #takeOpened(before, mode) {
    const { link } = this.#store.experiment;
    if (link !== before.link) this.#charts.keepGhost(this.#examples.find(before.experiment)?.title ?? "");
    const origin = this.#chooseView();
    this.#difference = "";
    this.#draw();
    this.#runner.load(link, origin?.speed === 0 ? "paused" : mode);
  }

  /**
   * @param {Opened} before
   * @param {Edit} edit
   */
  #takeEdit(before, { path, isDragging, continuesDrag }) {
    // The form still shows the experiment as it was.
    const agent = this.#form.describe("agent.kind");
    const difference = path === "world.rows" ? "maze" : this.#form.describe(path);
    if (path === "world.kind") this.#chooseView();
    if (this.#store.experiment.link !== before.link) clearNotices();
    this.#switchRun(before, continuesDrag ? null : difference, isDragging);
    this.#difference = path === "world.rows" ? "" : this.#form.describe(path);
    const successor = this.#form.describe("agent.kind");
    if (path !== "agent.kind" && successor !== agent)
      inform(`${agent} cannot run like this, so the agent is now ${successor}.`);
  }

  /**
   * Chooses the layers, speed and brushes that suit the experiment.
   * @returns The example that they come from.
   */
  #chooseView() {
    const { experiment, world, points } = this.#store.experiment;
    const origin = this.#examples.origin(experiment);
    const suited = origin?.layers.length ? origin.layers : usualLayers(world.kind === "maze");
    this.#store.setView({
      layers: this.#embedding?.layers ?? [...new Set([...suited, ...(points.length > 0 ? ["packing"] : [])])],
    });
    if (origin && !this.#embedding?.speed) this.#store.setView({ speed: origin.speed || 10 });
    this.#tools.showKeyFor(world.rows ?? []);
    return origin;
  }

  /**
   * Restarts the run only if the experiment's is a different one.
   * @param {Opened} before
   * @param {string | null} difference The ghost's label, or null to keep the ghost that there is.
   * @param {boolean} isDragging
   */
  #switchRun(before, difference, isDragging) {
    const { experiment, link } = this.#store.experiment;
    const isSameRun = before.experiment.hasSameRun(experiment);
    if (!isSameRun && difference !== null) this.#charts.keepGhost(difference);
    // The worker first, so that it works while the page draws.
    const mode = isDragging ? undefined : this.#embedding?.modeAfterEdit();
    if (isSameRun) this.#runner.amend(link, isDragging);
    else if (mode) this.#runner.load(link, mode);
    else this.#runner.change(link, isDragging);
    this.#draw();
  }

  #draw() {
    const { experiment, world, points } = this.#store.experiment;
    this.#form.show(experiment.form());
    this.#map.show(experiment, world.rows);
    this.#editor.show(world.rows, points);
    this.#examples.showCaption(experiment);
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
