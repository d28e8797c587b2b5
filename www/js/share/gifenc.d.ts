// The parts of gifenc that are used. It has no types of its own.
declare module "gifenc" {
  type Pixels = Uint8Array | Uint8ClampedArray;
  type Palette = number[][];
  interface Frame {
    palette: Palette;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
    delay: number;
  }
  export function quantize(rgba: Pixels, colours: number): Palette;
  export function applyPalette(rgba: Pixels, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, frame: Frame): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
