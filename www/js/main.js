// Opens the page.

import { isStudy } from "../pkg/sightline.js";
import { box, button, messageOf } from "./dom.js";
import { tendFocus } from "./focus.js";
import { load } from "./modules.js";
import { warn } from "./notices.js";
import { Playground } from "./playground.js";
import { offerShortcuts } from "./shortcuts.js";

/** @import { Place } from "./types.js" */

/** The custom element's frame has no address of its own, and is given one. */
const { sightlineFrame } = /** @type {{ sightlineFrame?: Place }} */ (globalThis);
const isEmbedded = Boolean(sightlineFrame) || new URLSearchParams(location.search).has("embed");
if (isEmbedded) document.documentElement.dataset.embed = "loading";

// index.html has told a browser that cannot run the page so.
if (!("unsupported" in document.documentElement.dataset)) start().catch(showFault);

async function start() {
  const [embedded] = await Promise.all([
    isEmbedded ? import("./embed/index.js") : null,
    load("lean"),
    // Canvases do not redraw by themselves when a font arrives.
    document.fonts.load("1em Inter").catch(() => {}),
    "popover" in HTMLElement.prototype ? null : import("./popovers.js"),
  ]);
  tendFocus();
  offerShortcuts(isEmbedded);
  if (embedded) {
    embedded.openFigure(sightlineFrame ?? location);
  } else {
    // Before the playground takes the address over, so that a failure leaves the link there.
    if (isStudy(location.hash)) await load("complete");
    const playground = new Playground();
    button("open-embed").addEventListener("click", () =>
      import("./embed/index.js").then(
        ({ openDialog }) => openDialog(playground.scene),
        () => warn("The Embed dialog could not be downloaded. Check the connection, and reload the page."),
      ),
    );
  }
}

/** @param {unknown} fault */
function showFault(fault) {
  // The figure may have left the sentence out.
  document.documentElement.dataset.panels = "sentence";
  box("sentence").role = "alert";
  box("sentence").textContent = `Sightline could not start: ${messageOf(fault)}`;
  reportError(fault);
}
