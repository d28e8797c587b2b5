// `node check.js` marks agent.js, and draws its run.

import { writeFileSync } from "node:fs";
import * as theirs from "./agent.js";
import { NOT_INSTALLED, explain } from "./faults.js";
import { mark } from "./task.js";

try {
  const sightline = await import("sightline").catch(() => Promise.reject(new Error(NOT_INSTALLED)));
  const { passes, verdict, pictures } = mark(sightline, theirs.agent);
  for (const [name, svg] of Object.entries(pictures)) writeFileSync(`${name}.svg`, svg);
  console.log(`${verdict}\nSee map.svg and regret.svg.`);
  process.exitCode = passes ? 0 : 1;
} catch (fault) {
  console.error(explain(fault));
  process.exitCode = 1;
}
