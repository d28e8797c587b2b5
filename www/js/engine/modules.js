// Loads the compiled core and starts the workers. Nothing else does.

import init from "../../pkg/sightline.js";
import { offerReloadIfRedeployed } from "./redeploy.js";
import { moduleBytes, spawn } from "./sources.js";

/** Compiled once, and shared with every worker. @type {WebAssembly.Module | undefined} */
let module;

/** Makes the core's exports usable on this thread. */
export async function loadCore() {
  module = await WebAssembly.compile(await moduleBytes());
  await init({ module_or_path: module });
}

/** @param {"worker" | "study-worker"} script */
export function startWorker(script) {
  const worker = spawn(script);
  // An error with no message means that the script did not come.
  worker.addEventListener("error", ({ message }) => message || offerReloadIfRedeployed());
  worker.postMessage(module);
  return worker;
}
