// Workers that share a list of errands.

import { startWorker } from "./modules.js";

/** @import { Errand } from "./types.js" */

const CORES = navigator.hardwareConcurrency ?? 2;
/** Only some browsers tell. */
const GIGABYTES = "deviceMemory" in navigator ? Number(navigator.deviceMemory) : Infinity;

/** One gigabyte is left to the page, and one core of three or more. Each worker may take a gigabyte, so there are never many. */
export const USUAL_WORKERS = Math.max(1, Math.min(CORES > 2 ? CORES - 1 : CORES, GIGABYTES - 1, 8));
/** A worker is sent errands for about this many milliseconds ahead, so that it does not wait while the page draws. */
const AHEAD = 150;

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
      /** Those that it has been sent, and has not answered. @type {Task[]} */
      const sent = [];
      const began = performance.now();
      let answers = 0;
      const next = () => {
        const wanted = 1 + Math.min(answers, Math.floor((AHEAD * answers) / (performance.now() - began + 1)));
        while (sent.length < wanted) {
          const errand = left.next().value;
          if (!errand) break;
          sent.push(errand);
          worker.postMessage(errand);
        }
        if (sent.length === 0) resolve();
      };
      signal?.addEventListener("abort", () => {
        worker.onmessage = null;
        resolve();
      });
      worker.onerror = (event) => reject(new Error(event.message ?? "A worker's script did not load."));
      worker.onmessage = ({ data }) => {
        if ("error" in data) return reject(new Error(data.error));
        const answered = sent.shift();
        answers += 1;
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
