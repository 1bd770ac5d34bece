// The methods of arrays, step by step as the standard has them. These serve an object that is only like an array, and an
// array that takes no more elements.
import { checkedLength } from "./array-storage.ts";
import { asObject, toInteger } from "./convert.ts";
import { throwTypeError } from "./errors.ts";
import type { Extensible } from "./extras.ts";

/** Whether the quick methods, which work on an array's store, will do. */
export const isPlain = <T>(list: T): boolean =>
  Array.isArray(list) && (list as Extensible).$inextensible !== true;

/** Whether converting a value to a number may run the program's code, which could change the array's length. */
export const runsCode = <T>(value: T): boolean => asObject(value) !== undefined;

/** A string or a typed array has all its elements. Any other object with a length may lack some. */
export const isSolid = <T>(list: ArrayLike<T>): boolean =>
  typeof list === "string" || (list as { $shift?: unknown }).$shift !== undefined;

export function lengthOf<T>(list: ArrayLike<T>): number {
  if (Array.isArray(list) || isSolid(list)) return list.length;
  return Math.min(Math.max(toInteger(+list.length), 0), Number.MAX_SAFE_INTEGER);
}

/** `relativeIndex`, for a length that may be far above an array's. */
export function positionOf<P>(position: P, length: number): number {
  const index = toInteger(+position);
  return index < 0 ? Math.max(length + index, 0) : Math.min(index, length);
}

function move<T>(list: T[], to: number, from: number): void {
  if (from in list) list[to] = list[from];
  else delete list[to];
}

function moveRange<T>(list: T[], to: number, from: number, count: number): void {
  if (to < from || to >= from + count) for (let i = 0; i < count; i++) move(list, to + i, from + i);
  else for (let i = count - 1; i >= 0; i--) move(list, to + i, from + i);
}

/** Some of the elements, holes and all, in an array. */
export function partOf<T>(list: ArrayLike<T>, start: number, end: number): T[] {
  const part: T[] = [];
  part.length = Math.max(end - start, 0);
  for (let i = start; i < end; i++) if (i in list) part[i - start] = list[i];
  return part;
}

/** Puts items in place of `count` elements from `start`, and gives the new length. */
export function replace<T>(
  list: T[],
  length: number,
  start: number,
  count: number,
  items: readonly T[],
): number {
  const newLength = length - count + items.length;
  if (newLength > Number.MAX_SAFE_INTEGER) throwTypeError("Invalid array length");
  if (items.length !== count) moveRange(list, start + items.length, start + count, length - start - count);
  for (let i = length; i > newLength; i--) delete list[i - 1];
  for (let i = 0; i < items.length; i++) list[start + i] = items[i];
  list.length = newLength;
  return newLength;
}

export function push<T>(list: T[], items: readonly T[]): number {
  const length = lengthOf(list);
  return replace(list, length, length, 0, items);
}

export const unshift = <T>(list: T[], items: readonly T[]): number =>
  replace(list, lengthOf(list), 0, 0, items);

/** `pop`, or `shift`. */
export function takeOne<T>(list: T[], isLast: boolean): T | undefined {
  const length = lengthOf(list);
  const index = isLast ? Math.max(length - 1, 0) : 0;
  const item = length === 0 ? undefined : list[index];
  replace(list, length, index, Math.min(length, 1), []);
  return item;
}

export function splice<T, S, C>(list: T[], start: S, count: C, items: readonly T[]): T[] {
  const length = lengthOf(list);
  const first = positionOf(start, length);
  const removed = partOf(list, first, first + Math.min(toInteger(+count), length - first));
  replace(list, length, first, removed.length, items);
  return removed;
}

export function toSpliced<T>(list: T[], start: number, count: number, items: readonly T[]): T[] {
  const length = lengthOf(list);
  const first = positionOf(start, length);
  const end = first + Math.min(Math.max(toInteger(count), 0), length - first);
  const newLength = length - (end - first) + items.length;
  if (newLength > Number.MAX_SAFE_INTEGER) throwTypeError("Invalid array length");
  checkedLength(newLength);
  return [...partOf(list, 0, first), ...items, ...partOf(list, end, length)];
}

export function fill<T, S, E>(list: T[], value: T, start: S, end: E): T[] {
  const length = lengthOf(list);
  for (let i = positionOf(start, length), last = positionOf(end, length); i < last; i++) list[i] = value;
  return list;
}

export function copyWithin<T, P, S, E>(list: T[], target: P, start: S, end: E): T[] {
  const length = lengthOf(list);
  const [to, from] = [positionOf(target, length), positionOf(start, length)];
  moveRange(list, to, from, Math.min(positionOf(end, length) - from, length - to));
  return list;
}

export function reverse<T>(list: T[]): T[] {
  for (let low = 0, high = lengthOf(list) - 1; low < high; low++, high--) {
    const kept = partOf(list, low, low + 1);
    move(list, low, high);
    if (0 in kept) list[high] = kept[0];
    else delete list[high];
  }
  return list;
}

/** All the elements, holes and all, in an array. */
export const toArray = <T>(list: ArrayLike<T>): T[] => partOf(list, 0, lengthOf(list));

/** Gives a list the elements and the holes of an array that is as long. */
export function overwrite<T>(list: T[], items: readonly T[]): T[] {
  for (let i = 0; i < items.length; i++) {
    if (i in items) list[i] = items[i];
    else delete list[i];
  }
  return list;
}
