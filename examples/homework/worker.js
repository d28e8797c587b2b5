// Marks agent.js for index.html, on a thread of its own, so that a slow agent does not freeze the page.

import { NOT_INSTALLED, explain } from "./faults.js";

/** Or api.js wherever the site is hosted. */
const SIGHTLINE = "./node_modules/sightline/dist/api.js";

/**
 * Simple servers let a browser keep an old copy of a script. This fetches a new one, of all that it imports too.
 * @param {URL} script
 * @param {Set<string>} done
 */
async function refresh(script, done = new Set()) {
  if (done.has(script.href)) return;
  done.add(script.href);
  const text = await (await fetch(script, { cache: "reload" })).text();
  for (const [, path] of text.matchAll(/(?:from|import)\s*["'](\.[^"']+)["']/g))
    await refresh(new URL(path, script), done);
}

try {
  const sightline = await import(SIGHTLINE).catch(() => Promise.reject(new Error(NOT_INSTALLED)));
  await Promise.all(["agent.js", "task.js"].map((file) => refresh(new URL(file, import.meta.url))));
  const [{ agent }, { mark }] = await Promise.all([import("./agent.js"), import("./task.js")]);
  postMessage({ result: mark(sightline, agent, (progress) => postMessage({ progress })) });
} catch (fault) {
  postMessage({ fault: explain(fault), isOfSyntax: fault instanceof SyntaxError });
}
