export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** Three bytes a pixel, row by row. */
  readonly rgb: Uint8Array;
}

/** As 0xRRGGBB. */
export function colourAt({ width, rgb }: Pixels, x: number, y: number): number {
  const offset = 3 * (y * width + x);
  return (rgb[offset] << 16) | (rgb[offset + 1] << 8) | rgb[offset + 2];
}

/** The commonest value, and its share of them all. */
export function commonest(values: readonly number[]): { value: number; share: number } {
  const counts = new Map<number, number>();
  let best = { value: -1, share: 0 };
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const [value, count] of counts) {
    if (count / values.length > best.share) best = { value, share: count / values.length };
  }
  return best;
}

/** Whether a rectangle's centre is within a fifth of the screen of the screen's centre. */
export function isRoughlyCentred(
  screen: Pixels,
  x: number,
  y: number,
  width: number,
  height: number,
): boolean {
  const isNear = (middle: number, extent: number): boolean => Math.abs(middle - extent / 2) <= extent / 5;
  return isNear(x + width / 2, screen.width) && isNear(y + height / 2, screen.height);
}
