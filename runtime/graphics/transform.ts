// Draws an image at any scale and rotation. Each pixel of the target takes the image's pixel that lies under its centre.
import { keepAlive } from "../core/intrinsics.ts";
import { blendPixels } from "./blend.ts";
import { WHITE } from "./colour.ts";
import { Alpha, type Image } from "./image.ts";
import { coordinate, ONE, pixelAddress } from "./numbers.ts";
import { RowBuffer } from "./row-buffer.ts";
import type { Surface } from "./surface.ts";
import { Touch } from "./touch.ts";

/** Copies the pixels at (u, v), (u + stepU, v + stepV) and so on, in units of `ONE`. All must lie in the image. */
declare function sampleRow(
  to: number,
  count: number,
  u: number,
  v: number,
  stepU: number,
  stepV: number,
  pixels: number,
  pixelsPerRow: number,
  skipsTransparent: boolean,
): void;

/** Below this, the largest image is smaller than a pixel. */
const SMALLEST_SCALE = 1 / 16384;
/** Stands for a step of 0 in a division. It is too small to add up to anything across a row. */
const ALMOST_ZERO = 1e-6;

const sampled = new RowBuffer();

/**
 * A coordinate is `start` at column 0 and changes by `step` at each. Gives one more than the place where it comes to
 * lie between 0 and `size`. As the bounds are moved by a half, that place is never a whole number: so rounding the
 * result down gives the first column inside, and errors in its last bits change nothing.
 */
function entryOf(start: number, step: number, size: number): number {
  return ((step > 0 ? 0 : size) - 0.5 - start) / step + 1;
}

export function drawTransformed(
  target: Surface,
  image: Image,
  x: number,
  y: number,
  scale: number,
  rotation: number,
  tint: number,
): void {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  const halfWidth = (image.width * scale) / 2;
  const halfHeight = (image.height * scale) / 2;
  const centreX = x + halfWidth;
  const centreY = y + halfHeight;
  const reachX = Math.abs(cos) * halfWidth + Math.abs(sin) * halfHeight;
  const reachY = Math.abs(sin) * halfWidth + Math.abs(cos) * halfHeight;
  const left = Math.max(coordinate(centreX - reachX + 0.25), target.$left);
  const top = Math.max(coordinate(centreY - reachY + 0.25), target.$top);
  const right = Math.min(coordinate(centreX + reachX + 0.75), target.$right);
  const bottom = Math.min(coordinate(centreY + reachY + 0.75), target.$bottom);
  if (left >= right || top >= bottom || scale < SMALLEST_SCALE) return;

  const alpha = image.$alpha;
  const blends =
    target.$blends || tint !== WHITE || alpha >= Alpha.Soft || (alpha === Alpha.Ignored && target.$hasAlpha);
  target.$willDraw(left, top, right, bottom, blends ? Touch.Blends : Touch.Writes);
  const stamps = alpha === Alpha.Cutout && !blends;
  const buffer = blends ? sampled.roomFor((right - left) | 0) : 0;

  // A step to the right moves by (stepU, stepV) in the image, and a step down by (-stepV, stepU).
  const stepU = Math.round((cos * ONE) / scale) | 0;
  const stepV = Math.round((-sin * ONE) / scale) | 0;
  const width = image.width * ONE;
  const height = image.height * ONE;
  const startU = Math.floor(width / 2 + (0.5 - centreX) * stepU - (0.5 - centreY) * stepV) - top * stepV;
  const startV = Math.floor(height / 2 + (0.5 - centreX) * stepV + (0.5 - centreY) * stepU) + top * stepU;

  // The columns in which each coordinate is inside the image slide along evenly from row to row.
  const slopeU = stepU === 0 ? ALMOST_ZERO : stepU;
  const slopeV = stepV === 0 ? ALMOST_ZERO : stepV;
  const spanU = width / Math.abs(slopeU);
  const spanV = height / Math.abs(slopeV);
  const slideU = stepV / slopeU;
  const slideV = -stepU / slopeV;
  let entryU = entryOf(startU, slopeU, width);
  let entryV = entryOf(startV, slopeV, height);

  const pixels = image.$address;
  const pixelsPerRow = image.$pitch >> 2;
  let rowU = startU | 0;
  let rowV = startV | 0;
  for (let row = top; row < bottom; row++) {
    let from = entryU > entryV ? entryU : entryV;
    let until = entryU + spanU < entryV + spanV ? entryU + spanU : entryV + spanV;
    if (from < left) from = left;
    if (until > right) until = right;
    const first = from < until ? from | 0 : 0;
    const count = from < until ? ((until | 0) - first) | 0 : 0;
    if (count > 0) {
      const to = pixelAddress(target.$address, target.$pitch, first, row);
      const u = (rowU + Math.imul(first, stepU)) | 0;
      const v = (rowV + Math.imul(first, stepV)) | 0;
      sampleRow(blends ? buffer : to, count, u, v, stepU, stepV, pixels, pixelsPerRow, stamps);
      if (blends) blendPixels(target, to, buffer, count, 1, 0, alpha, tint);
    }
    entryU += slideU;
    entryV += slideV;
    rowU = (rowU - stepV) | 0;
    rowV = (rowV + stepU) | 0;
  }
  keepAlive(image);
}
