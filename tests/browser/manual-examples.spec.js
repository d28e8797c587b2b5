// Every example in the manual is run, and the answers that it gives to teachers are right.

import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run, show } from "sightline";
import { expect } from "./fixtures.js";
import { test as base } from "./installed.js";
import { blocksIn, runBlocks } from "./manual-examples.js";

const PAGES = [...readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])), "CHANGELOG.md"];

const test = base.extend({
  tryOut: ({ homework, visit }, use) =>
    use(async (blocks) => {
      const folder = mkdtempSync(join(tmpdir(), "manual-"));
      await runBlocks(blocks, { folder, installed: homework, visit }).finally(() =>
        rmSync(folder, { recursive: true }),
      );
    }),
});

for (const source of PAGES) {
  const blocks = blocksIn(readFileSync(source, "utf8"));
  if (blocks.length > 0) test(`the examples of ${source} run`, ({ tryOut }) => tryOut(blocks));
}

test("an example that is wrong fails, and so does a fence that no test runs", async ({ tryOut }) => {
  for (const [fence, code, message] of [
    ["sh", "sightline run no-such-example | cat\ntrue", /no-such-example/],
    ["python", "1 / 0", /ZeroDivisionError/],
    ["js", "missing();", /missing is not defined/],
    ["json", '{ "world": { "kind": "oil" }, "episods": 3 }', /episods/],
    ["js editor", "function agent() { missing(); }", /missing is not defined/],
    ["ruby", "puts 1", /No test runs a fence "ruby"/],
    ["", "words", /No test runs a fence ""/],
  ]) {
    await expect(tryOut(blocksIn(`~~~${fence}\n${code}\n~~~`)), fence).rejects.toThrow(message);
  }
});

test("the teacher's guide has the right answers", () => {
  const changed = (name, agent, rest) => run({ ...show(name), agent: { ...show(name).agent, ...agent }, ...rest });
  const isOptimal = ({ returns, optimum }) => returns.at(-1) > optimum.lower - 1e-9;
  const bestSlope = (episodes) => {
    const slopes = [1, 3, 5, 8, 12, 20];
    const regrets = slopes.map((lipschitz) => changed("oil-overconfident", { lipschitz }, { episodes }).regret);
    return slopes[regrets.indexOf(Math.min(...regrets))];
  };
  const guide = readFileSync("docs/homework.md", "utf8");
  const goal = Number(guide.match(/type (\d+) under \*\*Under/)[1]);
  expect([0.1, 0].map((epsilon) => changed("cliff", { epsilon }).regret < goal)).toEqual([false, true]);
  const largest = Number(guide.match(/by distance \| ([\d.]+) \|/)[1]);
  expect([largest, largest + 0.01].map((epsilon) => isOptimal(changed("gallery", { epsilon })))).toEqual([true, false]);
  expect(guide).toContain(`| ${bestSlope(200)}, which is below the proved 12. Over 500 episodes, ${bestSlope(500)} |`);
});
