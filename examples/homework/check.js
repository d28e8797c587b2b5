// `node check.js` marks agent.js, and draws its run.

import { writeFileSync } from "node:fs";
import { mark } from "./task.js";

const { passes, verdict, pictures } = mark();
for (const [name, svg] of Object.entries(pictures)) writeFileSync(`${name}.svg`, svg);
console.log(`${verdict}\nSee map.svg and regret.svg.`);
process.exitCode = passes ? 0 : 1;
