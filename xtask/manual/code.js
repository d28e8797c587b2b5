// A block of code in the manual, coloured when the site is built.

import highlighter from "highlight.js/lib/common";
import { escapeHtml } from "markdown-it/lib/common/utils.mjs";

/**
 * @param {string} code
 * @param {string} info What follows the fence's opening, such as `json file=maze.json`.
 */
export function codeHtml(code, info) {
  const [language] = info.split(" ");
  const [, file] = info.match(/\bfile=(\S+)/) ?? [];
  const html = highlighter.getLanguage(language) ? highlighter.highlight(code, { language }).value : escapeHtml(code);
  const name = file ? `<p class="file-name">${escapeHtml(file)}</p>` : "";
  // It may scroll, so a keyboard must reach it.
  return `<div class="code">${name}<pre tabindex="0"><code>${html}</code></pre></div>\n`;
}
