// The playground as a figure in another page. Loaded only then.

import { openEmbedded } from "../app/app.js";
import { codePanel } from "../code/panel.js";
import { prefersStillness } from "../engine/stillness.js";
import { box, element } from "../ui/dom.js";
import { warn } from "../ui/notices.js";
import { handOnKeys } from "./host-keys.js";
import { layOut } from "./layout.js";
import { offerMoreBelow } from "./more-below.js";
import { openingLink } from "./opening.js";
import { readOptions } from "./options.js";
import { Reporter } from "./reporter.js";
import { Rest } from "./rest.js";
import { beforePrinting, stillOf } from "./still.js";
import { offerWayBack } from "./way-back.js";

/** @import { Place } from "./types.js" */

/** @param {Place} place */
export function openFigure({ search = "", hash = "", site }) {
  const isInElement = site !== undefined;
  /** @type {string[]} */
  const errors = [];
  const complain = (/** @type {string} */ error) => void errors.push(error);
  const options = readOptions(search, complain);
  const plays = options.autoplays && !prefersStillness();
  // A reader who wants stillness, and has no Run button, is shown the end.
  const finishes = options.finishes || (options.autoplays && !plays && !options.panels.includes("transport"));

  const playground = (site ?? location.href).replace(/[?#].*/s, "");
  const opener = element("a", { target: "_blank", rel: "noopener" }, "Open in Sightline");
  opener.hidden = playground === "" || playground.startsWith("about:");
  layOut(options, opener);
  // A host that changes only the link in its frame's address gets no new page by itself.
  addEventListener("hashchange", () => location.reload());

  const reporter = new Reporter();
  handOnKeys(isInElement);
  // The element fits its own height, and prints itself.
  if (!isInElement) {
    offerMoreBelow();
    const still = document.body.appendChild(element("div", { class: "still" }));
    beforePrinting(() =>
      still.replaceChildren(stillOf(reporter.link, Number(box("playground").dataset.stepsDone), options)),
    );
  }
  /** @type {Rest | undefined} */
  let rest;
  const host = openEmbedded({
    ...options,
    link: openingLink(options, hash, complain),
    address: {
      show(link) {
        opener.href = playground + link;
        reporter.link = link;
        reporter.request();
      },
    },
    start(runner, theme, store) {
      if (options.theme) theme.fix(options.theme === "dark");
      addEventListener("message", ({ source, data }) => {
        if (source === parent && data?.sightline === "theme") theme.fix(data.theme === "dark");
      });
      const mode = finishes ? "finishing" : plays ? "playing" : "paused";
      rest = new Rest(runner, mode);
      offerWayBack(store, mode);
      if (errors.length > 0) warn(`This figure's options have errors. ${errors.join(" ")}`);
    },
    notice() {
      rest?.check();
      reporter.request();
    },
    modeAfterEdit() {
      if (finishes) return "finishing";
      // A run that has ended was not paused by the reader.
      return plays && box("playground").dataset.digest ? "playing" : undefined;
    },
  });
  if (!options.panels.includes("code")) return;
  import("../code/text-box.js").then(
    ({ TextBox }) => codePanel(host, TextBox).openAsFigure(),
    () => warn("The editor could not be downloaded. Check the connection, and reload the page."),
  );
}
