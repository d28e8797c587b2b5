// Finds sections of the manual. It carries their text, so it is loaded only when someone turns to the search.

import MiniSearch from "minisearch";
import passages from "sightline:passages";

/** So `goal_radius` and `UCRL-FA` are two words each. */
const WORD = /[\p{L}\p{N}]+/gu;
/** A question is full of these, and the answer need not have them. */
const FILLERS = new Set("a an and are can do does for how i in is it my of on the to what with".split(" "));
/** A snippet's length, and how much of it comes before the first match, in letters. */
const [SNIPPET, LEAD_IN] = [150, 40];
/** The changelog has most words, and is seldom what a reader is after. */
const CHANGELOG_WEIGHT = 0.3;

/** So that "E3" finds E³, and "seeds" finds "seed". @param {string} word */
function termOf(word) {
  const plain = word.normalize("NFKC").toLowerCase();
  return FILLERS.has(plain) ? null : plain.replace(/(..[^s])s$/, "$1");
}

const index = new MiniSearch({
  fields: ["heading", "page", "text"],
  tokenize: (text) => text.match(WORD) ?? [],
  processTerm: termOf,
  searchOptions: {
    boost: { heading: 3, page: 1.5 },
    boostDocument: (id) => (passages[id].address.startsWith("changelog.") ? CHANGELOG_WEIGHT : 1),
    prefix: true,
  },
});
index.addAll(passages.map((passage, id) => ({ ...passage, id })));

/**
 * Sections with all the words. If there are none, it allows for a slip of the pen, and then for a missing word.
 * @param {string} query
 */
export function search(query) {
  let results = index.search(query, { combineWith: "AND" });
  if (results.length === 0) results = index.search(query, { combineWith: "AND", fuzzy: 0.2 });
  if (results.length === 0) results = index.search(query);
  return results.map(({ id, terms }) => ({ ...passages[id], snippet: snippetOf(passages[id].text, terms) }));
}

/**
 * The stretch of the text that has the most of the terms.
 * @param {string} text
 * @param {string[]} terms
 * @returns {{ words: string, isMatch: boolean }[]}
 */
function snippetOf(text, terms) {
  const isMatch = (/** @type {string} */ word) => terms.includes(termOf(word) ?? "");
  const matches = [...text.matchAll(WORD)].filter(([word]) => isMatch(word));
  const termsFrom = (/** @type {number} */ place) => {
    const near = matches.filter(({ index: at }) => at >= place && at < place + SNIPPET - LEAD_IN);
    return new Set(near.map(([word]) => termOf(word))).size;
  };
  const [best = 0] = matches.map(({ index: at }) => at).sort((a, b) => termsFrom(b) - termsFrom(a));
  const start = best > LEAD_IN ? text.lastIndexOf(" ", best - LEAD_IN) + 1 : 0;
  const space = text.indexOf(" ", start + SNIPPET);
  const stretch = `${start > 0 ? "… " : ""}${space < 0 ? text.slice(start) : `${text.slice(start, space)} …`}`;
  return stretch.split(new RegExp(`(${WORD.source})`, "u")).map((words) => ({ words, isMatch: isMatch(words) }));
}
