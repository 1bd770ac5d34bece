import type { Picture, Region } from "./picture.ts";

/** The bounds of some pixels of one colour that touch, if only at their corners. */
export interface Patch extends Region {
  readonly colour: number;
}

/** A stretch of one colour in a row, which also holds the bounds of its patch while it is the root. */
interface Run {
  readonly start: number;
  readonly end: number;
  readonly colour: number;
  parent: Run | undefined;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Splits a picture into patches, by joining each row's runs to those that they touch in the row above. */
export function findPatches(picture: Picture): Patch[] {
  const starters: Run[] = [];
  let above: Run[] = [];
  for (let y = 0; y < picture.height; y++) {
    if (y > 0 && repeatsRowAbove(picture, y)) {
      for (const run of above) rootOf(run).bottom = y + 1;
      continue;
    }
    const row = runsOf(picture, y);
    let first = 0;
    for (const run of row) {
      while (first < above.length && above[first].end < run.start) first++;
      for (let index = first; index < above.length && above[index].start <= run.end; index++) {
        if (above[index].colour === run.colour) join(rootOf(above[index]), rootOf(run));
      }
      if (!run.parent) starters.push(run);
    }
    above = row;
  }
  return starters
    .filter((run) => !run.parent)
    .map(({ left, top, right, bottom, colour }) => ({
      x: left,
      y: top,
      width: right - left,
      height: bottom - top,
      colour,
    }));
}

function repeatsRowAbove({ width, rgb }: Picture, y: number): boolean {
  const pitch = 3 * width;
  return rgb.compare(rgb, (y - 1) * pitch, y * pitch, y * pitch, (y + 1) * pitch) === 0;
}

function runsOf({ width, rgb }: Picture, y: number): Run[] {
  const runs: Run[] = [];
  for (let start = 0, end = 0, at = 3 * y * width; start < width; start = end) {
    const red = rgb[at];
    const green = rgb[at + 1];
    const blue = rgb[at + 2];
    while (end < width && rgb[at] === red && rgb[at + 1] === green && rgb[at + 2] === blue) {
      end++;
      at += 3;
    }
    const colour = (red << 16) | (green << 8) | blue;
    runs.push({ start, end, colour, parent: undefined, left: start, right: end, top: y, bottom: y + 1 });
  }
  return runs;
}

function rootOf(run: Run): Run {
  let root = run;
  while (root.parent) root = root.parent;
  if (run.parent) run.parent = root;
  return root;
}

function join(root: Run, other: Run): void {
  if (root === other) return;
  other.parent = root;
  root.left = Math.min(root.left, other.left);
  root.right = Math.max(root.right, other.right);
  root.top = Math.min(root.top, other.top);
  root.bottom = Math.max(root.bottom, other.bottom);
}
