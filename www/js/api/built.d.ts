// What xtask/api.js supplies.

declare module "sightline:core" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
