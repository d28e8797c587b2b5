// `task` and `mark`, on class lists in the shapes that forms and course systems export.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import Papa from "papaparse";
import { checkTask, judge, link, show } from "sightline";
import { ClassList } from "../../www/js/marking/class-list.js";
import { linkKinds } from "../../www/js/marking/links.js";
import { Marker } from "../../www/js/marking/marker.js";
import { replyOf } from "../../www/js/marking/reply.js";
import { decode } from "../../www/js/marking/rows.js";

const SITE = "https://example.edu/rl/";
const START = { world: { kind: "bandit", means: [0.1, 0.9] }, agent: { kind: "ucb", bonus: 4 }, episodes: 60 };
const RULES = { may_change: ["agent.bonus"], goal: { figure: "expected_regret", under: 5 } };
const withBonus = (bonus) => link({ ...START, agent: { kind: "ucb", bonus }, view: { task: RULES } }, SITE);
const TASK = link({ ...START, view: { task: RULES } }, SITE);
const [GOOD, POOR] = [0.2, 3].map(withBonus);
const fragment = (whole) => whole?.slice(SITE.length);
const listOf = (text) => new ClassList(text, linkKinds(show(TASK), show));

const cwd = mkdtempSync(join(tmpdir(), "sightline-"));
after(() => rmSync(cwd, { recursive: true }));
const command = (...words) =>
  spawnSync(process.execPath, [resolve("bin/sightline.js"), ...words], { cwd, encoding: "utf8" });
function mark(contents, ...words) {
  writeFileSync(join(cwd, "class.csv"), contents);
  const { status, stdout, stderr } = command("mark", TASK, "class.csv", ...words);
  return { status, stderr, rows: Papa.parse(stdout.trim(), { delimiter: "," }).data };
}

// In each, Wen Abara comes first and hands in no link.
const EXPORTS = {
  "a Moodle quiz": `Last name,First name,Email address,State,Question 1,Response 1,Right answer 1
Abara,Wen,w@x.edu,Finished,"Open ${TASK}, and tune it.",-,-
Okoro,Mei,m@x.edu,Finished,"Open ${TASK}, and tune it.",${GOOD},-
Lind,Per,p@x.edu,Finished,"Open ${TASK}, and tune it.",${POOR},-`,
  "a Moodle assignment": `Identifier,"Full name",Status,Grade,"Online text"
"Participant 7","Wen Abara","No submission",,
"Participant 8","Mei Okoro",Submitted,,"<p>From ${TASK}:</p>\r\n<a href=""${GOOD}"">${GOOD.slice(0, 60)}...</a>"
"Participant 9","Per Lind",Submitted,,"${POOR} is mine, and ${TASK} was yours"`,
  Canvas: `name,id,section,attempt,"311: Open ${TASK} and paste your link",1.0,score
Wen Abara,1,RL,1,,0,0
Mei Okoro,2,RL,1,${GOOD},0,0
Per Lind,3,RL,1,${POOR},0,0`,
  "Google Forms, whose heading has an older task": `Timestamp,What is your name?,"Begin at\n${withBonus(2)}"
2027/01/02 9:00,Wen Abara,I ran out of time
2027/01/02 9:01,Mei Okoro,${GOOD}
2027/01/02 9:02,Per Lind,https://mail.example/?url=${encodeURIComponent(POOR)}&from=1`,
  Blackboard: `Username\tLast Name\tFirst Name\tQuestion ID\tQuestion\tAnswer
wa1\tAbara\tWen\tQuestion ID 1\t<p>${TASK}</p>\t<Unanswered>
mo2\tOkoro\tMei\tQuestion ID 1\t<p>${TASK}</p>\t<p>${GOOD}</p>
pl3\tLind\tPer\tQuestion ID 1\t<p>${TASK}</p>\t<p>${POOR}</p>`,
  Qualtrics: `StartDate,RecipientFirstName,UserLanguage,Q1,Q2
Start Date,Recipient First Name,User Language,Name,Improve on ${TASK}
"{""ImportId"":""startDate""}",,,"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"
2027-01-02,,EN,Wen Abara,
2027-01-02,,EN,Mei Okoro,${GOOD}
2027-01-02,,EN,Per Lind,${POOR}`,
  "Excel, with titles and semicolons": `Week 3, bandits\r\nTask:;${TASK}\r\n;;\r\nCourse name;Student;Abgabe
RL;Abara, Wen;\rRL;Okoro, Mei;${GOOD}\nRL;Lind, Per;${POOR}\r\n;;\r\n`,
  "Excel, naming its separator": `sep=|\nVorname|Name|Link\nWen|Abara\nMei|Okoro|${GOOD}\nPer|Lind|${POOR}`,
  "headings in Polish": `Czas,Język,Osoba,Odpowiedź\n9:00,PL,Wen Abara,nie\n9:01,PL,Mei Okoro,${GOOD}\n9:02,PL,Per Lind,${POOR}`,
  "Microsoft Forms": `ID,Email,Name,Your name,Link\n1,anonymous,,Wen Abara,\n2,anonymous,,Mei Okoro,${GOOD}\n3,anonymous,,Per Lind,${POOR}`,
  "a sheet with units and totals": `Name,Time,Link\n,min,\nWen\u00a0Abara,0,\nMei Okoro,5,${GOOD}\nPer Lind,7,${POOR}\nTotal,12,`,
  "no headings": `Wen Abara,\nMei Okoro,${GOOD}\nPer Lind,${POOR}`,
  "two lists joined": `Name,Link\nWen Abara,\nMei Okoro,${GOOD}\nName,Link\nPer Lind,${POOR}`,
};

