// Lecture notes as the users of Jekyll, GitHub and Quarto write them.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { parseFragment } from "parse5";
import { show } from "sightline";
import { textOf } from "../../bin/lesson/html.js";
import { readLesson } from "../../bin/lesson/markdown.js";

const { raw } = String;
const bodyOf = (text) => readLesson(`# T\n\n${text}`, "notes.md").body;

/** The words under the title, with each formula in ⟨ ⟩, or in ⟦ ⟧ if it is displayed. */
function reading(text) {
  const marked = bodyOf(text).replace(/<math.*?<\/math>/gs, (math) =>
    math.includes("tml-display") ? `⟦${math}⟧` : `⟨${math}⟩`,
  );
  return textOf(parseFragment(marked)).slice(1).replaceAll("\u2061", "").replace(/\s+/g, " ").trim();
}

function assertReadings(pairs) {
  for (const [text, expected = text] of pairs) assert.equal(reading(text), expected, text);
}

test("every usual way to write a formula is read", () =>
  assertReadings([
    [raw`$a$, $$b$$, \(c\), \\(d\\), $ \beta = 2 $ and $ f $`, "⟨a⟩, ⟨b⟩, ⟨c⟩, ⟨d⟩, ⟨β=2⟩ and ⟨f⟩"],
    ["$`a`$\n\n```math\nb\n```", "⟨a⟩ ⟦b⟧"],
    ["$$u = 3$$.\n\nNext\n\n$$v$$", "⟦u=3.⟧ Next ⟦v⟧"],
    ["so $$\na\n+ b\n$$ holds", "so ⟦a+b⟧ holds"],
    [raw`\[ a \]` + "\n" + raw`see \[1\] and \[ b = c \]`, "⟦a⟧ see [1] and ⟦b=c⟧"],
    ["> $$\n> a > b\n> $$\n\n- $$\n  c\n  - d\n  $$", "⟦a>b⟧ ⟦c−d⟧"],
    [raw`\begin{eqnarray*} a &=& b \end{eqnarray*}`, "⟦a=b⟧"],
    [raw`$a \text{ if $b$}$, $V^\*$, $\\{1\\}$ and $95% b$`, "⟨a if b⟩, ⟨V∗⟩, ⟨{1}⟩ and ⟨95%b⟩"],
    [raw`$x\_1$ and $\text{a\_b}$`, "⟨x1⟩ and ⟨a_b⟩"],
    [raw`$\pm$5`, "⟨±⟩5"],
    [raw`$$\begin{align*} a \\ b \\ \end{align*}$$ {#eq-a}`, "⟦ab(1)⟧"],
    ["<p align=center>$a &lt; b$</p>", "⟨a<b⟩"],
    ["| $|A|$ | b |\n|-|-|\n" + raw`| $p(y\|x)$ | $\|v\|_2$ |`, "⟨|A|⟩ b ⟨p(y|x)⟩ ⟨‖v‖2⟩"],
  ]));

test("a displayed formula keeps its lines, with or without an environment", () => {
  const rows = (tex) => bodyOf(`$$${tex}$$`).match(/<mtr/g)?.length ?? 0;
  assert.deepEqual([raw`a \\ b`, raw`a &= b \\ &= c \\ &= d`, "a"].map(rows), [2, 3, 0]);
});

test("prices, code and ordinary braces stay as they are", () =>
  assertReadings([
    ["From $5-$10, US$ 5 or US$ 6, 5$ and 10$, 5 $ or 7 $."],
    ["Up to $10 with x_1 in $."],
    ["Cost ($) and gain ($)."],
    ["It is $5 a pull ($k$ pulls), or $6 for $n$.", "It is $5 a pull (⟨k⟩ pulls), or $6 for ⟨n⟩."],
    ["| a | b |\n|-|-|\n| $5 | 6$ |", "a b $5 6$"],
    [raw`C:\Users\me\text, $HOME, me@fig-tree.org and the arms {1, 2}`],
    ["`$a$` and \\$b\\$", "$a$ and $b$"],
    ["```tex\n$$ \\alpha $$ {% raw %}\n::: x\n```\n\n    \\beta $x$", raw`$$ \alpha $$ {% raw %} ::: x \beta $x$`],
  ]));

