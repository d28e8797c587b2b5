// Workers that share a list of errands.

import { startWorker } from "./modules.js";

/** @import { Errand } from "./types.js" */

const CORES = navigator.hardwareConcurrency ?? 2;
/** Only some browsers tell. */
const GIGABYTES = "deviceMemory" in navigator ? Number(navigator.deviceMemory) : Infinity;

/** One core and one gigabyte are left to the page. Each worker may take a gigabyte, so there are never many. */
export const USUAL_WORKERS = Math.max(1, Math.min(CORES - 1, GIGABYTES - 1, 8));

/**
 * Ends all its workers on the first error, or when it is cancelled.
 * @template {Errand} Task
 * @template [Answer=string]
 * @param {Task[]} errands
 * @param {(answer: Answer, errand: Task) => void} onAnswer
 * @param {{ workers?: number, signal?: AbortSignal }} options
 * @returns {Promise<void>}
 */
export function share(errands, onAnswer, { workers = 1, signal } = {}) {
  const left = errands.values();
  const pool = errands.slice(0, workers).map(() => startWorker("study-worker"));
  /** @type {(worker: Worker) => Promise<void>} */
  const employ = (worker) =>
    new Promise((resolve, reject) => {
      /** @type {Task | undefined} */
      let errand;
      const next = () => {
        errand = left.next().value;
        if (errand) worker.postMessage(errand);
        else resolve();
      };
      signal?.addEventListener("abort", () => {
        worker.onmessage = null;
        resolve();
      });
      worker.onerror = (event) => reject(new Error(event.message ?? "A worker's script did not load."));
      worker.onmessage = ({ data }) => {
        if ("error" in data) return reject(new Error(data.error));
        const answered = errand;
        next();
        try {
          if (answered) onAnswer(data.answer, answered);
        } catch (error) {
          reject(error);
        }
      };
      next();
    });
  return Promise.all(pool.map(employ))
    .then(() => {})
    .finally(() => pool.forEach((worker) => worker.terminate()));
}
