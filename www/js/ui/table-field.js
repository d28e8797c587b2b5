// The control of a parameter that is a table, as JSON text. Text that is refused stays in its box, so that it can be mended.

import { element, messageOf } from "./dom.js";

/** @import { Commit, Control } from "../engine/types.js" */

/** In characters. A longer table would slow the whole page down, so it is shown only on request. */
const MAX_SHOWN = 100_000;

/**
 * @param {Commit} commit
 * @param {(message: string) => void} refuse
 * @returns {Control}
 */
export function tableControl(commit, refuse) {
  const typed = element("textarea", { rows: 4, wrap: "off", spellcheck: "false" });
  const reveal = element("button", { type: "button", class: "reveal", hidden: "" }, "Show the table");
  /** The table that is in force, in JSON. */
  let inForce = "";
  /** What the box was given for it. */
  let given = "";
  let isWanted = false;

  /** @param {(error: unknown) => void} [complain] */
  const read = (complain) => {
    try {
      return JSON.parse(typed.value);
    } catch (error) {
      return void complain?.(error);
    }
  };
  const isInForce = () => typed.value === given || JSON.stringify(read()) === inForce;
  const fillBox = () => {
    const isShown = isWanted || inForce.length <= MAX_SHOWN;
    typed.value = given = isShown ? inLines(JSON.parse(inForce)) : "";
    typed.placeholder = isShown ? "" : "This table is long.\nShow it, or paste another.";
    reveal.hidden = isShown;
  };

  reveal.addEventListener("click", () => {
    isWanted = true;
    fillBox();
    typed.setSelectionRange(0, 0);
    typed.focus();
  });
  typed.addEventListener("input", () => (reveal.hidden = Boolean(given || typed.value)));
  typed.addEventListener("change", () => {
    // An empty box stands for the table that is not shown.
    if (!typed.value && !given) return commit(JSON.parse(inForce));
    const table = read((error) =>
      refuse(`This is not a table in JSON, such as [[0.5, 1], [0, 0.2]]. ${messageOf(error)}`),
    );
    if (table !== undefined) commit(table);
  });
  return {
    inputs: [typed, reveal],
    draft: () => (isInForce() ? undefined : read()),
    show(value) {
      const json = JSON.stringify(value);
      if (json !== inForce) {
        // A table that was typed here stays in sight.
        isWanted = typed.value !== given && JSON.stringify(read()) === json;
        inForce = json;
        fillBox();
      }
      return isInForce() ? undefined : "This text is not in force. Mend it, or change the field that it does not fit.";
    },
  };
}

/** @param {object} table A list or an object, of which each part gets a line. A list of numbers gets one in all. */
function inLines(table) {
  const spaced = (/** @type {unknown} */ part) => JSON.stringify(part).replaceAll(",", ", ").replaceAll('":', '": ');
  if (!Array.isArray(table)) {
    return `{${Object.entries(table)
      .map(([name, part]) => `${JSON.stringify(name)}: ${spaced(part)}`)
      .join(",\n ")}}`;
  }
  return typeof table[0] === "object" ? `[${table.map(spaced).join(",\n ")}]` : spaced(table);
}
