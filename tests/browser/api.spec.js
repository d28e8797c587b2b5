// The JavaScript API in a browser, and the npm package as installed outside the checkout. tests/node has the API's details.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOM, digestOf, expect, linkTo } from "./fixtures.js";
import { test } from "./installed.js";

test("a JavaScript agent and metric run in a page, and their errors leave it working", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM } }));
  const room = { world: { rows: ROOM }, episodes: 20 };
  const metric = { kind: "manhattan" };
  const seen = await page.evaluate(async (experiment) => {
    const { Run, run } = await import("./api.js");
    const broken = new Run(experiment, { agent: () => ({ act: (_, { episode }) => (episode < 3 ? 0 : null.action) }) });
    const error = await Promise.try(() => broken.finish()).catch((thrown) => thrown);
    const manhattan = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
    return {
      error: [error.message, error.cause.name, error.report.returns.length],
      agent: run(experiment, { agent: ({ randomAction }) => ({ act: randomAction }) }).digest,
      metric: run({ ...experiment, agent: { kind: "ucrl-fa" } }, { metric: manhattan }).digest,
    };
  }, room);
  expect(seen).toEqual({
    error: [expect.stringContaining("episode 3, step 1. The agent's act failed"), "TypeError", 2],
    agent: digestOf(linkTo({ ...room, agent: { kind: "random" } })),
    metric: digestOf(linkTo({ ...room, metric, agent: { kind: "ucrl-fa" } })),
  });
});

test("the installed package serves the playground", async ({ page, homework }) => {
  const server = spawn(join(homework, "node_modules/.bin/sightline"), ["--port", "0"], { cwd: homework });
  try {
    const [address] = `${await once(server.stdout, "data")}`.match(/http\S+/);
    const link = linkTo({ world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, episodes: 5 });
    await page.goto(address + link);
    await page.getByRole("button", { name: "Run to end" }).click();
    await expect(page.locator("main")).toHaveAttribute("data-digest", digestOf(link));
    expect((await page.request.get(`${address}lessons/index.html`)).ok()).toBe(true);
  } finally {
    server.kill();
  }
});

test("the homework fails as set, passes with optimism, and names the line of a mistake", async ({ homework }) => {
  const check = () => spawnSync("node", ["check.js"], { cwd: homework, encoding: "utf8" });
  expect(check()).toMatchObject({ status: 1, stdout: expect.stringContaining("Not yet."), stderr: "" });

  const file = join(homework, "agent.js");
  const starter = readFileSync(file, "utf8");
  writeFileSync(file, starter.replace("FIRST_GUESS = 0", "FIRST_GUESS = 3"));
  expect(check().status).toBe(0);

  const line = starter.split("\n").findIndex((text) => text.includes("return randomAction()")) + 1;
  for (const [right, wrong, message] of [
    ["return randomAction()", "return actions", /An action must be a whole number from 0 to 7, not 8\./],
    ["return randomAction()", "return randomActon()", new RegExp(`^agent\\.js, line ${line}: .*randomActon`)],
    ["return randomAction()", "return randomAction(", new RegExp(`agent\\.js(, line |:)${line}\\b`)],
    ["observe({", "obsreve({", /no function named observe.*obsreve/],
  ]) {
    writeFileSync(file, starter.replace(right, wrong));
    expect(check()).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  }

  const bare = mkdtempSync(join(tmpdir(), "homework-"));
  cpSync("examples/homework", bare, { recursive: true });
  expect(spawnSync("node", ["check.js"], { cwd: bare, encoding: "utf8" }).stderr).toContain("Run npm install");
});
