// The agent's algorithm, with the present step lit, and where one of its Q-values comes from.

import { ChartCard } from "../charts/chart-card.js";
import { box, element, fill, rich } from "../ui/dom.js";

/** @import { Theme } from "../ui/theme.js" */
/** @import { BackupPanel, ListedLine, Snapshot } from "../engine/types.js" */

export class AlgorithmCard {
  #cone;

  /**
   * @param {Theme} theme
   * @param {(isSeen: boolean) => void} onSight A backup takes a second agent, which is not worth making for no reader.
   */
  constructor(theme, onSight) {
    this.#cone = new ChartCard("cone", theme);
    box("backup").append(this.#cone.root);
    new IntersectionObserver((entries) => onSight(entries[entries.length - 1].isIntersecting)).observe(
      box("algorithm"),
    );
  }

  /** @param {Snapshot} snapshot */
  show({ agent, listing, sentence, hasBackups, backup }) {
    fill(box("algorithm-name"), agent, () => [agent]);
    box("listing").style.setProperty("--ink", `var(--ink-${sentence.mood})`);
    fill(box("listing"), listing, () => listing.map(listed));
    box("backup").hidden = !hasBackups;
    fill(box("backup-sum"), backup && { ...backup, cone: null }, explained);
    this.#cone.root.hidden = !backup?.cone;
    if (backup?.cone) this.#cone.show(backup.cone);
  }
}

/** @param {ListedLine} line */
function listed({ text, numbers, isLit }) {
  const filledIn = element("span", { class: "numbers" }, ...rich(numbers ?? ""));
  return element("li", isLit ? { "aria-current": "step" } : {}, element("span", {}, ...rich(text)), filledIn);
}

/** @param {BackupPanel | null} backup */
function explained(backup) {
  if (!backup)
    return [element("p", { class: "help" }, "Point at a step of the path, or pause, to see where its Q comes from.")];
  const terms = backup.terms.flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, value)]);
  return [
    element("h3", {}, backup.heading),
    element("dl", {}, ...terms),
    element("p", { class: "help" }, backup.remark),
  ];
}
