// From an element's attributes to the HTML of its frame.

import { page } from "sightline:built";

/** A browser names the running script only while it first runs. */
const SCRIPT_URL = document.currentScript?.getAttribute("src")
  ? /** @type {HTMLScriptElement} */ (document.currentScript).src
  : document.baseURI;

/** The attributes that are query options of the embedded page. */
export const OPTIONS = [
  "example",
  "experiment",
  "set",
  "panels",
  "controls",
  "layers",
  "locked",
  "autoplay",
  "finish",
  "speed",
  "theme",
];

/** @param {Element} element */
export function frameSource(element) {
  const options = OPTIONS.filter((name) => element.hasAttribute(name)).map(
    (name) => `&${new URLSearchParams({ [name]: element.getAttribute(name) ?? "" })}`,
  );
  const settings = {
    search: `?embed${options.join("")}`,
    hash: element.getAttribute("link")?.match(/#[^]*/)?.[0].trim() ?? "",
    site: new URL("index.html", SCRIPT_URL).href,
  };
  // Without a "<", no text can end the script or open a comment in it.
  const json = JSON.stringify(settings).replace(/</g, "\\u003c");
  return page.join(`<script>globalThis.sightlineFrame = ${json};</script>`);
}
