import { load8, unitAt } from "../core/intrinsics.ts";
import { type Font, largeFont } from "./font.ts";
import { glyphAddress, inkGlyph } from "./glyph.ts";
import { checkedScale, coordinate, pixelAddress } from "./numbers.ts";
import type { Surface } from "./surface.ts";

/** How text is drawn. */
export interface TextStyle {
  /** How many times to enlarge it: a whole number, 1 if left out. */
  readonly scale?: number;
  /** Which part of each line lies at `x`; `"left"` if left out. */
  readonly align?: "left" | "center" | "right";
  /** `largeFont` (8x16) if left out. */
  readonly font?: Font;
}

const NEWLINE = 10;
const SPACE = 32;

function endOfLine(text: string, start: number): number {
  let end = start;
  while (end < text.length && unitAt(text, end) !== NEWLINE) end++;
  return end;
}

/** The width in pixels of the longest line of a text. */
export function textWidth(text: string, style?: TextStyle): number {
  let longest = 0;
  for (let start = 0; start < text.length;) {
    const end = endOfLine(text, start);
    longest = Math.max(longest, (end - start) | 0);
    start = (end + 1) | 0;
  }
  return longest * (style?.font ?? largeFont).width * checkedScale(style?.scale ?? 1);
}

/** Draws a glyph as rectangles, each a stretch of ink in as many rows as are alike. */
function fillGlyph(
  target: Surface,
  rows: number,
  height: number,
  x: number,
  y: number,
  scale: number,
  pixel: number,
): void {
  for (let row = 0; row < height;) {
    const ink = load8((rows + row) | 0);
    const top = (y + Math.imul(row, scale)) | 0;
    do row++;
    while (row < height && load8((rows + row) | 0) === ink);
    const bottom = (y + Math.imul(row, scale)) | 0;

    for (let bits = ink << 24, right = x; bits !== 0;) {
      const blank = Math.clz32(bits);
      const inked = Math.clz32(~(bits << blank));
      const left = (right + Math.imul(blank, scale)) | 0;
      right = (left + Math.imul(inked, scale)) | 0;
      target.$fill(left, top, right, bottom, pixel);
      bits <<= blank + inked;
    }
  }
}

/** Draws the characters from `start` to `end`, none of which is a line break. */
function writeLine(
  target: Surface,
  text: string,
  start: number,
  end: number,
  x: number,
  y: number,
  font: Font,
  scale: number,
  pixel: number,
): void {
  const advance = Math.imul(font.width, scale);
  const bottom = (y + Math.imul(font.height, scale)) | 0;
  const plain = scale === 1 && y >= target.$top && bottom <= target.$bottom;
  for (let index = start, left = x; index < end && left < target.$right; index++) {
    const right = (left + advance) | 0;
    const code = unitAt(text, index);
    if (code !== SPACE && right > target.$left) {
      const rows = glyphAddress(font.bitmap, font.height, code);
      if (plain && left >= target.$left && right <= target.$right) {
        target.$willDraw(left, y, right, bottom, false);
        inkGlyph(
          pixelAddress(target.$address, target.$pitch, left, y),
          target.$pitch,
          rows,
          font.height,
          pixel,
        );
      } else {
        fillGlyph(target, rows, font.height, left, y, scale, pixel);
      }
    }
    left = right;
  }
}

export function write(
  target: Surface,
  text: string,
  x: number,
  y: number,
  pixel: number,
  style: TextStyle | undefined,
): void {
  const font = style?.font ?? largeFont;
  const scale = checkedScale(style?.scale ?? 1);
  const share = style?.align === "center" ? 0.5 : style?.align === "right" ? 1 : 0;
  for (let start = 0, top = y; start < text.length && top < target.$bottom;) {
    const end = endOfLine(text, start);
    const left = share === 0 ? x : coordinate(x - (end - start) * font.width * scale * share);
    writeLine(target, text, start, end, left, top, font, scale, pixel);
    start = (end + 1) | 0;
    top = (top + Math.imul(font.height, scale)) | 0;
  }
}
