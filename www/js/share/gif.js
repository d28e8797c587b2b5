// The run as an animated GIF. A worker gives its snapshots, and each becomes a frame as it comes.

import { GIFEncoder, applyPalette, quantize } from "gifenc";
import { share } from "../engine/pool.js";
import { box, button, byId, messageOf } from "../ui/dom.js";
import { download } from "./files.js";
import { FilmFrame } from "./film-frame.js";

/** @import { Theme } from "../ui/theme.js" */
/** @import { Film, Snapshot } from "../engine/types.js" */

const FRAMES = 160;
/** In milliseconds. */
const FRAME_TIME = 100;
const LAST_FRAME_TIME = 2500;
/** A GIF has 256 colours. The last stands for a pixel that has not changed, which is what keeps the file small. */
const UNCHANGED = 255;
const KEEP_LAST_FRAME = 1;

/**
 * @param {HTMLDialogElement} dialog Closing it cancels the work.
 * @param {Theme} theme
 * @param {() => Film | undefined} filmOf
 */
export function offerGif(dialog, theme, filmOf) {
  const progress = byId("gif-progress", HTMLProgressElement);
  /** @type {AbortController | null} */
  let running = null;
  /** @type {(controller: AbortController | null, news: string) => void} */
  const report = (controller, news) => {
    running = controller;
    progress.hidden = !running;
    button("gif").textContent = running ? "Cancel the GIF" : "Save as a GIF";
    box("gif-news").textContent = news;
  };

  dialog.addEventListener("close", () => running?.abort());
  button("gif").addEventListener("click", async () => {
    const film = filmOf();
    if (running || !film) return running?.abort();
    const controller = new AbortController();
    progress.removeAttribute("value");
    report(controller, "Running it, and drawing the frames…");
    try {
      const gif = await gifOf(film, theme.dark, controller.signal, (done) => (progress.value = done));
      if (gif) download("sightline.gif", gif);
      report(null, gif ? `Saved: ${Math.ceil(gif.size / 1000).toLocaleString("en")} kB.` : "Cancelled.");
    } catch (error) {
      report(null, `The GIF could not be made. ${messageOf(error)}`);
    }
  });
}

/**
 * @param {Film} film
 * @param {boolean} dark
 * @param {AbortSignal} signal
 * @param {(done: number) => void} onProgress
 */
async function gifOf(film, dark, signal, onProgress) {
  const picture = new FilmFrame(film, dark);
  const encoder = GIFEncoder();
  /** @type {Uint32Array | undefined} */
  let before;
  /** @type {(snapshot: Snapshot, errand: { frame: number }) => void} */
  const add = (snapshot, { frame }) => {
    const { data, width, height } = picture.draw(snapshot);
    const pixels = new Uint32Array(data.buffer);
    const { palette, indices } = indexed(pixels, before);
    encoder.writeFrame(indices, width, height, {
      palette: Array.from({ length: UNCHANGED + 1 }, (_, index) => palette[index] ?? [0, 0, 0]),
      transparent: frame > 0,
      transparentIndex: UNCHANGED,
      dispose: KEEP_LAST_FRAME,
      delay: frame === FRAMES - 1 ? LAST_FRAME_TIME : FRAME_TIME,
    });
    before = pixels;
    onProgress((frame + 1) / FRAMES);
  };
  try {
    await share(
      Array.from({ length: FRAMES }, (_, frame) => ({ film, frame, frames: FRAMES })),
      add,
      { signal },
    );
  } finally {
    picture.free();
  }
  encoder.finish();
  return signal.aborted ? null : new Blob([encoder.bytes()], { type: "image/gif" });
}

/**
 * Chooses colours for the pixels that have changed, which are few.
 * @param {Uint32Array} pixels
 * @param {Uint32Array} [before]
 */
function indexed(pixels, before) {
  // The first always counts, so that no palette is empty.
  const places = [0];
  for (let place = 1; place < pixels.length; place++) if (pixels[place] !== before?.[place]) places.push(place);
  const changed = new Uint8Array(new Uint32Array(places.map((place) => pixels[place])).buffer);
  const palette = quantize(changed, UNCHANGED);
  const indices = new Uint8Array(pixels.length).fill(UNCHANGED);
  applyPalette(changed, palette).forEach((index, at) => (indices[places[at]] = index));
  return { palette, indices };
}
