// Mark a class: from a CSV of links to a file of marks, all within this page.

import { Experiment } from "../../pkg/sightline.js";
import { show, withExperiment } from "../api/experiment.js";
import { opened, written } from "../app/opened.js";
import { USUAL_WORKERS } from "../engine/pool.js";
import { ClassList } from "../marking/class-list.js";
import { linkKinds } from "../marking/links.js";
import { Marker, USUAL_SECONDS } from "../marking/marker.js";
import { marksCsv } from "../marking/marks-file.js";
import { EncodingError, decode } from "../marking/rows.js";
import { download } from "../share/files.js";
import { element, messageOf } from "../ui/dom.js";
import { TOPICS } from "../ui/manual.js";
import { clearNotices, warn } from "../ui/notices.js";
import { startCodeThread } from "./code-thread.js";
import { action, addDialog, labelled, ticked } from "./dialog-parts.js";
import { MarksTable } from "./marks-table.js";
import { SecretCases } from "./secret-cases.js";
import { startThread } from "./thread.js";

/** @import { Task } from "../api/api.js" */
/** @import { Store } from "../app/store.js" */
/** @import { Incoming } from "../engine/types.js" */
/** @import { Submission } from "../marking/class-list.js" */

const ENCODINGS = {
  "utf-8": "Unicode",
  "windows-1252": "Western (windows-1252)",
  macintosh: "Western (old Mac)",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  "utf-16le": "UTF-16 with no mark",
};
const WAITS = { 5: "5 seconds", [USUAL_SECONDS]: "1 minute", 600: "10 minutes", 3600: "1 hour" };
/** Milliseconds between drawings of the table, however fast the marks come. */
const REDRAW = 200;
const INVITATION = "Drop the class's answers here as a CSV file, or paste them from a spreadsheet.";

/** Made at first use, and kept with its marks while the page is open. @type {MarksDialog | undefined} */
let made;

/**
 * @param {Store} store Its Lab has a task, or else the dialog is open.
 * @param {Incoming} [answers]
 */
export function openMarksDialog(store, answers) {
  made ??= new MarksDialog(store);
  made.open();
  if (answers) made.receive(answers.name || "The pasted table", answers.file ?? new Blob([answers.text ?? ""]));
}

/** @param {Record<string, string>} choices By value. */
const menuOf = (choices) =>
  element("select", {}, ...Object.entries(choices).map(([value, words]) => new Option(words, value)));

