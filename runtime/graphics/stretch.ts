import { load32, store32 } from "../core/intrinsics.ts";
import { copyWords, fillWords } from "../core/words.ts";
import { swapRedAndBlue } from "./colour.ts";
import { addressOfWords } from "./numbers.ts";

/** For one or more pixels, and 2 to 4 times. It may read 3 pixels too many, and write `OVERRUN` too many. */
declare function repeatPixels(to: number, from: number, count: number, times: number): void;
const OVERRUN = 6;

// A row is enlarged here and copied to each place it shows, because reading a framebuffer back is slow.
let scratch: Int32Array | undefined;

/** Repeats each of `count` pixels `scale` times. The address returned is good until the next call. */
export function stretchRow(from: number, count: number, scale: number, swapped: boolean): number {
  const length = Math.imul(count, scale);
  if (scratch === undefined || scratch.length < length + OVERRUN)
    scratch = new Int32Array((length + OVERRUN) | 0);
  const start = addressOfWords(scratch);
  const end = (start + (length << 2)) | 0;
  if (scale === 1) copyWords(start, from, count);
  else if (scale <= 4) repeatPixels(start, from, count, scale);
  else {
    for (
      let to = start | 0, source = from | 0;
      to !== end;
      to = (to + (scale << 2)) | 0, source = (source + 4) | 0
    )
      fillWords(to, scale, load32(source));
  }
  if (swapped)
    for (let at = start | 0; at !== end; at = (at + 4) | 0) store32(at, swapRedAndBlue(load32(at)));
  return start;
}
