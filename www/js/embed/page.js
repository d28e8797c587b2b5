// The playground as a figure in another page. Loaded only then.

import { openApp } from "../app/app.js";
import { box, element } from "../ui/dom.js";
import { warn } from "../ui/notices.js";
import { layOut } from "./layout.js";
import { openingLink } from "./opening.js";
import { readOptions } from "./options.js";
import { Reporter } from "./reporter.js";
import { Rest } from "./rest.js";

/** @import { Place } from "./types.js" */

/** @param {Place} place */
export function openFigure({ search = "", hash = "", site = location.href }) {
  /** @type {string[]} */
  const errors = [];
  const complain = (/** @type {string} */ error) => void errors.push(error);
  const options = readOptions(search, complain);
  const plays = options.autoplays && !matchMedia("(prefers-reduced-motion: reduce)").matches;

  const playground = site.replace(/[?#].*/s, "");
  const opener = element("a", { target: "_blank", rel: "noopener" }, "Open in Sightline");
  opener.hidden = playground.startsWith("about:");
  layOut(options, opener);
  // A host that changes only the link in its frame's address gets no new page by itself.
  addEventListener("hashchange", () => location.reload());

  const reporter = new Reporter();
  /** @type {Rest | undefined} */
  let rest;
  openApp({
    ...options,
    link: openingLink(options, hash, complain),
    address: {
      show(link) {
        opener.href = playground + link;
        reporter.link = link;
        reporter.request();
      },
    },
    start(runner) {
      rest = new Rest(runner, options.finishes ? "finishing" : plays ? "playing" : "paused");
      if (errors.length > 0) warn(`This figure's options have errors. ${errors.join(" ")}`);
    },
    notice() {
      rest?.check();
      reporter.request();
    },
    modeAfterEdit() {
      if (options.finishes) return "finishing";
      // A run that has ended was not paused by the reader.
      return plays && box("playground").dataset.digest ? "playing" : undefined;
    },
  });
}
