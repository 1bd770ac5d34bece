// The methods that arrays and typed arrays share: those that only read.
//
// Each call gets its own copy, in which the tests for the kind of list fold away.
import { joinTexts } from "../core/concat.ts";
import { argumentCount, assumeDefined, assumeInteger, mayShrink, peek } from "../core/intrinsics.ts";
import { isSolid, lengthOf, positionOf } from "./array-like.ts";
import { appendInPlace, checkedLength, elementAt, isPresent, reserve } from "./array-storage.ts";
import { relativeIndex, sameValueZero, toInteger, toText } from "./convert.ts";
import { throwRangeError, throwTypeError } from "./errors.ts";
import { BuiltinIterator, PairIterator } from "./iteration.ts";
import { ObjectMethods } from "./object.ts";

export type List<T> = ArrayLike<T>;
export type Visitor<T, R> = (item: T, index: number, list: List<T>) => R;
type Reducer<T, R> = (total: R, item: T, index: number, list: List<T>) => R;

const elementOf = <T>(list: List<T>, index: number): T =>
  isSolid(list) ? assumeDefined(list[index]) : list[index];

/** Whether there is an element at an index that was once below the length. A callback may have removed it. */
function has<T>(list: List<T>, index: number): boolean {
  return Array.isArray(list) ? isPresent(list, index) : isSolid(list) || index in list;
}

/** An element that is there. */
function read<T>(list: List<T>, index: number): T {
  return Array.isArray(list) ? peek<T>(list, index) : elementOf(list, index);
}

/** The element at an index below the length, or undefined for a hole. */
export function itemAt<T>(list: List<T>, index: number): T {
  return Array.isArray(list) ? elementAt<T>(list, index) : elementOf(list, index);
}

/** The same, for an index that was below the length before a callback ran. */
function itemOrHole<T>(list: List<T>, index: number): T {
  return Array.isArray(list) && mayShrink(list) ? list[index] : itemAt(list, index);
}

/** Past the end of any list, so that an iterator that has finished stays finished. */
const FINISHED = 0x1000_0000;

interface Place<T> {
  $list: List<T>;
  $index: number;
}

function advance<T>(place: Place<T>): boolean {
  const next = place.$index + 1;
  const more = next < lengthOf(place.$list);
  place.$index = assumeInteger(more ? next : FINISHED, 0, 0x1000_0000);
  return more;
}

export class ListKeys<T> extends BuiltinIterator<number> {
  $list: List<T>;
  $index = -1;

  constructor(list: List<T>) {
    super();
    this.$list = list;
  }

  $advance(): boolean {
    return advance(this);
  }

  $current(): number {
    return this.$index;
  }
}

export class ListValues<T> extends BuiltinIterator<T> {
  $list: List<T>;
  $index = -1;

  constructor(list: List<T>) {
    super();
    this.$list = list;
  }

  $advance(): boolean {
    return advance(this);
  }

  $current(): T {
    return itemAt(this.$list, this.$index);
  }
}

export class ListEntries<T> extends PairIterator<number, T> {
  $list: List<T>;
  $index = -1;

  constructor(list: List<T>) {
    super();
    this.$list = list;
  }

  $advance(): boolean {
    return advance(this);
  }

  $key(): number {
    return this.$index;
  }

  $item(): T {
    return itemAt(this.$list, this.$index);
  }
}

/** The lists that are being joined, of those that hold arrays. One that holds itself is empty the second time. */
const beingJoined: unknown[] = [];

function nestedText(list: unknown, inner: unknown[]): string {
  if (inner === list || beingJoined.includes(inner)) return "";
  beingJoined.push(list);
  try {
    return inner.join(",");
  } finally {
    beingJoined.pop();
  }
}

/** The index that `with` replaces. */
export function replacedIndex(position: number, length: number): number {
  const index = toInteger(position);
  if (index >= length || index < -length) throwRangeError("Invalid index : " + position);
  return relativeIndex(index, length);
}

function startOfSearch<T, P>(list: List<T>, from: P, length: number): number {
  if (from === undefined || length === 0) return 0;
  return Array.isArray(list) || isSolid(list) ? relativeIndex(+from!, length) : positionOf(from, length);
}

function emptyReduction(): never {
  throwTypeError("Reduce of empty array with no initial value");
}

export class ListMethods {
  at<T, P>(this: List<T>, position: P): T | undefined {
    const length = lengthOf(this);
    const index = toInteger(+position);
    const at = index < 0 ? index + length : index;
    return at < 0 || at >= length ? undefined : this[at];
  }

  forEach<T>(this: List<T>, visit: Visitor<T, void>, self?: unknown): void {
    for (let i = 0, length = lengthOf(this); i < length; i++) {
      if (has(this, i)) visit.call(self, read(this, i), i, this);
    }
  }

  every<T>(this: List<T>, test: Visitor<T, unknown>, self?: unknown): boolean {
    for (let i = 0, length = lengthOf(this); i < length; i++) {
      if (has(this, i) && !test.call(self, read(this, i), i, this)) return false;
    }
    return true;
  }

