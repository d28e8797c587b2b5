// The front door's maze as an SVG, which index.html shows while the core is on its way.

import { Experiment, palette } from "../www/pkg/sightline.js";

export function firstFrame() {
  /** @type {string[]} */
  const rows = JSON.parse(Experiment.openingRace().json()).world.rows;
  /** Each run of a letter, as its column, row and length. @param {RegExp} letters */
  const runs = (letters) =>
    rows.flatMap((row, y) => [...row.matchAll(letters)].map((run) => [run.index, y, run[0].length]));
  /** @type {(letter: string, ink: string) => string[]} */
  const marks = (letter, ink) =>
    runs(new RegExp(letter, "g")).map(
      ([x, y]) =>
        `<circle class="${ink}" cx="${x + 0.5}" cy="${y + 0.5}" r=".36"/>` +
        `<text class="floor" x="${x + 0.5}" y="${y + 0.66}" font-size=".45" font-weight="700" text-anchor="middle">${letter}</text>`,
    );
  /** @param {boolean} dark */
  const colours = (dark) =>
    /** @type {[string, string][]} */ (palette(dark))
      .filter(([name]) => ["fog", "wall", "floor", "plain", "reward"].includes(name))
      .map(([name, colour]) => `#first-frame .${name}{fill:${colour}}`)
      .join("");
  return [
    `<svg id="first-frame" viewBox="0 0 ${rows[0].length} ${rows.length}" aria-hidden="true">`,
    `<style>${colours(false)}@media (prefers-color-scheme:dark){${colours(true)}}</style>`,
    '<rect class="fog" width="100%" height="100%"/>',
    `<path class="wall" d="${runs(/#+/g)
      .map(([x, y, length]) => `M${x} ${y}h${length}v1H${x}z`)
      .join("")}"/>`,
    ...marks("S", "plain"),
    ...marks("G", "reward"),
    "</svg>",
  ].join("");
}
