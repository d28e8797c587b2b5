// Opens the page.

import { isStudy } from "../pkg/sightline.js";
import { box, messageOf } from "./dom.js";
import { load } from "./modules.js";
import { Playground } from "./playground.js";

try {
  // Canvases do not redraw by themselves when a font arrives.
  await Promise.all([load("lean"), document.fonts.load("1em Inter").catch(() => {})]);
  // Before the playground takes the address over, so that a failure leaves the link there.
  if (isStudy(location.hash)) await load("complete");
  new Playground();
} catch (fault) {
  box("sentence").textContent = `Sightline could not start: ${messageOf(fault)}`;
  throw fault;
}
