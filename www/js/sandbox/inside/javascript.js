// JavaScript: the code is a module of its own, so that every browser's errors name its lines.

import { describe, numberFrom, reasonOf } from "../../api/errors.js";

/** @import { Equipment } from "../../api/api.js" */
/** @import { CodeAgent, Language } from "../types.js" */
/** @import { Output } from "./output.js" */

/** In the module's address, and so in the frames of a stack that are the code's. */
const NAME = "my-agent";
const NOT_FOUND = "act returned -1, which is what indexOf gives when it finds nothing. Is one of your values NaN?";
const EXPORTS = `export const $found = [typeof agent === "undefined" ? undefined : agent, typeof metric === "undefined" ? undefined : metric];`;

/**
 * @param {Output} output
 * @returns {Language}
 */
export function loadJavaScript(output) {
  const print = (/** @type {unknown[]} */ ...values) => output.write(`${values.map(inWords).join(" ")}\n`);
  for (const name of /** @type {const} */ (["log", "info", "debug", "warn", "error", "table", "dir"]))
    console[name] = print;
  let [modules, lines] = [0, 0];
  return {
    wants: { agent: "function agent(context)", metric: "function metric(a, b)" },
    async define(text, seed) {
      Math.random = seeded(seed);
      lines = text.split("\n").length;
      // A browser runs each address only once.
      const source = encodeURIComponent(`${text}\n;${EXPORTS}\n//# sourceURL=${NAME}.js`);
      const address = `data:text/javascript;${NAME}=${++modules};charset=utf-8,${source}`;
      const [agent, metric] = (await import(address)).$found;
      return {
        agent: typeof agent === "function" ? (equipment) => adapted(agent, equipment) : undefined,
        metric: typeof metric === "function" ? metric : undefined,
      };
    },
    explain(thrown) {
      const line = lineOf(thrown);
      if (line && line > lines) return { message: "The code ends too soon. Is a bracket left open?", line: lines };
      return { message: line && thrown instanceof Error ? String(thrown) : reasonOf(thrown), line };
    },
  };
}

/**
 * @param {(equipment: Equipment) => any} make
 * @param {Equipment} equipment
 * @returns {CodeAgent}
 */
function adapted(make, equipment) {
  const own = make(equipment);
  if (typeof own !== "object" || !own || own instanceof Promise) {
    throw new TypeError(`agent(context) must return an object with a method act, and it returned ${describe(own)}.`);
  }
  const holders = [own, Object.getPrototypeOf(own)].filter((holder) => holder && holder !== Object.prototype);
  const methods = holders.flatMap(Object.getOwnPropertyNames).filter((name) => typeof own[name] === "function");
  const has = (/** @type {string} */ name) => typeof own[name] === "function";
  return {
    methods: [...methods, ...["act", "observe", "value"].filter(has)],
    act(state, moment) {
      const action = own.act(state, moment);
      if (action === undefined) throw new TypeError("act returned nothing. It must return an action.");
      if (action === -1 && equipment.actions > 0) throw new TypeError(NOT_FOUND);
      return action;
    },
    observe: (step) => (has("observe") ? own.observe(step) : undefined),
    value: has("value") ? (state, step) => numberFrom("A value", own.value(state, step) ?? NaN) : undefined,
  };
}

/**
 * So that code which calls Math.random gives the same run when it is marked. It hashes a counter, as SplitMix does.
 * @param {number} counter
 */
function seeded(counter) {
  const mixed = (/** @type {number} */ bits) => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  counter = mixed(mixed(counter));
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    const bits = mixed(mixed(counter));
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** @param {unknown} thrown */
function lineOf(thrown) {
  if (!(thrown instanceof Error)) return undefined;
  const frames = (thrown.stack ?? "").split("\n").filter((frame) => frame.includes(NAME));
  const inStack = frames.map((frame) => frame.match(/:(\d+):\d+\)?$/)?.[1]).find(Boolean);
  if (inStack || !(thrown instanceof SyntaxError)) return Number(inStack) || undefined;
  // A syntax error has no stack, and Chromium tells its line only in an event.
  let { line } = /** @type {{ line?: number }} */ (thrown);
  addEventListener("error", ({ lineno }) => (line ??= lineno), { once: true });
  reportError(thrown);
  return line || undefined;
}

/** @param {unknown} value */
function inWords(value) {
  if (typeof value !== "object" || !value || value instanceof Error) return String(value);
  /** @type {(name: string, part: any) => unknown} */
  const plain = (_, part) => {
    if (typeof part === "number") return Number.isFinite(part) ? part : String(part);
    if (typeof part === "function") return "function";
    return part?.[Symbol.iterator] && typeof part === "object" ? [...part] : part;
  };
  try {
    return JSON.stringify(value, plain);
  } catch {
    return describe(value);
  }
}
