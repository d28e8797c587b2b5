// The code that is being edited: where it comes from, and its way into the drafts and the link.

import { messageOf } from "../ui/dom.js";
import { DraftKeeper, allDrafts, draftInWords } from "./drafts.js";
import { bare, codeIn, isRecording } from "./setup.js";
import { STARTERS, starter, starterName } from "./starters.js";

/** @import { Store } from "../app/store.js" */
/** @import { Code } from "../engine/types.js" */

/** Milliseconds after a keystroke at which the link is made anew, which is slow with a long recording. */
const LINK_DELAY = 300;
const UNSAVED =
  "The browser's storage is blocked or full, so this draft is not saved. Copy the link, or download the code.";
/** @type {Record<Code["language"], RegExp>} */
const SIGNS = { javascript: /\bfunction (agent|metric)\b/, python: /^(class Agent|def metric)\b/m };

/** @type {(one: Code | undefined, other: Code | undefined) => boolean} */
export const isSame = (one, other) => one?.language === other?.language && one?.text === other?.text;

export class Source {
  /** What is in the editor. @type {Code | undefined} */
  code;
  #store;
  #listener;
  #drafts = new DraftKeeper();
  /** What the store was last seen to hold. @type {Code | undefined} */
  #linked;
  /** The code whose run is on screen, if that is known. @type {Code | undefined} */
  #recorded;
  /** A figure's own starter. @type {Code | undefined} */
  #ofFigure;
  #timer = 0;

  /**
   * @param {Store} store
   * @param {{ show: (code: Code) => void, warn: (message: string) => void }} listener
   */
  constructor(store, listener) {
    this.#store = store;
    this.#listener = listener;
  }

  /** Whether the run on screen is the recording of this very code. */
  get isRecorded() {
    return isRecording(this.#store.experiment) && Boolean(this.code) && isSame(this.code, this.#recorded);
  }

  /** What a task or a figure begins with. */
  get #exercise() {
    return this.#store.experiment.view.task?.code ?? this.#ofFigure;
  }

  /** The latest draft of an exercise whose starter is in the editor, as it is when a task's link is opened again. */
  get earlierWork() {
    const starts = this.#exercise;
    if (!starts || !isSame(starts, this.code)) return undefined;
    return allDrafts().find((draft) => draft.exercise === starts.text && !isSame(draft, starts));
  }

  resume() {
    const draft = this.earlierWork;
    if (draft) this.#take(draft);
  }

  /** Due whenever the Lab's document may have changed. */
  follow() {
    const { experiment } = this.#store;
    const code = codeIn(experiment.view);
    if (!code || !isRecording(experiment)) this.#recorded = undefined;
    else if (experiment.view.code && !experiment.view.code.edited) this.#recorded = code;
    if (isSame(code, this.#linked)) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#linked = code;
    if (!code || isSame(code, this.code)) return;
    // A tab that crashed or was reloaded may have had the last keystrokes only in its draft.
    const newer = allDrafts().find(({ linked }) => linked === code.text);
    this.#load(newer ?? code);
    if (newer) this.#linkSoon();
  }

  /** The store has taken a recording, with the code that was run. Whatever has been typed since then stays. */
  followRecording() {
    this.#linked = this.#recorded = this.#store.experiment.view.code;
    if (!isSame(this.code, this.#linked)) this.#linkSoon();
  }

  /** The Lab has gone on to another run. */
  leaveRecording() {
    this.#recorded = undefined;
  }

  /** Gives a document that has no code the latest that there is. */
  begin() {
    if (!codeIn(this.#store.experiment.view)) this.#take(this.code ?? allDrafts()[0] ?? this.#first("javascript"));
  }

  /** A figure opens afresh each time, so it looks for what was typed in it before. */
  beginAsFigure() {
    const { view } = this.#store.experiment;
    this.#ofFigure = codeIn(view) ?? this.#first("javascript");
    const typed = allDrafts().find(({ exercise }) => exercise === this.#exercise?.text);
    if (typed || !codeIn(view)) this.#take(typed ?? this.#ofFigure);
  }

  /**
   * @param {string} text
   * @param {boolean} isFresh Whether it has little to do with the text before.
   */
  edit(text, isFresh) {
    if (!this.code) return;
    this.code = { ...this.code, text };
    this.#keepDraft(this.#linked?.text, isFresh);
    this.#linkSoon();
  }

  /** Puts the code in the link now. */
  link() {
    const { code } = this;
    const { experiment, place } = this.#store;
    if (!code || place !== "lab") return;
    if (this.#timer) this.#keepDraft(undefined);
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (isSame(code, this.#linked)) return;
    const edited = (isRecording(experiment) && !this.isRecorded) || undefined;
    const before = this.#linked;
    this.#linked = code;
    try {
      this.#store.setLinkView({ code: { ...experiment.view.code, ...code, edited } }, true);
    } catch (error) {
      this.#linked = before;
      this.#listener.warn(`The link cannot hold this code. ${messageOf(error)}`);
    }
  }

  /** @param {Code["language"]} language */
  changeLanguage(language) {
    const { code } = this;
    if (!code) return;
    const name = starterName(code, this.#store.experiment);
    if (name) return this.#take(starter(name, language, this.#store.experiment));
    // It was pasted first, and the language chosen afterwards.
    if (SIGNS[language].test(code.text)) return this.#take({ language, text: code.text });
    const exercise = this.#exercise;
    const draft = allDrafts().find((each) => each.language === language && each.exercise === exercise?.text);
    this.#take(draft ?? (exercise?.language === language ? exercise : this.#first(language)));
  }

  /** @returns {Record<string, { label: string, take: () => void }[]>} What the editor can be given, in groups. */
  get offers() {
    const { experiment } = this.#store;
    const language = this.code?.language ?? "javascript";
    /** @type {(label: string, code: Code) => { label: string, take: () => void }} */
    const offer = (label, code) => ({ label, take: () => this.#take(code) });
    const exercise = this.#exercise;
    return {
      Starters: [
        ...(exercise ? [offer("The exercise, as it was set", exercise)] : []),
        ...Object.entries(STARTERS).map(([name, label]) => offer(label, starter(name, language, experiment))),
      ],
      "Your drafts": allDrafts().map((draft) => offer(draftInWords(draft), draft)),
    };
  }

  /** @param {Code["language"]} language */
  #first(language) {
    return starter("walker", language, this.#store.experiment);
  }

  /** @param {Code} code */
  #take(code) {
    if (this.#timer) this.link();
    this.#load(code);
    this.link();
  }

  /** @param {Code} code */
  #load(code) {
    this.code = bare(code);
    this.#drafts.begin(code);
    this.#listener.show(this.code);
  }

  #linkSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.link(), LINK_DELAY);
  }

  /**
   * @param {string | undefined} linked
   * @param {boolean} [isFresh]
   */
  #keepDraft(linked, isFresh) {
    const draft = this.code && { ...this.code, exercise: this.#exercise?.text, linked };
    if (draft && !this.#drafts.keep(draft, isFresh)) this.#listener.warn(UNSAVED);
  }
}
