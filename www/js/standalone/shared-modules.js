// The modules' bytes, got once for all the elements on a page.

import { completeScript, lean } from "sightline:built";
import { decode } from "./base64.js";

/** @import { Edition } from "../modules.js" */

/** A browser names the running script only while it first runs. */
export const SCRIPT_URL = document.currentScript?.getAttribute("src")
  ? /** @type {HTMLScriptElement} */ (document.currentScript).src
  : document.baseURI;

/** @type {Map<Edition, Promise<Uint8Array>>} */
const requests = new Map();

/**
 * After a failure, the next call tries again.
 * @param {Edition} edition
 */
export function sharedBytes(edition) {
  const request =
    requests.get(edition) ?? (edition === "lean" ? Promise.resolve(lean) : downloadComplete()).then(decode);
  requests.set(edition, request);
  request.catch(() => requests.delete(edition));
  return request;
}

/**
 * By a classic script, which unlike `fetch` needs no CORS headers. It hands the module to its own tag.
 * @returns {Promise<string>}
 */
function downloadComplete() {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.addEventListener("module", (event) => resolve(/** @type {CustomEvent<string>} */ (event).detail));
    // Also after a load: a server may answer with some other page.
    script.onload = script.onerror = () => {
      script.remove();
      reject(new Error("part of Sightline could not be downloaded: check the connection"));
    };
    script.src = new URL(completeScript, SCRIPT_URL).href;
    document.head.append(script);
  });
}
