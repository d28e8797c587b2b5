// Two agents, or two metrics, in one world and on one clock.

import { Experiment } from "../../pkg/sightline.js";
import { opened } from "../app/opened.js";
import { ChartCard } from "../charts/chart-card.js";
import { printed } from "../charts/series.js";
import { Runner } from "../engine/runner.js";
import { identityOf, wordsApart } from "../lab/curve-names.js";
import { fieldsOf } from "../lab/form.js";
import { layerButton, layerSwitches, toggled, usualLayers } from "../lab/layer-list.js";
import { offerSpeeds } from "../lab/speeds.js";
import { Transport, momentOf } from "../lab/transport.js";
import { Announcer } from "../ui/announcer.js";
import { box, byId } from "../ui/dom.js";
import { buildField } from "../ui/fields.js";
import { keptInTab } from "../ui/storage.js";
import { Bookmarks } from "./bookmarks.js";
import { Lane } from "./lane.js";
import { editedBeside, pairFor, rightOf, sideBySide } from "./pair.js";
import { lanesOf, raceChart } from "./race-chart.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { News, Store } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Entrant, Panel, Showing, Snapshot, Speed } from "../engine/types.js" */

const INKS = /** @type {const} */ (["s1", "s4"]);
/** A name stands at the end of its curve, which has room for this many differences. */
const MOST_DIFFERENCES = 3;

export class SideBySide {
  #store;
  #theme;
  #runner = new Runner((snapshot) => this.#receive(snapshot));
  #bookmarks = new Bookmarks(this.#runner);
  #transport;
  #announcer = new Announcer("race");
  /** These are made when the screen is first shown. @type {Lane[]} */
  #lanes = [];
  /** @type {ChartCard | undefined} */
  #chart;
  /** @type {ReturnType<typeof buildField> | undefined} */
  #episodes;
  /** @type {Map<string, HTMLButtonElement>} */
  #switches = new Map();
  #showSpeed;
  /** @type {Entrant[]} */
  #entrants = [];
  /** @type {string[]} */
  #layers = [];
  /** @type {Speed} */
  #speed = "auto";
  /** The link of the Lab's experiment when a pair was last shown. @type {string} */
  #labBehind = keptInTab("lab-behind-pair", () => this.#labBehind) ?? "";
  /** Stands for the pair that the layers and the speed were chosen for. */
  #shown = "";

