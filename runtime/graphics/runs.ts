// An image's opaque runs, which let it be drawn without looking at each pixel.
//
// The table starts with a word for each row: the index of that row's first run. A run is a word too: how many
// transparent pixels to skip in its low half, and how many opaque ones follow in its high half. A row ends with
// a run that skips to the image's right edge and has no opaque pixels.
import { load32 } from "../core/intrinsics.ts";
import type { Image } from "./image.ts";
import { pixelAddress } from "./numbers.ts";

/** Copies whole rows, one or more. A gap is the bytes from the end of a row to the start of the next. */
export declare function copyRuns(
  to: number,
  from: number,
  runs: number,
  rows: number,
  toGap: number,
  fromGap: number,
): void;

/** Writes as much of the table as fits, and returns its whole length, or 0 if no pixel is transparent. */
function scan(image: Image, table: Int32Array): number {
  let length = image.height | 0;
  let transparent = false;
  for (let y = 0; y < image.height; y++) {
    table[y] = length;
    let at = pixelAddress(image.$address, image.$pitch, 0, y);
    const end = (at + (image.width << 2)) | 0;
    let opaqueBytes: number;
    do {
      const start = at;
      while (at !== end && load32(at) === 0) at = (at + 4) | 0;
      const firstOpaque = at;
      while (at !== end && load32(at) !== 0) at = (at + 4) | 0;
      if (firstOpaque !== start) transparent = true;
      opaqueBytes = (at - firstOpaque) | 0;
      table[length] = ((firstOpaque - start) >> 2) | (opaqueBytes << 14);
      length = (length + 1) | 0;
    } while (opaqueBytes !== 0);
  }
  return transparent ? length : 0;
}

/** The image's table of runs, or undefined if it is wholly opaque. */
export function findRuns(image: Image): Int32Array | undefined {
  const length = scan(image, new Int32Array(0));
  if (length === 0) return undefined;
  const table = new Int32Array(length);
  scan(image, table);
  return table;
}
