// Write an agent: the editor, the sandbox, sharing, Compare and marking.

import { readFileSync, readdirSync } from "node:fs";
import { expectNoViolations } from "./axe.js";
import {
  PHONE,
  ROOM,
  copied,
  digestOf,
  drag,
  expect,
  experimentIn,
  inked,
  linkTo,
  named,
  press,
  runsDone,
  saved,
  sightline,
  test,
  typeIn,
} from "./fixtures.js";
import { ARMS, UCB_TWIN, expectSealedTwin, listeningServer, triesAt, withCode } from "./sealed.js";

const WALK = { world: { rows: ROOM, moves: 4 }, agent: { kind: "random" }, horizon: 12, episodes: 60 };
const WALKER = "function agent(context) {\n  return { act: context.randomAction };\n}";

const editor = (page) => page.getByRole("textbox", { name: "Code", exact: true });
const fault = (page) => page.locator("#code-fault");
const status = (page) => page.locator("#code-status");
const output = (page) => page.getByRole("region", { name: "Output" });
const startFrom = (page, label) => page.getByLabel("Starters and drafts").selectOption({ label });
const expectDigest = (page, digest) => expect(page.locator("main")).toHaveAttribute("data-digest", digest);

async function run(page, text) {
  if (text) await editor(page).fill(text);
  await named(page, "Run my agent").click();
  await expect(named(page, "Stop")).toBeDisabled();
}

// The digest of the page's address, once the page has shown that whole run.
async function digestShown(page) {
  const digest = digestOf(page.url());
  await expectDigest(page, digest);
  return digest;
}

test("every starter has at most 30 lines", () => {
  const names = readdirSync("www/starters").filter((name) => /\.(js|py)$/.test(name));
  expect(names).toHaveLength(10);
  for (const name of names)
    expect(readFileSync(`www/starters/${name}`, "utf8").trim().split("\n").length, name).toBeLessThanOrEqual(30);
});

