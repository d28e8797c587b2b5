// What xtask/site.js tells the page of its other files: their names, which hold a hash of their contents.

declare module "sightline:assets" {
  const assets: Record<"module" | "worker" | "study-worker", string> & { pictures: Record<string, string> };
  export default assets;
}
