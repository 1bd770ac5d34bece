// Finds a filled box with a border that has appeared in the middle of the screen.

import { colourAt, commonest, isRoughlyCentred, type Pixels } from "./pixels.ts";

const SMALLEST_SIDE = 24;

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, index) => from + index);

/** What is wrong with the box, or undefined if there is one. */
export function boxFault(before: Pixels, after: Pixels): string | undefined {
  const { width, height } = after;
  const newColour = (x: number, y: number): number[] =>
    colourAt(before, x, y) === colourAt(after, x, y) ? [] : [colourAt(after, x, y)];
  const near = (extent: number): number[] =>
    range((extent >> 1) - SMALLEST_SIDE, (extent >> 1) + SMALLEST_SIDE);
  const wide = range((width >> 1) - 3 * SMALLEST_SIDE, (width >> 1) + 3 * SMALLEST_SIDE);
  const fill = commonest(near(height).flatMap((y) => wide.flatMap((x) => newColour(x, y)))).value;

  let [left, right, top, bottom] = [width, -1, height, -1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (colourAt(after, x, y) !== fill || colourAt(before, x, y) === fill) continue;
      [left, right, top, bottom] = [
        Math.min(left, x),
        Math.max(right, x),
        Math.min(top, y),
        Math.max(bottom, y),
      ];
    }
  }
  const [across, down] = [range(left, right + 1), range(top, bottom + 1)];
  const filled = down.reduce(
    (sum, y) => sum + across.filter((x) => colourAt(after, x, y) === fill).length,
    0,
  );
  if (Math.min(across.length, down.length) < SMALLEST_SIDE || filled < 0.4 * across.length * down.length) {
    return "no filled box appeared in the centre";
  }
  if (left === 0 || top === 0 || right === width - 1 || bottom === height - 1) return "the box has no border";
  if (!isRoughlyCentred(after, left, top, across.length, down.length)) return "the box is not in the centre";

  // The corners may be rounded. What lay behind the box is not of one colour on all four sides.
  const middle = (all: number[]): number[] => all.slice(all.length >> 3, -(all.length >> 3));
  const sides = [
    ...[top - 1, bottom + 1].map((y) => middle(across).map((x) => colourAt(after, x, y))),
    ...[left - 1, right + 1].map((x) => middle(down).map((y) => colourAt(after, x, y))),
  ];
  return sides.every((side) => commonest(side).share > 0.9) ? undefined : "the box has no border";
}
