// The shadow buffer: the screen's picture in cached memory, and where each page of the framebuffer lags behind it.
//
// Changes are noted by tiles. A band of rows has up to 32, which are the bits of a word, the leftmost on top.
import { STATUS_PIXELS_COPIED } from "../board/status-layout.ts";
import { addToStatus } from "../board/status.ts";
import { load32, store32 } from "../core/intrinsics.ts";
import { copyRows, fillRows } from "../core/words.ts";
import {
  framebufferHeight,
  framebufferPitch,
  framebufferWidth,
  MOST_PAGES,
  pageAddress,
  pageCount,
  redIsLow,
} from "../drivers/framebuffer.ts";
import type { Bounds } from "./bounds.ts";
import { pixelOf, swapRedAndBlue } from "./colour.ts";
import { addressOfWords, newWords, pixelAddress } from "./numbers.ts";

const BAND_SHIFT = 3;
const BAND_HEIGHT = 1 << BAND_SHIFT;

/** The tiles that have changed in each band since the last `updatePage`. */
let changed = newWords(0);
/** The same for each page in turn, since it was last updated. */
let behind = changed;
let pixels = changed;
/** A tile's width is 1 shifted by this. */
let tileShift = 0;

/** Makes a shadow to fit the framebuffer, with the same pitch, and blackens them both. */
export function createShadow(): void {
  const width = framebufferWidth();
  const height = framebufferHeight();
  const pitch = framebufferPitch();
  const bands = (height + BAND_HEIGHT - 1) >> BAND_SHIFT;
  changed = newWords(bands);
  behind = newWords(Math.imul(bands, MOST_PAGES));
  pixels = newWords(Math.imul(pitch >> 2, height));
  tileShift = 32 - Math.clz32((width - 1) >> 5);
  fillRows(shadowAddress(), width, pixelOf(0), height, pitch);
  fillRows(pageAddress(0), width, pixelOf(0), Math.imul(height, pageCount()), pitch);
}

export function shadowAddress(): number {
  return addressOfWords(pixels);
}

export function markChanged(left: number, top: number, right: number, bottom: number): void {
  const tiles = (-1 >>> (left >> tileShift)) & (-0x8000_0000 >> ((right - 1) >> tileShift));
  const table = addressOfWords(changed);
  const last = (table + (((bottom - 1) >> BAND_SHIFT) << 2)) | 0;
  for (let at = (table + ((top >> BAND_SHIFT) << 2)) | 0; at <= last; at = (at + 4) | 0)
    store32(at, load32(at) | tiles);
}

/** Sets `run` to the changed tile at a point, with those that follow it without a gap. It may pass the screen's edge. */
export function findChangedRun(x: number, y: number, run: Bounds): void {
  const first = x >> tileShift;
  run.left = first << tileShift;
  run.top = y & -BAND_HEIGHT;
  run.right = (first + Math.clz32(~(changed[y >> BAND_SHIFT] << first))) << tileShift;
  run.bottom = (run.top + BAND_HEIGHT) | 0;
}

/** Copies a rectangle, if it is not empty, from one picture that is laid out as the pages are to another. */
export function copyRectangle(
  to: number,
  from: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): void {
  if (left >= right) return;
  const pitch = framebufferPitch();
  let offset = pixelAddress(0, pitch, left, top);
  const count = (right - left) | 0;
  if (!redIsLow())
    return copyRows((to + offset) | 0, (from + offset) | 0, count, (bottom - top) | 0, pitch, pitch);
  for (let row = top; row < bottom; row++, offset = (offset + pitch) | 0) {
    const end = (offset + (count << 2)) | 0;
    for (let at = offset; at !== end; at = (at + 4) | 0) store32(to + at, swapRedAndBlue(load32(from + at)));
  }
}

export function updatePage(page: number): void {
  let tileCount = 0;
  for (let band = 0; band < changed.length; band++) {
    const first = Math.imul(band, MOST_PAGES);
    const fresh = changed[band];
    if (fresh !== 0) for (let each = 0; each < MOST_PAGES; each++) behind[(first + each) | 0] |= fresh;
    let tiles = behind[(first + page) | 0];
    if (tiles === 0) continue;
    changed[band] = behind[(first + page) | 0] = 0;
    const top = band << BAND_SHIFT;
    const bottom = Math.min((top + BAND_HEIGHT) | 0, framebufferHeight());
    while (tiles !== 0) {
      const start = Math.clz32(tiles);
      const end = start + Math.clz32(~(tiles << start));
      const right = Math.min(end << tileShift, framebufferWidth());
      copyRectangle(pageAddress(page), shadowAddress(), start << tileShift, top, right, bottom);
      tiles &= 0x7fff_ffff >> (end - 1);
      tileCount = (tileCount + end - start) | 0;
    }
  }
  addToStatus(STATUS_PIXELS_COPIED, tileCount << (tileShift + BAND_SHIFT));
}
