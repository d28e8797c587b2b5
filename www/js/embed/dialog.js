// The Embed dialog: choose what a figure shows, try it, and copy its HTML.

import { Experiment } from "../../pkg/sightline.js";
import styles from "../../styles/embed-dialog.css" with { type: "text" };
import { withExperiment } from "../api/experiment.js";
import { opened } from "../app/opened.js";
import { isOnlyHere } from "../share/qr-code.js";
import { element } from "../ui/dom.js";
import { TOPICS, manualLink } from "../ui/manual.js";
import { warn } from "../ui/notices.js";
import { Choices } from "./choices.js";
import { LivePreview } from "./live-preview.js";
import { addressOf, elementSnippet, halfOf, iframeSnippet, pairSnippet, scriptSnippet } from "./snippets.js";

/** @import { App } from "../app/app.js" */
/** @import { Shown } from "./types.js" */

/** Pixels of room for a legend that gains a line during the run. */
const SLACK = 20;
const FORMS = {
  iframe: {
    label: "Iframe",
    help: "For Canvas, Moodle and other course systems, which remove scripts. Its height suits the chosen width.",
  },
  element: {
    label: "Element",
    help: "For your own pages, slides and Quarto. It needs a script, and follows the page's width and theme.",
  },
};

/** Made at first use, and kept with its choices. @type {EmbedDialog | undefined} */
let made;

/** @param {App} app */
export function openEmbedDialog({ store, lab, showing }) {
  if (store.screen === "compare") {
    const openFirstRun = () => {
      const rows = /** @type {{ is_skipped: boolean }[]} */ (store.study?.rows());
      const first = store.study?.experiment(rows.findIndex((row) => !row.is_skipped));
      if (first) store.open(opened(first), "paused");
    };
    const text =
      "A figure shows one experiment, and this is a study. Save its charts as pictures, or open a run and embed that.";
    return warn(text, { label: "Open its first run", act: openFirstRun });
  }
  const { film, layers, speed: chosen } = showing();
  const entrants = store.screen === "side-by-side" ? (film?.entrants ?? []) : [];
  // A figure is a part of the Lab.
  if (store.place === "race" && store.race) store.open(opened(Experiment.fromLink(store.race.link)), "paused");
  made ??= new EmbedDialog(lab.shown);
  // At the automatic speed one figure would hurry while the other dwelt, and so seem to learn sooner.
  const speed = typeof chosen === "number" ? chosen : Math.min(Math.max(10, store.experiment.horizon), 1000);
  const pair = entrants.map(({ link, label }) => {
    const form = withExperiment(link, (experiment) => experiment.form());
    return { ...lab.shown, link, title: label, form, speed, layers: layers ?? lab.shown.layers };
  });
  made.open(pair[0] ?? lab.shown, pair[1]);
}

class EmbedDialog {
  #shown;
  /** The run that was beside it, if there was one. @type {Shown | undefined} */
  #beside;
  #choices = new Choices();
  #preview = new LivePreview(() => this.#showSnippet());
  /** @type {keyof typeof FORMS} */
  #form = "iframe";
  #switches = /** @type {(keyof typeof FORMS)[]} */ (Object.keys(FORMS)).map((form) => {
    const choice = element("button", { type: "button", value: form }, FORMS[form].label);
    choice.addEventListener("click", () => {
      this.#form = form;
      this.#outcome.textContent = "";
      this.#showSnippet();
    });
    return choice;
  });
  #help = element("p", { class: "help" });
  #snippet = element("textarea", {
    readonly: "",
    rows: 4,
    spellcheck: "false",
    placeholder: "Measuring the figure…",
    "aria-label": "Snippet",
  });
  #outcome = element("p", { class: "outcome", role: "status" });
  #copier = element("button", { type: "button", class: "primary" }, "Copy snippet");
  #root = element("dialog", { id: "embed", "aria-labelledby": "embed-title" });

  /** @param {Shown} shown */
  constructor(shown) {
    this.#shown = shown;
    const close = element("button", { type: "button" }, "Close");
    close.addEventListener("click", () => this.#root.close());
    this.#copier.addEventListener("click", () => this.#copy());
    this.#choices.root.addEventListener("change", () => this.#refresh());
    this.#root.addEventListener("close", () => this.#root.open || this.#preview.clear());

    const forms = element("div", { class: "segmented", role: "group", "aria-label": "Kind of snippet" });
    forms.append(...this.#switches);
    const code = element("div", { class: "code" }, element("div", { class: "row" }, forms, this.#help), this.#snippet);
    const caution = "This address works only on your computer. For readers, embed from a hosted copy of Sightline.";
    const cautions = isOnlyHere() ? [element("p", { class: "help caution" }, caution)] : [];
    this.#root.append(
      element(
        "form",
        {},
        element("h2", { id: "embed-title" }, "Embed this experiment"),
        this.#choices.root,
        this.#preview.root,
        code,
        element("footer", {}, ...cautions, this.#outcome, close, this.#copier),
      ),
      manualLink(TOPICS.embed),
    );
    document.head.append(element("style", {}, styles));
    document.body.append(this.#root);
  }

  /**
   * @param {Shown} shown
   * @param {Shown} [beside]
   */
  open(shown, beside) {
    [this.#shown, this.#beside] = [shown, beside];
    this.#choices.offer(shown, Boolean(beside));
    this.#root.showModal();
    this.#refresh();
  }

  /** One, or two that share the width. */
  get #figures() {
    const runs = this.#beside && this.#choices.wantsBoth ? [this.#shown, this.#beside] : [this.#shown];
    return runs.map((run) => {
      const figure = this.#choices.figureOf(run);
      return { ...figure, name: run.title, width: runs.length > 1 ? halfOf(figure.width) : figure.width };
    });
  }

  #refresh() {
    const [figure] = this.#figures;
    this.#preview.show(addressOf(figure), figure.width);
    this.#outcome.textContent = "";
    this.#showSnippet();
  }

  #showSnippet() {
    const figures = this.#figures;
    const height = 10 * Math.ceil((this.#preview.height + SLACK) / 10);
    const each = figures.map((figure) => ({
      name: figure.name,
      snippet: this.#form === "iframe" ? iframeSnippet(figure, height) : elementSnippet(figure),
    }));
    const whole = each.length > 1 ? pairSnippet(each, this.#choices.figureOf(this.#shown).width) : each[0].snippet;
    const snippet = this.#form === "iframe" ? whole : `${scriptSnippet(figures[0])}\n${whole}`;
    this.#copier.disabled = this.#form === "iframe" && !this.#preview.isMeasured;
    const text = this.#copier.disabled ? "" : snippet;
    if (this.#snippet.value !== text) {
      this.#snippet.value = text;
      // A new height may come while the user is copying by hand.
      if (document.activeElement === this.#snippet) this.#snippet.select();
    }
    for (const choice of this.#switches) choice.ariaPressed = String(choice.value === this.#form);
    this.#help.textContent = FORMS[this.#form].help + (each.length > 1 ? " The preview shows the left figure." : "");
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#snippet.value);
      this.#outcome.textContent = "Copied. Paste it into your page's HTML.";
    } catch {
      this.#outcome.textContent = "The browser would not allow copying. The snippet is selected: copy it from there.";
      this.#snippet.focus();
      this.#snippet.select();
    }
  }
}
