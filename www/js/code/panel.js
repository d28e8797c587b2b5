// Write an agent: the card beside the world. It is open whenever the Lab's document has code.

import { Experiment } from "../../pkg/sightline.js";
import { opened } from "../app/opened.js";
import { faultInWords } from "../sandbox/sandbox.js";
import { download } from "../share/files.js";
import { box, button, dim, element, fill, rich } from "../ui/dom.js";
import { CodeRunner } from "./code-runner.js";
import { allow, isAllowed } from "./consent.js";
import { addPanel } from "./panel-parts.js";
import { TOO_LONG } from "./recording.js";
import { contextMembers, reference } from "./reference.js";
import { STAND_IN, codeIn, isRecording } from "./setup.js";
import { Source, isSame } from "./source.js";
import { standingInWords } from "./standing.js";
import { EXTENSIONS } from "./starters.js";

/** @import { News, Store } from "../app/store.js" */
/** @import { Code, Snapshot } from "../engine/types.js" */
/** @import { Lab } from "../lab/lab.js" */
/** @import { Fault } from "../sandbox/types.js" */

/** @typedef {{ store: Store, lab: Lab }} Host */

/** In the front door's maze: enough for the starters with a bonus to learn it. */
const EPISODES_AT_DOOR = 500;

/** Made at first use. @type {CodePanel | undefined} */
let made;

/**
 * @param {Host} host
 * @param {typeof import("./text-box.js").TextBox} TextBox It is a download of its own.
 */
export const codePanel = (host, TextBox) => (made ??= new CodePanel(host, TextBox));

export class CodePanel {
  #store;
  #parts = addPanel();
  #box;
  #source;
  #runner;
  /** Whether an edit of the world runs the code again. It does after a press of Run my agent, until the code is edited. */
  #isFollowing = false;
  /** What the runner is waiting for. */
  #waiting = "";
  /** How the recording with this link stands. */
  #standing = { link: "", words: "" };

