// How much a run may print. The page holds the sandbox to the first of these too.

/** In characters. What comes later is dropped. */
export const MOST_SHOWN = 20_000;
/** Past this many the run is ended. A line or two at every step of a long run stays under it. */
export const MOST_PRINTED = 5_000_000;
