// The manual's search box. The key / leads to it, the arrows go through its results, and Enter opens one.

import { box, byId, element, partOf } from "../js/ui/dom.js";

const MOST_RESULTS = 12;

const query = byId("query", HTMLInputElement);
const [found, count, list] = ["found", "found-count", "found-list"].map(box);
const root = partOf(document.body, ".search", HTMLElement);
const links = () => [...list.querySelectorAll("a")];

/** @returns Nothing if it could not be downloaded. */
const loadSearch = () => import("./search.js").catch(() => undefined);

async function showResults() {
  const engine = await loadSearch();
  found.hidden = !query.value.trim() || !root.contains(document.activeElement);
  const results = engine?.search(query.value) ?? [];
  list.replaceChildren(...results.slice(0, MOST_RESULTS).map(resultItem));
  count.textContent = engine
    ? countInWords(results.length)
    : "The search could not be downloaded. Check the connection, and reload the page.";
}

/** @param {number} total */
function countInWords(total) {
  if (total > MOST_RESULTS) return `The best ${MOST_RESULTS} of ${total} sections`;
  return ["No section has these words.", "1 section"][total] ?? `${total} sections`;
}

/** @param {ReturnType<typeof import("./search.js").search>[number]} result */
function resultItem({ address, page, heading, snippet }) {
  const place = element("strong", {}, page === heading ? page : `${page} › ${heading}`);
  const text = snippet.map(({ words, isMatch }) => (isMatch ? element("mark", {}, words) : words));
  return element("li", {}, element("a", { href: address }, place, " ", element("span", {}, ...text)));
}

/** @param {KeyboardEvent} event */
async function steer(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && !found.hidden) {
    event.preventDefault();
    const stops = [query, ...links()];
    stops.at((stops.findIndex((stop) => stop === event.target) + step) % stops.length)?.focus();
  } else if (event.key === "Escape") {
    query.value = "";
    query.focus();
    found.hidden = true;
  } else if (event.key === "Enter" && event.target === query) {
    await showResults();
    links()[0]?.click();
  }
}

for (const type of ["focus", "input"]) query.addEventListener(type, showResults);
root.addEventListener("keydown", steer);
// A result on this same page loads nothing, so the list would stay over the text.
list.addEventListener("click", () => (found.hidden = true));
// Not on losing the focus, since Safari gives none to a link that is being pressed.
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof Node && !root.contains(target)) found.hidden = true;
  });
}
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === query || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  query.focus();
  query.select();
});

// The list of pages may be longer than the window.
const pages = partOf(document.body, ".pages .unfolded", HTMLElement);
const current = pages.querySelector("[aria-current]");
if (current instanceof HTMLElement && current.offsetTop + current.offsetHeight > pages.clientHeight) {
  pages.scrollTop = current.offsetTop - pages.clientHeight / 2;
}
