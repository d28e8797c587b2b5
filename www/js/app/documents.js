// What comes into the page and goes out of it: links, files and saved names. Each goes to the store or the importer.

import { Experiment, Study, isStudy } from "../../pkg/sightline.js";
import { Compare, firstStudy } from "../compare/compare.js";
import { Importer } from "../editor/importer.js";
import { acceptFiles, download } from "../share/files.js";
import { offerRunExports } from "../share/run-exports.js";
import { button, messageOf } from "../ui/dom.js";
import { clearNotices, inform, warn } from "../ui/notices.js";
import { opened } from "./opened.js";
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
  /** Compare is made when it is first opened, and from then on follows the store. */
  #hasCompare = false;

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {(sketch: Sketch) => void} replaceMaze
   * @param {Embedding} [embedding]
   */
  constructor(store, theme, replaceMaze, embedding) {
    this.#store = store;
    this.#theme = theme;
    this.#embedding = embedding;
    this.#importer = new Importer(theme, replaceMaze);
    acceptFiles((files) => this.#receiveFiles(files));
    button("open-import").addEventListener("click", () => this.#importer.receive([]));
    if (embedding) return;
    this.#saved = new SavedExperiments(store, { open: (link) => this.openLink(link), download: () => this.download() });
    listSetAside(store, (link) => this.openLink(link));
    offerRunExports(() => store.experiment.link);
    button("open-compare").addEventListener("click", () =>
      store.screen === "compare" ? store.showLab() : this.#openStudy("The study"),
    );
  }

  /** Opens what the page's address holds, or else the first example. */
  openAddress() {
    const { hash } = location;
    if (isStudy(hash)) {
      const last = this.#store.histories.lab.present?.link;
      const behind = last ? tryOpen("The last experiment", () => Experiment.fromLink(last)) : null;
      this.#store.openUnseen(behind ?? this.#store.experiment, "paused");
      return this.#openStudy("This link", hash);
    }
    const isStill = hash || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const linked = hash ? tryOpen("This link", () => Experiment.fromLink(hash)) : null;
    this.#store.open(linked ?? this.#store.experiment, isStill ? "paused" : "playing");
  }

  /** @param {string} link It may be damaged. */
  openLink(link) {
    if (isStudy(link)) return this.#openStudy("This link", link);
    // Back from Compare finds the run where it was left.
    if (this.#store.screen === "compare" && link === this.#store.experiment.link) return this.#store.showLab();
    const next = tryOpen("This link", () => Experiment.fromLink(link));
    if (next) this.#store.open(next, "paused");
    else this.#store.restoreAddress();
  }

  /** Saves the document that is on screen as a file. */
  download() {
    const json = new Blob([this.#store.shown.json(), "\n"], { type: "application/json" });
    download(`${this.#saved?.name || (this.#store.screen === "compare" ? "study" : "experiment")}.json`, json);
  }

  /**
   * @param {string} what Names the source, for a refusal.
   * @param {string} [text] A study's document or link. Without one, the last study comes back.
   */
  #openStudy(what, text) {
    if (this.#embedding) return warn(`${what} needs the full playground.`);
    const store = this.#store;
    if (!this.#hasCompare) new Compare(store, this.#theme);
    this.#hasCompare = true;
    try {
      const source = text ?? store.histories.compare.present?.link;
      const last = text ? undefined : store.study;
      store.openStudy(last ?? Study.fromText(source ?? JSON.stringify(firstStudy(store.experiment.experiment))));
      clearNotices();
    } catch (error) {
      warn(`${what} could not be opened. ${messageOf(error)}`);
      store.restoreAddress();
    }
  }

  /** @param {Incoming[]} files */
  #receiveFiles(files) {
    if (this.#embedding?.isLocked) return inform("This figure is locked. Open it in Sightline to change its world.");
    const { name, text } = files.find((file) => file.text && (Experiment.isIn(file.text) || isStudy(file.text))) ?? {};
    if (!text) return this.#importer.receive(files);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (isStudy(text)) return this.#openStudy(name || "The pasted study", text);
    const next = tryOpen(name || "The pasted experiment", () => Experiment.fromText(text));
    if (next) this.#store.open(next, "paused");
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
