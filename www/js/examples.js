// The examples menu, and the caption that says what the present example shows.

import { Experiment, examples } from "../pkg/sightline.js";
import { box, element, fill } from "./dom.js";

/** @import { Example } from "./types.js" */

export class Examples {
  /** @type {(Example & { link: string })[]} */
  all = examples().map((/** @type {Example} */ example) => {
    const experiment = Experiment.example(example.name);
    const link = experiment.link();
    experiment.free();
    return { ...example, link };
  });

  /** @param {(example: Example & { link: string }) => void} onChoose */
  constructor(onChoose) {
    for (const example of this.all) {
      const { name, title, point } = example;
      const about = element("span", { id: `about-${name}` }, point);
      const attributes = { class: "quiet", "data-example": name, "aria-label": title, "aria-describedby": about.id };
      const entry = element("button", attributes, element("strong", {}, title), about);
      entry.addEventListener("click", () => {
        box("examples").hidePopover();
        onChoose(example);
      });
      box("examples").append(entry);
    }
  }

  /** @param {string} link */
  find(link) {
    return this.all.find((example) => example.link === link);
  }

  /** @param {string} link */
  showCaption(link) {
    const example = this.find(link);
    box("caption").hidden = !example;
    if (example) fill(box("caption"), example, ({ title, point }) => [element("strong", {}, `${title}. `), point]);
  }
}
