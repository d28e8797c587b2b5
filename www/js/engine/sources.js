// Where the site's core and workers come from. The element and the offline file use standalone/sources.js instead.

import assets from "sightline:assets";

/** Every script is bundled into one folder, beside the core. @param {string} name */
const beside = (name) => new URL(name, import.meta.url);

/** Not a stream, since compiling one needs a content type that some hosts do not send. */
export const moduleBytes = () => bytesOf(assets.module);

export const sandboxScript = async () => new TextDecoder().decode(await bytesOf(assets.sandbox));

export const pythonFiles = () => assets.python.map(({ name, asset, size }) => ({ name, url: beside(asset), size }));

/** @param {string} name */
async function bytesOf(name) {
  const broken = (/** @type {unknown} */ cause) => {
    throw new Error("part of Sightline could not be downloaded: check the connection", { cause });
  };
  const response = await fetch(beside(name)).catch(broken);
  if (response.ok) return response.arrayBuffer().catch(broken);
  throw new Error(`part of Sightline could not be downloaded: the server answered ${response.status}`);
}

/** @param {"worker" | "study-worker"} script */
export const spawn = (script) => new Worker(beside(assets[script]), { type: "module" });

/** @param {string} name One of the gallery's pictures. */
export const pictureUrl = (name) => beside(assets.pictures[name]).href;

/** Whether the site's page now names another main script than this page does. */
export async function isRedeployed() {
  const ours = document.querySelector("script[type=module][src]")?.getAttribute("src") ?? "";
  const response = await fetch(beside("../index.html"), { cache: "reload" }).catch(() => null);
  return Boolean(response?.ok && !(await response.text()).includes(ours));
}
