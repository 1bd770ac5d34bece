// Renders a TrueType or OpenType font at one size. opentype.js reads the outlines.
import { createRequire } from "node:module";
import type * as OpenType from "opentype.js";
import { AssetError } from "../asset.ts";
import { type BitmapFont, type Glyph, LARGEST_MEASURE, MISSING, trimmed } from "./bitmap-font.ts";
import { type Point, rasterise } from "./rasterise.ts";

const require = createRequire(import.meta.url);

/** Coverage below the first is no ink, and above the second full ink. That sharpens small text, which has no hinting. */
const [FAINT, FULL] = [0.1, 0.8];
const MOST_PIXELS = 32 * 2 ** 20;
/** What glyphs are made from. Damage elsewhere does no harm. */
const REQUIRED_TABLES = ["cmap", "head", "hhea", "hmtx", "maxp"];
const USED_TABLES = [...REQUIRED_TABLES, "CFF ", "CFF2", "glyf", "loca"];

/** The point that is `share` of the way along a Bézier curve. */
function pointOn(curve: readonly Point[], share: number): Point {
  if (curve.length === 1) return curve[0];
  const toward = ({ x, y }: Point, index: number): Point => ({
    x: curve[index].x + (x - curve[index].x) * share,
    y: curve[index].y + (y - curve[index].y) * share,
  });
  return pointOn(curve.slice(1).map(toward), share);
}

/** In pixels, downwards from the top of the line. */
function contoursOf({ path }: OpenType.Glyph, scale: number, baseline: number): Point[][] {
  const place = (x: number, y: number): Point => ({ x: x * scale, y: baseline - y * scale });
  const contours: Point[][] = [];
  for (const command of path.commands) {
    if (command.type === "Z") continue;
    if (command.type === "M") contours.push([]);
    const contour = contours.at(-1)!;
    const end = place(command.x, command.y);
    if (command.type === "Q" || command.type === "C") {
      const start = contour.at(-1)!;
      const second = command.type === "C" ? [place(command.x2, command.y2)] : [];
      const curve = [start, place(command.x1, command.y1), ...second, end];
      const extent = Math.min(Math.abs(end.x - start.x) + Math.abs(end.y - start.y), LARGEST_MEASURE);
      const pieces = Math.ceil(1.5 * Math.sqrt(extent));
      for (let piece = 1; piece < pieces; piece++) contour.push(pointOn(curve, piece / pieces));
    }
    contour.push(end);
  }
  return contours;
}

function render(code: number, advance: number, contours: readonly Point[][]): Glyph {
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const { x, y } of contours.flat()) {
    [left, top] = [Math.min(left, Math.floor(x)), Math.min(top, Math.floor(y))];
    [right, bottom] = [Math.max(right, Math.ceil(x)), Math.max(bottom, Math.ceil(y))];
  }
  const [width, height] = [right - left, bottom - top];
  if (!(Math.max(width, height, advance) <= LARGEST_MEASURE)) throw new Error("a glyph is far too large");
  const moved = contours.map((contour) => contour.map(({ x, y }) => ({ x: x - left, y: y - top })));
  const shares = rasterise(moved, width, height);
  // Even the thinnest glyph gets some full ink, by which it can be read from the screen.
  const full = Math.min(
    FULL,
    shares.reduce((a, b) => Math.max(a, b), 2 * FAINT),
  );
  const coverage = new Uint8ClampedArray(shares.map((share) => (255 * (share - FAINT)) / (full - FAINT)));
  return trimmed({ code, advance, left, top, width, height, coverage: new Uint8Array(coverage.buffer) });
}

/** The sum of a table's big-endian words, the last of them padded with zeros. */
function checksumOf(table: Uint8Array): number {
  return table.reduce((sum, byte, index) => (sum + (byte << (24 - 8 * (index & 3)))) >>> 0, 0);
}

/** opentype.js checks no table, and reads most damaged outlines as other outlines. */
function checkTables(file: Buffer): void {
  if (file.toString("latin1", 0, 4) === "wOFF") return; // its tables are compressed, and listed in another way
  const missing = new Set(REQUIRED_TABLES);
  for (let index = 0; index < file.readUInt16BE(4); index++) {
    const record = 12 + 16 * index;
    const tag = file.toString("latin1", record, record + 4);
    const [stated, start, length] = [4, 8, 12].map((field) => file.readUInt32BE(record + field));
    if (start + length > file.length) throw new Error("a table passes the end of the file");
    if (!USED_TABLES.includes(tag)) continue;
    missing.delete(tag);
    const table = file.subarray(start, start + length);
    // The head's third word is filled in after its sum has been taken.
    const adjustment = tag === "head" ? table.readUInt32BE(8) : 0;
    if ((checksumOf(table) - adjustment) >>> 0 !== stated)
      throw new Error(`its ${tag.trim()} table has the wrong checksum`);
  }
  if (missing.size > 0) throw new Error(`it has no ${[...missing][0]} table`);
}

/** `size` is the height of the em square in pixels. Only the characters whose codes are `wanted` are rendered. */
export function readTrueType(
  name: string,
  bytes: Uint8Array,
  size: number,
  wanted: (code: number) => boolean,
): BitmapFont {
  const { parse } = require("opentype.js") as typeof OpenType;
  try {
    const font = parse(Uint8Array.from(bytes).buffer);
    checkTables(Buffer.from(bytes));
    const scale = size / font.unitsPerEm;
    const baseline = Math.round(font.ascender * scale);
    const height = baseline + Math.round((font.tables.hhea.lineGap - font.descender) * scale);
    if (!(height >= 1 && height <= LARGEST_MEASURE)) throw new Error("its lines have no proper height");
    const indices = Object.entries<number>(font.tables.cmap.glyphIndexMap)
      .map(([code, index]) => [Number(code), index])
      .filter(([code, index]) => index !== 0 && code >= 32 && code <= 0x10ffff && wanted(code));
    if ((indices.length * size * size) / 2 > MOST_PIXELS) {
      throw new AssetError(
        `${name} is too large at ${size}px: it has ${indices.length} characters`,
        `Name those that you use, as in "./${name}?characters=GAMEOVR&size=${size}px".`,
      );
    }
    const glyphs = [[MISSING, 0], ...indices].map(([code, index]) => {
      const glyph = font.glyphs.get(index);
      const advance = Math.max(Math.round((glyph.advanceWidth ?? 0) * scale), 0);
      return render(code, advance, contoursOf(glyph, scale, baseline));
    });
    return { height, glyphs };
  } catch (error) {
    if (error instanceof AssetError) throw error;
    throw new AssetError(
      `${name} is damaged, or is not a TrueType or OpenType font (${(error as Error).message})`,
      "It may have been cut short, or changed as if it were text. Get it again, or export it again from a font editor.",
    );
  }
}
