// A stable merge sort over short runs that are sorted by binary insertion.
//
// A short array is one run, and is compared in the order that Node uses. So a comparator that never gives 0
// leaves ties as it would there.
import { peek, poke } from "../core/intrinsics.ts";
import { compareStrings } from "../core/strings.ts";
import { appendInPlace, reserve } from "./array-storage.ts";
import { toText } from "./convert.ts";

export type Comparator<T> = (left: T, right: T) => number;

const MAX_SINGLE_RUN = 63;
const RUN_LENGTH = 8;

export function compareAsText<T>(left: T, right: T): number {
  return compareStrings(toText(left), toText(right));
}

export function reverseRange<T>(items: T[], start: number, end: number): void {
  for (let low = start, high = end - 1; low < high; low++, high--) {
    const item = peek(items, low);
    poke(items, low, peek(items, high));
    poke(items, high, item);
  }
}

function sortRun<T>(items: T[], start: number, end: number, compare: Comparator<T>): void {
  // First pass over what is already in order, or in strictly reverse order.
  let sorted = (start + 1) | 0;
  let descending = false;
  for (; sorted < end; sorted++) {
    const isLess = compare(peek(items, sorted), peek(items, (sorted - 1) | 0)) < 0;
    if (sorted === start + 1) descending = isLess;
    else if (isLess !== descending) break;
  }
  if (descending) reverseRange(items, start, sorted);
  for (; sorted < end; sorted++) {
    const item = peek(items, sorted);
    let low = start;
    for (let high = sorted; low < high;) {
      const middle = (low + high) >> 1;
      if (compare(item, peek(items, middle)) < 0) high = middle;
      else low = (middle + 1) | 0;
    }
    for (let i = sorted; i > low; i--) poke(items, i, peek(items, (i - 1) | 0));
    poke(items, low, item);
  }
}

function merge<T>(
  from: T[],
  to: T[],
  start: number,
  middle: number,
  end: number,
  compare: Comparator<T>,
): void {
  let left = start;
  let right = middle;
  let at = start;
  // Two runs that are in order already, as most are when a sorted list has changed a little, are just copied.
  if (right < end && compare(peek(from, right), peek(from, (right - 1) | 0)) < 0) {
    let leftItem = peek(from, left);
    let rightItem = peek(from, right);
    for (;;) {
      if (compare(rightItem, leftItem) < 0) {
        poke(to, at, rightItem);
        at = (at + 1) | 0;
        if ((right = (right + 1) | 0) === end) break;
        rightItem = peek(from, right);
      } else {
        poke(to, at, leftItem);
        at = (at + 1) | 0;
        if ((left = (left + 1) | 0) === middle) break;
        leftItem = peek(from, left);
      }
    }
  }
  for (; left < middle; left++, at = (at + 1) | 0) poke(to, at, peek(from, left));
  for (; right < end; right++) poke(to, right, peek(from, right));
}

/** Sorts an array that has no holes and that the comparator cannot see. Gives it, or another in its place. */
export function sortItems<T>(items: T[], compare: Comparator<T>): T[] {
  const length = items.length;
  const runLength = length <= MAX_SINGLE_RUN ? MAX_SINGLE_RUN : RUN_LENGTH;
  for (let start = 0; start < length; start += runLength) {
    sortRun(items, start, Math.min(start + runLength, length), compare);
  }
  if (length <= runLength) return items;
  let from = items;
  let to: T[] = [];
  reserve(to, length);
  for (let i = 0; i < length; i++) appendInPlace(to, peek(items, i));
  for (let width = runLength; width < length; width *= 2) {
    for (let start = 0; start < length; start += 2 * width) {
      merge(from, to, start, Math.min(start + width, length), Math.min(start + 2 * width, length), compare);
    }
    const merged = to;
    to = from;
    from = merged;
  }
  return from;
}
