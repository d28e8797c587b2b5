// A line on the terminal that says what a long wait is for. A pipe or a file gets none.

import { writeSync } from "node:fs";
import { Worker } from "node:worker_threads";

/**
 * The work must print nothing, since the line is written over until it ends.
 * @template Result
 * @param {string} words What is being done.
 * @param {(say: (words: string) => void) => Result} work It may keep this thread busy throughout.
 * @returns {Promise<Awaited<Result>>}
 */
export async function withProgress(words, work) {
  const { isTTY, fd, columns } = process.stderr;
  if (!isTTY || process.env.TERM === "dumb") return await work(() => {});
  const ticker = new Worker(new URL("ticker.js", import.meta.url), { workerData: { words, fd, columns } });
  // The work matters more than its line.
  ticker.on("error", () => {});
  try {
    return await work((news) => ticker.postMessage(news));
  } finally {
    await ticker.terminate();
    writeSync(fd, "\r\x1b[K");
  }
}
