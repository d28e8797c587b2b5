// Cuts a page of the manual into sections, for its list of headings and for the search.

import { parseFragment, serialize } from "parse5";
import { attributeOf, elementsIn, textOf } from "../../bin/lesson/html.js";

/** @import { DefaultTreeAdapterTypes as Tree } from "parse5" */

/** @typedef {{ id: string, level: number, heading: string, text: string }} Section */

/** Below every heading that HTML has. */
const LEVEL_OF_KINDS = 7;

/**
 * @param {import("../page.js").Page} page
 * @returns Its first section is what stands under the title.
 */
export function withSections(page) {
  const tree = parseFragment(page.body.replaceAll("<br>", "<br>\n"));
  /** @type {Section[]} */
  const sections = [];
  let headingId = "";
  for (const block of tree.childNodes.filter((node) => "tagName" in node)) {
    const [, level] = block.tagName.match(/^h(\d)$/) ?? [];
    const kinds = kindsIn(block);
    if (level) {
      headingId = attributeOf(block, "id") ?? "";
      sections.push({ id: headingId, level: Number(level), heading: textOf(block), text: "" });
      continue;
    }
    if (kinds.length > 0) {
      const id = `${headingId}-${kinds[0].replace(/\W+/g, "-")}`;
      block.attrs.push({ name: "id", value: id });
      sections.push({ id, level: LEVEL_OF_KINDS, heading: kinds.join(", "), text: "" });
    }
    sections[sections.length - 1].text += ` ${textOf(block).replace(/\s+/g, " ").trim()}`;
  }
  return { ...page, body: serialize(tree), sections };
}

/**
 * The reference has no heading for each world or agent, but a list whose items begin with their names, as bold code.
 * @param {Tree.Element} block
 */
function kindsIn(block) {
  if (block.tagName !== "ul") return [];
  const isName = (/** @type {Tree.Element} */ { tagName, parentNode }) =>
    tagName === "code" && parentNode?.nodeName === "strong" && parentNode.childNodes.length === 1;
  return elementsIn(block).filter(isName).map(textOf);
}
