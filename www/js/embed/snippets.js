// A figure as an address, and as HTML to paste into a page.

/**
 * @typedef {object} Figure
 * @property {string} site The URL of the playground, without a query or a link.
 * @property {string} link
 * @property {string} title
 * @property {number} width
 * @property {[name: string, values: string[]][]} options A flag has no values.
 */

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

/** @param {Figure} figure */
export function elementSnippet({ site, link, title, width, options }) {
  const attributes = [
    `link="${escaped(site + link)}"`,
    ...options.map(([name, values]) => (values.length > 0 ? `${name}="${escaped(values.join(" "))}"` : name)),
    `title="${escaped(title)}" style="max-width: ${width}px"`,
  ];
  const script = `<script src="${escaped(new URL("sightline.js", site).href)}"></script>`;
  return `${script}\n<sightline-playground ${attributes.join(" ")}></sightline-playground>`;
}

/** @param {string} text Of an attribute in double quotes. */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;");
