// The Compare view: one study, its runs on a pool of workers, a race, and a turn for the user.

import { rivals } from "../../pkg/sightline.js";
import { opened } from "../app/opened.js";
import { USUAL_WORKERS, share } from "../engine/pool.js";
import { Announcer } from "../ui/announcer.js";
import { box, button, byId, dim, messageOf } from "../ui/dom.js";
import { warn } from "../ui/notices.js";
import { HandPlay } from "./play.js";
import { Race } from "./race.js";
import { StudyForm } from "./study-form.js";
import { StudyResults } from "./study-results.js";

/** @import { Experiment } from "../../pkg/sightline.js" */
/** @import { Store } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Row } from "../engine/types.js" */

const PANES = ["study", "race", "play"];
const LEAST_EPISODES = 200;

/** @param {Experiment} experiment Its agent is the first entry, and a rival the second. */
export function firstStudy(experiment) {
  const { world, horizon, episodes } = JSON.parse(experiment.json());
  const entry = JSON.parse(experiment.entry());
  delete entry.agent.reset;
  const rival = { agent: { kind: rivals().find((kind) => kind !== entry.agent.kind) }, metric: entry.metric };
  const affordable = Math.min(LEAST_EPISODES, Math.ceil(50_000 / horizon));
  return {
    world,
    horizon,
    episodes: Math.max(episodes, affordable),
    entries: [entry, rival],
    sweeps: [],
    references: [],
  };
}

export class Compare {
  #store;
  #form = new StudyForm((study, isDragging) => {
    if (this.#study) this.#store.showStudy(this.#study.revised(JSON.stringify(study)), isDragging);
  });
  #announcer = new Announcer("study");
  #results;
  #race;
  #play;
  #pane = "study";
  #total = 0;
  /** @type {AbortController | null} */
  #running = null;
  /** The first seed's runs at the chosen point, with their entries' places. @type {[number, string][]} */
  #runnable = [];
  #firstRun = 0;

  /**
   * @param {Store} store
   * @param {Theme} theme
   */
  constructor(store, theme) {
    this.#store = store;
    store.on("study", ({ isNew }) => this.#takeStudy(isNew));
    // A study that is running goes on.
    store.on("screen", (screen) => screen === "compare" || this.#race.hide());
    this.#results = new StudyResults(theme, (run) => {
      const experiment = this.#study?.experiment(run);
      if (experiment) store.open(opened(experiment), "paused");
    });
    this.#race = new Race(theme);
    this.#play = new HandPlay(theme, {
      chart: (episodes) => this.#study?.regretChart(this.#results.point, episodes, false),
      measure: () => this.#study?.measure(this.#firstRun + (this.#runnable[0]?.[0] ?? 0)) ?? null,
    });
    byId("study-workers", HTMLInputElement).valueAsNumber = USUAL_WORKERS;
    button("study-run").addEventListener("click", () => this.#run());
    button("study-cancel").addEventListener("click", () => this.#running?.abort());
    button("study-adopt").addEventListener("click", () =>
      this.#form.attempt(({ entries }) => entries.push(JSON.parse(store.experiment.experiment.entry()))),
    );
    button("study-world").addEventListener("click", () =>
      this.#form.attempt((study) => {
        const { world, horizon } = store.experiment;
        // Settings that suit one kind of world mean little in another.
        if (world.kind !== study.world.kind) Object.assign(study, firstStudy(store.experiment.experiment));
        Object.assign(study, { world, horizon });
      }),
    );
    for (const pane of PANES) button(`tab-${pane}`).addEventListener("click", () => this.#showPane(pane));
    button("tab-play").addEventListener("click", () => this.#play.focus());
    box("study-point").addEventListener("change", () => this.#showPane(this.#pane));
  }

  get #study() {
    return this.#store.study;
  }

  /** @param {boolean} isNew If not, the results stay. */
  #takeStudy(isNew) {
    if (!this.#study) return;
    if (isNew) this.#running?.abort();
    this.#total = this.#study.total();
    this.#form.show(this.#study);
    this.#results.show(this.#study);
    this.#showProgress();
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
    const { length } = JSON.parse(study.json()).entries;
    this.#firstRun = this.#results.point * length;
    /** @type {Row[]} */
    const rows = study.rows().slice(this.#firstRun, this.#firstRun + length);
    this.#runnable = rows.flatMap(({ entry, is_skipped: isSkipped }, place) =>
      isSkipped ? [] : [/** @type {[number, string]} */ ([place, entry])],
    );
    if (chosen === "race") this.#race.show(this.#runnable, (entry) => study.experiment(this.#firstRun + entry));
    else this.#race.hide();
    if (chosen !== "play") return;
    this.#play.show(study.experiment(this.#firstRun + (this.#runnable[0]?.[0] ?? 0)));
    this.#run();
  }

  /** Does the runs that are missing, so that a cancelled study goes on from where it was. */
  async #run() {
    const study = this.#study;
    if (!study || study.missing().length === 0 || (this.#running && !this.#running.signal.aborted)) return;
    const running = new AbortController();
    const link = study.link();
    this.#running = running;
    this.#showProgress();
    const receive = (/** @type {string} */ outcome) => {
      study.add(outcome);
      this.#results.request();
      this.#play.request();
      this.#showProgress();
    };
    const workers = Math.max(1, Math.min(byId("study-workers", HTMLInputElement).valueAsNumber || 1, 32));
    try {
      await share(
        [...study.missing()].map((run) => ({ study: link, run })),
        receive,
        { workers, signal: running.signal },
      );
    } catch (error) {
      warn(`The study stopped (${messageOf(error)}). Its results so far are kept, and Run study goes on from there.`);
    }
    if (this.#running === running) this.#running = null;
    this.#results.draw();
    this.#showProgress();
  }

  #showProgress() {
    const done = this.#total - (this.#study?.missing().length ?? 0);
    const isRunning = this.#running?.signal.aborted === false;
    byId("study-progress", HTMLProgressElement).value = done / this.#total || 0;
    box("study-count").textContent = `${done.toLocaleString("en")} of ${this.#total.toLocaleString("en")} runs`;
    box("compare").dataset.runsDone = String(done);
    dim("study-run", isRunning || done === this.#total);
    dim("study-cancel", !isRunning);
    this.#announcer.say(`${box("study-count").textContent} done.`, !isRunning);
  }
}
