// Making and copying arrays: the `Array` function, spread, and the copies that methods start from.
import {
  fieldCount,
  isList,
  lengthen,
  mayHaveHoles,
  newArray as uninitialisedArray,
  parentOf,
  peek,
  poke,
  startWithHoles,
} from "../core/intrinsics.ts";
import { lengthOf } from "./array-like.ts";
import {
  append,
  checkedLength,
  copyElements,
  fillSlots,
  hasHoles,
  isPresent,
  makeHole,
  reserve,
  resize,
} from "./array-storage.ts";
import { clampIndex, toInteger } from "./convert.ts";
import type { Extensible } from "./extras.ts";
import { itemAt } from "./list.ts";

/** A part of an array, holes and all. */
export function copyRange<T>(source: readonly T[], start: number, end: number): T[] {
  const count = clampIndex(end - start, source.length);
  const copy = uninitialisedArray<T>(count);
  if (hasHoles(source)) {
    for (let i = 0; i < count; i++) {
      if (isPresent(source, start + i)) poke(copy, i, peek(source, start + i));
      else makeHole(copy, i);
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
  lengthen(target, length);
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
      makeHole(target, target.length - 1);
    }
  }
}

/** `[...target, ...source]`, in place. */
export function appendAll<T>(target: T[], source: Iterable<T>): void {
  if (isList(source) && Array.isArray(source) && !hasHoles(source) && !hasHoles(target))
    appendDense<T>(target, source);
  else for (const item of source) append(target, item);
}

/** `new Array(length).fill(value)`, which never has holes. */
export function filledArray<T>(length: unknown, value: T): T[] {
  const count = typeof length === "number" ? checkedLength(length) : 1;
  const array = uninitialisedArray<T>(count);
  fillSlots(array, 0, count, value);
  return array;
}

/** A list's elements from an index on, with undefined for its holes. */
export function itemsFrom<T>(list: ArrayLike<T>, start: number): T[] {
  if (Array.isArray(list) && !mayHaveHoles(list))
    return copyRange(list, Math.min(start, list.length), list.length);
  const items: T[] = [];
  const length = Array.isArray(list) ? list.length : checkedLength(lengthOf(list));
  for (let i = start; i < length; i++) append(items, itemAt(list, i));
  return items;
}

/** `Array(…)`, with or without `new`. */
export function newArray<T>(...items: T[]): T[] {
  if (items.length !== 1) return items;
  const length = peek(items, 0);
  if (typeof length !== "number") return items;
  const array = uninitialisedArray<T>(checkedLength(length));
  startWithHoles(array);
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
  const length = checkedLength(Math.max(toInteger(+(source.length ?? 0)), 0));
  const result = uninitialisedArray<T | R>(length);
  for (let i = 0; i < length; i++) {
    // An object that is only `{ length }` needs no search for its elements.
    const item = (isOnlyLength(source) ? undefined : source[i]) as T;
    poke(result, i, convert === undefined ? item : convert.call(self, item, i));
  }
  return result;
}