class MarksDialog {
  #store;
  #root;
  #wording = element("p", { class: "wording" });
  #about = element("p", { class: "help" });
  #picker = element("input", { type: "file", hidden: "" });
  #answers = menuOf({});
  #names = menuOf({});
  #encoding = menuOf(ENCODINGS);
  #wait = menuOf(WAITS);
  #wholeFile = element("input", { type: "checkbox" });
  #menus = element(
    "div",
    { class: "menus" },
    labelled("Answers are in", this.#answers),
    labelled("Names are in", this.#names),
    labelled("Encoding", this.#encoding),
    labelled("Longest run", this.#wait),
    ticked(this.#wholeFile, "Show the file's columns"),
  );
  #secrets = new SecretCases();
  #error = element("p", { class: "error", role: "alert" });
  #results = element("div");
  #progress = element("progress", { "aria-label": "Rows marked" });
  #news = element("span", { role: "status" });
  #cancel = action("Cancel", () => this.#marking?.abort());
  #resume = action("Mark the rest", () => this.#mark());
  #save = action("Save the marks", () => this.#saveMarks(), { class: "primary" });

  /** The task that is being marked, and a link that holds it. @type {{ rules: Task, link: string } | undefined} */
  #task;
  /** @type {{ name: string, bytes: Uint8Array } | undefined} */
  #file;
  /** @type {ClassList | undefined} */
  #list;
  /** @type {Submission[]} */
  #submissions = [];
  /** @type {MarksTable | undefined} */
  #table;
  #marker = this.#newMarker();
  /** Present while links are being run. @type {AbortController | undefined} */
  #marking;
  #isDrawingDue = false;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    const choose = action("Choose a CSV file", () => this.#picker.click());
    const close = action("Close", () => this.#root.close());
    const progress = element("div", { class: "row progress" }, this.#progress, this.#news);
    this.#root = addDialog(
      "marks",
      "Mark a class",
      TOPICS.marks,
      this.#wording,
      element("div", { class: "row source" }, choose, this.#about, this.#picker),
      this.#secrets.root,
      this.#menus,
      this.#error,
      this.#results,
      element("footer", {}, progress, this.#cancel, this.#resume, this.#save, close),
    );
    this.#wait.value = `${USUAL_SECONDS}`;
    this.#picker.addEventListener("change", async () => {
      const [file] = this.#picker.files ?? [];
      if (file) await this.receive(file.name, file);
      this.#picker.value = "";
    });
    this.#encoding.addEventListener("change", () => this.#read());
    for (const menu of [this.#answers, this.#names, this.#wholeFile])
      menu.addEventListener("change", () => this.#lay());
    const markAfresh = () => {
      this.#marker = this.#newMarker();
      this.#lay();
    };
    this.#wait.addEventListener("change", markAfresh);
    this.#secrets.root.addEventListener("change", () => this.#secrets.haveChanged && markAfresh());
  }

  open() {
    if (this.#root.open) return;
    const { experiment } = this.#store;
    const rules = experiment.view.task;
    if (rules && JSON.stringify(rules) !== JSON.stringify(this.#task?.rules)) {
      const start = opened(Experiment.fromText(JSON.stringify(rules.start)));
      this.#task = { rules, link: written({ ...start, view: { task: rules } }, "lab") };
      this.#wording.textContent = start.experiment.judged(JSON.stringify(rules), "null").task;
      start.experiment.free();
      this.#secrets.root.hidden = !rules.code;
      // Answers to another task would all be marked wrong.
      this.#file = undefined;
      this.#marker = this.#newMarker();
      this.#read();
    }
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    clearNotices();
    this.#root.showModal();
  }

  /**
   * @param {string} name
   * @param {Blob} contents
   */
  async receive(name, contents) {
    try {
      this.#file = { name, bytes: new Uint8Array(await contents.arrayBuffer()) };
    } catch (error) {
      return warn(`${name} could not be opened. ${messageOf(error)}`);
    }
    this.#encoding.value = "utf-8";
    this.#read();
  }

  #newMarker() {
    const seconds = Number(this.#wait.value);
    const start = async () =>
      this.#task?.rules.code
        ? startCodeThread(this.#task.rules, this.#secrets.cases)
        : startThread(this.#task?.link ?? "");
    return new Marker(start, seconds, "Allow more under “Longest run”.");
  }

  /** Reads the file in the chosen encoding, and offers its columns. */
  #read() {
    this.#list = undefined;
    this.#error.textContent = "";
    try {
      if (this.#file && this.#task) {
        const text = decode(this.#file.bytes, this.#encoding.value);
        this.#list = new ClassList(text, linkKinds(show(this.#task.link), show));
      }
    } catch (error) {
      const remedy = error instanceof EncodingError ? " Choose a CSV's encoding above: Excel's is often Western." : "";
      this.#error.textContent = messageOf(error) + remedy;
    }
    const { columns = [], candidates = [], nameColumns = [], leftOut = [] } = this.#list ?? {};
    const options = () => columns.map(({ label }, place) => new Option(label, `${place}`));
    const likelyNames = nameColumns.map((place) => columns[place].label).join(" + ");
    this.#answers.replaceChildren(...(candidates.length > 1 ? [new Option("Choose…", "")] : []), ...options());
    this.#answers.value = candidates.length === 1 ? `${candidates[0]}` : "";
    this.#names.replaceChildren(...(nameColumns.length === 1 ? [] : [new Option(likelyNames, "")]), ...options());
    this.#names.value = nameColumns.length === 1 ? `${nameColumns[0]}` : "";
    this.#answers.disabled = this.#names.disabled = !this.#list;
    this.#menus.hidden = !this.#file;
    const omissions = leftOut.map((row) => ` Left out, as no student's row: “${row}”.`).join("");
    const source = this.#file
      ? `${this.#file.name} is read here, and sent nowhere.`
      : `${INVITATION} They stay in this browser.`;
    this.#about.textContent = source + omissions;
    this.#root.classList.toggle("empty", !this.#file);
    this.#lay();
  }

  /** Lays out the table for the chosen columns, and marks it. */
  #lay() {
    const [list, answers, names] = [this.#list, this.#answers.value, this.#names.value];
    this.#submissions = [];
    this.#table = undefined;
    if (list && answers && this.#task) {
      this.#submissions = list.submissions(Number(answers), names ? [Number(names)] : undefined);
      const shown = this.#wholeFile.checked ? list.columns.map(({ label }) => label) : [];
      this.#table = new MarksTable(this.#submissions, this.#task.rules.goal, shown, (one) => this.#openRun(one));
    } else if (list) {
      const labels = list.candidates.map((place) => `“${list.columns[place].label}”`);
      this.#error.textContent = `Several columns could hold the answers: ${labels.join(", ")}. Choose one above.`;
    }
    this.#results.replaceChildren(this.#table?.root ?? "");
    this.#mark();
  }

  async #mark() {
    this.#marking?.abort();
    if (this.#table) this.#error.textContent = "";
    const marking = (this.#marking = new AbortController());
    const options = { threads: USUAL_WORKERS, onMark: () => this.#drawSoon(), signal: marking.signal };
    this.#draw();
    try {
      await this.#marker.mark(this.#submissions, options);
    } catch (error) {
      marking.abort();
      this.#error.textContent = `The marking stopped. ${messageOf(error)}`;
    }
    if (this.#marking !== marking) return;
    this.#marking = undefined;
    this.#draw();
  }

  #drawSoon() {
    if (this.#isDrawingDue) return;
    this.#isDrawingDue = true;
    setTimeout(() => {
      this.#isDrawingDue = false;
      this.#draw();
    }, REDRAW);
  }

  #draw() {
    const markOf = (/** @type {Submission} */ submission) => this.#marker.markOf(submission);
    const marks = this.#submissions.flatMap((submission) => markOf(submission) ?? []);
    const total = this.#submissions.length;
    const isDone = marks.length === total;
    this.#table?.update(markOf);
    Object.assign(this.#progress, { max: total || 1, value: marks.length, hidden: isDone });
    this.#cancel.hidden = isDone || !this.#marking;
    this.#resume.hidden = isDone || Boolean(this.#marking);
    this.#save.disabled = !isDone || total === 0;
    const met = marks.filter(({ result }) => result === "met").length;
    // The count is left to the bar and the tallies, or a screen reader would never fall silent.
    const unfinished = this.#marking ? `Marking ${total} rows…` : `Stopped after ${marks.length} of ${total} rows.`;
    const news = total === 0 ? "" : isDone ? `${met} of ${total} met the goal.` : unfinished;
    if (this.#news.textContent !== news) this.#news.textContent = news;
  }

  /** @param {Submission} submission Is shown under the task being marked, whichever task its link holds. */
  #openRun({ name, link = "" }) {
    try {
      const view = JSON.stringify({ task: this.#task?.rules, code: show(link).view?.code });
      const next = opened(withExperiment(link, (experiment) => experiment.with("view", view)));
      this.#root.close();
      this.#store.open(next, "finishing");
      warn(`This is the run of ${name || "a student with no name"}.`, {
        label: "Back to the marks",
        act: () => this.open(),
      });
    } catch (error) {
      warn(`This run could not be opened. ${messageOf(error)}`);
    }
  }

  #saveMarks() {
    if (!this.#task || !this.#list) return;
    const csv = marksCsv(this.#task.rules, this.#list, this.#submissions, this.#marker);
    // Without the mark, Excel reads UTF-8 as its old local encoding.
    download("marks.csv", new Blob(["\ufeff", csv], { type: "text/csv" }));
  }
}
