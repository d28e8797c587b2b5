// The Lab: the store's experiment with its map, form and charts. Every new experiment becomes a new run.

import { Experiment } from "../../pkg/sightline.js";
import { opened, written } from "../app/opened.js";
import { bare, codeIn } from "../code/setup.js";
import { ArmHandles } from "../editor/arm-handles.js";
import { Editor } from "../editor/editor.js";
import { Tools } from "../editor/tools.js";
import { Viewport } from "../editor/viewport.js";
import { offerWholeMazeEdits } from "../editor/whole-maze.js";
import { CurvesAhead } from "../engine/curves-ahead.js";
import { Runner } from "../engine/runner.js";
import { playingUnlessStill } from "../engine/stillness.js";
import { box, byId, messageOf } from "../ui/dom.js";
import { clearNotices, inform, warn } from "../ui/notices.js";
import { AlgorithmCard } from "./algorithm.js";
import { ChangeMarks } from "./change-marks.js";
import { Charts } from "./charts.js";
import { showCommentary } from "./commentary.js";
import { Examples } from "./examples.js";
import { Form } from "./form.js";
import { usualLayers } from "./layer-list.js";
import { LayerSwitches } from "./layers.js";
import { LiveEdits } from "./live-edits.js";
import { MapView } from "./map.js";
import { MetricFold } from "./metric-fold.js";
import { replacementInWords } from "./replacement.js";
import { ShownPhase } from "./shown-phase.js";
import { runSlidersAhead } from "./slider-stops.js";
import { offerSpeeds } from "./speeds.js";
import { TaskBanner } from "./task-banner.js";
import { showTheorem } from "./theorem.js";
import { Transport } from "./transport.js";
import { foldUnusedCover } from "./unused-cover.js";

/** @import { Sketch } from "../../pkg/sightline.js" */
/** @import { Embedding, Shown } from "../embed/types.js" */
/** @import { Opened } from "../app/opened.js" */
/** @import { Edit, News, Store, View } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Mode, Move, Screen, Showing, Snapshot } from "../engine/types.js" */

/**
 * @typedef {object} Entry How an edited run is taken up.
 * @property {number} at The steps that are taken first.
 * @property {Mode} [mode]
 * @property {boolean} [showsChange] Whether a change that takes effect with the next step is shown already.
 */

export class Lab {
  #store;
  #theme;
  #embedding;
  #map;
  #metric;
  #charts;
  #algorithm;
  #examples = new Examples();
  #tools;
  #editor;
  #form;
  #runner;
  #transport;
  #showSpeed;
  #layers;
  #phase;
  #edits;
  #task;
  #arms = new ArmHandles((means, isDragging) => this.#tryEdit("world.means", means, isDragging));

