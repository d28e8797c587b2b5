// The page's screens, and the parts of the page that go with each.

import { box, button } from "../ui/dom.js";
import { TOPICS } from "../ui/manual.js";
import { setPreference } from "../ui/storage.js";

/** @import { Store } from "./store.js" */
/** @import { Screen } from "../engine/types.js" */

/** @typedef {"lab" | "compare" | "race"} Place Which of the store's documents a screen shows. */

/** @type {Record<Screen, { place: Place, section: string, topic: string }>} */
export const SCREENS = {
  lab: { place: "lab", section: "playground", topic: TOPICS.lab },
  present: { place: "lab", section: "playground", topic: TOPICS.lab },
  compare: { place: "compare", section: "compare", topic: TOPICS.compare },
  "side-by-side": { place: "race", section: "side-by-side", topic: TOPICS.sideBySide },
  watch: { place: "race", section: "door", topic: TOPICS.door },
  challenge: { place: "race", section: "door", topic: TOPICS.door },
  trap: { place: "race", section: "door", topic: TOPICS.door },
};

/** @param {Store} store */
export function followScreen(store) {
  store.on("screen", (screen) => {
    document.documentElement.dataset.screen = screen;
    for (const { section } of Object.values(SCREENS)) box(section).hidden = section !== SCREENS[screen].section;
    button("open-compare").ariaPressed = String(screen === "compare");
    button("open-side-by-side").ariaPressed = String(screen === "side-by-side");
    box("manual").setAttribute("href", SCREENS[screen].topic);
    // index.html reads this before its first paint.
    if (screen === "lab") setPreference("landing", "lab");
  });
}
