// Judges one link for each message. An error ends this thread, and the marker starts another.

import { parentPort, workerData } from "node:worker_threads";
import { judge } from "sightline";

parentPort?.on("message", (link) => parentPort?.postMessage(judge(workerData, link)));
parentPort?.postMessage("ready");
