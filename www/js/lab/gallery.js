// The examples as pictures, grouped by the question that each answers.

import { Experiment, examples, studyOfExample } from "../../pkg/sightline.js";
import { opened } from "../app/opened.js";
import { pictureUrl } from "../engine/sources.js";
import { playingUnlessStill } from "../engine/stillness.js";
import { box, element } from "../ui/dom.js";
import { clearNotices } from "../ui/notices.js";

/** @import { Store } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Example } from "../engine/types.js" */

export class Gallery {
  #examples = /** @type {Example[]} */ (examples());
  #store;
  #theme;
  #runStudy;

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {(json: string) => void} runStudy
   */
  constructor(store, theme, runStudy) {
    this.#runStudy = runStudy;
    this.#store = store;
    this.#theme = theme;
    box("examples").addEventListener("beforetoggle", () => this.#fill(), { once: true });
  }

  /** @param {string} name A button that opens this example, with its picture and its title. */
  tile(name) {
    const { title = name } = this.#examples.find((example) => example.name === name) ?? {};
    const picture = element("img", { alt: "", loading: "lazy" });
    const colour = () => (picture.src = pictureUrl(`${name}-${this.#theme.dark ? "dark" : "light"}`));
    this.#theme.addEventListener("change", colour);
    colour();
    const tile = element("button", { class: "quiet tile", "aria-label": title }, picture, element("strong", {}, title));
    tile.addEventListener("click", () => {
      box("examples").togglePopover(false);
      clearNotices();
      const study = studyOfExample(name);
      if (study) this.#runStudy(study);
      else this.#store.open(opened(Experiment.example(name)), playingUnlessStill());
    });
    return tile;
  }

  #fill() {
    for (const question of new Set(this.#examples.map(({ group }) => group))) {
      const answers = this.#examples.filter(({ group }) => group === question).map((example) => this.#entry(example));
      box("examples").append(element("h2", {}, question), element("div", { class: "tiles" }, ...answers));
    }
  }

  /** @param {Example} example */
  #entry({ name, point }) {
    const tile = this.tile(name);
    const about = tile.appendChild(element("span", { id: `about-${name}` }, point));
    tile.dataset.example = name;
    tile.setAttribute("aria-describedby", about.id);
    return tile;
  }
}
