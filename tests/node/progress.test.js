// What the commands show on a terminal during a long wait.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { link, show } from "sightline";

const COMMAND = resolve("bin/sightline.js");
const AS_TERMINAL = ["--import", "data:text/javascript,process.stderr.isTTY=true"];
const RULES = ["--may-change", "seed", "--under", "100"];
const SHORT = { world: show("gallery").world, agent: { kind: "dqn" }, horizon: 40, episodes: 1 };
/** Hours of work, so that no machine ends it before the line comes. */
const LONG = { ...SHORT, episodes: 200_000 };

const cwd = mkdtempSync(join(tmpdir(), "sightline-"));
after(() => rmSync(cwd, { recursive: true }));
const options = { cwd, env: { ...process.env, TERM: "xterm" }, encoding: "utf8", timeout: 120_000 };

/** Stops the command once its terminal has been sent what is wanted. */
async function expectShown(wanted, ...words) {
  const child = spawn(process.execPath, [...AS_TERMINAL, COMMAND, ...words], options);
  let shown = "";
  for await (const part of child.stderr) if (wanted.test((shown += part))) break;
  child.kill();
  assert.match(shown, wanted);
}

test("task keeps a line moving while the start runs", () =>
  expectShown(/\r\| Running the start.*\r\/ Running the start/, "task", link(LONG), ...RULES));

test("mark counts the rows, also before the first run has ended", async () => {
  const task = link({ ...LONG, view: { task: { may_change: ["seed"], goal: { under: 100 } } } });
  writeFileSync(join(cwd, "class.csv"), `Name,Link\nMei,${link({ ...LONG, seed: 2 })}\nPer,-`);
  await expectShown(/Marked 1 of 2 \(\d+ s\)/, "mark", task, "class.csv");
});

test("lesson says which file it has got to", async () => {
  const figure = `link: ${link(LONG)}\ngoal: regret under 100\ncode: |\n  // Yours`;
  writeFileSync(join(cwd, "one.md"), "# One");
  writeFileSync(join(cwd, "two.md"), `# Two\n\n\`\`\`sightline\n${figure}\n\`\`\``);
  await expectShown(/Reading lesson 2 of 2/, "lesson", "one.md", "two.md");
});

test("the line is wiped before a refusal, and a pipe gets none", () => {
  const task = (flags, ...rules) =>
    spawnSync(process.execPath, [...flags, COMMAND, "task", link(SHORT), ...rules], options);
  assert.ok(task(AS_TERMINAL, ...RULES, "--over", "200").stderr.includes("\r\x1b[Ksightline: Nothing could meet"));
  const piped = task([], ...RULES);
  assert.deepEqual([piped.status, piped.stderr], [0, ""]);
  assert.equal(task(AS_TERMINAL, ...RULES).stdout, piped.stdout);
});
