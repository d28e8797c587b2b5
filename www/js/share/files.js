// Files in and out: by drop, picker and paste, and as downloads.

import { checkFileSize, isPng } from "../../pkg/sightline.js";
import { button, byId, element, messageOf } from "../ui/dom.js";
import { warn } from "../ui/notices.js";
import { withWait } from "../ui/waiting.js";

/** @import { Incoming } from "../engine/types.js" */

/** A map and its scenario make two, and a handful allows for a careless selection. */
const MAX_FILES = 8;

/** @param {string} text The beginning of a file is enough. */
export const isBackup = (text) => /^\s*\{\s*"sightline_backup"/.test(text);

/**
 * Whether it is a table with links in it. A maze's table has none, and a link by itself is no table.
 * @param {Incoming} incoming
 */
export function isClassList({ name, text = "" }) {
  const isTable =
    /\.[ct]sv$/i.test(name) || (name ? /^[^{][^]*\n.*[,;\t]/ : /^[^{][^]*\n.*\t/).test(text.trim().slice(0, 100_000));
  return isTable && /(#|%23)v\d+\./.test(text);
}

/** @param {(files: Incoming[]) => void} receive */
export function acceptFiles(receive) {
  /** @param {Iterable<File>} files */
  const take = async (files) => {
    const taken = [...files].slice(0, MAX_FILES);
    const size = taken.reduce((sum, file) => sum + file.size, 0);
    try {
      await withWait(size, "Reading the file…", async () => receive(await Promise.all(taken.map(read))));
    } catch (error) {
      warn(messageOf(error));
    }
  };
  /** @param {DataTransfer} carried */
  const takeAny = (carried) => {
    const text = carried.getData("text/plain");
    // A spreadsheet offers its cells both as text and as a picture of them.
    if (carried.files.length > 0 && !/[\t\n]/.test(text.trim())) take(carried.files);
    else if (text.trim()) withWait(text.length, "Reading the text…", () => receive([{ name: "", text }]));
  };

  const picker = byId("picker", HTMLInputElement);
  for (const id of ["open-file", "open-everything", "import-file"])
    button(id).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => take(picker.files ?? []).then(() => (picker.value = "")));
  addEventListener("paste", (event) => {
    const { clipboardData, target } = event;
    const isTyping = target instanceof Element && target.matches("textarea, [type=text], [type=number]");
    if (!clipboardData || (isTyping && clipboardData.getData("text/plain"))) return;
    event.preventDefault();
    takeAny(clipboardData);
  });

  const showTarget = (/** @type {boolean} */ isOver) => document.body.toggleAttribute("data-drop", isOver);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showTarget(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showTarget(false);
    if (event.dataTransfer) takeAny(event.dataTransfer);
  });
}

/**
 * @param {File} file
 * @returns {Promise<Incoming>}
 */
export async function read(file) {
  const { name, size } = file;
  try {
    // A backup is as large as all that the browser kept.
    if (!isBackup(await file.slice(0, 100).text())) checkFileSize(size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isPng(bytes.subarray(0, 8))) return { name, bytes };
    // Unlike `file.text()`, this knows UTF-16 by its byte-order mark.
    const reader = new FileReader();
    await new Promise((resolve, reject) => {
      reader.onload = resolve;
      reader.onerror = () => reject(reader.error);
      reader.readAsText(file);
    });
    return { name, text: String(reader.result), file };
  } catch (error) {
    throw new Error(`${name} could not be opened. ${messageOf(error)}`, { cause: error });
  }
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
