// What xtask/manual/write.js gives the search.

declare module "sightline:passages" {
  const passages: import("./passage.js").Passage[];
  export default passages;
}
