// Where the compiled modules and the workers come from. Nothing else fetches one or starts one.

import initComplete from "../pkg/complete.js";
import initLean from "../pkg/sightline.js";

/**
 * The lean module opens the page. The complete one has everything, and is compiled for speed.
 * @typedef {"lean" | "complete"} Edition
 */

const EDITIONS = {
  lean: { file: "../pkg/sightline_bg.wasm", init: initLean },
  complete: { file: "../pkg/complete_bg.wasm", init: initComplete },
};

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
  const { file, init } = EDITIONS[edition];
  const module = await WebAssembly.compile(await download(new URL(file, import.meta.url)));
  await init({ module_or_path: module });
  loaded.add(edition);
  return module;
}

/**
 * Not compiled as a stream, which needs a content type that some hosts do not send.
 * @param {URL} url
 */
async function download(url) {
  const broken = (/** @type {unknown} */ cause) => {
    throw new Error("part of Sightline could not be downloaded: check the connection", { cause });
  };
  const response = await fetch(url).catch(broken);
  if (response.ok) return response.arrayBuffer().catch(broken);
  throw new Error(`part of Sightline could not be downloaded: the server answered ${response.status}`);
}

/**
 * It takes messages at once, and obeys them when its module has come. If that fails, it gets an error event.
 * @param {"worker" | "study-worker"} script
 * @param {Edition} edition
 */
export function startWorker(script, edition) {
  const worker = new Worker(new URL(`${script}.js`, import.meta.url), { type: "module" });
  load(edition).then(
    (module) => worker.postMessage({ edition, module }),
    ({ message }) => worker.dispatchEvent(new ErrorEvent("error", { message })),
  );
  return worker;
}