test("macros last, and may replace Temml's own", () =>
  assertReadings([
    [
      raw`\newcommand{\R}{Z}
\DeclareMathOperator*{\best}{best}
$$\def\g{\gamma} \newcommand{\E}[2][p]{E_{#1}(#2)}$$

$\R \best \g \E{X} \E[q]{Y}$`,
      "⟨ZbestγEp(X)Eq(Y)⟩",
    ],
  ]));

test("equations are numbered in order, and references may point forwards", () => {
  const text = raw`\ref{eq:1.1}, $\eqref{eq:11}$, \eqref{own}, @eq-last, [-@eq-last].

\begin{align}
a &= \begin{matrix} x \\ y \end{matrix} \label{eq:11} \\
&= b \nonumber \\
&= c \text{ by \eqref{own}} \label{eq:1.1}
\end{align}

$$ d \tag{A} \label{own} $$

::: exercise
Q

\begin{equation} e \end{equation}
:::

$$
f
$$ {#eq-last}`;
  assert.equal(reading(text), "2, (1), (A), Equation 4, 4. ⟦a=xy(1)=b=c by (A)(2)⟧ ⟦d(A)⟧ Q ⟦e(3)⟧ ⟦f(4)⟧");
  assert.match(bodyOf(text), /href="#eq:1\.1".* id="eq:1\.1"/s);
});

test("Quarto's blocks nest, and are numbered", () => {
  const text = `::: {.callout-note}
## Why
::: {#thm-gap name="Gap"}
True.
:::
:::

::: {.solution}
By @thm-gap, @fig-map, @tbl-arms and @sec-end.
:::

![A map](map.png){#fig-map width=50%}

| a |
|---|

: Arms {#tbl-arms}

## End {#sec-end}`;
  assert.equal(
    reading(text),
    "Why Theorem 1 (Gap) True. Solution By Theorem 1, Figure 1, Table 1 and “End”. Figure 1: A map a Table 1: Arms End",
  );
  assert.match(bodyOf(text), /<details>\s*<summary[^>]*>Solution/);
});

test("Jekyll's header and tags, and footnotes, are read", () => {
  const text = `---
title: "Week 2: $Q$-values"
layout: post
---
{% include mathjax.html %}
{% comment %} Private {% endcomment %}
{% raw %}$\${{a}}$\${% endraw %} is in {{ page.layout }}.[^n]

## Part
{: #own }

[^n]: A note.`;
  const { title, body } = readLesson(text, "notes.md");
  assert.equal(title, "Week 2: Q-values");
  assert.equal(textOf(parseFragment(body)).replace(/\s+/g, " "), "Week 2: Q-values a is in post.[1] Part A note. ↩︎ ");
  assert.match(body, /<h2 id="own">/);
});

test("what would come out wrong stops the build, with its line", () => {
  for (const [text, message] of [
    ["::: exersise\nQ\n\nA\n:::", /no block "exersise"/],
    ["::: {.predikt}\nQ\n:::", /no block/],
    [":: exercise\nQ\n::", /neither begins nor ends/],
    ["::: exercise\nQ\n\n::: exercise\nQ\n\nA\n:::", /needs a line of :::/],
    [raw`A rate \alpha`, /TeX outside a formula/],
    [raw`\section{Next}`, /TeX outside a formula/],
    ["An open $x_1 here", /no other end/],
    [raw`An open \\(x here`, /no other end/],
    ["$$ x\n\nThen some more words.\n\n$$y$$", /no other end/],
    [raw`$\Delter$`, /Delter/],
    [raw`\eqref{lost}`, /label "lost"/],
    ["{% include figure.html %}", /needs Jekyll/],
    ["A note[^lost]", /footnote/],
    ["As in [@robbins]", /citation/],
  ]) {
    const source = `---\ntitle: T\n---\n$$\na\n$$\n\n${text}`;
    assert.throws(() => readLesson(source, "notes.md"), /notes\.md: line 8: /, text);
    assert.throws(() => readLesson(source, "notes.md"), message, text);
  }
  assert.throws(() => bodyOf("| a |\n|---|\n| `b|c` |"), /line 5: This row has more cells/);
});

