// Making and copying arrays: the `Array` function, spread, and the copies that methods start from.
import {
  allowUndefined,
  fieldCount,
  mayHaveHoles,
  newArray as uninitialisedArray,
  parentOf,
  peek,
  poke,
  setLength,
} from "../core/intrinsics.ts";
import {
  append,
  checkedLength,
  copyElements,
  copyHole,
  elementAt,
  fillSlots,
  hasHoles,
  isPresent,
  reserve,
  resize,
} from "./array-storage.ts";
import { clampIndex, toInteger } from "./convert.ts";
import type { Extensible } from "./extras.ts";

/** A part of an array, holes and all. */
export function copyRange<T>(source: readonly T[], start: number, end: number): T[] {
  const count = clampIndex(end - start, source.length);
  const copy = uninitialisedArray<T>(count);
  if (hasHoles(source)) {
    for (let i = 0; i < count; i++) {
      if (isPresent(source, start + i)) poke(copy, i, peek(source, start + i));
      else copyHole(copy, i, source);
    }
  } else {
    copyElements(copy, 0, source, start, count);
  }
  return copy;
}

function appendDense<T>(target: T[], source: readonly T[]): void {
  const length = target.length + source.length;
  reserve(target, length);
  copyElements(target, target.length, source, 0, source.length);
  setLength(target, length);
}

/** Adds all of `source` to an array, holes and all. */
export function appendWithHoles<T>(target: T[], source: readonly T[]): void {
  if (!hasHoles(source) && !hasHoles(target)) return appendDense(target, source);
  const length = source.length;
  for (let i = 0; i < length; i++) {
    if (!mayHaveHoles(source) || isPresent(source, i)) {
      append(target, peek(source, i));
    } else {
      resize(target, target.length + 1);
      copyHole(target, target.length - 1, source);
    }
  }
}

/** `[...target, ...source]`, in place. */
export function appendAll<T>(target: T[], source: Iterable<T>): void {
  if (Array.isArray(source)) {
    if (!hasHoles(source) && !hasHoles(target)) return appendDense<T>(target, source);
    for (let i = 0; i < source.length; i++) append(target, elementAt<T>(source, i));
  } else {
    for (const item of source) append(target, item);
  }
}

/** `new Array(length).fill(value)`, which never has holes. */
export function filledArray<T>(length: number, value: T): T[] {
  const count = checkedLength(length);
  const array = uninitialisedArray<T>(count);
  fillSlots(array, 0, count, value);
  return array;
}

export function copyOf<T>(array: readonly T[]): T[] {
  const copy: T[] = [];
  appendAll(copy, array);
  return copy;
}

/** `Array(…)`, with or without `new`. */
export function newArray<T>(...items: T[]): T[] {
  if (items.length !== 1) return items;
  const length = peek(items, 0);
  if (typeof length !== "number") return items;
  const array: T[] = [];
  allowUndefined(array);
  resize(array, checkedLength(length));
  return array;
}

function isOnlyLength<T extends object>(object: T): boolean {
  return (
    fieldCount(object) === 1 && (object as Extensible).$extras === undefined && parentOf(object) === undefined
  );
}

export type Convert<T, R> = (item: T, index: number) => R;

function fromIterable<T, R>(
  source: Iterable<T>,
  convert: Convert<T, R> | undefined,
  self: unknown,
): (T | R)[] {
  const result: (T | R)[] = [];
  if (convert === undefined) appendAll(result, source);
  else for (const item of source) append(result, convert.call(self, item, result.length));
  return result;
}

export function arrayFrom<T, R>(
  source: Iterable<T> | ArrayLike<T>,
  convert?: Convert<T, R>,
  self?: unknown,
): (T | R)[] {
  if (Array.isArray(source) || typeof source === "string" || Symbol.iterator in source) {
    return fromIterable(source as Iterable<T>, convert, self);
  }
  const length = checkedLength(Math.max(toInteger(source.length ?? 0), 0));
  const result = uninitialisedArray<T | R>(length);
  for (let i = 0; i < length; i++) {
    // An object that is only `{ length }` needs no search for its elements.
    const item = (isOnlyLength(source) ? undefined : source[i]) as T;
    poke(result, i, convert === undefined ? item : convert.call(self, item, i));
  }
  return result;
}
