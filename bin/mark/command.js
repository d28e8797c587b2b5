// `npx --no sightline mark`: a table of results from a table of links. The page marks with the same `www/js/marking`.

import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { show } from "sightline";
import { ClassList } from "../../www/js/marking/class-list.js";
import { linkKinds } from "../../www/js/marking/links.js";
import { MAX_SECONDS, Marker, USUAL_SECONDS } from "../../www/js/marking/marker.js";
import { marksCsv } from "../../www/js/marking/marks-file.js";
import { decode } from "../../www/js/marking/rows.js";
import { readSource } from "../files.js";
import { checkNotInput, checkWritable, replaceFile } from "../output.js";
import { withProgress } from "../progress/line.js";
import { startThread } from "./thread.js";

export const USAGE = `Usage: npx --no sightline mark TASK FILE.csv [OPTIONS]

Runs each student's link, and prints the file's rows with their results. TASK is a task's link, or a JSON file.

  --out FILE          Write the results here, in a form that Excel opens
  --name HEADING      The column of names, by heading or number. The default is one whose heading suggests them
  --link HEADING      The column of answers, by heading or number. It is needed if two columns could be
  --seconds N         The longest that one run may take. The default is ${USUAL_SECONDS}
  --encoding NAME     Of a file that is not Unicode, such as windows-1252`;

const TEXT = /** @type {const} */ ({ type: "string" });
/** Each may take a gigabyte. */
const THREADS = Math.max(1, Math.min(availableParallelism() - 1, 4));

/** @param {string[]} args */
export async function perform(args) {
  const options = { out: TEXT, name: TEXT, link: TEXT, seconds: TEXT, encoding: TEXT };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length !== 2) throw new Error(USAGE);
  const seconds = Number(values.seconds ?? USUAL_SECONDS);
  if (!(seconds > 0 && seconds <= MAX_SECONDS)) {
    throw new Error(`--seconds must be above 0 and at most ${MAX_SECONDS}, not "${values.seconds}".`);
  }
  if (values.out) {
    await checkNotInput(values.out, positionals);
    await checkWritable(values.out);
  }
  const experiment = show(await readSource(positionals[0]));
  const task = experiment.view?.task;
  if (!task) throw new Error("TASK holds no task. Make one with npx --no sightline task.");
  if (task.code) throw new Error("This task asks for an agent, and only the page runs students' code. Mark it there.");
  const list = new ClassList(textOf(await readFile(positionals[1]), values.encoding), linkKinds(experiment, show));
  const answers = values.link ? columnNamed(list, values.link) : onlyCandidate(list);
  const names = values.name ? [columnNamed(list, values.name)] : list.nameColumns;
  const submissions = list.submissions(answers, names);
  for (const row of list.leftOut) console.error(`Left out, as no student's row: “${row}”.`);
  console.error(`Marking column ${described(list, [answers])}. Names are from ${described(list, names) || "none"}.`);

  const marker = new Marker(() => startThread(experiment), seconds, "Allow more with --seconds.");
  const results = () => submissions.flatMap((submission) => marker.markOf(submission)?.result ?? []);
  const count = () => `Marked ${results().length} of ${submissions.length}`;
  await withProgress(count(), (say) => marker.mark(submissions, { threads: THREADS, onMark: () => say(count()) }));

  const csv = marksCsv(task, list, submissions, marker);
  if (values.out) await replaceFile(values.out, `\ufeff${csv}`);
  else process.stdout.write(csv);
  const doubtful = submissions.filter(({ doubts }) => doubts.length > 0).length;
  if (doubtful > 0) console.error(`Rows with a second answer or attempt: ${doubtful}. See their remarks.`);
  console.error(`${results().filter((result) => result === "met").length} of ${submissions.length} met the goal.`);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} [encoding]
 */
function textOf(bytes, encoding) {
  try {
    return decode(bytes, encoding);
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    throw new Error(`${message} Name a CSV's encoding with --encoding, such as --encoding windows-1252.`, { cause });
  }
}

/**
 * @param {ClassList} list
 * @param {number[]} places
 */
const described = ({ columns }, places) => places.map((place) => `${place + 1}, “${columns[place].label}”`).join("; ");

/** @param {ClassList} list */
function onlyCandidate(list) {
  if (list.candidates.length === 1) return list.candidates[0];
  throw new Error(
    `Several columns could hold the answers: ${described(list, list.candidates)}. Choose one with --link, by its heading or number.`,
  );
}

/**
 * @param {ClassList} list
 * @param {string} word A heading, or a number from 1.
 */
function columnNamed(list, word) {
  const all = [...list.columns.keys()];
  const headed = all.filter((place) => [...list.columns[place].headings, list.columns[place].label].includes(word));
  if (headed.length > 1) throw new Error(`Several columns are "${word}": ${described(list, headed)}. Give a number.`);
  const place = headed[0] ?? all.find((each) => `${each + 1}` === word);
  if (place === undefined) throw new Error(`The CSV has no column "${word}". Its columns are ${described(list, all)}.`);
  return place;
}
