// Unscaled, unclipped characters. The panic screen draws with this, so nothing here allocates.
import { load8, store32, unitsOf } from "../core/intrinsics.ts";
import { LARGE_BITMAP } from "./font-bitmaps.ts";
import { FONT_HEIGHT, glyphIndex } from "./font.ts";

/** The address of the first row of a character in a font's bitmap. */
export function glyphAddress(bitmap: string, height: number, code: number): number {
  return (unitsOf(bitmap) + Math.imul(glyphIndex(code), height)) | 0;
}

/** Stores `pixel` wherever the glyph at `rows` has ink. A cell's eighth column never has any. */
export function inkGlyph(address: number, pitch: number, rows: number, height: number, pixel: number): void {
  const end = (rows + height) | 0;
  for (let row = rows | 0, at = address | 0; row !== end; row = (row + 1) | 0, at = (at + pitch) | 0) {
    const bits = load8(row);
    if (bits === 0) continue;
    if ((bits & 0x80) !== 0) store32(at, pixel);
    if ((bits & 0x40) !== 0) store32((at + 4) | 0, pixel);
    if ((bits & 0x20) !== 0) store32((at + 8) | 0, pixel);
    if ((bits & 0x10) !== 0) store32((at + 12) | 0, pixel);
    if ((bits & 0x08) !== 0) store32((at + 16) | 0, pixel);
    if ((bits & 0x04) !== 0) store32((at + 20) | 0, pixel);
    if ((bits & 0x02) !== 0) store32((at + 24) | 0, pixel);
  }
}

/** Draws a character of the large font with its top left corner at `address`. `pitch` is in bytes. */
export function drawGlyph(address: number, pitch: number, code: number, pixel: number): void {
  inkGlyph(address, pitch, glyphAddress(LARGE_BITMAP, FONT_HEIGHT, code), FONT_HEIGHT, pixel);
}
