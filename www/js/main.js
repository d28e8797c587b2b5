// Opens the page.

import { isStudy } from "../pkg/sightline.js";
import { box, messageOf } from "./dom.js";
import { load } from "./modules.js";
import { Playground } from "./playground.js";

/** @import { Place } from "./types.js" */

/** The custom element's frame has no address of its own, and is given one. */
const { sightlineFrame } = /** @type {{ sightlineFrame?: Place }} */ (globalThis);
const isEmbedded = Boolean(sightlineFrame) || new URLSearchParams(location.search).has("embed");
if (isEmbedded) document.documentElement.dataset.embed = "loading";

try {
  const [embedded] = await Promise.all([
    isEmbedded ? import("./embed/index.js") : null,
    load("lean"),
    // Canvases do not redraw by themselves when a font arrives.
    document.fonts.load("1em Inter").catch(() => {}),
  ]);
  if (embedded) {
    embedded.openFigure(sightlineFrame ?? location);
  } else {
    // Before the playground takes the address over, so that a failure leaves the link there.
    if (isStudy(location.hash)) await load("complete");
    new Playground();
  }
} catch (fault) {
  box("sentence").textContent = `Sightline could not start: ${messageOf(fault)}`;
  throw fault;
}