for (const [source, text] of Object.entries(EXPORTS)) {
  test(`every student and their own link is found in ${source}`, () => {
    const list = listOf(text);
    assert.equal(list.candidates.length, 1);
    const found = list.submissions(list.candidates[0]);
    assert.deepEqual(
      found.map((row) => [row.name.split(/,? /).sort().join(" "), row.link, row.doubts]),
      [
        ["Abara Wen", undefined, []],
        ["Mei Okoro", fragment(GOOD), []],
        ["Lind Per", fragment(POOR), []],
      ],
    );
  });
}

test("the task's own link is an answer when it is alone, and second answers and attempts are pointed out", () => {
  const list = listOf(`Name,Email,Link
Al,al@x.edu,${TASK}
Bo,bo@x.edu,${POOR} or ${GOOD}
Cy,cy@x.edu,${POOR}
Cy,other.cy@x.edu,${POOR}
Cy R.,CY@x.edu,${GOOD}`);
  assert.deepEqual(
    list.submissions(2).map((row) => [row.link, row.doubts.join().slice(0, 24)]),
    [
      [fragment(TASK), ""],
      [fragment(GOOD), "The cell holds 2 answers"],
      [fragment(POOR), "Attempt 1 of 2, in the f"],
      [fragment(POOR), ""],
      [fragment(GOOD), "Attempt 2 of 2, in the f"],
    ],
  );
});

test("a stray quotation mark is refused, and swallows no student", () => {
  assert.throws(() => listOf(`Name,Link\n"Al,${GOOD}\n"Bo",${POOR}`), /Row 2.*quotation mark/);
});

test("the marks keep the released columns, and then every column of the file", () => {
  const { rows, stderr } = mark(`name,Late,Link\nAl,-2,${GOOD}\nBo,=1+1,${POOR},extra`);
  assert.deepEqual(rows[0], [
    ...["name", "result", "expected_regret", "changed", "remark", "link"],
    ...["name (2)", "Late", "Link", "Column 4"],
  ]);
  assert.deepEqual(
    rows.slice(1).map(([name, result, , , , ...rest]) => [name, result, ...rest]),
    [
      ["Al", "met", fragment(GOOD), "Al", "-2", GOOD, ""],
      ["Bo", "not met", fragment(POOR), "Bo", "'=1+1", POOR, "extra"],
    ],
  );
  assert.match(stderr, /Marking column 3, “Link”[^]*1 of 2 met the goal/);
});

test("with two columns of answers it asks, and takes a heading or a number", () => {
  const text = `Name,Draft,Final\nAl,${POOR},${GOOD}\nBo,${POOR},`;
  assert.match(mark(text).stderr, /2, “Draft”; 3, “Final”.*--link/);
  assert.equal(mark(text, "--link", "Draft").rows[1][1], "not met");
  const [, al, bo] = mark(text, "--link", "3").rows;
  assert.deepEqual([al[1], bo[1]], ["met", "no link"]);
  assert.match(bo[4], /another link under “Draft”/);
});

test("text is decoded strictly", () => {
  const text = `Name,Link\nZoë,${GOOD}`;
  assert.equal(decode(Buffer.from(`\ufeff${text}`, "utf16le").swap16()), text);
  assert.throws(() => decode(Buffer.from("Name,Link", "utf16le")), /not UTF-8/);
  assert.throws(() => decode(Buffer.from(text), "klingon"), /no encoding "klingon"/);
  const western = Buffer.from(text, "latin1");
  assert.match(mark(western).stderr, /not UTF-8.*--encoding/);
  assert.equal(mark(western, "--encoding", "windows-1252").rows[1][0], "Zoë");
});

