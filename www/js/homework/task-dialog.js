// Set as a task: what may change, the goal, and the link to hand out.

import { Experiment } from "../../pkg/sightline.js";
import { show, withExperiment } from "../api/experiment.js";
import { taskIn } from "../api/judge.js";
import { measureNamed, measures } from "../api/measures.js";
import { checkGoal, checkRules } from "../api/task-check.js";
import { publicSite } from "../app/address.js";
import { opened } from "../app/opened.js";
import { bare, codeIn, setupLink, withStandIn } from "../code/setup.js";
import { share } from "../engine/pool.js";
import { fieldsOf } from "../lab/form.js";
import { allows } from "../lab/task-banner.js";
import { element, messageOf } from "../ui/dom.js";
import { TOPICS } from "../ui/manual.js";
import { action, addDialog, capitalised, inFigures, labelled, ticked } from "./dialog-parts.js";

/** @import { Report, Resolved } from "../api/api.js" */
/** @import { App } from "../app/app.js" */
/** @import { Panel } from "../engine/types.js" */

/** @type {Record<string, string>} */
const LABELS = {
  "world.kind": "Which world",
  "metric.kind": "Which metric",
  "agent.kind": "Which agent",
  "world.rows": "The maze's drawing",
  changes: "Changes midway",
};
const OF_THE_RUN = ["horizon", "episodes", "seed", "changes"];

/** Made at first use. @type {TaskDialog | undefined} */
let made;

/** @param {App} app */
export function openTaskDialog(app) {
  (made ??= new TaskDialog(app)).open();
}

