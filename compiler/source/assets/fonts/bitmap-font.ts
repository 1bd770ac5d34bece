// A font at one size, and the form that it has in an image. The runtime draws from that form
// (runtime/graphics/imported-font.ts), and the virtual board finds it there by its tag, to read the screen's text.
//
//   "drupe font 1", the line's height, the number of glyphs
//   for each glyph, in order of code: its code, the offset of its coverage, and the five 16-bit fields of `METRICS`
//   each glyph's coverage

export interface Glyph {
  /** A Unicode code point, or `MISSING`. */
  readonly code: number;
  /** How far the pen moves on. */
  readonly advance: number;
  /** Where the coverage lies, from the pen at the top of the line. */
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** A byte for each pixel, row by row: 0 for no ink, up to 255 for full ink. */
  readonly coverage: Uint8Array;
}

/** A font as pixels, in which text can be read from the screen. */
export interface BitmapFont {
  /** From one line to the next. */
  readonly height: number;
  /** @internal */
  readonly glyphs: readonly Glyph[];
}

/** The code of the glyph that stands for every character that the font lacks. */
export const MISSING = 0;
/** No measure of a glyph or of a line is larger. */
export const LARGEST_MEASURE = 2048;

const TAG = Buffer.from("drupe font 1");
const HEADER_SIZE = TAG.length + 8;
const METRICS = ["advance", "left", "top", "width", "height"] as const;
const ENTRY_SIZE = 20;

/** The same glyph without its blank rows and columns. */
export function trimmed(glyph: Glyph): Glyph {
  let [left, top, right, bottom] = [glyph.width, glyph.height, 0, 0];
  glyph.coverage.forEach((ink, index) => {
    if (ink === 0) return;
    const [x, y] = [index % glyph.width, Math.floor(index / glyph.width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  });
  if (bottom === 0) return { ...glyph, left: 0, top: 0, width: 0, height: 0, coverage: new Uint8Array() };
  const [width, height] = [right - left, bottom - top];
  const coverage = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (top + row) * glyph.width + left;
    coverage.set(glyph.coverage.subarray(start, start + width), row * width);
  }
  return { ...glyph, left: glyph.left + left, top: glyph.top + top, width, height, coverage };
}

export function packFont({ height, glyphs }: BitmapFont): Uint8Array {
  const sorted = glyphs.toSorted((a, b) => a.code - b.code);
  const table = Buffer.alloc(HEADER_SIZE + sorted.length * ENTRY_SIZE);
  table.set(TAG);
  table.writeUInt32LE(height, TAG.length);
  table.writeUInt32LE(sorted.length, TAG.length + 4);
  let offset = table.length;
  sorted.forEach((glyph, index) => {
    const entry = HEADER_SIZE + index * ENTRY_SIZE;
    table.writeUInt32LE(glyph.code, entry);
    table.writeUInt32LE(offset, entry + 4);
    METRICS.forEach((metric, half) => table.writeInt16LE(glyph[metric], entry + 8 + 2 * half));
    offset += glyph.coverage.length;
  });
  return Buffer.concat([table, ...sorted.map(({ coverage }) => coverage)]);
}

/** The font that starts these bytes and its size, or undefined if `packFont` cannot have written them. */
function unpackFont(bytes: Buffer): { font: BitmapFont; size: number } | undefined {
  if (bytes.length < HEADER_SIZE) return undefined;
  const height = bytes.readUInt32LE(TAG.length);
  const tableSize = HEADER_SIZE + bytes.readUInt32LE(TAG.length + 4) * ENTRY_SIZE;
  if (height > LARGEST_MEASURE || tableSize > bytes.length) return undefined;
  const glyphs: Glyph[] = [];
  let size = tableSize;
  for (let entry = HEADER_SIZE; entry < tableSize; entry += ENTRY_SIZE) {
    const code = bytes.readUInt32LE(entry);
    const metrics = METRICS.map((_, half) => bytes.readInt16LE(entry + 8 + 2 * half));
    const [advance, left, top, width, height] = metrics;
    const isSound =
      code <= 0x10ffff &&
      bytes.readUInt32LE(entry + 4) === size &&
      Math.min(advance, width, height) >= 0 &&
      metrics.every((metric) => Math.abs(metric) <= LARGEST_MEASURE);
    const coverage = bytes.subarray(size, (size += width * height));
    if (!isSound || size > bytes.length) return undefined;
    glyphs.push({ code, advance, left, top, width, height, coverage });
  }
  return { font: { height, glyphs }, size };
}

/** The fonts that a program has imported. The image may be anyone's. */
export function fontsInImage(image: Uint8Array): BitmapFont[] {
  const bytes = Buffer.from(image.buffer, image.byteOffset, image.length);
  const fonts: BitmapFont[] = [];
  for (let at = bytes.indexOf(TAG); at >= 0;) {
    const found = unpackFont(bytes.subarray(at));
    if (found) fonts.push(found.font);
    at = bytes.indexOf(TAG, at + (found?.size ?? TAG.length));
  }
  return fonts;
}
