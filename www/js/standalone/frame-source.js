// From an element's attributes to the HTML of its frame.

import { page } from "sightline:built";

/** A browser names the running script only while it first runs. One that was copied into its page has no address. */
const SCRIPT_URL = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";

/** The options that choose the experiment. */
const SOURCES = ["example", "experiment", "set"];
/** The attributes that are query options of the embedded page. */
export const OPTIONS = [
  ...SOURCES,
  "panels",
  "controls",
  "layers",
  "locked",
  "autoplay",
  "finish",
  "speed",
  "theme",
  "text",
];

/**
 * @param {Element} element
 * @param {string} [latest] The link that the figure last showed, which takes the place of the attributes' experiment.
 */
export function placeOf(element, latest) {
  const options = OPTIONS.filter((name) => element.hasAttribute(name) && !(latest && SOURCES.includes(name))).map(
    (name) => `&${new URLSearchParams({ [name]: element.getAttribute(name) ?? "" })}`,
  );
  const link = element.getAttribute("link")?.trim() ?? "";
  const hasAddress = /^(https?|file):/.test(SCRIPT_URL);
  return {
    search: `?embed${options.join("")}`,
    hash: latest ?? link.match(/#[^]*/)?.[0] ?? "",
    site: hasAddress ? new URL("index.html", SCRIPT_URL).href : (link.match(/^https?:[^#]*/)?.[0] ?? ""),
  };
}

/**
 * @param {Element} element
 * @param {string} theme For an element that names none.
 * @param {string} [latest] As for `placeOf`.
 */
export function frameSource(element, theme, latest) {
  const place = placeOf(element, latest);
  const settings = element.hasAttribute("theme") ? place : { ...place, search: `${place.search}&theme=${theme}` };
  // Without a "<", no text can end the script or open a comment in it.
  const json = JSON.stringify(settings).replace(/</g, "\\u003c");
  return page.join(`<script>globalThis.sightlineFrame = ${json};</script>`);
}
