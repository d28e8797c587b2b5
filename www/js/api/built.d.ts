// What xtask/api.js supplies.

declare module "sightline:complete" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