  /** Whether the experiment came from the one before it, and was not opened. */
  #isEdited = false;
  /** The phase that the map and the form show, and its agent. */
  #drawn = { phase: 0, kind: "", name: "" };
  /** The latest snapshot's. @type {Shown["lacks"]} */
  #lacks = [];
  /** The code editor adds what a recording lacks. @type {(snapshot: Snapshot) => Snapshot} */
  annotate = (snapshot) => snapshot;

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {Embedding} [embedding]
   */
  constructor(store, theme, embedding) {
    this.#store = store;
    this.#theme = theme;
    this.#embedding = embedding;
    this.#phase = new ShownPhase(store);
    const pause = () => this.#runner.send({ type: "mode", mode: "paused" });
    this.#edits = new LiveEdits(store, this.#phase, { isOffered: !embedding, pause });
    new ChangeMarks(store, !embedding);
    this.#task = new TaskBanner(store);
    const viewport = new Viewport();
    this.#map = new MapView(theme, viewport);
    this.#metric = new MetricFold(theme, (pair) => this.#map.showPair(pair));
    this.#charts = new Charts(store, theme);
    this.#algorithm = new AlgorithmCard(theme, (showsAlgorithm) => this.#runner.show({ showsAlgorithm }));
    // On the whole page a swipe scrolls until a tool is chosen. A figure has a switch of its own for that.
    const usualTool = !embedding && matchMedia("(pointer: coarse)").matches ? "look" : "wall";
    this.#tools = new Tools(theme, usualTool, () => this.#map.point(null));
    this.#editor = new Editor(this.#tools, viewport, {
      point: (pointer) => {
        this.#map.point(pointer);
        this.#runner.show({ pointer });
      },
      preview: (sketch) => {
        this.#phase.hold(sketch !== null);
        this.#map.sketch(sketch);
        if (!sketch) queueMicrotask(() => this.#followPhase());
      },
      commit: (rows, cells) =>
        cells
          ? this.#tryEdit("world", { ...this.#phase.experiment.world, rows, cells })
          : this.#tryEdit("world.rows", rows),
      place: (points, isDragging) => this.#tryEdit("points", points, isDragging),
    });
    this.#form = new Form(
      (path, value, isDragging) => this.#edits.edit(path, value, isDragging),
      () => this.#phase.experiment.experiment,
      embedding?.controls,
    );
    const ahead = new CurvesAhead();
    runSlidersAhead(store, this.#edits, ahead);
    this.#runner = new Runner((snapshot) => this.#receive(snapshot && this.annotate(snapshot)), ahead);
    this.#transport = new Transport(box("playground"), this.#runner, {
      isInFront: () => store.place !== "race",
      onAct: (act) => this.#edits.goOn(act === "reset" || act === "finish"),
    });
    this.#showSpeed = offerSpeeds(byId("speed", HTMLSelectElement), (speed) => {
      store.setView({ speed });
      store.keepLinked({ speed });
    });
    store.on("view", (changes) => this.#takeView(changes));
    store.setView({ speed: embedding ? (embedding.speed ?? 10) : "auto" });
    this.#layers = new LayerSwitches(store, (points) => this.#tryEdit("points", points));
    offerWholeMazeEdits(theme, {
      rows: () => this.#phase.experiment.world.rows ?? [],
      edit: (rows) => this.#tryEdit("world.rows", rows),
      replace: (sketch) =>
        this.#phase.experiment.world.cells ? this.#tryEdit("world.rows", sketch.rows()) : this.replaceMaze(sketch),
    });
    store.on("experiment", (news) => this.#takeExperiment(news));
    if (!embedding) foldUnusedCover(store);
    store.on("screen", (screen) => this.#takeScreen(screen));
  }

  /** @returns {Showing} */
  get showing() {
    const { link, title, layers, speed } = this.shown;
    const entrants = [
      { link, label: this.#store.experiment.experiment.title().split(" · ")[0], ink: /** @type {const} */ ("s1") },
    ];
    return {
      at: this.#transport.cursor,
      layers,
      speed,
      film: { title, entrants, followed: 0, layers, unit: "episode" },
    };
  }

  /** @param {Move} move */
  move(move) {
    this.#edits.goOn();
    this.#runner.send({ type: "move", ...move });
  }

  runOrPause() {
    this.#transport.runOrPause();
  }

  /** Asks for a new snapshot of the same moment. */
  redraw() {
    this.#runner.show({});
  }

  /** @returns {Shown} */
  get shown() {
    const { experiment, view } = this.#store.experiment;
    const code = codeIn(view) && { code: view.code, task: view.task };
    const link = written({ ...this.#store.experiment, view: code ?? {} }, "lab");
    const { layers, speed } = this.#store.view;
    const title = this.#examples.find(experiment)?.title ?? experiment.title();
    return { link, title, form: experiment.form(), layers, speed, lacks: [...this.#lacks, ...(code ? [] : ["code"])] };
  }

  /** @param {Embedding} embedding */
  openAsFigure({ link, isLocked, start }) {
    if (isLocked) this.#tools.lock();
    this.#store.open({ ...opened(Experiment.fromLink(link)), screen: "lab" }, "paused");
    start(this.#runner, this.#theme, this.#store);
  }

  /**
   * @param {Sketch} sketch
   * @param {boolean} hasGymnasiumMoves
   */
  replaceMaze(sketch, hasGymnasiumMoves = false) {
    const next = this.#store.lastWorlds.open("maze", (last) => {
      const moved = this.#store.keptToTask(last.inMaze(sketch), "world.rows");
      if (!hasGymnasiumMoves) return moved;
      const slippery = moved.withGymnasiumMoves();
      moved.free();
      return slippery;
    });
    const { view, experiment, hasOpened } = this.#store;
    this.#store.open(
      { ...next, view: { task: experiment.view.task, code: experiment.view.code && bare(experiment.view.code) } },
      this.#runner.mode === "paused" ? "paused" : "playing",
    );
    if (hasOpened && experiment.world.kind === "maze") this.#store.setView(view);
    inform(
      `Episodes now last ${next.horizon.toLocaleString("en")} steps, and the goal radius is ${next.world.goal_radius}. Undo brings the old world back.`,
    );
  }

  /**
   * For edits that have no form field to show a refusal under.
   * @param {string} path
   * @param {unknown} value
   * @param {boolean} isDragging
   */
  #tryEdit(path, value, isDragging = false) {
    this.#attempt(() => this.#edits.edit(path, value, isDragging));
  }

  /**
   * Advice is about a run from the beginning.
   * @param {string} path
   * @param {unknown} value
   */
  #takeAdvice(path, value) {
    this.#attempt(() => this.#store.edit(path, value, false, { phase: this.#phase.number, after: 0 }));
  }

  /** @param {() => void} edit */
  #attempt(edit) {
    try {
      edit();
    } catch (error) {
      warn(messageOf(error));
      this.#draw();
    }
  }

  /** @param {Screen} screen */
  #takeScreen(screen) {
    this.#transport.publish();
    this.#tools.rest(screen === "present");
    if (this.#store.place === "lab") this.#draw();
    else this.#runner.send({ type: "mode", mode: "paused" });
  }

  /** @param {Partial<View>} changes */
  #takeView(changes) {
    const { layers, action, speed } = this.#store.view;
    this.#showSpeed(speed);
    if ("speed" in changes) this.#runner.setSpeed(speed);
    if (!("layers" in changes || "action" in changes)) return;
    this.#map.showLayers(layers);
    this.#tools.offerPoints(layers.includes("packing"));
    this.#runner.show({ layers, action });
  }

  /** @param {News["experiment"]} news */
  #takeExperiment({ before, cause, isOpening }) {
    this.#isEdited = !isOpening;
    if (cause.kind === "open") return this.#takeOpened(before, cause.mode);
    if (cause.kind === "edit") return this.#takeEdit(before, cause, isOpening);
    const oneStep = { isDragging: false, continuesDrag: false };
    if (cause.kind === "recorded") {
      this.#switchRun(before, oneStep, { at: 0, mode: "finishing" });
      // The same run as before may have been scrubbed back.
      return this.#runner.send({ type: "mode", mode: "finishing" });
    }
    if (cause.kind === "changes dropped")
      return this.#switchRun(before, oneStep, { at: 0, mode: playingUnlessStill() });
    // The grey curve stays that of the trained run, and not of the one that the strokes began.
    if (cause.kind === "sprung")
      return this.#switchRun(
        before,
        { ...oneStep, continuesDrag: true },
        this.#atChange(cause.after, playingUnlessStill()),
      );
    const { changes, episodes, horizon } = this.#store.experiment;
    const keepsMoment = !isOpening && (changes || before.changes);
    const at = keepsMoment ? Math.min(this.#phase.cursor, episodes * horizon) : 0;
    this.#switchRun(before, oneStep, { at });
  }

  /**
   * @param {Opened} before
   * @param {Mode} mode
   */
  #takeOpened(before, mode) {
    const { link, view } = this.#store.experiment;
    this.#charts.leave(before, false);
    const origin = this.#chooseView();
    this.#phase.beginAt(view.at ?? 0);
    this.#draw();
    this.#runner.load([link], origin?.speed === 0 || view.at ? "paused" : mode, view.at);
  }

  /**
   * @param {Opened} before
   * @param {Edit} edit
   * @param {boolean} isOtherWorld
   */
  #takeEdit(before, edit, isOtherWorld) {
    const agent = this.#drawn;
    if (isOtherWorld) this.#chooseView();
    if (this.#store.experiment.link !== before.link) clearNotices();
    this.#switchRun(before, edit, edit.after > 0 ? this.#atChange(edit.after, "paused") : { at: 0 });
    const successor = this.#drawn;
    // Starting again can also bring back the run's first agent.
    const isReplaced = successor.kind !== agent.kind && (edit.after > 0 || successor.kind !== before.agent.kind);
    if (isReplaced && !before.view.code && edit.path !== "agent.kind")
      inform(replacementInWords(agent, successor.name, this.#phase.experiment.experiment.form()));
  }

  /**
   * The episode under way ends at once. A paused run waits there, so that all the edits until it goes on are one change.
   * @param {number} after The episodes before the change.
   * @param {Mode} mode
   * @returns {Entry}
   */
  #atChange(after, mode) {
    return { at: after * this.#store.experiment.horizon + Number(mode === "playing"), mode, showsChange: true };
  }

  /**
   * Chooses the layers and speed that suit the experiment.
   * @returns The example that they come from.
   */
  #chooseView() {
    const { experiment, world, points, view } = this.#store.experiment;
    const origin = this.#examples.origin(experiment);
    const suited = origin?.layers.length ? origin.layers : usualLayers(world.kind === "maze");
    this.#store.setView({
      layers: this.#embedding?.layers ??
        view.layers ?? [...new Set([...suited, ...(points.length > 0 ? ["packing"] : [])])],
    });
    const usualSpeed = this.#embedding ? origin?.speed || 10 : "auto";
    if (origin || view.speed) this.#store.setView({ speed: this.#embedding?.speed ?? view.speed ?? usualSpeed });
    return origin;
  }

  /**
   * Restarts the run only if the experiment's is a different one.
   * @param {Opened} before
   * @param {Pick<Edit, "isDragging" | "continuesDrag">} manner
   * @param {Entry} entry
   */
  #switchRun(before, { isDragging, continuesDrag }, entry) {
    const { experiment, link } = this.#store.experiment;
    const isSameRun = before.experiment.hasSameRun(experiment);
    if (!isSameRun) {
      this.#charts.leave(before, continuesDrag);
      this.#phase.beginAt(entry.at, entry.showsChange);
    }
    // The worker first, so that it works while the page draws.
    const mode = isDragging ? undefined : (entry.mode ?? this.#embedding?.modeAfterEdit());
    if (isSameRun) this.#runner.amend(link, isDragging);
    else if (mode) this.#runner.load([link], mode, entry.at);
    else this.#runner.change(link, isDragging, entry.at);
    this.#draw();
  }

  #draw() {
    const { points, changes, view, experiment: whole } = this.#store.experiment;
    const { experiment, world, agent } = this.#phase.experiment;
    this.#drawn = { phase: this.#phase.number, kind: agent.kind, name: experiment.title().split(" · ")[0] };
    this.#transport.spansRun = Boolean(changes);
    const form = experiment.form();
    this.#metric.show({ experiment, form, rows: world.rows });
    this.#form.show(form, { usesMetric: experiment.usesMetric(), mayChange: view.task?.may_change });
    this.#map.show(experiment, world.rows);
    this.#editor.show(world, points);
    this.#arms.show(experiment, world.means);
    box("play-arms").hidden = !world.means || experiment.arms().length === 0 || Boolean(this.#embedding);
    this.#examples.showCaption(whole, this.#isEdited);
  }

  #followPhase() {
    if (this.#phase.number !== this.#drawn.phase) this.#draw();
  }

  /** @param {Snapshot | null} snapshot */
  #receive(snapshot) {
    if (snapshot) this.#phase.receive(snapshot, this.#edits.isDragging);
    this.#edits.draw();
    this.#followPhase();
    this.#transport.receive(snapshot);
    this.#layers.receive(snapshot);
    this.#map.receive(snapshot, this.#runner.stepTime);
    this.#embedding?.notice();
    if (!snapshot) return;
    const isPaused = this.#runner.mode === "paused";
    if (snapshot.scene) this.#editor.explain(snapshot.scene.explanation?.spokes ?? [], isPaused);
    this.#charts.show(snapshot);
    this.#algorithm.show(snapshot);
    this.#task.receive(snapshot);
    const hasSlice = snapshot.charts.some(({ id }) => id === "slice");
    this.#lacks = [...(hasSlice ? [] : ["slice"]), ...(snapshot.card ? [] : ["theorem"])];
    showCommentary(snapshot, isPaused, (path, value) => this.#takeAdvice(path, value));
    showTheorem(snapshot.card);
  }
}
