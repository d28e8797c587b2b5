// Saving a CSV that may be longer than a string can be. The browser keeps the parts, on disk if need be.

import { messageOf } from "../ui/dom.js";
import { showWait, warn } from "../ui/notices.js";
import { download } from "./files.js";

/** @import { Csv } from "../../pkg/sightline.js" */

/** A file of more parts than this takes long enough to offer a way out. A part is about a megabyte. */
const QUIET_PARTS = 10;
/** Without it, Excel reads UTF-8 as its old local encoding. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * @param {string} name
 * @param {Csv} csv Is freed.
 */
export async function saveCsv(name, csv) {
  const cancel = new AbortController();
  /** @type {Blob[]} */
  const parts = [];
  /** @type {HTMLElement | undefined} */
  let notice;
  try {
    for (let part = csv.nextPart(); part && !cancel.signal.aborted; part = csv.nextPart()) {
      const blob = new Blob([new Uint8Array(part)]);
      parts.push(blob);
      if (parts.length === QUIET_PARTS)
        notice = showWait(`Writing ${name}…`, { label: "Cancel", act: () => cancel.abort() });
      // Reading a byte back lets the page answer the user meanwhile, and fails if the browser has run out of room.
      await blob.slice(-1).arrayBuffer();
    }
    if (!cancel.signal.aborted) download(name, new Blob([BYTE_ORDER_MARK, ...parts]));
  } catch (error) {
    warn(`The browser could not hold ${name} (${messageOf(error)}). The command line writes one of any size.`);
  } finally {
    notice?.remove();
    csv.free();
  }
}
