// One entry of a study: its name, agent, metric and changes.

import { keyOf } from "../charts/series.js";
import { allow } from "../code/consent.js";
import { STAND_IN } from "../code/setup.js";
import { fieldsOf } from "../lab/form.js";
import { ExplorerFields } from "../race/explorer-fields.js";
import { element, fill } from "../ui/dom.js";

/** @import { Edit } from "../ui/fields.js" */
/** @import { Code, Panel } from "../engine/types.js" */
/** @import { ShownChange } from "./study-changes.js" */

/**
 * @typedef {object} ShownEntry
 * @property {string} label
 * @property {Code} [code]
 * @property {Panel[]} panels Its experiment's form. Empty if it suits only some points of the sweep.
 * @property {ShownChange[]} changes
 */

export class EntryCard {
  #name = element("input", { type: "text", maxlength: 80, "aria-label": "Entry's name" });
  #remove = element("button", { class: "quiet", "aria-label": "Remove entry", title: "Remove this entry" }, "✕");
  #swept = element("p", { class: "help" });
  #changes = element("ul", { class: "entry-changes", "aria-label": "Changes" });
  #text = element("pre", { role: "region", tabindex: 0 });
  #codeTitle = element("summary");
  #runCode = element("button", { title: "Runs the study, with this code in a sandbox" }, "Run my agent");
  #codeParts = element(
    "div",
    { class: "entry-code" },
    element("details", {}, this.#codeTitle, this.#text),
    this.#runCode,
  );
  /** @type {Code | undefined} */
  #code;
  #fields;
  #removeChange;

  /**
   * @param {number} place
   * @param {{ edit: Edit, rename: (label: string) => void, remove: () => void, run: () => void, removeChange: (episode: number) => void }} listener
   */
  constructor(place, { edit, rename, remove, run, removeChange }) {
    this.#text.ariaLabel = `Code of entry ${place + 1}`;
    this.#runCode.addEventListener("click", () => {
      if (this.#code) allow(this.#code);
      run();
    });
    this.#removeChange = removeChange;
    this.#fields = new ExplorerFields(edit);
    this.#name.addEventListener("change", () => rename(this.#name.value));
    this.#remove.addEventListener("click", remove);
    const heading = element("div", { class: "row" }, keyOf(place), this.#name, this.#remove);
    this.root = element(
      "div",
      { class: "entry", role: "group", "aria-label": `Entry ${place + 1}` },
      heading,
      this.#codeParts,
      ...this.#fields.parts,
      this.#swept,
      this.#changes,
    );
  }

  /**
   * @param {ShownEntry} entry
   * @param {(string | undefined)[]} swept The paths of the sweeps. No run has the entry's own value there.
   * @param {boolean} isAlone
   */
  show({ label, code, panels, changes }, swept, isAlone) {
    this.#code = code;
    this.#codeParts.hidden = !code;
    this.#text.textContent = code?.text ?? "";
    const isReplaced = (/** @type {Panel} */ { section, kind }) =>
      code && section === "agent" && kind === STAND_IN.kind;
    const isMetric = Boolean(code) && !panels.some(isReplaced);
    const isSettled = (/** @type {string} */ section) =>
      swept.includes(`${section}.kind`) || (isMetric && section === "metric");
    this.#codeTitle.textContent = isMetric ? "Code of its metric" : "Code";
    this.#name.value = label;
    this.#remove.disabled = isAlone;
    this.#fields.show(
      panels
        .filter((panel) => !isReplaced(panel))
        .map((panel) => ({
          ...panel,
          kinds: isSettled(panel.section) ? [] : panel.kinds,
          fields: panel.fields.filter(({ path }) => !swept.includes(path)),
        })),
    );
    const taken = panels.flatMap(fieldsOf).filter(({ path }) => /^(agent|metric)\./.test(path) && swept.includes(path));
    this.#swept.hidden = taken.length === 0;
    this.#swept.textContent = `Set by the sweep: ${taken.map(({ param }) => param.label).join(", ")}.`;
    this.#changes.hidden = changes.length === 0;
    fill(this.#changes, changes, () => changes.map((change) => this.#item(change)));
  }

  /** @param {ShownChange} change */
  #item({ episode, words, isShared }) {
    const name = `Remove the change at episode ${episode}${isShared ? " from every entry" : ""}`;
    const remover = element("button", { class: "quiet", "aria-label": name, title: name }, "✕");
    remover.addEventListener("click", () => this.#removeChange(episode));
    const text = element("span", {}, `From episode ${episode.toLocaleString("en")}: ${words}`);
    if (isShared) text.append(" ", element("small", {}, "(the study's)"));
    return element("li", { class: "change" }, text, remover);
  }
}