test("a newcomer beats the random walker by keyboard, and the link shows that on a phone and runs nothing", async ({
  visit,
}) => {
  const page = await visit();
  await named(page, "Write an agent").press("Enter");
  await expect(editor(page)).toBeFocused();
  // These letters are also the page's shortcuts.
  await page.keyboard.type("console.log('trap', context.ho");
  await expect(page.getByRole("option")).toContainText([/horizon/]);
  await page.keyboard.press("Escape");
  await startFrom(page, "A count bonus");
  await editor(page).press("Control+End");
  await page.keyboard.type(" console.log('ran')");
  await page.keyboard.press("Control+Enter");
  await expect(status(page)).toContainText("It beats a random walker.");
  await expect(output(page)).toHaveText("ran");
  const digest = await digestShown(page);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(named(page, "Run my agent")).toBeFocused();
  await expectNoViolations(page);

  // The map of values follows the scrubber.
  await expect(page.locator("#heat-key")).toContainText("your agent's value method");
  await expect.poll(() => inked(page, "#map [data-layer=value]")).toBeGreaterThan(1000);
  await press(page, "Reset");
  await expect(page.locator("#heat-key")).toContainText(/^10\.00\s*10\.00/);

  await press(page, "Copy link");
  const phone = await visit(await copied(page), PHONE);
  await expect(editor(phone)).toContainText("A count bonus");
  await expectDigest(phone, digest);
  await expect(status(phone)).toContainText("It beats a random walker.");
  await expect(phone.locator("iframe")).toHaveCount(0);
  await expect(output(phone)).toBeHidden();
  await named(phone, "Run my agent").tap();
  await expect(output(phone)).toHaveText("ran");
  expect(await phone.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
});

test("a twin of UCB1 gives its digest, and reaches nothing that it reaches outside the sandbox", async ({
  page,
  site,
}) => {
  await expectSealedTwin(
    async (link) => {
      await page.goto(site + link);
      await run(page);
      return { output: await output(page).textContent(), digest: await digestShown(page) };
    },
    digestOf(linkTo(ARMS)),
  );

  const server = await listeningServer();
  await page.evaluate(async (tries) => {
    const script = `(async () => { ${tries} })().finally(() => postMessage(0))`;
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    await new Promise((resolve) => (worker.onmessage = resolve));
  }, triesAt(server.address));
  server.close();
  expect(server.heard).toEqual(["/fetch", "/request", "/socket", "/events", "/module", "/script", "/nested"]);
});

test("mistakes mark their line and keep the run so far, and a draft outlives a crash", async ({ open }) => {
  const changing = { ...WALK, changes: [{ episode: 30, world: { slip: 0.2 } }] };
  const page = await open(withCode(changing, WALKER));
  const acting = (body) => `function agent() {\n  return {\n    act(state, { episode }) {\n${body}\n    },\n  };\n}`;
  for (const [text, sentence, marked] of [
    [acting("return episode > 3 ? nowhere : 0;"), /^Line 4: .*nowhere.*episode 4.*first 3 episodes/, "nowhere"],
    [acting("return 1 +* 2;"), /^Line 4: SyntaxError/, "+*"],
    [acting("return 4;"), /^Line 3: An action must be a whole number from 0 to 3, not 4\./, "act("],
    [acting("return 0;").replace("act", "atc"), /^Line 3: .*no method act.*“atc”/, "atc("],
    [acting("return 0; }, obsreve() {"), /^Line 4: .*“obsreve” but no “observe”/, "obsreve"],
  ]) {
    await run(page, text);
    await expect(fault(page)).toHaveText(sentence);
    await expect(page.locator(".cm-line:has(.cm-lintRange)")).toContainText(marked);
  }
  await run(page, "for (;;) console.log('again');");
  await expect(fault(page)).toContainText("printed more than");
  await expect(page.getByText("Only the first 20,000 characters")).toBeVisible();

  await editor(page).fill(acting("if (episode === 6) { console.log('stuck'); for (;;); } return 0;"));
  await press(page, "Run my agent");
  await expect(output(page)).toHaveText("stuck");
  await press(page, "Stop");
  await expect(fault(page)).toHaveText("Stopped. The run keeps its first 5 episodes.");
  expect(experimentIn(page).episodes).toBe(5);
  await page.reload();
  await run(page, WALKER);
  await expectDigest(page, digestOf(linkTo(changing)));

  await editor(page).fill("// Never run, and never linked.");
  const crashed = page.waitForEvent("crash");
  (await page.context().newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
  const next = await page.context().newPage();
  await next.goto(page.url().replace(/#.*/, ""));
  await press(next, "Write an agent");
  await expect(editor(next)).toHaveText("// Never run, and never linked.");
});

test("the code follows edits of the world, gives a metric, and has a lane and a row", async ({ open }) => {
  const page = await open(withCode(WALK, WALKER));
  await run(page);
  await drag(page, [3, 2]);
  const walled = { ...WALK, world: experimentIn(page).world };
  expect(walled.world.rows).not.toEqual(ROOM);
  await expect.poll(() => experimentIn(page).agent.name).toBe("My agent");
  await expectDigest(page, digestOf(linkTo(walled)));
  await press(page, "Undo");
  await expect.poll(() => digestOf(page.url())).toBe(digestOf(linkTo(WALK)));

  await press(page, "Side by side");
  await expect(page.locator("#side-lanes")).toContainText("My agent");
  await press(page, "Compare");
  await page.getByRole("group", { name: "Entry 2" }).getByLabel("Agent").selectOption("random");
  await press(page, "Run study");
  await expect.poll(() => runsDone(page)).toBe(10);
  const [mine, builtIn] = [0, 1].map((row) => page.locator("#study-rows tr").nth(row).locator("td").first());
  await expect(mine).toHaveText(/\d ±/);
  await expect(builtIn).toHaveText(await mine.textContent());
  expect(() => sightline(["study", page.url(), "--json"])).toThrow("only the page runs");

  // After a reload the study's code is a stranger's again.
  await page.reload();
  await typeIn(page, "Seeds", "6");
  await press(page, "Run study");
  await expect(page.getByRole("alert")).toContainText("runs only when you press");
  await expect.poll(() => runsDone(page)).toBe(11);
  await expect(page.locator("iframe")).toHaveCount(0);
  await press(page, "Run my agent");
  await expect.poll(() => runsDone(page)).toBe(12);

  const optimist = { ...WALK, agent: { kind: "ucrl-fa", lipschitz: 2 }, episodes: 20 };
  await page.goto(page.url().replace(/#.*/, "") + withCode(optimist, "const metric = (a, b) => 0;"));
  await run(page);
  await run(page, "const metric = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);");
  await expectDigest(page, digestOf(linkTo({ ...optimist, metric: { kind: "manhattan" } })));
});

test("a study of a metric in code sets it against built-in metrics, under the same agent", async ({ open }) => {
  const page = await open(
    withCode({ ...WALK, agent: { kind: "ucrl-fa" } }, "const metric = (a, b) => Math.abs(a[0] - b[0]);"),
  );
  await run(page);
  await expect(status(page)).toContainText("Copy link shares the code and its run");
  await press(page, "Compare");
  await press(page, "Add an entry");
  const entry = (number) => page.getByRole("group", { name: `Entry ${number}` });
  await expect(entry(1)).toContainText("Code of its metric");
  await expect(entry(1).getByLabel("Metric", { exact: true })).toHaveCount(0);
  for (const [number, metric] of [
    [2, "sight-euclid"],
    [3, "sight"],
  ]) {
    await expect(entry(number).getByLabel("Agent", { exact: true })).toHaveValue("ucrl-fa");
    await expect(entry(number).getByLabel("Metric", { exact: true })).toHaveValue(metric);
  }
});

test("Python comes only when it is chosen, and gives the digests of a built-in agent and of JavaScript", async ({
  open,
}) => {
  const page = await open(withCode(WALK, WALKER));
  const fetched = [];
  page.on("request", (request) => /pyodide|numpy|python/.test(request.url()) && fetched.push(request.url()));
  await startFrom(page, "A nearest-neighbour bonus");
  await run(page);
  const digest = await digestShown(page);
  expect(fetched).toEqual([]);
  await page.getByLabel("Language").selectOption("python");
  await run(page);
  expect(experimentIn(page).view.code).toEqual({ language: "python", text: expect.stringContaining("class Agent") });
  expect(await digestShown(page)).toBe(digest);
  await expect(page.locator("#heat-key")).toContainText("your agent's value method");

  await run(page, "class Agent:\n  def __init__(self, context):\n    print('made')\n    context.horizn");
  await expect(fault(page)).toHaveText(/^Line 4: AttributeError.*Did you mean: 'horizon'/);
  await expect(output(page)).toHaveText("made");

  const twin = readFileSync("tests/reference/ucb_twin.py", "utf8");
  await page.evaluate(
    (link) => (location.hash = link),
    withCode({ ...ARMS, agent: { kind: "random" } }, twin, "python"),
  );
  await expect(editor(page)).toContainText("UCB1");
  await run(page);
  await expectDigest(page, digestOf(linkTo(ARMS)));
  expect(`${await saved(page, "Download")}`).toBe(twin);
});

test("a task asks for an agent, and marking runs each student's code on the lecturer's cases", async ({ open }) => {
  const page = await open(withCode({ ...ARMS, agent: { kind: "random" } }, WALKER));
  await press(page, "Share");
  await press(page, "Set as a task");
  await page.getByRole("spinbutton", { name: "Under" }).fill("100");
  await press(page, "Try it");
  const task = page.url();
  await expect(page.locator("#task")).toContainText("Write an agent that gets regret under 100. Press Run my agent");
  await run(page, UCB_TWIN);
  await expect(page.locator("#task")).toContainText("Goal met.");
  const good = experimentIn(page);
  const answer = (text, others) => linkTo({ ...good, ...others, view: { code: { text } } });
  const rows = {
    Ada: page.url(),
    // The best moves are in the link, and the code cannot find them.
    Bob: answer("function agent({ actions }) { return { act: (_, { episode }) => episode % actions }; }"),
    Cy: answer("function agent() {\n  return null.act;\n}"),
    Di: answer(UCB_TWIN, { seed: 9 }),
    Ed: answer("for (;;);"),
    Flo: task,
  };

  await press(page, "Share");
  await press(page, "Mark a class");
  await page.getByLabel("Secret seeds").fill("7, 8");
  const buffer = Buffer.from(["Name,Link", ...Object.entries(rows).map(String)].join("\n"));
  await page.locator("#marks [type=file]").setInputFiles({ name: "class.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Longest run").selectOption("5");
  await expect(named(page, "Save the marks")).toBeEnabled();
  const marks = `${await saved(page, "Save the marks")}`.split("\n");
  const [seven, eight] = [7, 8].map(
    (seed) => JSON.parse(sightline(["run", linkTo({ ...ARMS, seed }), "--json"])).regret,
  );
  expect(Number(marks[1].split(",")[2])).toBeCloseTo((seven + eight) / 2, 2);
  expect(marks.slice(1, 7)).toEqual(
    [
      /^Ada,met,/,
      /^Bob,not met,/,
      /^Cy,failed,.*Line 2/,
      /^Di,not allowed,/,
      /^Ed,failed,.*more than 5 s/,
      /^Flo,failed,.*no code/,
    ].map((row) => expect.stringMatching(row)),
  );
});

test("a task's verdict is of the present code, and its link leads back to the draft", async ({ open }) => {
  const task = { may_change: [], goal: { under: 100 }, code: { language: "javascript", text: WALKER } };
  const link = linkTo({ ...ARMS, agent: { kind: "random" }, view: { task } });
  const page = await open(link);
  await expect(editor(page)).toBeVisible();
  await expect(named(page, "Go on with your draft")).toBeHidden();
  await run(page, UCB_TWIN);
  await expect(page.locator("#task")).toContainText("Goal met.");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type(" oops");
  await expect(page.locator("#task")).toContainText("This version of the code has no finished run");
  await expect.poll(() => experimentIn(page).view.code.text).toContain("oops");
  await page.reload();
  await press(page, "Run to end");
  await expect(page.locator("main")).toHaveAttribute("data-digest");
  await expect(page.locator("#task")).not.toContainText("Goal met");

  await page.goto(page.url().replace(/#.*/, link));
  await press(page, "Go on with your draft");
  await expect(editor(page)).toContainText("oops");
});

for (const [language, text] of Object.entries({
  javascript: "function agent() { return { act: () => Math.floor(4 * Math.random()) }; }",
  python: `import random
import numpy as np
generator = np.random.default_rng()
class Agent:
    def __init__(self, context): pass
    def act(self, state, step): return (random.randrange(4) + np.random.randint(4) + generator.integers(4)) % 4`,
})) {
  test(`the seed decides ${language}'s own random numbers`, async ({ open }) => {
    const page = await open(withCode(WALK, text, language));
    const digests = [];
    for (const seed of [1, 2, 1]) {
      await page.goto(page.url().replace(/#.*/, withCode({ ...WALK, seed }, text, language)));
      await expect(status(page)).toContainText("built-in agent");
      await press(page, "Run my agent");
      await expect(status(page)).toContainText("Copy link shares the code and its run");
      digests.push(digestOf(page.url()));
    }
    expect(digests[2]).toBe(digests[0]);
    expect(digests[1]).not.toBe(digests[0]);
  });
}

test("Python's usual slips are named with their remedies", async ({ open }) => {
  const agent = (methods) => `class Agent:\n    def __init__(self, context): pass\n${methods}`;
  const page = await open(withCode(WALK, agent("    def act(self, state): return 0"), "python"));
  await press(page, "Run my agent");
  await expect(fault(page)).toContainText("write def act(self, state, step)");
  await editor(page).fill(agent("    def act(self, *both): return 0\n    def observe(self, it): it.next_state"));
  await press(page, "Run my agent");
  await expect(fault(page)).toContainText("no next_state. It has episode, step, state, action, reward, next");
});
