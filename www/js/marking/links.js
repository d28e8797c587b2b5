// The links in a cell, and whether each is a student's own.

/** @import { Resolved, Source } from "../api/api.js" */

/** @typedef {(link: string) => "answer" | "task" | "damaged"} KindOf */

/** Course systems wrap a link in HTML, and mail filters escape its #. */
const LINK = /(?:#|%(?:25)*23)(v\d+\.[\w-]*)/g;

/**
 * @param {string} cell
 * @returns {string[]} Each from its # on. HTML may repeat a link as its text, whole or cut short.
 */
export function linksIn(cell) {
  const links = [...new Set(Array.from(cell.matchAll(LINK), ([, fragment]) => `#${fragment}`))];
  return links.filter((link) => !links.some((other) => other !== link && other.startsWith(link)));
}

/** @param {string} cell */
export const withoutLinks = (cell) => cell.replace(/\S+/g, (word) => (linksIn(word).length > 0 ? "…" : word)).trim();

/**
 * A link is the task's own if it has the same run, whatever its title or its moment, and any starter is unedited.
 * @param {Resolved} task
 * @param {(source: Source) => Resolved} show
 * @returns {KindOf}
 */
export function linkKinds(task, show) {
  const starter = task.view?.task?.code?.text;
  /** @param {Source} source */
  const runOf = (source) => {
    const { view, ...run } = show(source);
    return JSON.stringify([run, starter === undefined ? "" : (view?.code?.text ?? starter)]);
  };
  const own = [task, task.view?.task?.start ?? task].map(runOf);
  /** @type {Map<string, ReturnType<KindOf>>} */
  const known = new Map();
  /** @type {KindOf} */
  const find = (link) => {
    try {
      return own.includes(runOf(link)) ? "task" : "answer";
    } catch {
      return "damaged";
    }
  };
  return (link) => {
    const kind = known.get(link) ?? find(link);
    known.set(link, kind);
    return kind;
  };
}
