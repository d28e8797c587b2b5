// What comes into the page and goes out of it: links, files and saved names. Each goes to the store or the importer.

import { Experiment, Study, isStudy } from "../../pkg/sightline.js";
import { Compare, firstStudy } from "../compare/compare.js";
import { playingUnlessStill } from "../engine/stillness.js";
import { offerReloadIfRedeployed } from "../engine/redeploy.js";
import { Importer } from "../editor/importer.js";
import { acceptFiles, download, isBackup, isClassList } from "../share/files.js";
import { offerRunExports } from "../share/run-exports.js";
import { button, messageOf } from "../ui/dom.js";
import { clearNotices, inform, warn } from "../ui/notices.js";
import { withWait } from "../ui/waiting.js";
import { openBackup, saveBackup } from "./backup.js";
import { opened, written } from "./opened.js";
import { SavedExperiments } from "./saved-experiments.js";

import { listSetAside } from "./set-aside.js";

/** @import { Sketch } from "../../pkg/sightline.js" */
/** @import { Embedding } from "../embed/types.js" */
/** @import { Store } from "./store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Incoming } from "../engine/types.js" */

export class Documents {
  #store;
  #theme;
  #embedding;
  #importer;
  /** An embedded page has none. @type {SavedExperiments | undefined} */
  #saved;
  /** Compare is made when it is first opened, and from then on follows the store. @type {Compare | undefined} */
  #compare;

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {(sketch: Sketch, hasGymnasiumMoves: boolean) => void} replaceMaze
   * @param {Embedding} [embedding]
   */
  constructor(store, theme, replaceMaze, embedding) {
    this.#store = store;
    this.#theme = theme;
    this.#embedding = embedding;
    this.#importer = new Importer(theme, replaceMaze, (json) => this.#openImported(json));
    acceptFiles((files) => this.#receiveFiles(files));
    button("open-import").addEventListener("click", () => this.#importer.receive([]));
    if (embedding) return;
    this.#saved = new SavedExperiments(store, { open: (link) => this.openLink(link), download: () => this.download() });
    button("save-everything").addEventListener("click", saveBackup);
    listSetAside(store, (link) => this.openLink(link));
    offerRunExports(() => (store.document ?? store.experiment).link);
  }

  /** @param {string} json A study to open in Compare, and to run at once. */
  runStudy(json) {
    this.#openStudy("The study", json);
    this.#compare?.run();
  }

  /** With the last study, or else one made of the Lab's experiment. */
  openCompare() {
    withWait(this.#store.experiment.link.length, "Opening Compare…", () => this.#openStudy("The study"));
  }

  /** Opens what the page's address holds, or else the first example. */
  openAddress() {
    const { hash } = location;
    if (isStudy(hash)) {
      this.#openStudy("This link", hash);
      if (!this.#store.study) this.#store.showLab();
      return;
    }
    const linked = hash ? tryOpen("This link", () => Experiment.fromLink(hash)) : null;
    this.#store.open(linked ?? this.#store.experiment, hash ? "paused" : playingUnlessStill());
  }

  /** @param {string} link It may be damaged. */
  openLink(link) {
    if (isStudy(link)) return this.#openStudy("This link", link);
    const store = this.#store;
    // Back from another screen finds the Lab's run where it was left.
    const screens = /** @type {const} */ (["lab", "present"]).filter(
      (screen) => store.hasOpened && screen !== store.screen,
    );
    const left = screens.find((screen) => written(store.experiment, screen) === link);
    if (left) return store.showLab(left);
    const next = tryOpen("This link", () => Experiment.fromLink(link));
    if (next) store.open(next, "paused");
    else store.restoreAddress();
  }

  /** Saves the document that is on screen as a file. */
  download() {
    const json = new Blob([this.#store.json, "\n"], { type: "application/json" });
    download(`${this.#saved?.name || (this.#store.screen === "compare" ? "study" : "experiment")}.json`, json);
  }

  /**
   * @param {string} what Names the source, for a refusal.
   * @param {string} [text] A study's document or link. Without one, the last study comes back.
   */
  #openStudy(what, text) {
    if (this.#embedding) return warn(`${what} needs the full playground.`);
    const store = this.#store;
    this.#compare ??= new Compare(store, this.#theme);
    try {
      const given = text ? Study.fromText(text) : undefined;
      // Compare refers to the Lab's experiment, so there must be one behind it. An empty Lab takes the first run.
      const firstRun = store.hasOpened ? undefined : given?.experiment(0);
      this.fillLab(firstRun?.link());
      firstRun?.free();
      const source = () => store.histories.compare.present?.link ?? JSON.stringify(firstStudy(store.experiment));
      store.openStudy(given ?? store.study ?? Study.fromText(source()));
      clearNotices();
    } catch (error) {
      this.fillLab();
      warn(`${what} could not be opened. ${messageOf(error)}`);
      store.restoreAddress();
    }
  }

  /**
   * A Lab that has work in it keeps that, also after a reload on another screen.
   * @param {string} [offered] The link of the run on screen, which an empty Lab takes.
   */
  fillLab(offered) {
    if (this.#store.hasOpened) return;
    const last = this.#store.histories.lab.present?.link ?? offered;
    const behind = last ? tryOpen("The last experiment", () => Experiment.fromLink(last)) : null;
    this.#store.openUnseen(behind ?? this.#store.experiment, "paused");
  }

  /** @param {string} json An experiment in a world that is no maze, and so keeps none of the present settings. */
  #openImported(json) {
    this.#store.open(opened(Experiment.fromText(json)), "paused");
    clearNotices();
  }

  /** @param {Incoming[]} files */
  async #openBackups(files) {
    if (this.#embedding) return warn("A file of everything needs the full playground.");
    for (const { name, text = "" } of files) if (isBackup(text)) await openBackup(name || "The pasted text", text);
    // The study on screen may have gained results.
    this.#compare?.recall();
  }

  /** @param {Incoming} answers */
  #mark(answers) {
    const store = this.#store;
    if (store.place !== "lab" || !store.experiment.view.task) {
      return warn("To mark a class's answers, open the task's link first, and then drop them here as a CSV file.");
    }
    import("./on-demand.js").then(
      ({ openMarksDialog }) => openMarksDialog(store, answers),
      () => {
        warn("Marking could not be downloaded. Check the connection, and reload the page.");
        offerReloadIfRedeployed();
      },
    );
  }

  /** @param {Incoming[]} files */
  #receiveFiles(files) {
    if (this.#embedding?.isLocked) return inform("This figure is locked. Open it in Sightline to change its world.");
    if (files.some(({ text = "" }) => isBackup(text))) return this.#openBackups(files);
    const answers = document.querySelector("#marks[open]") ? files[0] : files.find(isClassList);
    if (answers && !this.#embedding) return this.#mark(answers);
    const { name, text } = files.find((file) => file.text && (Experiment.isIn(file.text) || isStudy(file.text))) ?? {};
    if (!text) return this.#importer.receive(files);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (isStudy(text)) return this.#openStudy(name || "The pasted study", text);
    const next = tryOpen(name || "The pasted experiment", () => Experiment.fromText(text));
    if (next) this.#store.open(this.#embedding ? { ...next, screen: "lab" } : next, "paused");
  }
}

/**
 * @param {string} what Names the source, for a refusal.
 * @param {() => Experiment} read
 */
function tryOpen(what, read) {
  try {
    const next = opened(read());
    clearNotices();
    return next;
  } catch (error) {
    warn(`${what} could not be opened. ${messageOf(error)}`);
    return null;
  }
}