test("escaped bars in a table are read as their author's tool reads them, and the reading is shown", () => {
  const table = "| a |\n|---|\n| $\\|v\\|$ |";
  const [plain, headed] = ["# T\n\n", "---\ntitle: T\n---\n"].map((top) => readLesson(top + table, "notes.md"));
  assert.match(textOf(parseFragment(plain.body)), /\|v\|/);
  assert.match(plain.doubts.join(), /^line 5: .*one bar, as on GitHub/);
  assert.match(textOf(parseFragment(headed.body)), /[‖∥]v[‖∥]/);
  assert.match(headed.doubts.join(), /^line 6: .*two bars/);
});

/** Builds the lessons among these files into site/. */
function build(context, files) {
  const cwd = mkdtempSync(join(tmpdir(), "sightline-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const lessons = Object.keys(files).filter((name) => name.endsWith(".md"));
  const words = [resolve("bin/sightline.js"), "lesson", ...lessons, "--out", "site"];
  const { status, stderr } = spawnSync(process.execPath, words, { cwd, encoding: "utf8" });
  const read = (name) => readFileSync(join(cwd, "site", decodeURIComponent(name)), "utf8");
  return { status, stderr, read, wrote: existsSync(join(cwd, "site")) };
}

test("links lead to pages, and pictures and files go with them", (context) => {
  const { status, stderr, read } = build(context, {
    "_config.yml": "",
    "one/a.md": `# A

[On](../two/b.md#the-bound), [away](later.md), [slides](<my slides.pdf#page=2>)

![](img/map.svg) <img src="../logo.svg"> ![]({{ site.baseurl }}/assets/top.svg)`,
    "two/b.md": "# B\n\n## 2. The bound\n\n![](img/map.svg)",
    "one/my slides.pdf": "slides",
    "one/img/map.svg": "first",
    "two/img/map.svg": "second",
    "logo.svg": "logo",
    "assets/top.svg": "top",
  });
  assert.deepEqual([status, stderr], [0, "one/a.md: line 3: later.md is not among the lessons built.\n"]);
  const pictures = (page) => [...read(page).matchAll(/<img src="(.*?)"/g)].map(([, address]) => read(address));
  assert.deepEqual([pictures("a.html"), pictures("b.html")], [["first", "logo", "top"], ["second"]]);
  assert.match(read("a.html"), /href="b\.html#2-the-bound".*href="my%20slides\.pdf#page=2"/);
  assert.equal(read("my slides.pdf"), "slides");
});

test("a missing picture is named, and nothing is written", (context) => {
  const { status, stderr, wrote } = build(context, { "a.md": '# A\n\n<img src="img/lost.png">' });
  assert.deepEqual([status, stderr, wrote], [2, "sightline: a.md: line 3: There is no file img/lost.png.\n", false]);
});

test("a lesson in another encoding is refused, and not garbled", () => {
  const file = join(mkdtempSync(join(tmpdir(), "lesson-")), "notes.md");
  writeFileSync(file, Buffer.from("# Caf\xe9", "latin1"));
  const { status, stderr } = spawnSync(process.execPath, ["bin/sightline.js", "lesson", file], { encoding: "utf8" });
  rmSync(dirname(file), { recursive: true });
  assert.deepEqual([status, /Save it as UTF-8/.test(stderr)], [2, true]);
});

test("a figure's code keeps its lines, and its goal is checked", () => {
  const figure = (goal) =>
    `\`\`\`sightline\nexample: ucb\ngoal: ${goal}\ncode: |\n  if (a < $b$) {\n\n    goal: 1\n  }\npanels: regret\n\`\`\``;
  const [, address] = bodyOf(figure("expected_regret under 50")).match(/link="(.*?)" panels="code regret"/);
  const { code, goal } = show(address).view.task;
  assert.deepEqual([code.text, goal.under], ["if (a < $b$) {\n\n  goal: 1\n}", 50]);
  assert.throws(() => bodyOf(figure("small")), /Write a goal as in/);
  assert.throws(() => bodyOf(figure("expected_regret under -1")), /Nothing could meet/);
});
