// What xtask/site.js tells the page of its other files: their names, which hold a hash of their contents.

declare module "sightline:assets" {
  const assets: Record<"module" | "worker" | "study-worker" | "sandbox", string> & {
    pictures: Record<string, string>;
    python: { name: string; asset: string; size: number }[];
  };
  export default assets;
}
