// `npx --no sightline lesson`: pages that open from a disk or from any static host.

import { readdir } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { parseArgs } from "node:util";
import { DIST, kitFor, readText } from "../files.js";
import { writeFolder } from "../output.js";
import { withProgress } from "../progress/line.js";
import { followLinks } from "./links.js";
import { readLesson } from "./markdown.js";
import { neighbours, pageHtml } from "./page.js";

export const USAGE = `Usage: npx --no sightline lesson FILE.md... [--out FOLDER]

Writes a page for each file, with the pictures and files that it refers to, and a folder "sightline" that the pages need.
Several lessons are linked in the order given.

  --out FOLDER  The default is the folder of the first file`;

const HEAD = `<link rel="icon" href="sightline/icon.svg" />
<link rel="stylesheet" href="sightline/lesson.css" />
<script defer src="sightline/lesson.js"></script>
<script defer src="sightline/sightline.js"></script>`;

/** @param {string[]} args */
export async function perform(args) {
  const { values, positionals: sources } = parseArgs({
    args,
    options: { out: { type: "string" } },
    allowPositionals: true,
  });
  if (sources.length === 0) throw new Error(USAGE);
  const out = values.out ?? dirname(sources[0]);
  const texts = await Promise.all(sources.map(readText));
  const readAll = (/** @type {(words: string) => void} */ say) =>
    sources.map((source, at) => {
      say(`Reading lesson ${at + 1} of ${sources.length}`);
      return { ...readLesson(texts[at], source), source, text: texts[at], file: `${parse(source).name}.html` };
    });
  const read = await withProgress("Reading the lessons", readAll);
  const { lessons, copies, warnings } = followLinks(read, out);
  const pages = lessons.map((lesson, at) => {
    const { file } = lesson;
    if (lessons.findIndex((other) => other.file === file) < at) throw new Error(`Two lessons would both be ${file}.`);
    const nav = lessons.length > 1 ? neighbours(lessons, at, ["<span></span>", ""]) : "";
    return { name: file, contents: pageHtml(lesson, { head: HEAD, nav }), isOurs: isLessonPage };
  });
  await writeFolder(out, "lesson", [...(await lessonKit(out)), ...copies, ...pages], sources);
  for (const { source, doubts } of read) doubts.forEach((doubt) => console.error(`${source}: ${doubt}`));
  for (const warning of warnings) console.error(warning);
  for (const { name } of pages) console.log(join(out, name));
}

/** @param {Buffer} page */
const isLessonPage = (page) => page.includes(HEAD);

/** @param {string} out */
async function lessonKit(out) {
  const from = join(DIST, "lesson-kit");
  const sources = Object.fromEntries((await readdir(from)).map((name) => [name, join(from, name)]));
  return (await kitFor(join(out, "sightline"), sources)).map((file) => ({ ...file, name: `sightline/${file.name}` }));
}
