// Finds a filled box with a border that has appeared in the middle of the screen.

import type { Picture } from "../../qemu/screen/picture.ts";

const SMALLEST_SIDE = 24;

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, index) => from + index);

/** What is wrong with the box, or undefined if there is one. */
export function boxFault(before: Picture, after: Picture): string | undefined {
  const { width, height } = after;
  const newColour = (x: number, y: number): number[] =>
    before.pixel(x, y) === after.pixel(x, y) ? [] : [after.pixel(x, y)];
  const near = (extent: number): number[] =>
    range((extent >> 1) - SMALLEST_SIDE, (extent >> 1) + SMALLEST_SIDE);
  const wide = range((width >> 1) - 3 * SMALLEST_SIDE, (width >> 1) + 3 * SMALLEST_SIDE);
  const fill = commonest(near(height).flatMap((y) => wide.flatMap((x) => newColour(x, y)))).value;

  let [left, right, top, bottom] = [width, -1, height, -1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (after.pixel(x, y) !== fill || before.pixel(x, y) === fill) continue;
      [left, right, top, bottom] = [
        Math.min(left, x),
        Math.max(right, x),
        Math.min(top, y),
        Math.max(bottom, y),
      ];
    }
  }
  const [across, down] = [range(left, right + 1), range(top, bottom + 1)];
  const filled = down.reduce((sum, y) => sum + across.filter((x) => after.pixel(x, y) === fill).length, 0);
  if (Math.min(across.length, down.length) < SMALLEST_SIDE || filled < 0.4 * across.length * down.length) {
    return "No filled box appeared in the centre.";
  }
  if (left === 0 || top === 0 || right === width - 1 || bottom === height - 1)
    return "The box has no border.";
  if (!isRoughlyCentred(after, left, top, across.length, down.length)) return "The box is not in the centre.";

  // The corners may be rounded. What lay behind the box is not of one colour on all four sides.
  const middle = (all: number[]): number[] => all.slice(all.length >> 3, -(all.length >> 3));
  const sides = [
    ...[top - 1, bottom + 1].map((y) => middle(across).map((x) => after.pixel(x, y))),
    ...[left - 1, right + 1].map((x) => middle(down).map((y) => after.pixel(x, y))),
  ];
  return sides.every((side) => commonest(side).share > 0.9) ? undefined : "The box has no border.";
}

/** The commonest value, and its share of them all. */
function commonest(values: readonly number[]): { value: number; share: number } {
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
  screen: Picture,
  x: number,
  y: number,
  width: number,
  height: number,
): boolean {
  const isNear = (middle: number, extent: number): boolean => Math.abs(middle - extent / 2) <= extent / 5;
  return isNear(x + width / 2, screen.width) && isNear(y + height / 2, screen.height);
}
