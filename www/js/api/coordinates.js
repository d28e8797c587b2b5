// A state's coordinates, as a user's metric is given them.

/**
 * A metric is asked millions of times, and `Array.from` would take longer than all the rest of the run.
 * @param {Float64Array} view Of the core's memory, which the metric must not keep or change.
 */
export function copyOf(view) {
  /** @type {number[]} */
  const copy = new Array(view.length);
  for (let axis = 0; axis < view.length; axis++) copy[axis] = view[axis];
  return copy;
}
