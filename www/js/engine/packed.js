// Lists of points as the core sends them: the bytes of their coordinates, which leave little garbage.

/** @import { Point } from "./types.js" */

export const BYTES_PER_POINT = 16;

/** @param {Uint8Array} bytes */
const coordinates = ({ buffer, byteOffset, length }) => new Float64Array(buffer, byteOffset, length / 8);

/** @param {Point[]} points */
export const packed = (points) => new Uint8Array(new Float64Array(points.flat()).buffer);

/**
 * @param {Uint8Array} bytes
 * @returns {Point[]}
 */
export function unpacked(bytes) {
  const numbers = coordinates(bytes);
  return Array.from({ length: numbers.length / 2 }, (_, place) => [numbers[2 * place], numbers[2 * place + 1]]);
}

/**
 * @param {Uint8Array} bytes Of points by rising x.
 * @param {number} x
 */
export function beyond(bytes, x) {
  const first = coordinates(bytes).findIndex((number, place) => place % 2 === 0 && number > x);
  return bytes.subarray(first < 0 ? bytes.length : 8 * first);
}

/**
 * @param {Uint8Array} bytes Of points by rising x.
 * @param {number} x
 * @returns {Point | undefined} The last point that is not beyond it.
 */
export const lastPoint = (bytes, x) =>
  unpacked(bytes.subarray(0, bytes.length - beyond(bytes, x).length).subarray(-BYTES_PER_POINT))[0];

/**
 * A curve of regret, as it would be with the optimum higher by `rise`.
 * @param {Uint8Array} bytes
 * @param {number} rise
 */
export const tilted = (bytes, rise) =>
  rise === 0 ? bytes : packed(unpacked(bytes).map(([x, y]) => [x, y + x * rise]));
