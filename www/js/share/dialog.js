// The Share dialog: what the link tells its receiver, and the link as a QR code, a moving picture or a figure.

import { Experiment } from "../../pkg/sightline.js";
import { publicLink } from "../app/address.js";
import { opened } from "../app/opened.js";
import { openEmbedDialog } from "../embed/dialog.js";
import { openMarksDialog } from "../homework/marks-dialog.js";
import { openTaskDialog } from "../homework/task-dialog.js";
import { box, button, byId, messageOf } from "../ui/dom.js";
import { TOPICS, manualLink } from "../ui/manual.js";
import { offerGif } from "./gif.js";
import { showQrCode } from "./qr-code.js";

/** @import { App } from "../app/app.js" */
/** @import { LinkView, Showing } from "../engine/types.js" */

const TICKS = /** @type {const} */ (["at", "layers", "speed"]);

/** Made at first use. @type {ShareDialog | undefined} */
let made;

/** @param {App} app */
export function openShareDialog(app) {
  (made ??= new ShareDialog(app)).open();
}

class ShareDialog {
  #root = byId("share", HTMLDialogElement);
  #title = byId("share-title", HTMLInputElement);
  #note = byId("share-note", HTMLTextAreaElement);
  #app;
  /** As it was when the dialog was opened. @type {Showing} */
  #showing = {};

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#root.append(manualLink(TOPICS.share));
    box("share-fields").addEventListener("input", () => this.#takeFields());
    this.#root.addEventListener("submit", (event) => {
      event.preventDefault();
      app.address.copy();
    });
    button("share-close").addEventListener("click", () => this.#root.close());
    button("qr-enlarge").addEventListener("click", () => this.#enlarge(!this.#root.classList.contains("projected")));
    button("open-embed").addEventListener("click", () => {
      this.#root.close();
      openEmbedDialog(app);
    });
    button("open-task").addEventListener("click", () => {
      this.#root.close();
      // A task is set in the Lab.
      const { place, race } = app.store;
      if (place === "race" && race) {
        const { title, note, layers } = race.view;
        app.store.open({ ...opened(Experiment.fromLink(race.link)), view: { title, note, layers } }, "paused");
      }
      openTaskDialog(app);
    });
    button("open-marks").addEventListener("click", () => openMarksDialog(app.store));
    offerGif(this.#root, app.theme, () => {
      const { film } = this.#showing;
      return film && { ...film, title: this.#title.value.trim() || film.title, note: this.#note.value.trim() };
    });
  }

  open() {
    const { store, showing } = this.#app;
    const view = store.document?.view;
    this.#showing = showing();
    box("share-fields").hidden = !view;
    box("share-homework").hidden = store.place !== "lab" && store.screen !== "side-by-side";
    button("open-marks").hidden = !view?.task;
    box("share-film").hidden = !this.#showing.film;
    this.#title.value = view?.title ?? "";
    this.#note.value = view?.note ?? "";
    for (const name of TICKS) {
      const tick = byId(`share-${name}`, HTMLInputElement);
      tick.checked = view?.[name] !== undefined;
      tick.closest("label")?.toggleAttribute("hidden", this.#showing[name] === undefined);
    }
    box("share-step").textContent = (this.#showing.at ?? 0).toLocaleString("en");
    this.#enlarge(false);
    this.#takeFields();
    this.#root.showModal();
    // Not the title, which would bring up a phone's keyboard over the QR code.
    button("share-copy").focus();
  }

  /** @param {boolean} isLarge Large enough for the back of a room. */
  #enlarge(isLarge) {
    this.#root.classList.toggle("projected", isLarge);
    button("qr-enlarge").textContent = isLarge ? "Make it small again" : "Show it large";
  }

  #takeFields() {
    const ticked = TICKS.filter((name) => this.#showing[name] !== undefined).map((name) => [
      name,
      byId(`share-${name}`, HTMLInputElement).checked ? this.#showing[name] : undefined,
    ]);
    /** @type {LinkView} */
    const view = { title: this.#title.value.trim() || undefined, note: this.#note.value.trim() || undefined };
    try {
      this.#app.store.setLinkView({ ...view, ...Object.fromEntries(ticked) });
      box("share-error").textContent = "";
    } catch (error) {
      box("share-error").textContent = messageOf(error);
    }
    byId("share-link", HTMLInputElement).value = publicLink();
    showQrCode(publicLink());
  }
}