  /**
   * @param {Host} host
   * @param {typeof import("./text-box.js").TextBox} TextBox
   */
  constructor({ store, lab }, TextBox) {
    const parts = this.#parts;
    this.#store = store;
    this.#box = new TextBox(parts.text, {
      edit: (isFresh) => this.#takeEdit(isFresh),
      run: () => this.run(),
      members: contextMembers,
    });
    this.#source = new Source(store, {
      show: (code) => this.#show(code),
      warn: (message) => this.#showFaults({ message }),
    });
    this.#runner = new CodeRunner(store, {
      progress: (words, share) => this.#showProgress(words, share),
      output: (text) => parts.output.add(text),
      failOfValue: (fault) => this.#showFaults({ ...fault, message: `${fault.message} So there is no map of values.` }),
      redraw: () => lab.redraw(),
    });
    lab.annotate = (snapshot) => this.#annotate(snapshot);

    parts.run.addEventListener("click", () => this.run());
    parts.stop.addEventListener("click", () => this.#runner.stop());
    parts.resume.addEventListener("click", () => this.#source.resume());
    parts.close.addEventListener("click", () => this.#close());
    parts.download.addEventListener("click", () => this.#download());
    parts.text.addEventListener("focusout", () => this.#source.link());
    parts.language.addEventListener("change", () => {
      this.#source.changeLanguage(/** @type {Code["language"]} */ (parts.language.value));
      this.#prepare();
    });
    for (const type of ["focus", "pointerdown"]) parts.source.addEventListener(type, () => this.#listOffers());
    store.on("experiment", (news) => this.#takeExperiment(news));
    store.on("linkView", () => this.#follow());
    this.#follow();
  }

  /** For the button Write an agent. */
  open() {
    const store = this.#store;
    const isAtDoor = store.place === "race" && store.screen !== "side-by-side";
    if (isAtDoor && !codeIn(store.experiment.view)) {
      const race = Experiment.openingRace();
      const first = opened(race.withAgent(JSON.stringify(STAND_IN), EPISODES_AT_DOOR));
      race.free();
      store.open(first, "paused");
    } else store.showLab();
    this.#source.begin();
    this.#prepare();
    // The text box would bring up a phone's keyboard over the code.
    if (matchMedia("(pointer: coarse)").matches) this.#parts.root.scrollIntoView({ block: "start" });
    else this.#box.focus();
  }

  openAsFigure() {
    this.#parts.root.querySelector(".row")?.after(box("task"));
    this.#source.beginAsFigure();
  }

  /** Only for a press of the user's. */
  run() {
    const { code } = this.#source;
    if (code) allow(code);
    this.runIfAllowed();
  }

  /** @param {boolean} followsEdit */
  async runIfAllowed(followsEdit = false) {
    const { code } = this.#source;
    if (!code || !isAllowed(code)) return;
    this.#source.link();
    this.#parts.output.clear();
    this.#showFaults();
    const run = this.#runner.run(code, followsEdit);
    this.#isFollowing = true;
    this.#draw();
    const played = await run;
    if (!played) return;
    const isUnchanged = isSame(code, this.#source.code);
    this.#isFollowing &&= !played.fault || played.fault.message === TOO_LONG;
    const { episodes } = this.#store.experiment;
    const kept =
      played.actions.length === 0
        ? "No episode had ended, so the run on screen is as it was."
        : `The run keeps its first ${episodes === 1 ? "episode" : `${episodes.toLocaleString("en")} episodes`}.`;
    const fault = played.fault && {
      ...played.fault,
      message: `${played.fault.message.replace(/[^.?!]$/, "$&.")} ${kept}`,
    };
    this.#showFaults(fault, played.doubt, isUnchanged);
    this.#draw();
  }

  #prepare() {
    if (this.#source.code) this.#runner.prepare(this.#source.code.language);
  }

  /** @param {boolean} isFresh */
  #takeEdit(isFresh) {
    this.#isFollowing = false;
    this.#parts.source.selectedIndex = 0;
    this.#source.edit(this.#box.text, isFresh);
    this.#draw();
  }

  /** @param {News["experiment"]} news */
  #takeExperiment({ before, cause }) {
    if (cause.kind === "recorded") return this.#source.followRecording();
    const isOpened = cause.kind === "open" || cause.kind === "undo";
    const { experiment } = this.#store;
    // The end of a drag brings no new run, and the code has yet to be run for it.
    const isSameRun = before.experiment.hasSameRun(experiment.experiment);
    if (!isOpened && isSameRun && (isRecording(experiment) || !this.#isFollowing)) return;
    this.#runner.abandon();
    this.#source.leaveRecording();
    this.#showFaults();
    // Someone who chooses a built-in agent wants to see that one, and a change in mid-run may take several edits.
    const isAside = cause.kind === "edit" && (cause.path.startsWith("agent") || cause.after > 0);
    if (isOpened || isAside) this.#isFollowing = false;
    if (!this.#isFollowing || (cause.kind === "edit" && cause.isDragging)) return;
    // The store has yet to tell its other listeners.
    queueMicrotask(() => this.runIfAllowed(true));
  }

  #follow() {
    const { experiment, screen } = this.#store;
    const isOpen = Boolean(codeIn(experiment.view));
    this.#source.follow();
    this.#parts.root.hidden = !isOpen || screen !== "lab";
    this.#parts.close.hidden = Boolean(experiment.view.task?.code);
    document.documentElement.toggleAttribute("data-coding", !this.#parts.root.hidden);
    if (!isOpen) this.#runner.close();
    this.#draw();
  }

  #close() {
    this.#source.link();
    this.#store.setLinkView({ code: undefined });
    (button("open-code").offsetHeight ? button("open-code") : button("run")).focus();
  }

  #download() {
    const { code } = this.#source;
    if (code) download(`my_agent.${EXTENSIONS[code.language]}`, new Blob([code.text], { type: "text/plain" }));
  }

  /** @param {Code} code */
  #show(code) {
    const parts = this.#parts;
    this.#isFollowing = false;
    this.#runner.abandon();
    this.#box.show(code);
    parts.language.value = code.language;
    fill(parts.reference, code.language, reference);
    parts.output.clear();
    this.#showFaults();
    this.#listOffers();
  }

  #listOffers() {
    const { source: menu } = this.#parts;
    const groups = Object.entries(this.#source.offers).filter(([, offers]) => offers.length > 0);
    const labels = groups.map(([, offers]) => offers.map(({ label }) => label));
    fill(menu, labels, () => [
      new Option("Start from…", ""),
      ...groups.map(([label], place) =>
        element("optgroup", { label }, ...labels[place].map((each) => new Option(each))),
      ),
    ]);
    menu.onchange = () => groups.flatMap(([, offers]) => offers)[menu.selectedIndex - 1]?.take();
    if (document.activeElement !== menu) menu.selectedIndex = 0;
  }

  /**
   * @param {Fault} [fault]
   * @param {Fault} [doubt]
   * @param {boolean} canMark Whether the lines are still those that were run.
   */
  #showFaults(fault, doubt, canMark = true) {
    const { text } = this.#box;
    const all = [fault, doubt].flatMap((each, place) => {
      const severity = place === 0 ? /** @type {const} */ ("error") : /** @type {const} */ ("warning");
      return each ? [{ message: each.message, line: each.line ?? lineDefining(each.method, text), severity }] : [];
    });
    this.#parts.fault.textContent = all.map(faultInWords).join(" ");
    this.#box.mark(all.flatMap(({ line, ...rest }) => (line && canMark ? [{ line, ...rest }] : [])));
  }

  /**
   * @param {string} words
   * @param {number} [share]
   */
  #showProgress(words, share) {
    const { progress } = this.#parts;
    progress.hidden = !words;
    if (share === undefined) progress.removeAttribute("value");
    else progress.value = share;
    if (words === this.#waiting) return;
    this.#waiting = words;
    this.#draw();
  }

  /** @param {Snapshot} snapshot */
  #annotate(snapshot) {
    const { experiment } = this.#store;
    if (!codeIn(experiment.view) || !isRecording(experiment)) return snapshot;
    const regret = snapshot.digest && snapshot.scores?.regret;
    if (regret && this.#standing.link !== experiment.link) {
      const standing = (this.#standing = { link: experiment.link, words: "" });
      const take = (/** @type {string} */ words) => {
        standing.words = words;
        this.#draw();
      };
      // The figures beside the world have the regret all the same.
      standingInWords(experiment, regret).then(take, () => {});
    }
    // The Lab's advice is that a recording cannot change, and this one can.
    return { ...this.#runner.withValues(snapshot), advice: null, outlook: null };
  }

  #draw() {
    this.#parts.resume.hidden = !this.#source.earlierWork;
    dim("stop-code", !this.#runner.isRunning);
    fill(this.#parts.status, this.#waiting || this.#statusInWords(), rich);
  }

  #statusInWords() {
    const { experiment } = this.#store;
    const { code, isRecorded } = this.#source;
    if (!isRecorded) {
      const shown = isRecording(experiment)
        ? "from before the code was changed"
        : `that of the built-in agent “${experiment.experiment.title().split(" · ")[0]}”`;
      return `Change the code, or choose a starter, and press **Run my agent**. The run on screen is ${shown}.`;
    }
    const planned = experiment.view.code?.episodes?.toLocaleString("en");
    const whole = this.#standing.link === experiment.link ? this.#standing.words : "";
    const standing = planned
      ? `This run has ${experiment.episodes.toLocaleString("en")} of its ${planned} episodes.`
      : whole;
    if (!code || !isAllowed(code))
      return `${standing} This is a recording. The code runs only when you press **Run my agent**.`;
    return "embed" in document.documentElement.dataset
      ? standing
      : `${standing} Copy link shares the code and its run.`;
  }
}

/**
 * @param {string | undefined} method
 * @param {string} text
 */
function lineDefining(method, text) {
  if (!method) return undefined;
  const definition = new RegExp(`(^|[\\s{,])${method}\\s*[(:=]`, "i");
  return text.split("\n").findIndex((line) => !/^\s*(\/\/|#)/.test(line) && definition.test(line)) + 1 || undefined;
}
