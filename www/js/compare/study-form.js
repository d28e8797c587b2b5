// Building a study: its entries, seeds and sweeps.

import { fieldsOf } from "../lab/form.js";
import { arrange, box, button, byId, element, messageOf } from "../ui/dom.js";
import { EntryCard } from "./entry-card.js";
import { rivalOf } from "./rival.js";
import { seedsAsText, seedsIn } from "./seeds.js";
import { removeChange, shownChanges, takeEntry } from "./study-changes.js";

/** @import { Experiment, Study } from "../../pkg/sightline.js" */
/** @import { Field, Panel, StudyDocument } from "../engine/types.js" */

const input = (/** @type {string} */ name) => byId(`study-${name}`, HTMLInputElement);
const pathOf = (/** @type {number} */ sweep) => byId(`study-path-${sweep}`, HTMLSelectElement);

export class StudyForm {
  /** @type {Study | undefined} */
  #study;
  /** @type {EntryCard[]} */
  #cards = [];
  /** What can be swept, by path. @type {Map<string, Field>} */
  #fields = new Map();
  #onChange;
  #run;
  #hasSweeps = false;

  /**
   * @param {(study: StudyDocument, dragging: boolean) => void} onChange Throws if the core refuses it.
   * @param {() => void} run
   */
  constructor(onChange, run) {
    this.#run = run;
    this.#onChange = onChange;
    button("study-add").addEventListener("click", () =>
      this.attempt(({ entries }) => {
        const first = this.#changing(0);
        entries.push(rivalOf(entries, first));
        first?.free();
      }),
    );
    input("episodes").addEventListener("change", () =>
      this.attempt((study) => (study.episodes = input("episodes").valueAsNumber)),
    );
    input("seeds").addEventListener("change", () =>
      this.attempt((study) => (study.seeds = seedsIn(input("seeds").value))),
    );
    for (const sweep of [0, 1]) {
      pathOf(sweep).addEventListener("change", () => {
        const field = this.#fields.get(pathOf(sweep).value);
        this.attempt(({ sweeps }) =>
          sweeps.splice(sweep, 1, ...(field ? [{ path: field.path, values: usualValues(field) }] : [])),
        );
      });
      const values = input(`values-${sweep}`);
      values.addEventListener("change", () =>
        this.attempt(({ sweeps }) => (sweeps[sweep].values = valuesIn(values.value))),
      );
    }
  }

