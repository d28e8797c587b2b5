// Loads the compiled modules and starts the workers. Nothing else does.

import initComplete from "../pkg/complete.js";
import initLean from "../pkg/sightline.js";
import { bytesOf, spawn } from "./sources.js";

/**
 * The lean module opens the page. The complete one has everything, and is compiled for speed.
 * @typedef {"lean" | "complete"} Edition
 */

/** @type {Map<Edition, Promise<WebAssembly.Module>>} */
const requests = new Map();
/** @type {Set<Edition>} */
const loaded = new Set();

/** @param {Edition} edition */
export const isLoaded = (edition) => loaded.has(edition);

export const isLoading = () => requests.size > loaded.size;

/**
 * Makes the edition's exports usable on this thread. After a failure, the next call tries again.
 * @param {Edition} edition
 */
export function load(edition) {
  const request =
    requests.get(edition) ??
    instantiate(edition).catch((fault) => {
      requests.delete(edition);
      throw fault;
    });
  requests.set(edition, request);
  return request;
}

/** @param {Edition} edition */
async function instantiate(edition) {
  const module = await WebAssembly.compile(await bytesOf(edition));
  await (edition === "lean" ? initLean : initComplete)({ module_or_path: module });
  loaded.add(edition);
  return module;
}

/**
 * It takes messages at once, and obeys them when its module has come. If that fails, it gets an error event.
 * @param {"worker" | "study-worker"} script
 * @param {Edition} edition
 */
export function startWorker(script, edition) {
  const worker = spawn(script);
  load(edition).then(
    (module) => worker.postMessage({ edition, module }),
    ({ message }) => worker.dispatchEvent(new ErrorEvent("error", { message })),
  );
  return worker;
}
