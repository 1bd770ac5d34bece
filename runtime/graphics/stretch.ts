import { load32, store32 } from "../core/intrinsics.ts";
import { fillWords } from "../core/words.ts";
import { swapRedAndBlue } from "./colour.ts";
import { addressOfWords } from "./numbers.ts";

// A row is enlarged here and copied to each place it shows, because reading a framebuffer back is slow.
let scratch: Int32Array | undefined;

/** Repeats each of `count` pixels `scale` times. The address returned is good until the next call. */
export function stretchRow(from: number, count: number, scale: number, swapped: boolean): number {
  const length = Math.imul(count, scale);
  if (scratch === undefined || scratch.length < length + 3) scratch = new Int32Array((length + 3) | 0);
  const start = addressOfWords(scratch);
  const end = (start + (length << 2)) | 0;
  const step = scale << 2;
  let source = from | 0;
  if (scale <= 4) {
    // Four stores are quicker than a loop. The next pixel overwrites any that were too many.
    for (let to = start | 0; to !== end; to = (to + step) | 0, source = (source + 4) | 0) {
      const pixel = load32(source);
      store32(to, pixel);
      store32((to + 4) | 0, pixel);
      store32((to + 8) | 0, pixel);
      store32((to + 12) | 0, pixel);
    }
  } else {
    for (let to = start | 0; to !== end; to = (to + step) | 0, source = (source + 4) | 0) {
      fillWords(to, scale, load32(source));
    }
  }
  if (swapped)
    for (let at = start | 0; at !== end; at = (at + 4) | 0) store32(at, swapRedAndBlue(load32(at)));
  return start;
}
