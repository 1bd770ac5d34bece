// Blends colours and rows of pixels into a surface, by its opacity. The loops are in blend.s.
import { load32, store32 } from "../core/intrinsics.ts";
import { fillWords } from "../core/words.ts";
import { FULL_OPACITY, pixelOf, WHITE, withAlpha } from "./colour.ts";
import { Alpha } from "./image.ts";
import { RowBuffer } from "./row-buffer.ts";
import type { Surface } from "./surface.ts";

/** In the order of the table in blend.s. */
const enum Blend {
  /** `to = from * factor + addend` */
  Fade,
  /** `to = from + to * (1 - from's alpha)` */
  Lay,
  /** The same, of `from * factor`. */
  LayFaintly,
  /** A quicker `LayFaintly`, for pixels that are either opaque or transparent. */
  Mix,
  /** `to += from`, up to white. */
  Add,
}

/** Like `copyRows`, it takes `count` pixels in one or more rows. A factor is in 256ths, and at most 255. */
declare function blendRows(
  to: number,
  from: number,
  count: number,
  rows: number,
  toPitch: number,
  fromPitch: number,
  blend: number,
  factor: number,
  addend: number,
): void;

/** Few enough to stay in the cache. */
const STAGED_PIXELS = 1024;
const staging = new RowBuffer();

/** Blends an opaque pixel into each of a rectangle's, at an opacity in 256ths. */
export function blendColour(
  target: Surface,
  to: number,
  count: number,
  rows: number,
  pixel: number,
  opacity: number,
): void {
  if (opacity === 0) return;
  const pitch = target.$pitch;
  const faint = opacity === FULL_OPACITY ? pixel : withAlpha(pixel, opacity);
  if (!target.$additive)
    return blendRows(to, to, count, rows, pitch, pitch, Blend.Fade, FULL_OPACITY - opacity, faint);
  const row = staging.roomFor(count);
  fillWords(row, count, faint);
  blendRows(to, row, count, rows, pitch, 0, Blend.Add, 0, 0);
}

/** Multiplies each colour by the tint's, and sets the bits of `alpha`. */
function tintRow(to: number, from: number, count: number, tint: number, alpha: number): void {
  const end = count << 2;
  if (tint === WHITE) {
    for (let at = 0; at < end; at += 4) store32(to + at, load32(from + at) | alpha);
    return;
  }
  const red = ((tint >> 16) & 255) + 1;
  const green = ((tint >> 8) & 255) + 1;
  const blue = (tint & 255) + 1;
  for (let at = 0; at < end; at += 4) {
    const pixel = load32(from + at) | alpha;
    const colour =
      (Math.imul(pixel & 0xff0000, red) & 0xff000000) |
      (Math.imul(pixel & 0xff00, green) & 0xff0000) |
      Math.imul(pixel & 0xff, blue);
    store32(to + at, (pixel & 0xff000000) | (colour >>> 8));
  }
}

/** Blends a rectangle of an image's pixels, which are as `alpha` says. */
export function blendPixels(
  target: Surface,
  to: number,
  from: number,
  count: number,
  rows: number,
  fromPitch: number,
  alpha: Alpha,
  tint: number,
): void {
  const opacity = target.$opacity;
  const isFaint = opacity !== FULL_OPACITY;
  const fadesFirst = isFaint && target.$additive;
  const blend = target.$additive
    ? Blend.Add
    : !isFaint
      ? Blend.Lay
      : alpha < Alpha.Soft
        ? Blend.Mix
        : Blend.LayFaintly;
  const tints = tint !== WHITE || alpha === Alpha.Ignored;
  // What must be changed before it is blended goes through a buffer, a few rows at a time.
  const isStaged = tints || fadesFirst;
  const batch = isStaged && rows > 1 ? Math.max((STAGED_PIXELS / count) | 0, 1) : rows;
  const buffer = isStaged ? staging.roomFor(Math.imul(count, batch)) : 0;
  const bufferPitch = count << 2;
  const toPitch = target.$pitch;
  for (let row = 0; row < rows; row = (row + batch) | 0) {
    const lines = Math.min(batch, (rows - row) | 0);
    const at = (to + Math.imul(row, toPitch)) | 0;
    let pixels = (from + Math.imul(row, fromPitch)) | 0;
    let pitch = fromPitch;
    if (tints) {
      const forced = alpha === Alpha.Ignored ? pixelOf(0) : 0;
      for (let line = 0; line < lines; line++)
        tintRow(
          (buffer + Math.imul(line, bufferPitch)) | 0,
          (pixels + Math.imul(line, pitch)) | 0,
          count,
          tint,
          forced,
        );
      pixels = buffer;
      pitch = bufferPitch;
    }
    if (fadesFirst) {
      blendRows(buffer, pixels, count, lines, bufferPitch, pitch, Blend.Fade, opacity, 0);
      pixels = buffer;
      pitch = bufferPitch;
    }
    blendRows(at, pixels, count, lines, toPitch, pitch, blend, opacity, 0);
  }
}
