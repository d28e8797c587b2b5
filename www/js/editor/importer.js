// The import dialog: a preview of the world, what was assumed about its file, and the means to correct that.

import { Source, formats, mapNamedBy } from "../../pkg/sightline.js";
import { box, button, byId, element, fill } from "../ui/dom.js";
import { TOPICS, manualLink } from "../ui/manual.js";
import { ImportedWorld } from "./imported-world.js";
import { Legend } from "./legend.js";
import { PreviewDialog, wholeNumberIn } from "./preview.js";

/** @import { Experiment, Sketch } from "../../pkg/sightline.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Imported, Incoming, Point } from "../engine/types.js" */

/** A longer text would make its box slow. */
const MAX_EDITABLE = 100_000;
/** What each kind of world is called. @type {Record<string, string>} */
const NOUNS = { maze: "maze", gridworld: "gridworld", bandit: "bandit", mdp: "MDP" };

/** @typedef {[Imported, Sketch, Experiment | undefined]} Reading A maze has no experiment. */

const select = (/** @type {string} */ name) => byId(`import-${name}`, HTMLSelectElement);
const input = (/** @type {string} */ name) => byId(`import-${name}`, HTMLInputElement);

export class Importer {
  /** @type {PreviewDialog<Sketch | ImportedWorld>} */
  #preview;
  #text = byId("import-text", HTMLTextAreaElement);
  #legend = new Legend(byId("import-legend", HTMLTableElement));
  /** Each one's name and label, and whether it has rewards that a gridworld keeps. @type {[string, string, boolean][]} */
  #formats = formats();
  /** @type {Incoming | null} */
  #file = null;
  /** The file, decoded once for all its readings. @type {Source | null} */
  #source = null;
  /** @type {string | undefined} */
  #scenario;
  /** Why the last reading's guesses cannot be trusted. @type {string | null} */
  #doubt = null;

