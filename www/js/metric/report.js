// Is this metric any good? The experiment's metric beside others, each measured by a worker.

import { Experiment } from "../../pkg/sightline.js";
import { share } from "../engine/pool.js";
import { CanvasStack } from "../lab/canvas-stack.js";
import { element, fill, messageOf } from "../ui/dom.js";
import { TOPICS, manualLink } from "../ui/manual.js";
import { MetricColumn } from "./column.js";

/** @import { Theme } from "../ui/theme.js" */
/** @import { Choice, MetricCard, Panel, Point, WrongGuess } from "../engine/types.js" */

/** @typedef {{ experiment: Experiment, form: Panel[], rows?: string[] }} Subject */

const INTRODUCTION =
  "A metric claims that states which are near have nearly the same Q*. A coarse one needs a small cover, and makes wrong guesses: the pairs above the line. Where the agent can stand only on the centres of cells, only those are compared.";
const HINT =
  "Point at a dot above the line, or use the arrow keys on a plot, to see its two states on the map. The dots are a sample, with up to 650 from each side of the line.";
/** At first, this many other metrics stand beside the experiment's. */
const USUAL_OTHERS = 2;
/** Milliseconds without an edit, after which the measuring begins. A slider makes many edits. */
const SETTLING = 250;

export class MetricReport {
  #theme;
  #showPair;
  #map;
  #choices = element("div", { class: "metric-choices", role: "group", "aria-label": "Metrics to set beside it" });
  #columns = element("div", { class: "metric-columns" });
  #reading = element("p", { class: "help", role: "status" }, HINT);
  /** The kinds that are wanted beside the experiment's. @type {Set<string> | undefined} */
  #chosen;
  /** @type {Subject | undefined} */
  #subject;
  /** What the columns depend on. */
  #key = "";
  /** By kind. The experiment's own has no name. @type {Map<string, MetricColumn>} */
  #measured = new Map();
  #work = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {Theme} theme
   * @param {(pair: [Point, Point] | null) => void} showPair On the Lab's own map.
   */
  constructor(root, theme, showPair) {
    this.#theme = theme;
    this.#showPair = showPair;
    const map = element("div", { class: "map", role: "img", "aria-label": "The world, with the pair pointed at" });
    this.#map = new CanvasStack(map, theme);
    this.#map.showLayers([]);
    const where = element("div", { class: "metric-where" }, map, this.#reading);
    root.append(element("p", {}, INTRODUCTION), this.#choices, this.#columns, where, manualLink(TOPICS.metric));
  }

  /** @param {Subject | undefined} subject None while the report is out of sight. */
  show(subject) {
    this.#subject = subject;
    if (!subject) return this.#stop();
    const { experiment, form, rows } = subject;
    const key = experiment.metricReportKey();
    if (key !== this.#key) {
      this.#key = key;
      this.#measured.forEach((column) => column.dispose());
      this.#measured.clear();
      this.#point(null);
      this.#map.experiment?.free();
      this.#map.experiment = Experiment.fromLink(experiment.link());
      this.#map.root.style.setProperty("--shape", rows ? `${rows[0].length} / ${rows.length}` : "1");
      this.#map.remount();
    }
    const panel = form.find(({ section }) => section === "metric");
    // With no vectors of its own, an embedding is only a ruler.
    const others = panel?.kinds.filter(({ name }) => name !== panel.kind && name !== "embedding") ?? [];
    const chosen = (this.#chosen ??= new Set(others.slice(0, USUAL_OTHERS).map(({ name }) => name)));
    fill(this.#choices, others, () => others.map((kind) => this.#choice(kind, chosen)));
    this.#measure(experiment.link(), ["", ...others.map(({ name }) => name).filter((name) => chosen.has(name))]);
  }

  /**
   * @param {Choice} kind
   * @param {Set<string>} chosen
   */
  #choice({ name, label, help }, chosen) {
    const tick = element("input", { type: "checkbox" });
    tick.checked = chosen.has(name);
    tick.addEventListener("change", () => {
      if (!chosen.delete(name)) chosen.add(name);
      this.show(this.#subject);
    });
    return element("label", { class: "tick", title: help }, tick, label);
  }

  /**
   * @param {string} link
   * @param {string[]} kinds
   */
  #measure(link, kinds) {
    const columns = kinds.map(
      (kind) => this.#measured.get(kind) ?? new MetricColumn(this.#theme, (guess) => this.#point(guess)),
    );
    columns.forEach((column, place) => this.#measured.set(kinds[place], column));
    this.#columns.replaceChildren(...columns.map(({ root }) => root));
    this.#stop();
    const { signal } = this.#work;
    const errands = kinds.filter((_, place) => !columns[place].isDone).map((metric) => ({ judge: link, metric }));
    /** @type {(card: MetricCard, errand: { metric: string }) => void} */
    const take = (card, { metric }) => this.#measured.get(metric)?.show(card);
    const fail = (/** @type {unknown} */ error) => columns.forEach((column) => column.fail(messageOf(error)));
    setTimeout(() => signal.aborted || share(errands, take, { signal }).catch(fail), SETTLING);
  }

  #stop() {
    this.#work.abort();
    this.#work = new AbortController();
  }

  /** @param {WrongGuess | null} guess */
  #point(guess) {
    this.#reading.textContent = guess?.words ?? HINT;
    this.#map.showPair(guess?.places ?? null);
    this.#showPair(guess?.places ?? null);
  }
}
