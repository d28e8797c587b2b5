// What xtask/code.js gives the scripts as data.

declare module "sightline:bridge" {
  export const source: string;
}

declare module "sightline:starters" {
  /** By the file's name. */
  const starters: Record<string, string>;
  export default starters;
}
