// The list in Files of what Redo can no longer bring back, and of saved documents that were replaced or deleted.

import { Experiment, Study, isStudy } from "../../pkg/sightline.js";
import { box, byId, element } from "../ui/dom.js";

/** @import { Store } from "./store.js" */
/** @import { StudyDocument } from "../engine/types.js" */

const clock = new Intl.DateTimeFormat([], { timeStyle: "medium" });

/**
 * @param {Store} store
 * @param {(link: string) => void} open
 */
export function listSetAside(store, open) {
  const fold = byId("set-aside", HTMLDetailsElement);
  const entries = () =>
    Object.values(store.histories)
      .flatMap(({ setAside }) => setAside)
      .sort((one, other) => other.time - one.time);
  box("files").addEventListener("beforetoggle", () =>
    Object.assign(fold, { open: false, hidden: entries().length === 0 }),
  );
  // Large mazes are slow to read, so the names wait until they are asked for.
  fold.addEventListener("toggle", () => {
    const items = (fold.open ? entries() : []).map(({ link, time }) => {
      const opener = element(
        "button",
        { class: "quiet" },
        element("span", {}, `${clock.format(time)} · ${titleOf(link)}`),
      );
      opener.addEventListener("click", () => {
        box("files").hidePopover();
        open(link);
      });
      return element("li", {}, opener);
    });
    box("set-aside-list").replaceChildren(...items);
  });
}

/** @param {string} link A saved one may be damaged. */
function titleOf(link) {
  /** @type {Study | Experiment | undefined} */
  let read;
  try {
    read = isStudy(link) ? Study.fromText(link) : Experiment.fromLink(link);
    if (read instanceof Experiment) return read.title();
    const { entries } = /** @type {StudyDocument} */ (JSON.parse(read.json()));
    return `Study of ${entries.map(({ label }) => label).join(", ")}`;
  } catch {
    return "A damaged link";
  } finally {
    read?.free();
  }
}
