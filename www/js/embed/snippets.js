// A figure as an address, and as HTML to paste into a page.

/**
 * @typedef {object} Figure
 * @property {string} site The URL of the playground, without a query or a link.
 * @property {string} link
 * @property {string} title
 * @property {number} width
 * @property {[name: string, values: string[]][]} options A flag has no values.
 */

/** Pixels between two figures. */
const GAP = 16;

/** @param {Figure} figure */
export function addressOf({ site, link, options }) {
  const query = options.map(([name, values]) =>
    values.length > 0 ? `&${name}=${values.map(encodeURIComponent).join(",")}` : `&${name}`,
  );
  return `${site}?embed${query.join("")}${link}`;
}

/**
 * @param {Figure} figure
 * @param {number} height
 */
export function iframeSnippet(figure, height) {
  // Without data-external, Quarto and Pandoc copy the page into their own, where it cannot run.
  const size = `width="${figure.width}" height="${height}" style="max-width: 100%; border: 0"`;
  return `<iframe src="${escaped(addressOf(figure))}" title="${escaped(figure.title)}" ${size} data-external="1"></iframe>`;
}

/** What elements need, once in a page. @param {Figure} figure */
export const scriptSnippet = ({ site }) => `<script src="${escaped(new URL("sightline.js", site).href)}"></script>`;

/** @param {Figure} figure */
export function elementSnippet({ site, link, title, width, options }) {
  const attributes = [
    `link="${escaped(site + link)}"`,
    ...options.map(([name, values]) => (values.length > 0 ? `${name}="${escaped(values.join(" "))}"` : name)),
    `title="${escaped(title)}" style="max-width: ${width}px"`,
  ];
  return `<sightline-playground ${attributes.join(" ")}></sightline-playground>`;
}

/** The width of each of two figures that share this width. @param {number} width */
export const halfOf = (width) => (width - GAP) / 2;

/**
 * Two figures side by side, each under its name.
 * @param {{ name: string, snippet: string }[]} both
 * @param {number} width
 */
export function pairSnippet(both, width) {
  const columns = both.map(({ name, snippet }) => `<div><strong>${escaped(name)}</strong><br>\n${snippet}</div>`);
  const style = `display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: ${GAP}px; max-width: ${width}px`;
  return [`<div style="${style}">`, ...columns, "</div>"].join("\n");
}

/** @param {string} text Of an element, or of an attribute in double quotes. */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
