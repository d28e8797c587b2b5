// Where the site's modules and workers come from. The element and the offline file use standalone/sources.js instead.

/** @import { Edition } from "./modules.js" */

/**
 * Not a stream, since compiling one needs a content type that some hosts do not send.
 * @param {Edition} edition
 */
export async function bytesOf(edition) {
  const url = new URL(`../pkg/${edition === "lean" ? "sightline" : "complete"}_bg.wasm`, import.meta.url);
  const broken = (/** @type {unknown} */ cause) => {
    throw new Error("part of Sightline could not be downloaded: check the connection", { cause });
  };
  const response = await fetch(url).catch(broken);
  if (response.ok) return response.arrayBuffer().catch(broken);
  throw new Error(`part of Sightline could not be downloaded: the server answered ${response.status}`);
}

/** @param {string} script */
export const spawn = (script) => new Worker(new URL(`${script}.js`, import.meta.url), { type: "module" });