  some<T>(this: List<T>, test: Visitor<T, unknown>, self?: unknown): boolean {
    for (let i = 0, length = lengthOf(this); i < length; i++) {
      if (has(this, i) && test.call(self, read(this, i), i, this)) return true;
    }
    return false;
  }

  find<T>(this: List<T>, test: Visitor<T, unknown>, self?: unknown): T | undefined {
    for (let i = 0, length = lengthOf(this); i < length; i++) {
      const item = itemOrHole(this, i);
      if (test.call(self, item, i, this)) return item;
    }
    return undefined;
  }

  findIndex<T>(this: List<T>, test: Visitor<T, unknown>, self?: unknown): number {
    for (let i = 0, length = lengthOf(this); i < length; i++) {
      if (test.call(self, itemOrHole(this, i), i, this)) return i;
    }
    return -1;
  }

  findLast<T>(this: List<T>, test: Visitor<T, unknown>, self?: unknown): T | undefined {
    for (let i = lengthOf(this) - 1; i >= 0; i--) {
      const item = itemOrHole(this, i);
      if (test.call(self, item, i, this)) return item;
    }
    return undefined;
  }

  findLastIndex<T>(this: List<T>, test: Visitor<T, unknown>, self?: unknown): number {
    for (let i = lengthOf(this) - 1; i >= 0; i--) {
      if (test.call(self, itemOrHole(this, i), i, this)) return i;
    }
    return -1;
  }

  includes<T, P>(this: List<T>, wanted: T, from?: P): boolean {
    const length = lengthOf(this);
    for (let i = startOfSearch(this, from, length); i < length; i++) {
      if (has(this, i) ? sameValueZero(read(this, i), wanted) : wanted === undefined) return true;
    }
    return false;
  }

  indexOf<T, P>(this: List<T>, wanted: T, from?: P): number {
    const length = lengthOf(this);
    for (let i = startOfSearch(this, from, length); i < length; i++) {
      if (has(this, i) && read(this, i) === wanted) return i;
    }
    return -1;
  }

  lastIndexOf<T, P>(this: List<T>, wanted: T, given: P): number {
    const length = lengthOf(this);
    const from = argumentCount() < 2 || length === 0 ? length : +given;
    if (from <= -length - 1) return -1;
    for (let i = Math.min(startOfSearch(this, from, length), length - 1); i >= 0; i--) {
      if (has(this, i) && read(this, i) === wanted) return i;
    }
    return -1;
  }

  reduce<T, R>(this: List<T>, combine: Reducer<T, T | R>, initial: R): T | R {
    const length = lengthOf(this);
    let i = 0;
    let total: T | R;
    if (argumentCount() < 2) {
      while (i < length && !has(this, i)) i++;
      total = i < length ? read(this, i++) : emptyReduction();
    } else {
      total = initial;
    }
    for (; i < length; i++) if (has(this, i)) total = combine(total, read(this, i), i, this);
    return total;
  }

  reduceRight<T, R>(this: List<T>, combine: Reducer<T, T | R>, initial: R): T | R {
    let i = lengthOf(this) - 1;
    let total: T | R;
    if (argumentCount() < 2) {
      while (i >= 0 && !has(this, i)) i--;
      total = i >= 0 ? read(this, i--) : emptyReduction();
    } else {
      total = initial;
    }
    for (; i >= 0; i--) if (has(this, i)) total = combine(total, read(this, i), i, this);
    return total;
  }

  join<T, S>(this: List<T>, given?: S): string {
    const length = checkedLength(lengthOf(this));
    const separator = given === undefined ? "," : toText(given);
    const parts: string[] = [];
    reserve(parts, length);
    for (let i = 0; i < length; i++) {
      let text = "";
      if (has(this, i)) {
        const item = read(this, i);
        if (Array.isArray(item)) text = nestedText(this, item);
        else if (item !== undefined && item !== null) text = toText(item);
      }
      appendInPlace(parts, text);
    }
    return joinTexts(parts, separator);
  }

  toString<T>(this: T[]): string {
    return typeof this.join === "function" ? this.join() : ObjectMethods.prototype.toString.call(this);
  }

  toLocaleString<T extends object, L, O>(this: List<T>, locale?: L, options?: O): string {
    type Local = { toLocaleString(locale?: L, options?: O): unknown } | null | undefined;
    const textOf = (item: Local): string =>
      item === undefined || item === null ? "" : toText(item.toLocaleString(locale, options));
    return Array.from(this as List<Local>, textOf).join(",");
  }

  keys<T>(this: List<T>): ListKeys<T> {
    return new ListKeys(this);
  }

  values<T>(this: List<T>): ListValues<T> {
    return new ListValues(this);
  }

  entries<T>(this: List<T>): ListEntries<T> {
    return new ListEntries(this);
  }

  [Symbol.iterator]<T>(this: List<T>): ListValues<T> {
    return new ListValues(this);
  }
}
