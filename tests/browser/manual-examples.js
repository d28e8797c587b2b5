// Runs the fenced blocks of one page of the manual, in order, in an empty folder. Each kind of fence has a method below.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import MarkdownIt from "markdown-it";
import { Experiment, Study, initSync, isStudy } from "../../www/pkg/sightline.js";
import { PROGRAM, ROOM, expect, named, test } from "./fixtures.js";
import { withCode } from "./sealed.js";

const PYTHON = process.env.PYTHON ?? "target/python/bin/python";
/** It answers each block, once that has run, with a line on a pipe of its own. */
const INTERPRETER = `
import json, os, sys
namespace = vars(sys.modules["__main__"])
for _block in sys.stdin:
    exec(json.loads(_block), namespace)
    os.write(3, b"done\\n")`;
/** The agent uses a metric, so the code may be an agent or a metric. */
const IN_THE_EDITOR = { world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, horizon: 12, episodes: 5 };
/** Output, commands that need the checkout, doctests, and figures, which the site's build checks. */
const NOT_RUN = ["text", "sh checkout", "rust", "sightline"];

initSync({ module: readFileSync("www/pkg/sightline_bg.wasm") });

export const blocksIn = (markdown) =>
  new MarkdownIt({ html: true })
    .parse(markdown, {})
    .filter(({ type }) => type === "fence" || type === "code_block")
    .map(({ info, content, map }) => ({ fence: info.trim(), code: content, line: map[0] + 1 }))
    .filter(({ fence }) => !NOT_RUN.includes(fence));

// `installed` is a folder with the npm package, and `visit` is the fixture of that name.
export async function runBlocks(blocks, { folder, installed, visit }) {
  mkdirSync(join(folder, ".programs"), { recursive: true });
  symlinkSync(resolve(PROGRAM), join(folder, ".programs/sightline"));
  symlinkSync(join(installed, "node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "package.json"), "{}");
  const PATH = [join(folder, ".programs"), dirname(resolve(PYTHON)), process.env.PATH].join(delimiter);
  const place = { cwd: folder, env: { ...process.env, PATH, MPLBACKEND: "agg" } };
  const execute = (program, ...words) => promisify(execFile)(program, words, place);
  const scripts = blocks.filter(({ fence }) => fence === "js");
  let python;

  const ways = {
    sh: ({ code }) => execute("bash", "-euo", "pipefail", "-c", code),
    python: ({ code }) => (python ??= startPython(place)).run(code),
    js: (block) =>
      block === scripts.at(-1) &&
      execute("node", "--input-type=module", "-e", scripts.map(({ code }) => code).join("")),
    json: ({ code }) => (isStudy(code) ? Study : Experiment).fromText(code).free(),
    html: ({ code }) => showFigures(visit, code),
    "js editor": ({ code }) => runInEditor(visit, code, "javascript"),
    "python editor": ({ code }) => runInEditor(visit, code, "python"),
  };
  try {
    for (const block of blocks) {
      await test.step(`the block at line ${block.line}`, async () => {
        const [, file] = block.fence.match(/^\w+ file=(\S+)$/) ?? [];
        if (file) writeFileSync(join(folder, file), block.code);
        else if (Object.hasOwn(ways, block.fence)) await ways[block.fence](block);
        else throw new Error(`No test runs a fence "${block.fence}".`);
      });
    }
  } finally {
    python?.stop();
  }
}

function startPython(place) {
  const child = spawn("python", ["-c", INTERPRETER], { ...place, stdio: ["pipe", "ignore", "pipe", "pipe"] });
  const answers = createInterface(child.stdio[3]);
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const ended = once(child, "close").then(() => Promise.reject(new Error(errors)));
  return {
    run(code) {
      child.stdin.write(`${JSON.stringify(code)}\n`);
      return Promise.race([once(answers, "line"), ended]);
    },
    stop: () => child.kill(),
  };
}

async function showFigures(visit, html) {
  const page = await visit("about.html");
  const body = `<!doctype html><link rel="icon" href="icon.svg" />${html}`;
  await page.route(/example\.html$/, (route) => route.fulfill({ contentType: "text/html; charset=utf-8", body }));
  await page.goto(new URL("example.html", page.url()).href);
  const frames = page.locator("iframe");
  await expect(frames).toHaveCount(html.match(/<(iframe|sightline-playground)\b/g).length);
  for (const frame of await frames.all()) {
    await expect(frame.contentFrame().locator("main")).toHaveAttribute("data-steps-done");
    await expect(frame.contentFrame().locator("#notices [role=alert]")).toHaveCount(0);
  }
  await page.close();
}

async function runInEditor(visit, code, language) {
  const page = await visit(withCode(IN_THE_EDITOR, code, language));
  await named(page, "Run my agent").click();
  const fault = page.locator("#code-fault");
  const hasRun = page.locator("#code-status", { hasText: "Copy link shares the code and its run" });
  await expect(hasRun.or(fault.filter({ hasText: /./ })).first()).toBeVisible();
  expect(await fault.textContent()).toBe("");
  await page.close();
}
