// Puts the page together round one store.

import { Experiment, examples } from "../../pkg/sightline.js";
import { Door, openingDocument } from "../door/door.js";
import { Gallery } from "../lab/gallery.js";
import { Lab } from "../lab/lab.js";
import { offerPresenting } from "../lab/present.js";
import { SideBySide } from "../race/side-by-side.js";
import { Theme } from "../ui/theme.js";
import { Address } from "./address.js";
import { Documents } from "./documents.js";
import { offerNavigation } from "./navigation.js";
import { opened, written } from "./opened.js";
import { SCREENS, followScreen } from "./screens.js";
import { Store } from "./store.js";
import { showTitles } from "./titles.js";
import { offerUndo } from "./undo.js";

/** @import { AddressBar } from "./address.js" */
/** @import { Embedding } from "../embed/types.js" */

/** @typedef {ReturnType<typeof openApp>} App */

/**
 * The parts that a figure in another page has too.
 * @param {AddressBar} address
 * @param {Embedding} [embedding]
 */
function buildLab(address, embedding) {
  const theme = new Theme();
  const store = new Store(opened(Experiment.example(examples()[0].name)), address);
  followScreen(store);
  offerUndo(store);
  const lab = new Lab(store, theme, embedding);
  const documents = new Documents(
    store,
    theme,
    (sketch, hasGymnasiumMoves) => lab.replaceMaze(sketch, hasGymnasiumMoves),
    embedding,
  );
  return { theme, store, lab, documents };
}

/** @param {Embedding} embedding */
export function openEmbedded(embedding) {
  const { store, lab } = buildLab(embedding.address, embedding);
  lab.openAsFigure(embedding);
  return { store, lab };
}

export function openApp() {
  const opening = openingDocument();
  const address = new Address(
    (link) => (link ? documents.openLink(link) : door.open()),
    () => documents.download(),
    written(opening, opening.screen),
  );
  opening.experiment.free();
  const { theme, store, lab, documents } = buildLab(address);
  const door = new Door(store, theme, new Gallery(store, theme, (json) => documents.runStudy(json)), (about, link) =>
    address.copy(about, link),
  );
  const sideBySide = new SideBySide(store, theme);
  const screenShown = () => ({ door, "side-by-side": sideBySide })[SCREENS[store.screen].section];
  showTitles(store);
  offerPresenting(store, lab);
  offerNavigation(store, {
    openDoor: () => door.comeBack(),
    openSideBySide: () => sideBySide.open(),
    openCompare: () => documents.openCompare(),
    fillLab: () => documents.fillLab(screenShown()?.linkForLab),
  });
  if (document.documentElement.dataset.screen === "watch") door.open();
  else documents.openAddress();
  const showing = () => (store.place === "lab" ? lab : screenShown())?.showing ?? {};
  const fillLab = () => documents.fillLab(screenShown()?.linkForLab);
  return { store, theme, lab, address, showing, fillLab };
}
