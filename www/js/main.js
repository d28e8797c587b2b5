// Opens the page.

import { openApp } from "./app/app.js";
import { offerShortcuts } from "./app/shortcuts.js";
import { codeIn } from "./code/setup.js";
import { loadCore } from "./engine/modules.js";
import { offerReloadIfRedeployed } from "./engine/redeploy.js";
import { box, button, messageOf } from "./ui/dom.js";
import { holdPressesUntil } from "./ui/early-press.js";
import { tendFocus } from "./ui/focus.js";
import { warn } from "./ui/notices.js";

/** @import { App } from "./app/app.js" */
/** @import { CodePanel } from "./code/panel.js" */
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
    offerCode(app);
  }
}

/** @param {App} app */
function offerCode(app) {
  const { store } = app;
  /** @param {(panel: CodePanel) => unknown} [use] */
  const withPanel = (use) =>
    Promise.all([import("./app/on-demand.js"), import("./code/text-box.js")]).then(
      ([{ codePanel }, { TextBox }]) => {
        const panel = codePanel(app, TextBox);
        use?.(panel);
      },
      () => sayMissing("The editor"),
    );
  for (const id of ["open-code", "way-code"]) {
    button(id).addEventListener("click", () =>
      withPanel((panel) => {
        app.fillLab();
        panel.open();
      }),
    );
  }
  // Once it is there, it follows the store itself.
  let isAsked = false;
  const showCode = () => {
    if (isAsked || store.screen !== "lab" || !codeIn(store.experiment.view)) return;
    isAsked = true;
    withPanel();
  };
  store.on("linkView", showCode);
  showCode();
  store.on("codeWanted", () => withPanel((panel) => panel.runIfAllowed()));
}

/**
 * @param {string} id Of a button.
 * @param {string} what Names what it opens, for a failure.
 * @param {(loaded: typeof import("./app/on-demand.js")) => void} open
 */
function loadOnPress(id, what, open) {
  button(id).addEventListener("click", () => import("./app/on-demand.js").then(open, () => sayMissing(what)));
}

/** @param {string} what */
function sayMissing(what) {
  warn(`${what} could not be downloaded. Check the connection, and reload the page.`);
  offerReloadIfRedeployed();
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
