// Looking through HTML that parse5 has read.

/** @import { DefaultTreeAdapterTypes as Tree } from "parse5" */

/**
 * @param {Tree.ParentNode} parent
 * @returns {Tree.Element[]} All that it holds, in the order of the text.
 */
export const elementsIn = ({ childNodes }) =>
  childNodes.flatMap((node) => ("tagName" in node ? [node, ...elementsIn(node)] : []));

/**
 * @param {Tree.Node} node
 * @returns {string}
 */
export const textOf = (node) =>
  "value" in node ? node.value : "childNodes" in node ? node.childNodes.map(textOf).join("") : "";

/**
 * @param {Tree.Element} element
 * @param {string} name
 */
export const attributeOf = ({ attrs }, name) => attrs.find((attribute) => attribute.name === name)?.value;

/**
 * @param {Tree.ParentNode} parent
 * @returns The address of each link that it holds.
 */
export const linksIn = (parent) => elementsIn(parent).flatMap((element) => attributeOf(element, "href") ?? []);
