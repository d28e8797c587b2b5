// A frame that is too low for its figure has no scrollbar, so a button says that there is more.

import { element } from "../ui/dom.js";

/** In CSS pixels. Less than this is only margin. */
const LEAST_HIDDEN = 12;

export function offerMoreBelow() {
  const more = element("button", { class: "more-below", hidden: "" }, "More below ↓");
  const root = document.documentElement;
  const update = () => (more.hidden = root.scrollHeight - root.scrollTop - innerHeight < LEAST_HIDDEN);
  more.addEventListener("click", () => scrollBy({ top: 0.8 * innerHeight }));
  for (const type of ["scroll", "resize"]) addEventListener(type, update);
  new ResizeObserver(update).observe(document.body);
  document.body.append(more);
}
