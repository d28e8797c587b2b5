// Loads the core once, for both the page and its worker.

import init from "../pkg/sightline.js";
import { box, messageOf } from "./dom.js";
import { Playground } from "./playground.js";

try {
  // Canvases do not redraw by themselves when a font arrives.
  const font = document.fonts.load("1em Inter").catch(() => {});
  const response = await fetch(new URL("../pkg/sightline_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Not the streaming form, which needs a content type that some hosts do not send.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await Promise.all([init({ module_or_path: module }), font]);
  new Playground(module);
} catch (fault) {
  box("sentence").textContent = `Sightline could not start: ${messageOf(fault)}`;
  throw fault;
}