class TaskDialog {
  #app;
  #root;
  #fromScreen = element("input", { type: "checkbox" });
  #fromScreenLabel = ticked(
    this.#fromScreen,
    "Start from the settings now on screen, in place of the task's own start",
  );
  #asksForAgent = element("input", { type: "checkbox" });
  #asksLabel = ticked(this.#asksForAgent, "Ask for an agent. The code in the editor is the starter");
  #choices = element("div", { class: "may-change" });
  #figure = element("select");
  #under = element("input", { type: "number", step: "any" });
  #over = element("input", { type: "number", step: "any" });
  #standing = element("p", { class: "help" });
  #progress = element("progress", { "aria-label": "Running the start" });
  #wording = element("p", { class: "wording", role: "status" });
  #error = element("p", { class: "error", role: "alert" });
  #box = element("input", { type: "text", readonly: "", "aria-label": "The task's link" });
  #try = action("Try it", () => this.#tryIt());
  #copy = action("Copy the task's link", () => this.#app.address.copy("It opens the task.", this.#box.value), {
    class: "primary",
  });
  /** The link of what students begin from. */
  #start = "";
  /** The start's run, or why it has none. Undefined while it is running. @type {Report | Error | undefined} */
  #report;
  #running = new AbortController();
  /** Empty until the task is sound. */
  #link = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#figure.append(...measures().map(({ name, label }) => new Option(label, name)));
    const goal = [labelled("Figure", this.#figure), labelled("Under", this.#under), labelled("Over", this.#over)];
    this.#root = addDialog(
      "set-task",
      "Set as a task",
      TOPICS.task,
      this.#fromScreenLabel,
      this.#asksLabel,
      element("h3", {}, "What may students change?"),
      this.#choices,
      element("h3", {}, "What is the goal?"),
      element("div", { class: "menus" }, ...goal),
      this.#standing,
      this.#progress,
      element(
        "footer",
        {},
        this.#wording,
        this.#error,
        this.#box,
        this.#try,
        this.#copy,
        action("Close", () => this.#root.close()),
      ),
    );
    this.#root.addEventListener("input", ({ target }) =>
      target === this.#fromScreen || target === this.#asksForAgent ? this.#takeStart(this.#paths()) : this.#update(),
    );
    this.#root.addEventListener("close", () => this.#running.abort());
  }

  open() {
    const { view, link } = this.#app.store.experiment;
    this.#fromScreen.checked = false;
    this.#asksForAgent.checked = Boolean(view.task ? view.task.code : view.code);
    this.#asksLabel.hidden = !codeIn(view);
    const isStarterEdited = view.task?.code && view.code && view.code.text !== view.task.code.text;
    this.#fromScreenLabel.hidden = !view.task || (this.#startLink() === link && !isStarterEdited);
    // What was typed for this start and not yet tried is still there after a look at the Lab.
    const isResumed = !view.task && this.#start === this.#startLink();
    if (!isResumed) {
      this.#figure.value = measureNamed(view.task?.goal.figure).name;
      this.#under.value = `${view.task?.goal.under ?? ""}`;
      this.#over.value = `${view.task?.goal.over ?? ""}`;
    }
    this.#takeStart(isResumed ? this.#paths() : (view.task?.may_change ?? []));
    this.#root.showModal();
  }

  /** A lecturer who has tried the task has its solution on screen, which must not become the start unasked. */
  #startLink() {
    const onScreen = this.#app.store.experiment;
    const start = (this.#fromScreen.checked ? undefined : onScreen.view.task?.start) ?? setupLink(onScreen);
    const link = withExperiment(start, (experiment) => experiment.link());
    return this.#asksForAgent.checked ? withStandIn(link) : link;
  }

  /** Likewise, their own code must not become the starter. */
  #starter() {
    const { view } = this.#app.store.experiment;
    const code = (this.#fromScreen.checked ? undefined : view.task?.code) ?? codeIn(view);
    return code && this.#asksForAgent.checked ? bare(code) : undefined;
  }

  /** @param {readonly string[]} paths Those to tick. */
  #takeStart(paths) {
    this.#start = this.#startLink();
    this.#choices.replaceChildren(...choicesFor(this.#start, paths, this.#asksForAgent.checked));
    this.#running.abort();
    this.#running = new AbortController();
    const take = (/** @type {Report | Error} */ report) => {
      this.#report = report;
      this.#update();
    };
    this.#report = undefined;
    share([{ report: this.#start }], take, { signal: this.#running.signal }).catch(take);
    this.#update();
  }

  /** A whole section stands for its fields. */
  #paths() {
    const paths = [...this.#choices.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    return paths.filter((path) => !path.includes(".") || !paths.includes(path.split(".")[0]));
  }

  #update() {
    const paths = this.#paths();
    for (const box of this.#choices.querySelectorAll("input")) {
      box.disabled = !paths.includes(box.value) && allows(paths, box.value);
    }
    this.#standing.textContent = this.#standingInWords();
    this.#progress.hidden = Boolean(this.#report);
    this.#link = this.#error.textContent = this.#wording.textContent = "";
    try {
      this.#wording.textContent = this.#compose(paths);
    } catch (error) {
      this.#error.textContent = messageOf(error);
    }
    this.#box.value = this.#link && publicSite() + this.#link;
    this.#box.hidden = this.#try.disabled = this.#copy.disabled = !this.#link;
  }

  #standingInWords() {
    const [{ name, words }, report] = [measureNamed(this.#figure.value), this.#report];
    if (!report) return "Running the start, to see where it stands…";
    if (report instanceof Error) return `The start does not run to its end. ${report.message}`;
    const measured = report.measures[name];
    if (!measured) return `This experiment has no figure for ${words}.`;
    const who = this.#asksForAgent.checked ? "For a random walker" : "With nothing changed";
    return `${who}, ${words} is ${inFigures(measured.value)} (${measured.precision}).`;
  }

  /**
   * Makes the link once all is there, and throws if the task is refused.
   * @param {string[]} paths
   * @returns {string} What the student will read, or what is still missing.
   */
  #compose(paths) {
    if (this.#under.validity.badInput || this.#over.validity.badInput) throw new Error("The goal must be a number.");
    const [under, over] = [this.#under, this.#over].map(({ value }) => (value ? Number(value) : undefined));
    const code = this.#starter();
    if (paths.length === 0 && !code) return "Tick at least one thing that students may change.";
    if (under === undefined && over === undefined) return "Give a number to get under, or over.";
    const report = this.#report;
    if (report instanceof Error) throw report;
    const { title, note, layers, speed } = this.#app.store.experiment.view;
    const goal = { figure: this.#figure.value, under, over };
    /** @type {Resolved} */
    const whole = {
      ...show(this.#start),
      view: { title, note, layers, speed, task: { may_change: paths, goal, code } },
    };
    const task = taskIn(whole);
    checkRules(task);
    if (!report) return "The goal is checked once the start has run.";
    checkGoal(task, report);
    return withExperiment(whole, (experiment) => {
      const verdict = experiment.judged(JSON.stringify(task), JSON.stringify(report.measures));
      this.#link = experiment.link();
      return verdict.task + (verdict.isMet ? " The start meets this goal already." : "");
    });
  }

  #tryIt() {
    this.#root.close();
    this.#app.store.open(opened(Experiment.fromLink(this.#link)), "paused");
  }
}

/**
 * A group of checkboxes for each section of the experiment, and one for the run.
 * @param {string} start
 * @param {readonly string[]} chosen
 * @param {boolean} asksForAgent
 */
function choicesFor(start, chosen, asksForAgent) {
  /** @type {[Panel[], boolean]} */
  const [panels, usesMetric] = withExperiment(start, (experiment) => [experiment.form(), experiment.usesMetric()]);
  const labels = new Map(panels.flatMap(fieldsOf).map(({ path, param }) => [path, `${param.label} ${param.symbol}`]));
  if (show(start).world.rows) labels.set("world.rows", "");
  // A task from the command line may free a field of another kind.
  for (const path of chosen) if (!labels.has(path)) labels.set(path, path);
  /** @type {(path: string, words?: string) => HTMLElement} */
  const choice = (path, words = LABELS[path] ?? labels.get(path)) => {
    const box = element("input", { type: "checkbox", value: path });
    box.checked = chosen.includes(path);
    return ticked(box, words?.trim() ?? path);
  };
  /** @type {(title: string, choices: HTMLElement[]) => HTMLElement} */
  const group = (title, choices) => element("fieldset", {}, element("legend", {}, title), ...choices);
  const hasMetric = usesMetric || asksForAgent || chosen.some((path) => path.startsWith("metric"));
  const sections = [...(asksForAgent ? [] : ["agent"]), "world", ...(hasMetric ? ["metric"] : [])].map((section) => {
    const fields = [...labels.keys()].filter((path) => path.startsWith(`${section}.`)).map((path) => choice(path));
    return group(capitalised(section), [...fields, choice(section, `Anything about the ${section}`)]);
  });
  const ofTheRun = OF_THE_RUN.map((path) => choice(path));
  return [...sections, group("Run", ofTheRun)];
}
