// The page round a lesson.

/** @import { Lesson } from "./markdown.js" */

/**
 * @param {Pick<Lesson, "title" | "lead" | "body">} lesson
 * @param {{ head: string, header?: string, nav?: string }} frame As HTML.
 */
export const pageHtml = ({ title, lead, body }, { head, header = "", nav = "" }) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="light dark" />
<meta name="description" content="${lead}" />
<title>${title}</title>
${head}
</head>
<body>
${header}
<main>
${body}</main>
${nav}
</body>
</html>
`;

/**
 * @param {{ file: string, title: string }[]} lessons
 * @param {number} at
 * @param {[string, string]} ends What stands before the first lesson, and after the last.
 * @param {string} label
 */
export function neighbours(lessons, at, [first, last], label = "Lessons") {
  const [previous, next] = [lessons[at - 1], lessons[at + 1]];
  const back = previous
    ? `<a rel="prev" href="${encodeURIComponent(previous.file)}"><span>Previous</span> ${previous.title}</a>`
    : first;
  const onward = next
    ? `<a rel="next" href="${encodeURIComponent(next.file)}"><span>Next</span> ${next.title}</a>`
    : last;
  return `<nav aria-label="${label}">${back}${onward}</nav>`;
}
