// Finding the method that was meant to have another name.

/** What other libraries call them. @type {Record<string, RegExp>} */
const SYNONYMS = {
  act: /^(action|(choose|select|get)_?action|choose|policy|step|predict)$/i,
  observe: /^(learn|update|train|observation)$/i,
};

/**
 * @param {string} wanted
 * @param {string[]} methods
 * @returns The one that is likely to stand for it, if it is missing.
 */
export function misspelt(wanted, methods) {
  if (methods.includes(wanted)) return undefined;
  const slips = wanted.length > 5 ? 2 : 1;
  // `values` is a usual name for a helper.
  const isNear = (/** @type {string} */ name) => name !== "values" && lettersApart(name, wanted) <= slips;
  return methods.find(isNear) ?? methods.find((name) => SYNONYMS[wanted]?.test(name));
}

/**
 * In any order, so that two swapped letters count for nothing.
 * @param {string} name
 * @param {string} wanted
 */
function lettersApart(name, wanted) {
  const left = [...wanted].reduce((rest, letter) => rest.replace(letter, ""), name.toLowerCase());
  return Math.max(left.length, wanted.length - name.length + left.length);
}
