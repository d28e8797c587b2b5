// A link's title and note, above whatever screen it opens. They are the sender's text, and have no markup.

import { box, element, fill } from "../ui/dom.js";

/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function showTitles(store) {
  const usual = document.title;
  store.on("linkView", ({ title = "", note = "" }) => {
    box("titles").hidden = !title && !note;
    fill(box("titles"), [title, note], () => [element("strong", {}, title), " ", element("span", {}, note)]);
    document.title = title ? `${title} · Sightline` : usual;
  });
}
