// What xtask/standalone.js writes into sightline.js.

declare module "sightline:built" {
  /** The page with everything but its modules, cut where a frame's settings go. */
  export const page: [before: string, after: string];
  /** The lean module, as base64. */
  export const lean: string;
  /** The script that holds the complete module, relative to sightline.js. */
  export const completeScript: string;
}
