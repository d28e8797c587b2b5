// What can be done to the whole maze at once: generate, resize, clear and copy.

import { Sketch as Generator, patterns } from "../pkg/complete.js";
import { Sketch, newSeed } from "../pkg/sightline.js";
import { box, button, byId, element, fill } from "./dom.js";
import { inform, warn } from "./notices.js";
import { withComplete } from "./on-demand.js";
import { PreviewDialog, adopted, wholeNumberIn } from "./preview.js";

/** @import { Theme } from "./theme.js" */
/** @import { Choice } from "./types.js" */

/**
 * @typedef {object} RemakeListener
 * @property {() => string[]} rows The present maze's.
 * @property {(rows: string[]) => void} edit The same maze, changed.
 * @property {(sketch: Sketch) => void} replace Another maze altogether.
 */

/**
 * @param {Theme} theme
 * @param {RemakeListener} listener
 */
export function offerRemaking(theme, listener) {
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
 * @param {RemakeListener} listener
 */
function offerGenerating(theme, listener) {
  const preview = new PreviewDialog("generate", theme, listener.replace);
  const pattern = byId("generate-pattern", HTMLSelectElement);
  /** @type {Choice[]} */
  let choices = [];
  const update = () => {
    box("generate-help").textContent = choices[pattern.selectedIndex].help;
    preview.show(() => {
      const numbers = ["width", "height", "corridor", "seed"].map((name) => [name, wholeNumberIn(`generate-${name}`)]);
      return adopted(Generator.generate({ pattern: pattern.value, ...Object.fromEntries(numbers) }));
    });
  };
  preview.dialog.addEventListener("input", update);
  button("generate-another").addEventListener("click", () => {
    byId("generate-seed", HTMLInputElement).valueAsNumber = newSeed();
    update();
  });
  button("open-generate").addEventListener("click", () =>
    withComplete("The generator", () => {
      choices = patterns();
      fill(pattern, choices, () => choices.map(({ name, label }) => element("option", { value: name }, label)));
      preview.open();
      update();
    }),
  );
}

/**
 * @param {Theme} theme
 * @param {RemakeListener} listener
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
