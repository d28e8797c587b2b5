// The Compare view: one study, its runs on a pool of workers, a race, and a turn for the user.

import { Study } from "../pkg/complete.js";
import { Announcer } from "./announcer.js";
import { box, button, byId, dim, messageOf } from "./dom.js";
import { warn } from "./notices.js";
import { HandPlay } from "./play.js";
import { USUAL_WORKERS, share } from "./pool.js";
import { Race } from "./race.js";
import { StudyForm } from "./study-form.js";
import { StudyResults } from "./study-results.js";

/** @import { Experiment } from "../pkg/sightline.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Row } from "./types.js" */

const PANES = ["study", "race", "play"];
const LEAST_EPISODES = 200;

/**
 * @typedef {object} CompareListener
 * @property {() => Experiment} present The playground's experiment.
 * @property {(link: string, dragging: boolean) => void} address
 * @property {(link: string) => void} open Shows one run in the playground.
 */

export class Compare {
  /** @type {Study | undefined} */
  #study;
  #listener;
  #form = new StudyForm((study, dragging) => {
    if (this.#study) this.#take(this.#study.revised(JSON.stringify(study)), dragging);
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
   * @param {Theme} theme
   * @param {CompareListener} listener
   */
  constructor(theme, listener) {
    this.#listener = listener;
    this.#results = new StudyResults(theme, (run) => {
      const experiment = this.#study?.experiment(run);
      if (experiment) listener.open(experiment.link());
      experiment?.free();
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
      this.#form.attempt(({ entries }) => entries.push(JSON.parse(listener.present().entry()))),
    );
    button("study-world").addEventListener("click", () =>
      this.#form.attempt((study) => {
        const { world, horizon } = JSON.parse(listener.present().json());
        // Settings that suit one kind of world mean little in another.
        if (world.kind !== study.world.kind) Object.assign(study, this.#firstStudy());
        Object.assign(study, { world, horizon });
      }),
    );
    for (const pane of PANES) button(`tab-${pane}`).addEventListener("click", () => this.#showPane(pane));
    button("tab-play").addEventListener("click", () => this.#play.focus());
    box("study-point").addEventListener("change", () => this.#showPane(this.#pane));
  }

  get isShown() {
    return !box("compare").hidden;
  }

  /** The study's, while it is on screen. */
  get saved() {
    return this.isShown ? this.#study : undefined;
  }

  /** @param {string} [text] A study's document or link. Throws, and changes nothing, if it is not valid. */
  show(text) {
    const next = text ? Study.fromText(text) : (this.#study ?? Study.fromText(JSON.stringify(this.#firstStudy())));
    this.#reveal(true);
    this.#take(next, false);
  }

  /** A study that is running goes on. */
  hide() {
    if (!this.isShown) return;
    this.#reveal(false);
    this.#race.hide();
  }

  /** @param {boolean} isShown */
  #reveal(isShown) {
    box("compare").hidden = !isShown;
    box("playground").hidden = isShown;
    button("open-compare").ariaPressed = String(isShown);
  }

  /** The playground's agent, and a rival. */
  #firstStudy() {
    const experiment = this.#listener.present();
    const { world, horizon, episodes } = JSON.parse(experiment.json());
    const entry = JSON.parse(experiment.entry());
    delete entry.agent.reset;
    const rival = {
      agent: { kind: entry.agent.kind === "ucrl-fa" ? "kernel-ucbvi" : "ucrl-fa" },
      metric: entry.metric,
    };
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

  /**
   * @param {Study} study If it is the same as the present one, the results stay.
   * @param {boolean} dragging
   */
  #take(study, dragging) {
    const link = study.link();
    if (this.#study && link === this.#study.link()) {
      if (study !== this.#study) study.free();
    } else {
      this.#running?.abort();
      this.#study?.free();
      this.#study = study;
      this.#total = study.total();
    }
    this.#form.show(this.#study);
    this.#results.show(this.#study);
    this.#listener.address(link, dragging);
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
    } catch (fault) {
      warn(`The study stopped (${messageOf(fault)}). Its results so far are kept, and Run study goes on from there.`);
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