  /**
   * @param {Store} store
   * @param {Theme} theme
   */
  constructor(store, theme) {
    this.#store = store;
    this.#theme = theme;
    this.#runner.show({ isBrief: true });
    this.#transport = new Transport(box("side-by-side"), this.#runner, { spansRun: true });
    this.#showSpeed = offerSpeeds(byId("side-speed", HTMLSelectElement), (speed) => {
      this.#setSpeed(speed);
      store.keepLinked({ speed });
    });
    store.on("screen", (screen) => {
      if (screen === "side-by-side") return;
      this.#bookmarks.leave();
      this.#runner.close();
    });
    store.on("race", (news) => store.screen === "side-by-side" && store.race && this.#take(store.race, news));
  }

  /** @returns {Showing} */
  get showing() {
    const layers = this.#layers;
    const film = {
      title: "Side by side",
      entrants: this.#entrants,
      followed: null,
      layers,
      unit: /** @type {const} */ ("episode"),
    };
    return { at: this.#transport.cursor, layers, speed: this.#speed, film };
  }

  get linkForLab() {
    return this.#entrants[0]?.link;
  }

  /** Opens the last pair, unless the Lab has gone on to another run since. Throws if no pair can be made. */
  open() {
    const store = this.#store;
    const last = store.lastOn("side-by-side");
    const right = last && rightOf(last);
    right?.experiment.free();
    const isCurrent = [this.#labBehind, last?.link, right?.link].includes(store.experiment.link);
    if (last && isCurrent) return store.open(last, "paused");
    try {
      store.open(pairFor(store.experiment, last), "paused");
    } finally {
      last?.experiment.free();
    }
  }

  /** With the layers that are on here. @param {number} lane */
  #openInLab(lane) {
    const run = opened(Experiment.fromLink(this.#entrants[lane].link));
    this.#store.open(run, "paused");
    this.#store.setView({ layers: this.#layers });
  }

  #build() {
    this.#lanes = /** @type {const} */ (["Left", "Right"]).map(
      (side, lane) =>
        new Lane(side, this.#theme, {
          edit: (path, value, isDragging) => isDragging || this.#edit(lane, path, value),
          open: () => this.#openInLab(lane),
        }),
    );
    box("side-lanes").append(...this.#lanes.map(({ root }) => root));
    box("side-forms").append(...this.#lanes.map(({ form }) => form));
    this.#chart = new ChartCard("race-regret", this.#theme);
    box("side-chart").append(this.#chart.root);
    for (const layer of layerSwitches().filter(({ name, isOfRegret }) => !isOfRegret && name !== "packing")) {
      const toggle = layerButton(layer, () => {
        this.#setLayers(toggled(this.#layers, layer));
        this.#store.keepLinked({ layers: this.#layers });
      });
      this.#switches.set(layer.name, box("side-layers").appendChild(toggle));
    }
  }

  /**
   * @param {Opened} left
   * @param {News["race"]} news
   */
  #take(left, { mode, isOpening }) {
    if (this.#lanes.length === 0) this.#build();
    const right = rightOf(left);
    const runs = [left, right];
    this.#entrants = runs.map((run, lane) => ({ link: run.link, label: nameOf(run, runs), ink: INKS[lane] }));
    this.#lanes.forEach((lane, place) => lane.show(this.#entrants[place], runs[place].experiment));
    right.experiment.free();
    this.#showEpisodes(left.experiment.form());
    if (this.#store.hasOpened) this.#labBehind = this.#store.experiment.link;
    const links = runs.map(({ link }) => link);
    const shown = JSON.stringify([links, left.view.layers, left.view.speed]);
    if (isOpening && shown !== this.#shown) {
      this.#setLayers(left.view.layers ?? usualLayers(left.world.kind === "maze"));
      this.#setSpeed(left.view.speed ?? "auto");
    }
    this.#shown = shown;
    this.#bookmarks.load(links, left.view, mode);
  }

  /** @param {Panel[]} form */
  #showEpisodes(form) {
    const field = form.flatMap(fieldsOf).find(({ path }) => path === "episodes");
    if (!field) return;
    if (!this.#episodes) {
      this.#episodes = buildField(field, (path, value, isDragging) => isDragging || this.#edit(0, path, value), "side");
      box("side-length").append(this.#episodes.root);
    }
    this.#episodes.show(field.value);
  }

  /**
   * Throws if the core refuses the value.
   * @param {number} lane
   * @param {string} path
   * @param {unknown} value
   */
  #edit(lane, path, value) {
    const runs = this.#entrants.map(({ link }) => Experiment.fromLink(link));
    try {
      const edited = editedBeside(runs[lane], runs[1 - lane], path, value);
      runs.splice(lane, 1, edited)[0].free();
      const next = sideBySide(runs[0], runs[1]);
      const view = { ...this.#store.race?.view, at: undefined, beside: next.view.beside };
      this.#store.editRace({ ...next, view }, this.#runner.mode === "paused" ? "paused" : "playing");
    } finally {
      runs.forEach((run) => run.free());
    }
  }

  /** @param {string[]} layers */
  #setLayers(layers) {
    this.#layers = layers;
    for (const lane of this.#lanes) lane.showLayers(layers);
    for (const [name, toggle] of this.#switches) toggle.ariaPressed = String(layers.includes(name));
    this.#runner.show({ layers });
  }

  /** @param {Speed} speed */
  #setSpeed(speed) {
    this.#speed = speed;
    this.#showSpeed(speed);
    this.#runner.setSpeed(speed);
  }

  /** @param {Snapshot | null} snapshot */
  #receive(snapshot) {
    this.#bookmarks.receive(snapshot);
    const lanes = snapshot && lanesOf(snapshot);
    // The clock goes on for as long as either episode does.
    this.#transport.receive(snapshot && lanes && { ...snapshot, rest: Math.min(...lanes.map(({ rest }) => rest)) });
    this.#lanes.forEach((lane, place) => lane.receive(lanes?.[place] ?? null, this.#runner.stepTime));
    if (!snapshot || !lanes) return;
    for (const [name, toggle] of this.#switches)
      toggle.hidden = lanes.every(({ offeredLayers }) => !offeredLayers.includes(name));
    this.#chart?.show(raceChart(snapshot, this.#entrants, null));
    const { episode, step } = momentOf(snapshot);
    const standings = lanes.flatMap(({ regret }, lane) =>
      regret === null ? [] : `${this.#entrants[lane].label} ${printed(regret, 2)}`,
    );
    const regrets = standings.length > 0 ? ` Regret: ${standings.join(", ")}.` : "";
    this.#announcer.say(`Episode ${episode}, step ${step}.${regrets}`, this.#runner.mode === "paused");
  }
}

/**
 * @param {Opened} run
 * @param {Opened[]} both
 */
function nameOf(run, both) {
  const words = wordsApart(both.map(identityOf))[both.indexOf(run)];
  return words.slice(0, MOST_DIFFERENCES).join(" · ") || identityOf(run).title.split(" · ")[0];
}
