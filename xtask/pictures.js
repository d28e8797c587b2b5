// The gallery's pictures: each example's map after a few seconds of play, in both themes.

import sharp from "sharp";
import { Experiment, allLayers, examples } from "../www/pkg/sightline.js";

/** @import { Example, LayerSwitch } from "../www/js/engine/core.js" */

/** In pixels, for a tile on a sharp screen. */
const SIDE = 320;
const SECONDS = 9;

/** @returns {Promise<Record<string, Buffer>>} WebP files, by the names that the page asks for. */
export async function galleryPictures() {
  const pictures = /** @type {Example[]} */ (examples()).flatMap((example) => {
    const experiment = Experiment.example(example.name);
    const svgs = experiment.thumbnails(SECONDS * example.speed, layersOf(example, experiment), SIDE);
    return ["light", "dark"].map(async (theme, place) => [
      `${example.name}-${theme}`,
      await sharp(Buffer.from(svgs[place])).webp({ quality: 60 }).toBuffer(),
    ]);
  });
  return Object.fromEntries(await Promise.all(pictures));
}

/**
 * @param {Example} example
 * @param {Experiment} experiment
 */
function layersOf({ layers }, experiment) {
  const isMaze = JSON.parse(experiment.json()).world.kind === "maze";
  const usual = /** @type {LayerSwitch[]} */ (allLayers()).filter((layer) =>
    isMaze ? layer.isUsualInMazes : layer.isUsualElsewhere,
  );
  return layers.length > 0 ? layers : usual.map(({ name }) => name);
}