  /** @param {(study: StudyDocument) => unknown} change After a refusal, which is shown under the form, the boxes hold what is in force. */
  attempt(change) {
    try {
      this.#change(change);
    } catch (error) {
      if (this.#study) this.show(this.#study);
      box("study-error").textContent = messageOf(error);
      // What was pressed may be far above it.
      box("study-error").scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Study} study */
  show(study) {
    this.#study = study;
    /** @type {StudyDocument} */
    const written = JSON.parse(study.json());
    const { entries, seeds, episodes, sweeps } = written;
    this.#hasSweeps = sweeps.length > 0;
    const forms = entries.map((_, place) => this.#formOf(place));
    this.#cards = entries.map((_, place) => this.#cards[place] ?? this.#card(place));
    const swept = sweeps.map(({ path }) => path);
    this.#cards.forEach((card, place) => {
      const changes = using(this.#changing(place), (experiment) => shownChanges(written, place, experiment)) ?? [];
      const { label = "", code } = entries[place];
      card.show({ label, code, panels: forms[place], changes }, swept, entries.length === 1);
    });
    arrange(
      box("study-entries"),
      this.#cards.map(({ root }) => root),
    );
    input("seeds").value = seedsAsText(seeds);
    input("episodes").valueAsNumber = episodes;
    box("study-error").textContent = "";

    const fields = forms
      .flat()
      .flatMap(fieldsOf)
      .filter(({ path }) => path.includes(".") || path === "horizon");
    const canSweep = (/** @type {Field} */ { path, value }) => path !== "agent.kind" && !Array.isArray(value);
    this.#fields = new Map(fields.filter(canSweep).map((field) => [field.path, field]));
    const offers = [...this.#fields].map(([path, { param }]) => [path, `${param.label} (${path})`]);
    for (const place of [0, 1]) {
      const { path = "cases", values } = sweeps[place] ?? { path: "", values: [] };
      const extra = path && !this.#fields.has(path) ? [[path, path]] : [];
      const options = [["", "nothing"], ...extra, ...offers].map(([value, label]) =>
        element("option", { value }, label),
      );
      pathOf(place).replaceChildren(...options);
      pathOf(place).value = path;
      const text = values
        .map((value) => (value instanceof Object && "label" in value ? value.label : `${value}`))
        .join(", ");
      Object.assign(input(`values-${place}`), {
        value: text,
        hidden: !path,
        disabled: values.some((value) => value instanceof Object),
      });
      box(`study-sweep-${place}`).hidden = place > sweeps.length;
    }
  }

  /**
   * @param {(study: StudyDocument) => unknown} change
   * @param {boolean} dragging
   */
  #change(change, dragging = false) {
    const study = JSON.parse(this.#study?.json() ?? "{}");
    change(study);
    this.#onChange(study, dragging);
  }

  /**
   * @param {number} place
   * @returns {Panel[]}
   */
  #formOf(place) {
    return using(this.#experimentOf(place), (experiment) => experiment.form()) ?? [];
  }

  /**
   * With no sweep it is the row's own run, which in a link may have the defaults of an earlier release.
   * @param {number} place
   * @returns Nothing, if the entry suits only some points of the sweep.
   */
  #experimentOf(place) {
    const study = this.#study;
    try {
      return this.#hasSweeps ? study?.entry(place) : study?.experiment(place);
    } catch {
      return undefined;
    }
  }

  /**
   * An experiment that has the entry's changes.
   * @param {number} place
   */
  #changing(place) {
    let experiment = this.#experimentOf(place);
    for (let point = 0; !experiment && point < (this.#study?.points().length ?? 0); point++)
      experiment = this.#study?.experiment(point * this.#cards.length + place);
    return experiment;
  }

  /** @param {number} place */
  #card(place) {
    return new EntryCard(place, {
      run: this.#run,
      rename: (label) => this.attempt(({ entries }) => (entries[place].label = label)),
      remove: () => this.attempt(({ entries }) => entries.splice(place, 1)),
      removeChange: (episode) =>
        this.attempt((study) =>
          using(this.#changing(place), (experiment) => removeChange(study, place, experiment, episode)),
        ),
      edit: (path, value, dragging) => {
        const edited = using(this.#experimentOf(place), (before) => before.with(path, JSON.stringify(value)));
        using(edited, (after) => this.#change((study) => takeEntry(study, place, after), dragging));
      },
    });
  }
}

/**
 * @template Result
 * @param {Experiment | undefined} experiment Is freed afterwards.
 * @param {(experiment: Experiment) => Result} use
 */
function using(experiment, use) {
  try {
    return experiment && use(experiment);
  } finally {
    experiment?.free();
  }
}

/** @param {string} text */
function valuesIn(text) {
  return text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((word) =>
      /^(true|false|null)$/.test(word) ? JSON.parse(word) : Number.isFinite(Number(word)) ? Number(word) : word,
    );
}

/** @param {Field} field */
function usualValues({ param: { domain }, value, unsuitable }) {
  if (domain.type === "switch") return [false, true];
  if (domain.type === "choice")
    return domain.options.map(({ name }) => name).filter((name) => !unsuitable.includes(name));
  if (domain.type !== "number") return [];
  const [low, high] = domain.slider ?? [domain.min, domain.max];
  const spread =
    typeof value === "number" && value > 0
      ? [0.5, 0.75, 1, 1.5, 2].map((times) => times * value)
      : [0, 1, 2, 3].map((place) => low + (place * (high - low)) / 3);
  const rounded = spread.map((number) => (domain.whole ? Math.round(number) : Number(number.toPrecision(3))));
  return [...new Set(rounded.filter((number) => number >= domain.min && number <= domain.max))];
}
