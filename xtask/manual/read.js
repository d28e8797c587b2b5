// Reads the manual, in the order of docs/index.md. A page that is in no list, or a link that leads nowhere, is an error.

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { parseFragment } from "parse5";
import { attributeOf, elementsIn, linksIn, textOf } from "../../bin/lesson/html.js";
import { followLinks } from "../../bin/lesson/links.js";
import { TOPICS } from "../../www/js/ui/manual.js";
import { readPage } from "../page.js";
import { codeHtml } from "./code.js";
import { readLinkedFiles } from "./linked-files.js";
import { withSections } from "./sections.js";

/** @import { Page } from "../page.js" */

/** @typedef {{ heading: string, entries: { source: string, name: string }[] }} Group */
/** @typedef {Awaited<ReturnType<typeof readManual>>} Manual */

const DOCS = "docs";

/** @param {Page[]} others The site's other pages, whose links into the manual are checked too. */
export async function readManual(others) {
  const index = await readPage(`${DOCS}/index.md`, { codeHtml });
  const groups = groupsIn(index);
  const listed = groups.flatMap(({ entries }) => entries.map(({ source }) => source));
  const all = (await readdir(DOCS)).filter((file) => file.endsWith(".md")).map((file) => join(DOCS, file));
  checkLists([join(index.source), ...listed], all);

  const written = [index, ...(await Promise.all(listed.map((source) => readPage(source, { codeHtml }))))];
  const files = await readLinkedFiles(written);
  // The links in the files themselves are left as they are.
  const {
    lessons: linked,
    copies,
    warnings,
  } = followLinks([...written, ...files.map((file) => ({ ...file, body: "" }))], "dist/manual");
  const pages = linked.slice(0, written.length).map(withSections);
  const inward = [...Object.values(TOPICS), ...others.flatMap(({ body }) => linksIn(parseFragment(body)))];
  const faults = [...warnings, ...brokenAmong(inward, pages)];
  if (faults.length > 0) throw new Error(`The manual has broken links.\n${faults.join("\n")}`);
  return { groups, pages, files, copies };
}

/**
 * Each heading such as "For students" has a list of pages under it.
 * @param {Page} index
 * @returns {Group[]}
 */
function groupsIn({ body }) {
  const blocks = parseFragment(body).childNodes.filter((node) => "tagName" in node);
  return blocks.flatMap((block, at) => {
    const heading = textOf(block);
    if (block.tagName !== "h2" || !heading.startsWith("For ")) return [];
    const links = elementsIn(blocks[at + 1]).filter(({ tagName }) => tagName === "a");
    const entries = links.map((link) => ({ source: join(DOCS, attributeOf(link, "href") ?? ""), name: textOf(link) }));
    return { heading, entries };
  });
}

/**
 * @param {string[]} listed
 * @param {string[]} all
 */
function checkLists(listed, all) {
  const unlisted = all.filter((source) => !listed.includes(source));
  if (unlisted.length > 0) throw new Error(`Add ${unlisted.join(", ")} to a list in ${DOCS}/index.md.`);
  const repeated = listed.find((source, at) => listed.indexOf(source) < at);
  if (repeated) throw new Error(`${DOCS}/index.md lists ${repeated} twice.`);
}

/**
 * @param {string[]} addresses Those that lead elsewhere than to a page of the manual are passed over.
 * @param {{ file: string, sections: { id: string }[] }[]} pages
 */
function brokenAmong(addresses, pages) {
  const places = pages.flatMap(({ file, sections }) => [file, ...sections.map(({ id }) => `${file}#${id}`)]);
  return addresses.flatMap((address) => {
    const [, place] = address.match(/^(?:\.\.\/)?manual\/(.*\.html.*)/) ?? [];
    return place === undefined || places.includes(place) ? [] : `The site links to ${address}, which is not there.`;
  });
}
