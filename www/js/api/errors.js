// What the API says when a program's own code goes wrong.

/** @import { Report } from "./api.js" */

export class RunError extends Error {
  name = "RunError";

  /**
   * @param {string} message
   * @param {unknown} cause
   * @param {Report} report
   */
  constructor(message, cause, report) {
    super(message, cause === undefined ? {} : { cause });
    /** @type {Report} */
    this.report = { ...report, error: message };
    // Or Node would print every return after the message.
    Object.defineProperty(this, "report", { enumerable: false });
  }
}

/** @param {unknown} thrown */
export const reasonOf = (thrown) => (thrown instanceof Error ? thrown.message : `it threw ${describe(thrown)}`);

/** @param {unknown} value */
export function describe(value) {
  if (value instanceof Promise) return "a promise";
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  if (typeof value === "string") return JSON.stringify(value.slice(0, 200));
  return typeof value === "object" && value ? "an object" : String(value);
}

/**
 * The core would take a string or a boolean as the number that it converts to.
 * @param {string} what
 * @param {unknown} value
 */
export function numberFrom(what, value) {
  if (typeof value === "number") return value;
  throw new TypeError(`${what} must be a number, not ${describe(value)}.`);
}
