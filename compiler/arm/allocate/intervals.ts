/** Half-open intervals that do not overlap, in rising order, as start, end, start, end... */
export type Ranges = number[];

/** The first index in a rising list whose item is above `limit`. */
export function firstAbove(items: readonly number[], limit: number): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (items[middle] > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function insert<T>(items: T[], at: number, item: T): void {
  if (at === items.length) items.push(item);
  else items.splice(at, 0, item);
}

/** Adds an interval at the end. */
export function extend(ranges: Ranges, start: number, end: number): void {
  if (ranges.at(-1) === start) ranges[ranges.length - 1] = end;
  else if (start < end) ranges.push(start, end);
}

/** The parts of `ranges` that lie inside `windows`, or with `inside` false, those that lie outside. */
export function clip(ranges: Ranges, windows: Ranges, inside = true): Ranges {
  const bounds = inside ? windows : [-1, ...windows, Infinity];
  const result: Ranges = [];
  let index = firstAbove(ranges, bounds[0]) & ~1;
  let window = firstAbove(bounds, ranges[0]) & ~1;
  while (index < ranges.length && window < bounds.length) {
    const start = Math.max(ranges[index], bounds[window]);
    const end = Math.min(ranges[index + 1], bounds[window + 1]);
    if (start < end) extend(result, start, end);
    if (ranges[index + 1] === end) index += 2;
    else window += 2;
  }
  return result;
}

export function covers(ranges: Ranges, position: number): boolean {
  return firstAbove(ranges, position) % 2 === 1;
}

/** Intervals that do not overlap, each with an owner. */
export class IntervalMap<T> {
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly owners: T[] = [];

  add(ranges: Ranges, owner: T): void {
    for (let index = 0; index < ranges.length; index += 2) {
      const at = firstAbove(this.ends, ranges[index]);
      insert(this.starts, at, ranges[index]);
      insert(this.ends, at, ranges[index + 1]);
      insert(this.owners, at, owner);
    }
  }

  remove(ranges: Ranges): void {
    for (let index = 0; index < ranges.length; index += 2) {
      const at = firstAbove(this.ends, ranges[index]);
      for (const list of [this.starts, this.ends, this.owners]) list.splice(at, 1);
    }
  }

  ownerAt(position: number): T | undefined {
    const at = firstAbove(this.ends, position);
    return this.starts[at] <= position ? this.owners[at] : undefined;
  }

  /** Whether `accept` takes every overlap with `ranges`. It is not asked again once it has refused. */
  everyOverlap(ranges: Ranges, accept: (owner: T, start: number, end: number) => boolean): boolean {
    const { starts, ends, owners } = this;
    for (let index = 0; index < ranges.length; index += 2) {
      const start = ranges[index];
      const end = ranges[index + 1];
      for (let at = firstAbove(ends, start); at < starts.length && starts[at] < end; at++) {
        if (!accept(owners[at], Math.max(start, starts[at]), Math.min(end, ends[at]))) return false;
      }
    }
    return true;
  }

  isFree(ranges: Ranges): boolean {
    return this.everyOverlap(ranges, refuse);
  }
}

const refuse = (): boolean => false;
