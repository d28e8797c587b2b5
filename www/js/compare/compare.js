// The Compare view: one study, its runs on a pool of workers, a way to a race, and a turn for the user.

import { opened } from "../app/opened.js";
import { bare, isRecording, setupOf } from "../code/setup.js";
import { box, button, byId } from "../ui/dom.js";
import { PairPicker } from "./pair-picker.js";
import { HandPlay } from "./play.js";
import { rivalOf } from "./rival.js";
import { chosenChanges, ofEntry, ofWorld } from "./study-changes.js";
import { StudyForm } from "./study-form.js";
import { StudyResults } from "./study-results.js";
import { StudyRuns } from "./study-runs.js";
import { StudyWorld } from "./study-world.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Opened } from "../app/opened.js" */
/** @import { Store } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Chart, Code, Row, StudyDocument } from "../engine/types.js" */

const PANES = ["study", "race", "play"];
const LEAST_EPISODES = 200;

/**
 * A recording has one seed, so where it is of code, a study takes the code and its setup.
 * @template Result
 * @param {Opened} document
 * @param {(experiment: Experiment, code?: Code) => Result} use
 */
function asEntered(document, use) {
  const setup = setupOf(document);
  const { code } = document.view;
  try {
    return use(setup ?? document.experiment, code && isRecording(document) ? bare(code) : undefined);
  } finally {
    setup?.free();
  }
}

/** @param {Opened} document Its agent is the first entry, and a rival the second. */
export const firstStudy = (document) => asEntered(document, studyOf);

/**
 * @param {Experiment} experiment
 * @param {Code} [code]
 */
function studyOf(experiment, code) {
  const { world, horizon, episodes, changes } = JSON.parse(experiment.json());
  const entry = { ...JSON.parse(experiment.entry()), code };
  delete entry.agent.reset;
  const affordable = Math.min(LEAST_EPISODES, Math.ceil(50_000 / horizon));
  return {
    world,
    horizon,
    episodes: Math.max(episodes, affordable),
    changes: ofWorld(changes),
    entries: [
      { ...entry, changes: ofEntry(chosenChanges(experiment), ofWorld(changes)) },
      rivalOf([entry], experiment),
    ],
    sweeps: [],
    references: [],
  };
}

export class Compare {
  #store;
  #form = new StudyForm(
    (study, isDragging) => {
      if (this.#study) this.#store.editStudy(this.#study.revised(JSON.stringify(study)), isDragging);
    },
    () => this.run(),
  );
  #runs;
  #world;
  #results;
  #pair;
  #play;
  #pane = "study";
  /** The first seed's runs at the chosen point, with their entries' places. @type {[number, string][]} */
  #runnable = [];
  #firstRun = 0;

  /**
   * @param {Store} store
   * @param {Theme} theme
   */
  constructor(store, theme) {
    this.#store = store;
    store.on("study", () => this.#takeStudy());

    this.#results = new StudyResults(theme, (run) => {
      const experiment = this.#study?.experiment(run);
      const entries = this.#entries;
      const { code } = entries[run % entries.length];
      if (experiment && code) store.openWithCode(opened(experiment), code);
      else if (experiment) store.open(opened(experiment), "paused");
    });
    /** @type {(chart: Chart, link: string) => string} */
    const svgOf = (chart, link) => this.#study?.chartSvg(chart, this.#results.point, link) ?? "";
    this.#pair = new PairPicker(store, (entry) => this.#study?.experiment(this.#firstRun + entry));
    this.#play = new HandPlay(theme, {
      chart: (episodes) => this.#study?.curveChart("regret", this.#results.point, episodes, false),
      svgOf,
      baseline: () => this.#study?.baseline(this.#firstRun + (this.#runnable[0]?.[0] ?? 0)) ?? null,
    });
    this.#world = new StudyWorld(store, theme);
    this.#runs = new StudyRuns(store, (isLast) => {
      if (isLast) this.#results.draw();
      else this.#results.request();
      this.#play.request();
    });
    button("study-adopt").addEventListener("click", () =>
      this.#form.attempt(({ entries, changes }) =>
        asEntered(store.experiment, (experiment, code) =>
          entries.push({
            ...JSON.parse(experiment.entry()),
            code,
            changes: ofEntry(chosenChanges(experiment), changes),
          }),
        ),
      ),
    );
    button("study-world").addEventListener("click", () =>
      this.#form.attempt((study) => {
        const { world, horizon, episodes } = store.experiment;
        const changes = ofWorld(store.experiment.changes);
        // Settings that suit one kind of world mean little in another.
        if (world.kind !== (study.world.kind ?? "maze")) Object.assign(study, firstStudy(store.experiment));
        Object.assign(study, { world, horizon, changes }, changes && { episodes: Math.max(episodes, study.episodes) });
        for (const entry of study.entries) entry.changes = ofEntry(entry.changes, changes);
      }),
    );
    for (const pane of PANES) button(`tab-${pane}`).addEventListener("click", () => this.#showPane(pane));
    button("tab-play").addEventListener("click", () => this.#play.focus());
    const measure = byId("study-measure", HTMLSelectElement);
    measure.addEventListener("change", () => this.#form.attempt((study) => (study.measure = measure.value)));
    box("study-point").addEventListener("change", () => this.#showPane(this.#pane));
  }

  get #study() {
    return this.#store.study;
  }

  /** @returns {StudyDocument["entries"]} */
  get #entries() {
    return JSON.parse(this.#study?.json() ?? "{}").entries ?? [];
  }

  /** Does the runs that the study lacks. */
  run() {
    this.#runs.start();
  }

  /** Looks again for kept results, after some have been added from a file. */
  recall() {
    this.#runs.recall();
  }

  #takeStudy() {
    if (!this.#study) return;
    this.#runs.recall();
    this.#form.show(this.#study);
    this.#results.show(this.#study);
    this.#showPane(this.#pane);
  }

  /** @param {string} chosen */
  #showPane(chosen) {
    const study = this.#study;
    if (!study) return;
    this.#pane = chosen;
    for (const pane of PANES) {
      box(`pane-${pane}`).hidden = pane !== chosen;
      button(`tab-${pane}`).ariaPressed = String(pane === chosen);
    }
    this.#world.show(this.#results.point, chosen === "play");
    const entries = this.#entries;
    const { length } = entries;
    this.#firstRun = this.#results.point * length;
    /** @type {Row[]} */
    const rows = study.rows().slice(this.#firstRun, this.#firstRun + length);
    this.#runnable = rows.flatMap(({ entry, is_skipped: isSkipped }, place) =>
      isSkipped ? [] : [/** @type {[number, string]} */ ([place, entry])],
    );
    // Code goes side by side from the Lab, as a recording.
    this.#pair.show(this.#runnable.filter(([place]) => !entries[place].code));
    if (chosen !== "play") return;
    this.#play.show(study.experiment(this.#firstRun + (this.#runnable[0]?.[0] ?? 0)));
    this.#runs.start();
  }
}
