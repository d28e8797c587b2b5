// Puts the page together round one store.

import { Experiment, examples } from "../../pkg/sightline.js";
import { Lab } from "../lab/lab.js";
import { box, button } from "../ui/dom.js";
import { Theme } from "../ui/theme.js";
import { Address } from "./address.js";
import { Documents } from "./documents.js";
import { opened } from "./opened.js";
import { Store } from "./store.js";
import { offerUndo } from "./undo.js";

/** @import { AddressBar } from "./address.js" */
/** @import { Embedding } from "../embed/types.js" */

/** @param {Embedding} [embedding] Given when the page is a figure in another. */
export function openApp(embedding) {
  const theme = new Theme();
  /** @type {AddressBar} */
  const address =
    embedding?.address ??
    new Address(
      (link) => documents.openLink(link),
      () => documents.download(),
    );
  const store = new Store(opened(Experiment.example(examples()[0].name)), address);
  store.on("screen", (screen) => {
    box("playground").hidden = screen !== "lab";
    box("compare").hidden = screen !== "compare";
    button("open-compare").ariaPressed = String(screen === "compare");
  });
  offerUndo(store);
  const lab = new Lab(store, theme, embedding);
  const documents = new Documents(store, theme, (sketch) => lab.replaceMaze(sketch), embedding);
  if (embedding) lab.openAsFigure(embedding);
  else documents.openAddress();
  return { lab, store };
}
