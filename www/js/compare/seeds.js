// A study's seeds as they are typed.

const MAX_SEEDS = 10_000;
const EXAMPLES =
  "Give a number of seeds, such as 5, or list them, as in 3, 5, 8 or 11-20. For one alone, write “seed 7”.";

/** @param {string} text A number alone is how many there are. */
export function seedsIn(text) {
  const isCount = /^\s*\d+\s*$/.test(text);
  const parts = (isCount ? `1-${text}` : text.replace(/^\s*seeds?/i, ""))
    .replace(/\s*[-–]\s*/g, "-")
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (parts.length === 0 || (isCount && Number(text) === 0)) throw new Error(`A study needs a seed. ${EXAMPLES}`);
  return parts.flatMap((part) => {
    if (!/^\d+(-\d+)?$/.test(part)) throw new Error(`“${part.slice(0, 40)}” is no whole number or range. ${EXAMPLES}`);
    const [first, last = first] = part.split("-").map(Number);
    if (last < first) throw new Error(`The range ${part} runs backward. Write ${last}-${first}.`);
    if (last >= 2 ** 32) throw new Error("A seed is at most 4,294,967,295.");
    if (last - first >= MAX_SEEDS) throw new Error(`A study has at most 10,000 seeds. ${EXAMPLES}`);
    return Array.from({ length: last - first + 1 }, (_, place) => first + place);
  });
}

/** @param {number[] | number} seeds A number is how many there are. */
export function seedsAsText(seeds) {
  if (typeof seeds === "number") return `1-${seeds}`;
  if (seeds.length === 1) return `seed ${seeds[0]}`;
  const isRange = seeds.length > 2 && seeds.every((seed, place) => seed === seeds[0] + place);
  return isRange ? `${seeds[0]}-${seeds.at(-1)}` : seeds.join(", ");
}
