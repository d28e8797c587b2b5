declare module "subset-font" {
  export default function subsetFont(
    font: Uint8Array,
    letters: string,
    options: { targetFormat: "woff2"; keepFeatures: string[]; variationAxes: Record<string, object> },
  ): Promise<Uint8Array>;
}
