// Downloads Python from the site, once. The sandbox can fetch nothing itself.

import { pythonFiles } from "../engine/sources.js";

/** @import { PythonFiles } from "./types.js" */

export const HAS_PYTHON = pythonFiles().length > 0;
export const HAS_NUMPY = pythonFiles().some(({ name }) => name === "numpy.whl");
export const WITHOUT_PYTHON = "This copy of Sightline leaves Python out. Open the link on the site to run it.";

/** @type {Promise<PythonFiles> | undefined} */
let download;
/** @type {(share: number) => void} */
let listener;

/** @param {(share: number) => void} onProgress Takes the place of any earlier listener. */
export function fetchPython(onProgress) {
  if (!HAS_PYTHON) throw new Error(WITHOUT_PYTHON);
  listener = onProgress;
  return (download ??= fetchAll().catch((cause) => {
    download = undefined;
    throw new Error("Python could not be downloaded. Check the connection, and try again.", { cause });
  }));
}

async function fetchAll() {
  const files = pythonFiles();
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  const fetched = files.map(async ({ name, url }) => {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`The server answered ${response.status}.`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        listener((received += chunk.length) / total);
        stream.enqueue(chunk);
      },
    });
    return [name, await new Response(response.body.pipeThrough(counter)).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(fetched));
}
