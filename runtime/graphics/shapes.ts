// Lines and circles. Each takes time for the part that shows, however far the rest reaches.
import { store32 } from "../core/intrinsics.ts";
import { pixelAddress } from "./numbers.ts";
import type { Surface } from "./surface.ts";

/** Bresenham's line, with both ends. It is the same pixels from either end, and however it is clipped. */
export function line(target: Surface, x0: number, y0: number, x1: number, y1: number, pixel: number): void {
  const left = Math.max(Math.min(x0, x1), target.$left);
  const top = Math.max(Math.min(y0, y1), target.$top);
  const right = Math.min((Math.max(x0, x1) + 1) | 0, target.$right);
  const bottom = Math.min((Math.max(y0, y1) + 1) | 0, target.$bottom);
  if (left >= right || top >= bottom) return;
  if (x0 === x1 || y0 === y1) return target.$fill(left, top, right, bottom, pixel);
  target.$willDraw(left, top, right, bottom, false);

  // The line takes a step along its longer axis for each pixel, and sometimes a step across.
  const steep = Math.abs((y1 - y0) | 0) > Math.abs((x1 - x0) | 0);
  const reversed = steep ? y1 < y0 : x1 < x0;
  const startX = reversed ? x1 : x0;
  const startY = reversed ? y1 : y0;
  const dx = (x0 + x1 - startX - startX) | 0;
  const dy = (y0 + y1 - startY - startY) | 0;
  const length = steep ? dy : dx;
  const drift = Math.abs(steep ? dx : dy) | 0;
  const sign = (steep ? dx : dy) < 0 ? -1 : 1;
  const skipped = steep ? (top - startY) | 0 : (left - startX) | 0;

  let error = length >> 1;
  let across = steep ? startX : startY;
  if (skipped > 0) {
    const progress = skipped * drift + error;
    const crossed = (progress / length) | 0;
    error = (progress - crossed * length) | 0;
    across = (across + Math.imul(sign, crossed)) | 0;
  }
  let at = pixelAddress(target.$address, target.$pitch, steep ? across : left, steep ? top : across);
  const alongBytes = steep ? target.$pitch : 4;
  const acrossBytes = Math.imul(sign, steep ? 4 : target.$pitch);
  // From here `across` counts from the edge of what shows, so that one unsigned comparison clips both sides.
  across = (across - (steep ? left : top)) | 0;
  const breadth = (steep ? right - left : bottom - top) >>> 0;
  for (let steps = (steep ? bottom - top : right - left) | 0; steps !== 0; steps = (steps - 1) | 0) {
    if (across >>> 0 < breadth) store32(at, pixel);
    at = (at + alongBytes) | 0;
    error = (error + drift) | 0;
    if (error >= length) {
      error = (error - length) | 0;
      across = (across + sign) | 0;
      at = (at + acrossBytes) | 0;
    }
  }
}

/** How far a disc reaches to each side in the row `rise` from its centre, or -1 if it misses that row. */
function halfWidth(radius: number, rise: number): number {
  // Adding the radius takes the pixels within radius + 1/2, which leaves no spike at the four poles.
  return radius < Math.abs(rise) ? -1 : Math.sqrt(radius * radius + radius - rise * rise) | 0;
}

/** The disc of radius `outer`, less that of radius `inner`, which is negative for no hole. */
export function ring(
  target: Surface,
  x: number,
  y: number,
  outer: number,
  inner: number,
  pixel: number,
): void {
  if (inner >= outer || x + outer < target.$left || x - outer >= target.$right) return;
  const bottom = Math.min((y + outer + 1) | 0, target.$bottom);
  for (let row = Math.max((y - outer) | 0, target.$top); row < bottom; row++) {
    const reach = halfWidth(outer, (row - y) | 0);
    const hole = halfWidth(inner, (row - y) | 0);
    const below = (row + 1) | 0;
    if (hole < 0) {
      target.$fill((x - reach) | 0, row, (x + reach + 1) | 0, below, pixel);
    } else {
      target.$fill((x - reach) | 0, row, (x - hole) | 0, below, pixel);
      target.$fill((x + hole + 1) | 0, row, (x + reach + 1) | 0, below, pixel);
    }
  }
}
