// Opens the page.

import { openApp } from "./app/app.js";
import { offerShortcuts } from "./app/shortcuts.js";
import { loadCore } from "./engine/modules.js";
import { offerReloadIfRedeployed } from "./engine/redeploy.js";
import { box, button, messageOf } from "./ui/dom.js";
import { holdPressesUntil } from "./ui/early-press.js";
import { tendFocus } from "./ui/focus.js";
import { warn } from "./ui/notices.js";

/** @import { Place } from "./embed/types.js" */

/** The custom element's frame has no address of its own, and is given one. */
const { sightlineFrame } = /** @type {{ sightlineFrame?: Place }} */ (globalThis);
const isEmbedded = Boolean(sightlineFrame) || new URLSearchParams(location.search).has("embed");
if (isEmbedded) document.documentElement.dataset.embed = "loading";

// index.html has told a browser that cannot run the page so.
if (!("unsupported" in document.documentElement.dataset)) holdPressesUntil(start()).catch(showError);

async function start() {
  const [embedded] = await Promise.all([
    isEmbedded ? import("./app/on-demand.js") : null,
    loadCore(),
    // Canvases do not redraw by themselves when a font arrives.
    document.fonts.load("1em Inter").catch(() => {}),
    "popover" in HTMLElement.prototype ? null : import("./ui/popovers.js"),
  ]);
  tendFocus();
  offerShortcuts(isEmbedded);
  if (embedded) {
    embedded.openFigure(sightlineFrame ?? location);
  } else {
    const app = openApp();
    loadOnPress("open-share", "The Share dialog", ({ openShareDialog }) => openShareDialog(app));
    loadOnPress("play-arms", "The game", ({ openBanditDialog }) => openBanditDialog(app));
  }
}

/**
 * @param {string} id Of a button.
 * @param {string} what Names what it opens, for a failure.
 * @param {(loaded: typeof import("./app/on-demand.js")) => void} open
 */
function loadOnPress(id, what, open) {
  button(id).addEventListener("click", () =>
    import("./app/on-demand.js").then(open, () => {
      warn(`${what} could not be downloaded. Check the connection, and reload the page.`);
      offerReloadIfRedeployed();
    }),
  );
}

/** @param {unknown} error */
function showError(error) {
  // The front door, or the figure, may have left the sentence out.
  delete document.documentElement.dataset.screen;
  document.documentElement.dataset.panels = "sentence";
  box("sentence").role = "alert";
  box("sentence").textContent = `Sightline could not start: ${messageOf(error)}`;
  offerReloadIfRedeployed();
  reportError(error);
}