test("--out is checked before the class is read", () => {
  for (const out of ["missing/marks.csv", ".", "class.csv/marks.csv"]) {
    assert.match(mark("No links", "--out", out).stderr, /^sightline: cannot write/);
  }
});

test("a damaged link costs no new thread, a slow one fails alone, and a shared one is run once", async () => {
  const counts = { threads: 0, runs: 0 };
  const judged = (attempt) => {
    counts.runs++;
    return attempt === POOR ? new Promise(() => {}) : Promise.resolve(replyOf(() => judge(TASK, attempt)));
  };
  const marker = new Marker(async () => (counts.threads++, { judge: judged, end() {} }), 0.05, "Wait longer.");
  const rows = [GOOD.slice(0, -9), GOOD.slice(0, -8), POOR, GOOD, GOOD].map((each) => ({ answer: each, link: each }));
  await marker.mark(rows, { threads: 1, onMark() {} });
  assert.deepEqual(counts, { threads: 2, runs: 4 });
  assert.deepEqual(
    rows.map((row) => marker.markOf(row).result),
    ["failed", "failed", "failed", "met", "met"],
  );
  assert.match(marker.markOf(rows[2]).remark, /more than 0.05 s. Wait longer/);
});

test("a new task must be one that a student could meet, while a stored one always opens", () => {
  const corridor = { world: { rows: ["S..G"] }, agent: { kind: "random" }, horizon: 6, episodes: 5 };
  const taskOf = (start, paths, goal) => ({ ...start, view: { task: { may_change: paths, goal } } });
  for (const [start, paths, goal, cause] of [
    [START, ["agent"], { under: 5, over: 5 }, /no number is under 5 and over 5/],
    [START, ["agent"], { figure: "expected_regret", under: 0 }, /never under 0/],
    [START, ["agent"], { figure: "expected_regret", over: 60 }, /never over 54/],
    [START, ["agent"], { figure: "last_return", over: 1 }, /never over 1/],
    [START, ["agent"], { under: -1 }, /Only luck/],
    [corridor, ["agent"], { under: 0 }, /never under 0/],
    [corridor, ["agent"], { figure: "last_return", over: 5.5 }, /never over/],
    [START, ["agent.lipschitz"], { under: 5 }, /has no agent\.lipschitz.*agent\.bonus/],
    [START, ["world.rows"], { under: 5 }, /has no world\.rows/],
    [START, ["metric"], { under: 5 }, /uses no metric/],
    [
      { world: { rows: ["S...", "...G"], slip: 0.2 }, episodes: 3 },
      ["seed"],
      { figure: "expected_regret", under: 5 },
      /no figure/,
    ],
  ]) {
    const task = taskOf(start, paths, goal);
    assert.throws(() => checkTask(task), cause);
    assert.deepEqual(show(link(task)).view.task.may_change, paths);
  }
  checkTask(taskOf(START, ["agent.kind", "agent.lipschitz"], { under: 5 }));
  checkTask(taskOf(corridor, ["world.slip"], { under: 5 }));
  const oil = { world: { kind: "oil" }, agent: { kind: "ucrl-fa" }, episodes: 3 };
  assert.throws(() => checkTask(taskOf(oil, ["agent.ties", "agent.penalty"], { under: 5 })), /no agent\.penalty/);
  checkTask(taskOf(oil, ["agent.oracle", "agent.fit", "agent.penalty"], { under: 5 }));
  checkTask(taskOf(START, ["seed"], { under: -1 }));
  checkTask(taskOf(corridor, ["agent", "horizon"], { figure: "last_return", over: 5.5 }));
});

test("the command task adds up --may-change, and refuses what the API does", () => {
  const words = [
    "task",
    link(START),
    "--may-change",
    "agent.bonus",
    "--may-change",
    "seed,agent.bonus",
    "--under",
    "5",
  ];
  assert.deepEqual(show(command(...words).stdout.trim()).view.task.may_change, ["agent.bonus", "seed"]);
  assert.match(command(...words, "--over", "9").stderr, /Nothing could meet/);
});

test("a task that asks for an agent is refused outside the page, and an edited starter is an answer", () => {
  const code = { language: "javascript", text: "process.exit(3)" };
  const task = link({ ...START, view: { task: { goal: RULES.goal, code } } }, SITE);
  checkTask(task);
  assert.throws(() => judge(task, task), /only the page runs/);
  writeFileSync(join(cwd, "class.csv"), `Name,Link\nMei,${task}`);
  assert.match(command("mark", task, "class.csv").stderr, /only the page runs/);
  const kindOf = linkKinds(show(task), show);
  const withText = (text) => link({ ...START, view: { code: { ...code, text } } });
  assert.deepEqual([task, withText(code.text), withText("// Mine")].map(kindOf), ["task", "task", "answer"]);
});
