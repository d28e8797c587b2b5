// What comes into the page and goes out of it: links, files and saved names. Each goes to the playground, Compare or the importer.

import { Experiment, isStudy } from "../pkg/sightline.js";
import { Address } from "./address.js";
import { Compare } from "./compare.js";
import { button, messageOf } from "./dom.js";
import { acceptFiles, download } from "./files.js";
import { Importer } from "./importer.js";
import { clearNotices, inform, warn } from "./notices.js";
import { withComplete } from "./on-demand.js";
import { opened } from "./opened.js";
import { offerRunExports } from "./run-exports.js";
import { Shelf } from "./shelf.js";

/** @import { Sketch } from "../pkg/sightline.js" */
/** @import { Opened } from "./opened.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Embedding, Incoming, Mode } from "./types.js" */

/**
 * What it asks of the playground.
 * @typedef {object} Stage
 * @property {() => Opened} now
 * @property {(next: Opened, mode: Mode) => void} open
 * @property {(sketch: Sketch) => void} replaceMaze
 * @property {() => void} pause
 * @property {() => void} comeBack From Compare.
 */

export class Documents {
  #theme;
  #stage;
  #embedding;
  #address;
  /** An embedded page has none. @type {Shelf | undefined} */
  #shelf;
  /** Made at first use, like Compare, since both need the complete module. @type {Importer | undefined} */
  #importer;
  /** @type {Compare | undefined} */
  #compare;

  /**
   * @param {Theme} theme
   * @param {Stage} stage
   * @param {Embedding} [embedding]
   */
  constructor(theme, stage, embedding) {
    this.#theme = theme;
    this.#stage = stage;
    this.#embedding = embedding;
    const openPaused = (/** @type {string} */ link) => this.openLink(link, "paused");
    this.#address = embedding?.address ?? new Address(openPaused, () => this.#download());
    acceptFiles((files) => this.#receiveFiles(files));
    button("open-import").addEventListener("click", () => this.#import([]));
    if (embedding) return;
    this.#shelf = new Shelf({ link: () => this.#link, open: openPaused, download: () => this.#download() });
    offerRunExports(() => stage.now().link);
    button("open-compare").addEventListener("click", () =>
      this.#compare?.isShown ? stage.comeBack() : this.#openStudy("The study"),
    );
  }

  /**
   * Opens what the page's address holds.
   * @param {(linked: Opened | null) => void} begin Starts the playground, with the experiment if there is one.
   */
  openAddress(begin) {
    const { hash } = location;
    begin(hash && !isStudy(hash) ? tryOpen("This link", () => Experiment.fromLink(hash)) : null);
    if (isStudy(hash)) this.#openStudy("This link", hash);
  }

  /**
   * @param {string} link It may be damaged.
   * @param {Mode} mode
   */
  openLink(link, mode) {
    if (isStudy(link)) return this.#openStudy("This link", link);
    const next = tryOpen("This link", () => Experiment.fromLink(link));
    if (next) this.#stage.open(next, mode);
    else this.#address.show(this.#link);
  }

  /**
   * Leaves Compare, and puts the playground's experiment in the address.
   * @param {string} link
   * @param {boolean} dragging
   */
  showExperiment(link, dragging) {
    this.#compare?.hide();
    this.#address.show(link, dragging);
  }

  /** Of whatever is on screen. */
  get #link() {
    return this.#compare?.saved?.link() ?? this.#stage.now().link;
  }

  /**
   * @param {string} what Names the source, for a refusal.
   * @param {string} [text] A study's document or link. Without one, the last study comes back.
   */
  #openStudy(what, text) {
    if (this.#embedding) return warn(`${what} needs the full playground.`);
    withComplete(what, () => {
      this.#compare ??= new Compare(this.#theme, {
        present: () => this.#stage.now().experiment,
        address: (link, dragging) => this.#address.show(link, dragging),
        open: (link) => this.openLink(link, "paused"),
      });
      try {
        this.#compare.show(text);
        this.#stage.pause();
        clearNotices();
      } catch (fault) {
        warn(`${what} could not be opened. ${messageOf(fault)}`);
        this.#address.show(this.#link);
      }
    });
  }

  /** @param {Incoming[]} files */
  #import(files) {
    withComplete("The importer", () => {
      this.#importer ??= new Importer(this.#theme, this.#stage.replaceMaze);
      this.#importer.receive(files);
    });
  }

  /** @param {Incoming[]} files */
  #receiveFiles(files) {
    if (this.#embedding?.isLocked) return inform("This figure is locked. Open it in Sightline to change its world.");
    const { name, text } = files.find((file) => file.text && (Experiment.isIn(file.text) || isStudy(file.text))) ?? {};
    if (!text) return this.#import(files);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (isStudy(text)) return this.#openStudy(name || "The pasted study", text);
    const next = tryOpen(name || "The pasted experiment", () => Experiment.fromText(text));
    if (next) this.#stage.open(next, "paused");
  }

  #download() {
    const study = this.#compare?.saved;
    const json = new Blob([(study ?? this.#stage.now().experiment).json(), "\n"], { type: "application/json" });
    download(`${this.#shelf?.name || (study ? "study" : "experiment")}.json`, json);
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
  } catch (fault) {
    warn(`${what} could not be opened. ${messageOf(fault)}`);
    return null;
  }
}
