// A study's link, which is packed only once. That of a large world is slow to pack, and is often asked for.

/** @import { Study } from "../../pkg/sightline.js" */

/** A study gains results, but an edit of its document makes another study. @type {WeakMap<Study, string>} */
const links = new WeakMap();

/** @param {Study} study */
export function linkOf(study) {
  const link = links.get(study) ?? study.link();
  links.set(study, link);
  return link;
}