  /**
   * @param {Theme} theme
   * @param {(sketch: Sketch, hasGymnasiumMoves: boolean) => void} acceptMaze
   * @param {(json: string) => void} acceptExperiment For any other world.
   */
  constructor(theme, acceptMaze, acceptExperiment) {
    this.#preview = new PreviewDialog("import", theme, (/** @type {Sketch | ImportedWorld} */ shown) => {
      if (shown instanceof ImportedWorld) acceptExperiment(shown.experiment.json());
      else acceptMaze(shown, !box("import-gymnasium-field").hidden && input("gymnasium").checked);
    });
    const { dialog, canvas } = this.#preview;
    dialog.append(manualLink(TOPICS.import));
    select("format").append(...this.#formats.map(([value, label]) => element("option", { value }, label)));
    dialog.addEventListener("input", ({ target }) => {
      if (target === this.#text) this.#takeEditedText();
      if (target === select("format")) select("wall").replaceChildren();
      if (target === select("format") || target === select("wall")) this.#legend.reset();
      this.#update();
    });
    button("import-confirm").addEventListener("click", () => {
      this.#legend.confirm();
      this.#update();
      button("import-accept").focus();
    });
    canvas.addEventListener("click", (event) => {
      if (dialog.dataset.kind === "bandit" || dialog.dataset.kind === "mdp") return;
      input(input("place-start").checked ? "start" : "goals").value = this.#preview.cellAt(event).join();
      this.#update();
    });
  }

  /** @param {Incoming[]} files A maze, a scenario for it, or both. Either may join one that came before. */
  receive(files) {
    if (!this.#preview.dialog.open) {
      this.#scenario = undefined;
      this.#take(null);
    }
    const scenario = files.find(({ text }) => text && mapNamedBy(text));
    const mazes = files.filter(({ text }) => !text || !mapNamedBy(text));
    const map = mapNamedBy(scenario?.text ?? this.#scenario ?? "");
    const maze = mazes.find(({ name }) => name === map) ?? mazes[0];
    if (scenario || (maze && this.#file && maze.name !== map)) this.#scenario = scenario?.text;
    if (maze) this.#take(maze);
    for (const name of ["start", "goals", "cell", "start-state", "deviation"]) input(name).value = "";
    input("problem").value = "1";
    select("format").value = "";
    select("wall").replaceChildren();
    this.#legend.reset();
    this.#showFieldsOf("maze");
    const { name = "", text = "", bytes } = this.#file ?? {};
    this.#text.hidden = bytes !== undefined || text.length > MAX_EDITABLE;
    this.#text.value = this.#text.hidden ? "" : text;
    box("import-name").textContent = mazes.length > 1 ? `${name} (one file at a time)` : name;
    this.#preview.open();
    this.#update();
  }

  /** @param {Incoming | null} maze */
  #take(maze) {
    this.#source?.free();
    this.#file = maze?.bytes || maze?.text?.trim() || maze?.name ? maze : null;
    this.#source = null;
    this.#preview.sourceSize = (maze?.bytes ?? maze?.text)?.length ?? 0;
  }

  /** What the user has said of a symbol holds wherever the text still has it. */
  #takeEditedText() {
    const text = this.#text.value;
    const wall = select("wall").value;
    this.#take({ name: "", text });
    if (!this.#file || !(wall || this.#legend.isMended)) {
      select("wall").replaceChildren();
      return this.#legend.reset();
    }
    try {
      this.#source = Source.text(text);
      const [{ symbols, wallChoices }, sketch, experiment] = /** @type {Reading} */ (
        this.#source.read({ format: select("format").value || undefined })
      );
      sketch.free();
      experiment?.free();
      this.#legend.limitTo((chosen) => symbols.some(({ symbol }) => symbol === chosen));
      offerWalls(wallChoices, wall);
    } catch {
      // The text is no maze without the user's choices, so the core cannot list its symbols.
      this.#legend.limitTo((chosen) => text.includes(chosen === "blank" ? " " : chosen));
    }
  }

  #update() {
    box("import-options").hidden = !this.#file;
    box("import-about").hidden = Boolean(this.#file);
    box("import-cell-field").hidden = !this.#file?.bytes;
    box("import-problem-field").hidden = !this.#scenario;
    box("import-gymnasium-field").hidden = box("import-gridworld-field").hidden = true;
    box("import-summary").hidden = box("import-notes").hidden = true;
    this.#doubt = null;
    this.#preview.show(
      () => this.#read(true),
      () => this.#read(false),
    );
    box("import-confirm-field").hidden = !this.#doubt;
    if (this.#doubt) this.#preview.refuse(`${this.#doubt} Correct the legend, or confirm it.`);
  }

  /** @param {boolean} withMarkers Whether to take the start, the goals and the deviation from the form. */
  #read(withMarkers) {
    if (!this.#file && this.#scenario)
      throw new Error(`This scenario needs its map. Add ${mapNamedBy(this.#scenario)}.`);
    if (!this.#file) return null;
    this.#source ??= this.#file.bytes ? Source.png(this.#file.bytes) : Source.text(this.#file.text ?? "");
    const source = this.#source;
    const options = {
      format: select("format").value || undefined,
      wall: select("wall").value || undefined,
      legend: this.#legend.choices,
      cell: input("cell").value ? input("cell").valueAsNumber : undefined,
      scenario: this.#scenario,
      problem: this.#scenario ? wholeNumberIn("import-problem") : undefined,
      ...(withMarkers && {
        start: cellsIn("start")[0],
        goals: cellsIn("goals"),
        start_state: input("start-state").value.trim() || undefined,
        deviation: input("deviation").value ? input("deviation").valueAsNumber : undefined,
      }),
    };
    let [imported, sketch, experiment] = /** @type {Reading} */ (source.read(options));
    // Only the format tells whether these boxes apply, so a gridworld takes a second reading.
    const [, label, hasRewards] = this.#formats.find(([name]) => name === imported.format) ?? [];
    const isLake = imported.format === "frozenlake";
    box("import-gridworld-field").hidden = !hasRewards;
    box("import-gymnasium-field").hidden = !isLake;
    if (hasRewards && input("gridworld").checked) {
      sketch.free();
      const asGridworld = { ...options, gridworld: true, gymnasium_moves: isLake && input("gymnasium").checked };
      [imported, sketch, experiment] = /** @type {Reading} */ (source.read(asGridworld));
    }
    this.#doubt = imported.doubt;
    const { width, height } = sketch;
    const what = width ? `${width} × ${height} cells` : imported.kind === "mdp" ? "An MDP" : "A bandit";
    this.#report(imported, `${what}, read as ${label}`);
    if (!experiment) return sketch;
    sketch.free();
    return new ImportedWorld(experiment, width ? what : imported.legend, { width, height });
  }

  /** @param {string} kind Of world. */
  #showFieldsOf(kind) {
    const { dialog } = this.#preview;
    dialog.dataset.kind = kind;
    for (const field of dialog.querySelectorAll("[data-kinds]")) {
      field.toggleAttribute("hidden", !field.getAttribute("data-kinds")?.split(" ").includes(kind));
    }
    button("import-accept").textContent = `Import this ${NOUNS[kind]}`;
  }

  /**
   * @param {Imported} imported
   * @param {string} summary
   */
  #report({ kind, legend, symbols, notes, wallChoices }, summary) {
    this.#showFieldsOf(kind);
    box("import-summary").hidden = box("import-notes").hidden = false;
    fill(box("import-summary"), [summary, legend], () => [element("strong", {}, summary), `: ${legend}`]);
    fill(box("import-notes"), notes, () => [element("ul", {}, ...notes.map((note) => element("li", {}, note)))]);
    this.#legend.show(symbols);
    if (select("wall").length === 0) offerWalls(wallChoices);
  }
}

/**
 * @param {string[]} names The first is left to the core, which then says how sure it is.
 * @param {string} [chosen]
 */
function offerWalls(names, chosen) {
  select("wall").replaceChildren(
    ...names.map((name, place) =>
      element("option", { value: place ? name : "", ...(name === chosen && { selected: "" }) }, name),
    ),
  );
}

/**
 * @param {string} name Of an input that holds cells such as "3,5; 4,5".
 * @returns {Point[]}
 */
function cellsIn(name) {
  const numbers =
    input(name)
      .value.match(/-?\d{1,6}|[^\s,;()]/g)
      ?.map(Number) ?? [];
  if (numbers.length % 2 === 1 || numbers.some(Number.isNaN) || (name === "start" && numbers.length > 2)) {
    throw new Error(`Give the ${name} as a column and a row, such as 3,5.`);
  }
  return numbers.flatMap((column, place) =>
    place % 2 === 0 ? [/** @type {Point} */ ([column, numbers[place + 1]])] : [],
  );
}
