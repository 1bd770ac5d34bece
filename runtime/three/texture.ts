import { newWords } from "../graphics/numbers.ts";

const LARGEST_SIDE = 256;
/** Texels between rows. Were rows a power of two apart, those of a column would compete for the same lines of a cache. */
const PADDING = 8;

/** An image or a canvas. */
export interface TextureSource {
  readonly width: number;
  readonly height: number;
  getPixel(x: number, y: number): number;
}

function sideFor(pixels: number): number {
  let side = 1;
  while (side < pixels && side < LARGEST_SIDE) side *= 2;
  return side;
}

/**
 * A copy of an image or canvas, to wrap around triangles. It repeats in both directions, and is opaque: transparent pixels
 * become black. Each side is stretched to a power of two, of at most 256.
 */
export class Texture {
  readonly width: number;
  readonly height: number;
  /** @internal The texel at (x, y) is at `y * $pitch + x`. */
  readonly $texels: Int32Array;
  /** @internal */
  readonly $pitch: number;

  constructor(source: TextureSource) {
    const width = (this.width = sideFor(source.width));
    const height = (this.height = sideFor(source.height));
    this.$pitch = width + PADDING;
    this.$texels = newWords(this.$pitch * height);
    for (let y = 0; y < height; y++) {
      const row = Math.floor(((y + 0.5) * source.height) / height);
      for (let x = 0; x < width; x++) {
        const column = Math.floor(((x + 0.5) * source.width) / width);
        this.$texels[y * this.$pitch + x] = Math.max(source.getPixel(column, row), 0);
      }
    }
  }

  /** A texture of one colour. */
  static plain(colour: number): Texture {
    return new Texture({ width: 1, height: 1, getPixel: () => colour });
  }
}
