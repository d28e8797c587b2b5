// Stands in for ../sources.js in a page that fetches nothing: the offline file, or an element's frame.

import { decode } from "./base64.js";

/** @import { Edition } from "../modules.js" */

/** @type {Map<string, string>} */
const workerUrls = new Map();

/**
 * The text of a block that xtask/standalone.js put in the page.
 * @param {string} name
 */
const carried = (name) => document.querySelector(`script[data-carries="${name}"]`)?.textContent;

/**
 * The offline file carries its modules. Frames share their element's.
 * @param {Edition} edition
 */
export async function bytesOf(edition) {
  const base64 = carried(edition);
  return base64 ? decode(base64) : askElement(edition);
}

/**
 * The answer comes on a port of its own, so no other window can give it.
 * @param {Edition} edition
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
function askElement(edition) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      port1.close();
      if ("fault" in data) reject(new Error(data.fault));
      else resolve(data.bytes);
    };
    // A sandboxed parent has no origin to name.
    parent.postMessage({ sightline: "module", edition }, "*", [port2]);
  });
}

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
