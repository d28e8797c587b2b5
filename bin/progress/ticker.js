// Writes the line from a thread of its own, so that it moves while the main thread computes.

import { writeSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";

/** In milliseconds. A shorter wait gets no line. */
const QUIET = 500;
const INTERVAL = 200;
const SPINNER = "|/-\\";

const { fd, columns } = workerData;
let { words } = workerData;
let ticks = 0;
const began = performance.now();

parentPort?.on("message", (news) => (words = news));
setInterval(() => {
  const waited = performance.now() - began;
  if (waited < QUIET) return;
  const line = `${SPINNER[ticks++ % SPINNER.length]} ${words} (${Math.round(waited / 1000)} s)`;
  // A worker's process.stderr goes through the main thread. A line that wrapped could not be written over.
  writeSync(fd, `\r${line.slice(0, (columns || 80) - 1)}\x1b[K`);
}, INTERVAL);
