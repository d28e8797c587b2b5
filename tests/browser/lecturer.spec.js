// A lecturer's tools, from the packed package: lessons in Markdown and in Quarto, tasks and marking.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { digestOf, enter, expect, linkTo, named, runToEnd, sightline } from "./fixtures.js";
import { test } from "./installed.js";

const npx = (folder, ...words) =>
  spawnSync(join(folder, "node_modules/.bin/sightline"), words, { cwd: folder, encoding: "utf8" });

const ARMS = { world: { kind: "bandit", means: [0.2, 0.6] }, agent: { kind: "thompson" }, episodes: 300 };
const FIGURE = `
\`\`\`sightline
id: arms
experiment: ${JSON.stringify(ARMS)}
panels: map regret
finish: true
caption: Two arms, *one* of them better.
\`\`\`
`;
const LESSON = `# Two arms

A gap of $\\Delta$ costs café money.

::: predict
Which arm wins?

- [ ] A
- [x] B

Its mean is higher.
:::
${FIGURE}`;

async function expectFigureRuns(page) {
  await page.locator("sightline-playground").scrollIntoViewIfNeeded();
  await expect(page.locator("#arms sightline-playground")).toHaveAttribute("data-digest", digestOf(linkTo(ARMS)));
  await expect(page.locator("#arms em")).toHaveText("one");
}

test("a lesson as Notepad saves it is built by one command, and runs from the disk", async ({ page, homework }) => {
  writeFileSync(join(homework, "week 1.md"), `\ufeff${LESSON.replaceAll("\n", "\r\n")}`);
  expect(npx(homework, "lesson", "week 1.md", "--out", "site")).toMatchObject({ status: 0, stderr: "" });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("requestfailed", (request) => problems.push(request.url()));
  await page.goto(pathToFileURL(join(homework, "site/week 1.html")).href);
  await expect(page).toHaveTitle(/Two arms/);
  await expect(page.locator(".lead")).toContainText("café");
  await expect(page.locator("math")).toHaveText("Δ");
  await named(page, "B").click();
  await expect(page.locator(".predict")).toContainText("You called it. Its mean is higher.");
  await expectFigureRuns(page);
  expect(problems).toEqual([]);
});

test("a fault in a lesson is named with its place, and nothing is written", ({ homework }) => {
  for (const [right, wrong, message] of [
    ["panels: map", "pannels: map", /faulty\.md.*line 14.*"pannels"/s],
    ["thompson", "tompson", /faulty\.md.*thompson/s],
    ["\\Delta", "\\Delter", /faulty\.md.*Delter/s],
    ["[x]", "[ ]", /faulty\.md.*\[x\]/s],
  ]) {
    writeFileSync(join(homework, "faulty.md"), LESSON.replace(right, wrong));
    expect(npx(homework, "lesson", "faulty.md")).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(existsSync(join(homework, "faulty.html"))).toBe(false);
  }
});

test("the same block is a figure in Quarto", async ({ page, homework }) => {
  test.skip(!process.env.QUARTO, "It needs the command that runs Quarto in QUARTO, one word to a line.");
  expect(npx(homework, "quarto").status).toBe(0);
  writeFileSync(join(homework, "notes.qmd"), `---\ntitle: Notes\nfilters: [sightline]\n---\n${FIGURE}`);
  const [quarto, ...words] = process.env.QUARTO.split("\n");
  const render = spawnSync(quarto, [...words, "render", "notes.qmd"], { cwd: homework, encoding: "utf8" });
  expect(render.status, render.stderr).toBe(0);
  await page.goto(pathToFileURL(join(homework, "notes.html")).href);
  await expectFigureRuns(page);
});

test("a task is judged alike in the page and in marking, where a bad link fails only its row", async ({
  open,
  homework,
}) => {
  const goal = ["--figure", "expected_regret", "--under", "50"];
  const task = npx(homework, "task", "ucb", "--may-change", "agent.bonus", ...goal).stdout.trim();
  const page = await open(task);
  const banner = page.locator("#task");
  await expect(banner).toContainText("Get expected regret under 50. You may change “Width of the intervals c”.");
  await runToEnd(page);
  await expect(banner).toContainText("Goal not met.");
  await enter(page, "Width of the intervals", 0.3);
  await expect(banner).not.toContainText("Goal");
  await runToEnd(page);
  await expect(banner).toContainText("Goal met.");
  const good = page.url();
  await enter(page, "Arm B", 0.9);
  await expect(banner).toContainText("does not allow this change to “Means”");
  await expect.poll(() => page.url()).not.toBe(good);
  const forbidden = page.url();
  await named(page, "Put back “Means”").click();
  await expect.poll(() => page.url()).toBe(good);

  const { view, ...start } = JSON.parse(sightline(["show", task]));
  const easier = linkTo({ ...start, view: { task: { ...view.task, goal: { under: 1000 } } } });
  const handedIn = [
    ["Zoë", "Ångström", `<p><a href="${good}">mine</a></p>`],
    ["Cut", "Short", good.slice(0, -20)],
    ["Too", "Long", `#v1.${"A".repeat(4_100_000)}`],
    ["=1+1", "Formula", forbidden],
    ["Own", "Goal", easier],
    ["No", "Link", ""],
  ];
  const data = handedIn.map((row) => ["2026/03/01 10:00", ...row]);
  const csv = Papa.unparse({ fields: ["Timestamp", "First name", "Surname", "Your answer"], data }, { delimiter: ";" });
  writeFileSync(join(homework, "form.csv"), Buffer.from(`\ufeff${csv}\r\n;;;\r\n`, "utf16le"));
  const marking = npx(homework, "mark", task, "form.csv", "--out", "marks.csv");
  expect(marking).toMatchObject({ status: 0, stderr: expect.stringMatching(/“Your answer”.*\n1 of 6 met the goal/) });

  const marks = Papa.parse(readFileSync(join(homework, "marks.csv"), "utf8").trim(), { header: true }).data;
  expect(marks.map(({ name, result }) => [name, result])).toEqual([
    ["Zoë Ångström", "met"],
    ["Cut Short", "failed"],
    ["Too Long", "failed"],
    ["'=1+1 Formula", "not allowed"],
    ["Own Goal", "not met"],
    ["No Link", "no link"],
  ]);
  expect(Number(marks[0].expected_regret)).toBe(JSON.parse(sightline(["run", good, "--json"])).expected_regret);
  expect(marks[0].changed).toMatch(/^agent\.bonus.*1.*0\.3$/);
  expect(marks[2].remark).toContain("4,000,000");
});
