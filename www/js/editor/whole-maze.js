// What can be done to the whole maze at once: generate, resize, clear and copy.

import { Sketch, newSeed, patterns } from "../../pkg/sightline.js";
import { box, button, byId, element } from "../ui/dom.js";
import { inform, warn } from "../ui/notices.js";
import { PreviewDialog, wholeNumberIn } from "./preview.js";

/** @import { Theme } from "../ui/theme.js" */
/** @import { Choice } from "../engine/types.js" */

/**
 * @typedef {object} MazeListener
 * @property {() => string[]} rows The present maze's.
 * @property {(rows: string[]) => void} edit The same maze, changed.
 * @property {(sketch: Sketch) => void} replace Another maze altogether.
 */

/**
 * @param {Theme} theme
 * @param {MazeListener} listener
 */
export function offerWholeMazeEdits(theme, listener) {
  offerGenerating(theme, listener);
  offerResizing(theme, listener);
  box("maze-menu").addEventListener("click", () => box("maze-menu").hidePopover(), { capture: true });
  button("clear").addEventListener("click", () => {
    const sketch = new Sketch(listener.rows());
    sketch.clear();
    listener.edit(sketch.rows());
    sketch.free();
  });
  button("copy-maze").addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(`${listener.rows().join("\n")}\n`);
      inform("Maze copied as text. Paste it on this page to bring it back.");
    } catch {
      warn("The browser would not allow copying. Files → Save as a file also has the maze.");
    }
  });
}

/**
 * @param {Theme} theme
 * @param {MazeListener} listener
 */
function offerGenerating(theme, listener) {
  const preview = new PreviewDialog("generate", theme, listener.replace);
  const pattern = byId("generate-pattern", HTMLSelectElement);
  /** @type {Choice[]} */
  const choices = patterns();
  pattern.append(...choices.map(({ name, label }) => element("option", { value: name }, label)));
  const update = () => {
    box("generate-help").textContent = choices[pattern.selectedIndex].help;
    preview.show(() => {
      const numbers = ["width", "height", "corridor", "seed"].map((name) => [name, wholeNumberIn(`generate-${name}`)]);
      return Sketch.generate({ pattern: pattern.value, ...Object.fromEntries(numbers) });
    });
  };
  preview.dialog.addEventListener("input", update);
  button("generate-another").addEventListener("click", () => {
    byId("generate-seed", HTMLInputElement).valueAsNumber = newSeed();
    update();
  });
  button("open-generate").addEventListener("click", () => {
    preview.open();
    update();
  });
}

/**
 * @param {Theme} theme
 * @param {MazeListener} listener
 */
function offerResizing(theme, listener) {
  const preview = new PreviewDialog("resize", theme, (sketch) => listener.edit(sketch.rows()));
  const update = () =>
    preview.show(() => {
      const width = wholeNumberIn("resize-width");
      const height = wholeNumberIn("resize-height");
      const sketch = new Sketch(listener.rows());
      sketch.resize(width, height);
      return sketch;
    });
  preview.dialog.addEventListener("input", update);
  button("open-resize").addEventListener("click", () => {
    byId("resize-width", HTMLInputElement).valueAsNumber = listener.rows()[0].length;
    byId("resize-height", HTMLInputElement).valueAsNumber = listener.rows().length;
    preview.open();
    update();
  });
}
