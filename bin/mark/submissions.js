// Finds the names and the links in a CSV, as a form or a course system exports it.

import Papa from "papaparse";

/** Course systems wrap a link in HTML, and mail filters escape its #. */
const LINK = /(?:#|%23)(v\d+\.[\w-]*)/;
const NAME_HEADINGS = [/\b(sur|first|last|full)?name\b/i, /student/i, /e-?mail|user|login/i];

/** @typedef {{ name: string, cell: string, link: string | undefined }} Submission */

/**
 * @param {string} text
 * @param {{ name?: string, link?: string }} headings Of the columns, where the user has chosen them.
 * @returns {Submission[]}
 */
export function submissionsIn(text, headings) {
  // Excel may name the separator in a line of its own.
  /** @type {Papa.ParseResult<string[]>} */
  const { data: rows, errors } = Papa.parse(text, { skipEmptyLines: "greedy", comments: "sep=" });
  const unclosed = errors.find(({ code }) => code === "MissingQuotes");
  if (unclosed) throw new Error(`Row ${Number(unclosed.row) + 1} of the CSV opens a quotation mark that never closes.`);
  if (rows.length === 0) throw new Error("The CSV is empty.");

  const hasHeader = !rows[0].some((cell) => LINK.test(cell));
  const header = hasHeader ? rows[0].map((heading) => heading.trim()) : [];
  const records = rows.slice(Number(hasHeader));
  const linkColumn = headings.link ? columnNamed(header, headings.link) : columnWithMostLinks(records);
  const nameColumns = headings.name ? [columnNamed(header, headings.name)] : likelyNameColumns(header, linkColumn);
  return records.map((record) => {
    const cell = record[linkColumn]?.trim() ?? "";
    const fragment = cell.match(LINK)?.[1];
    const name = nameColumns.map((column) => record[column]?.trim()).join(" ");
    return { name: name.trim(), cell, link: fragment && `#${fragment}` };
  });
}

/**
 * @param {string[]} header
 * @param {string} heading
 */
function columnNamed(header, heading) {
  if (header.includes(heading)) return header.indexOf(heading);
  throw new Error(`The CSV has no column "${heading}". Its columns are: ${header.join(", ") || "unnamed"}.`);
}

/** @param {string[][]} records */
function columnWithMostLinks(records) {
  const columns = records.flatMap((record) => record.flatMap((cell, column) => (LINK.test(cell) ? [column] : [])));
  if (columns.length === 0) throw new Error("No cell of the CSV holds a Sightline link, which has #v1. in it.");
  const count = (/** @type {number} */ column) => columns.filter((other) => other === column).length;
  return [...new Set(columns)].sort((a, b) => count(b) - count(a))[0];
}

/**
 * A first name and a surname may be two columns. With no likely heading, it is the first column beside the links.
 * @param {string[]} header
 * @param {number} linkColumn
 */
function likelyNameColumns(header, linkColumn) {
  const matches = NAME_HEADINGS.map((pattern) =>
    header.flatMap((heading, column) => (column !== linkColumn && pattern.test(heading) ? [column] : [])),
  );
  return matches.find((columns) => columns.length > 0)?.slice(0, 2) ?? [linkColumn === 0 ? 1 : 0];
}
