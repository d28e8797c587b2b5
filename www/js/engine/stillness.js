// For those who have asked their system for less motion, nothing plays or glides by itself.

/** @import { Mode } from "./types.js" */

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @returns {Mode} */
export const playingUnlessStill = () => (prefersStillness() ? "paused" : "playing");
