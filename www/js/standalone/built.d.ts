// What xtask/standalone.js writes into sightline.js.

declare module "sightline:built" {
  /** The page with everything but its core, cut where a frame's settings go. */
  export const page: [before: string, after: string];
  /** The compiled core, as base64. */
  export const core: string;
}

declare module "sightline:packed" {
  /** All of sightline.js, gzipped and then as base64. The widget's script has it. */
  export const element: string;
}
