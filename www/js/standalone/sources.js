// Stands in for ../engine/sources.js in a page that fetches nothing: the offline file, or an element's frame.

import { decode } from "./base64.js";

/** @type {Map<string, string>} */
const workerUrls = new Map();

/**
 * The text of a block that xtask/standalone.js put in the page.
 * @param {string} name
 */
const carried = (name) => document.querySelector(`script[data-carries="${name}"]`)?.textContent;

/** The offline file carries its core. Frames share their element's. */
export async function moduleBytes() {
  const base64 = carried("core");
  return base64 ? decode(base64) : askElement();
}

/**
 * The answer comes on a port of its own, so no other window can give it.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
function askElement() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
    // A sandboxed parent has no origin to name.
    parent.postMessage({ sightline: "module" }, "*", [port2]);
  });
}

/** @param {string} name One of the gallery's pictures, which only the offline file carries. */
export const pictureUrl = (name) => `data:image/webp;base64,${carried(`picture-${name}`)}`;

export const sandboxScript = async () => carried("code-worker") ?? "";

/** Python is several times the size of all the rest, so it is left out. */
export const pythonFiles = () => [];

/** Such a page has all its parts from the start. */
export const isRedeployed = async () => false;

/**
 * A classic worker, since Chromium starts no module worker from a file or in a sandbox.
 * @param {string} script
 */
export function spawn(script) {
  const url =
    workerUrls.get(script) ?? URL.createObjectURL(new Blob([carried(script) ?? ""], { type: "text/javascript" }));
  workerUrls.set(script, url);
  return new Worker(url);
}
