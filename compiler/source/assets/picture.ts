// Turns decoded pixels into an `Image`. A small one lies in kernel.img as it is drawn. A large one is deflated, and
// unpacked into the heap when the program starts (runtime/graphics/packed-image.ts).
import { createRequire } from "node:module";
import type * as Fflate from "fflate";
import { AssetError, type ConvertedAsset } from "./asset.ts";

/** Red, green, blue and alpha bytes, row by row. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export const MAX_SIDE = 16384;
export const MAX_PIXELS = 2048 * 2048;
/** A picture this small takes about as much room as the code that would unpack it. */
const MOST_UNPACKED_PIXELS = 48 * 48;
const PALETTE_SIZE = 256;

const require = createRequire(import.meta.url);

export function tooLargePicture(message: string): AssetError {
  return new AssetError(
    message,
    `An image may have as many pixels as 2048x2048, and ${MAX_SIDE} on a side. Shrink it, and draw it with a scale.`,
  );
}

export function checkPictureSize(name: string, width: number, height: number): void {
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS)
    throw tooLargePicture(`${name} is too large: ${width}x${height} pixels`);
}

/** Exchanges rows with columns, then left with right, and then top with bottom, each if it is asked for. */
export function flipped(picture: Pixels, diagonally: boolean, flipX: boolean, flipY: boolean): Pixels {
  const [width, height] = diagonally ? [picture.height, picture.width] : [picture.width, picture.height];
  const data = new Uint8Array(picture.data.length);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const across = flipX ? width - 1 - x : x;
      const down = flipY ? height - 1 - y : y;
      const from = 4 * (diagonally ? across * height + down : down * width + across);
      for (let byte = 0; byte < 4; byte++) data[to++] = picture.data[from + byte];
    }
  }
  return { width, height, data };
}

/** Premultiplied BGRA bytes, and the name of the runtime's `Alpha`. */
function premultiplied({ width, height, data }: Pixels): { pixels: Buffer; alpha: string } {
  const pixels = Buffer.alloc(width * height * 4);
  let [hasHoles, isSoft] = [false, false];
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = (pixels[at + 3] = data[at + 3]);
    if (alpha === 0) hasHoles = true;
    else if (alpha < 255) isSoft = true;
    for (let byte = 0; byte < 3; byte++) pixels[at + byte] = (data[at + 2 - byte] * alpha + 127) / 255;
  }
  return { pixels, alpha: isSoft ? "Soft" : hasHoles ? "Cutout" : "Opaque" };
}

function hasManyColours(pixels: Buffer): boolean {
  const colours = new Set<number>();
  for (let at = 0, last = NaN; at < pixels.length && colours.size <= PALETTE_SIZE; at += 4) {
    const pixel = pixels.readInt32LE(at);
    if (pixel !== last) colours.add((last = pixel));
  }
  return colours.size > PALETTE_SIZE;
}

/** An asset's module that has pictures in it, as it is being written. */
export class PictureModule {
  heapBytes = 0;
  private readonly blobs: Uint8Array[] = [];

  /** An expression for the address of these bytes. */
  blob(bytes: Uint8Array): string {
    return `blob(${this.blobs.push(bytes) - 1})`;
  }

  /** An expression for an `Image` of these pixels. */
  picture(picture: Pixels): string {
    const { width, height } = picture;
    const { pixels, alpha } = premultiplied(picture);
    if (width * height <= MOST_UNPACKED_PIXELS)
      return `new Image(${width}, ${height}, ${this.blob(pixels)}, ${width * 4}, Alpha.${alpha}, undefined)`;
    // As in a PNG, smooth colours pack better as differences, and a few flat ones as they are.
    const asDifferences = hasManyColours(pixels);
    if (asDifferences) for (let at = pixels.length - 1; at >= 4; at--) pixels[at] -= pixels[at - 4];
    // Node's own zlib gives different bytes in different versions.
    const packed = (require("fflate") as typeof Fflate).deflateSync(pixels, { level: 4 });
    this.heapBytes += pixels.length;
    return `unpackImage(${width}, ${height}, Alpha.${alpha}, ${this.blob(packed)}, ${asDifferences})`;
  }

  finish(body: string): ConvertedAsset {
    const source = `import { blob } from "drupe:core/intrinsics.ts";
import { Alpha, Image } from "drupe:graphics/image.ts";
import { unpackImage } from "drupe:graphics/packed-image.ts";
${body}
`;
    return { source, blobs: this.blobs, heapBytes: this.heapBytes };
  }
}

export function convertPicture(picture: Pixels): ConvertedAsset {
  const module = new PictureModule();
  return module.finish(`const image: Image = ${module.picture(picture)};\nexport default image;`);
}
