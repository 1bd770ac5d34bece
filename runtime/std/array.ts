// The methods of arrays that change one or make one.
import { moveBytes } from "../core/bytes.ts";
import {
  argumentCount,
  capacityOf,
  defineField,
  fieldCount,
  lengthen,
  load8,
  mayHaveHoles,
  newArray as uninitialisedArray,
  peek,
  poke,
  setLength,
  store8,
} from "../core/intrinsics.ts";
import { ArrayClass } from "./array-class.ts";
import * as like from "./array-like.ts";
import { appendWithHoles, copyRange, itemsFrom } from "./array-making.ts";
import {
  append,
  appendInPlace,
  checkedLength,
  clearSlots,
  closePresence,
  copyHole,
  fillHoles,
  fillSlots,
  hasHoles,
  isPresent,
  moveSlots,
  openPresence,
  replaceRange,
  reserve,
  reserveFront,
  reserveFrontPresence,
  resize,
  shiftHoles,
  shorten,
  slideStore,
  unshiftHoles,
} from "./array-storage.ts";
import { asObject, clampIndex, relativeIndex } from "./convert.ts";
import { throwTypeError } from "./errors.ts";
import type { Extensible } from "./extras.ts";
import { ListMethods, type Visitor, replacedIndex, type List } from "./list.ts";
import { DATA, hasOwnProperty, refuseChange } from "./properties.ts";
import { type Comparator, compareAsText, reverseRange, sortItems } from "./sort.ts";

function appendFlat(target: unknown[], source: readonly unknown[], depth: number): void {
  for (let i = 0; i < source.length; i++) {
    if (!isPresent(source, i)) continue;
    const item = peek(source, i);
    if (Array.isArray(item) && depth >= 1) appendFlat(target, item, depth - 1);
    else append(target, item);
  }
}

/** Adds an item, or the elements of one that is an array. */
function appendSpreading<T>(target: T[], item: T | T[]): void {
  if (!Array.isArray(item)) return append(target, item);
  for (let i = 0; i < item.length; i++) {
    if (isPresent(item, i)) append(target, peek(item, i));
  }
}

function reverseWithHoles(array: unknown[]): void {
  const presence = openPresence(array, array.length);
  for (let low = presence, high = (presence + array.length - 1) | 0; low < high; low++, high--) {
    const flag = load8(low);
    store8(low, load8(high));
    store8(high, flag);
  }
  // Holes must not be read as elements, so the slots are swapped through a spare one.
  const length = array.length;
  reserve(array, length + 1);
  for (let low = 0, high = length - 1; low < high; low++, high--) {
    moveSlots(array, length, low, 1);
    moveSlots(array, low, high, 1);
    moveSlots(array, high, length, 1);
  }
  closePresence(array, length);
}

function prepend<T>(array: T[], item: T): void {
  reserveFront(array);
  if (hasHoles(array)) reserveFrontPresence(array);
  slideStore(array, -1);
  clearSlots(array, 0, 1);
  if (hasHoles(array)) unshiftHoles(array);
  else lengthen(array, array.length + 1);
  poke(array, 0, item);
}

function splice<T>(array: T[], start: number, count: number, items: readonly T[]): T[] {
  const first = relativeIndex(start, array.length);
  const removedCount = clampIndex(count, array.length - first);
  const removed = copyRange(array, first, first + removedCount);
  if (first === 0 && items.length === 0 && !hasHoles(array)) {
    slideStore(array, removedCount);
    setLength(array, array.length - removedCount);
  } else {
    replaceRange(array, first, removedCount, items.length);
    for (let i = 0; i < items.length; i++) poke(array, first + i, peek(items, i));
  }
  return removed;
}

/** `map`, borrowed by something that is only like an array. */
function mapAny<T, R>(list: List<T>, convert: Visitor<T, R>, self?: unknown): R[] {
  const result: R[] = [];
  resize(result, checkedLength(like.lengthOf(list)));
  for (let i = 0; i < result.length; i++) if (i in list) result[i] = convert.call(self, list[i], i, list);
  return result;
}

/** A method sets the length even if that does not change, which a frozen array forbids. */
function keepLength<T>(array: T[]): undefined {
  if (capacityOf(array) < 0) refuseChange("assign to read only", "length");
}

/** A method that makes an array reads `constructor` first, and the array may have one of its own. */
function checkConstructor<T>(list: List<T>): void {
  if (!Array.isArray(list) || fieldCount(list) === 0) return;
  const type: unknown = list.constructor;
  if (type !== undefined && asObject(type) === undefined)
    throwTypeError("object.constructor[Symbol.species] is not a constructor");
}

/** A number that is converted only once the length has been read. */
type Position = number | object;

/** The default for a position that ends a range. */
const endOf = <T>(list: T[]): number => (Array.isArray(list) ? list.length : Infinity);

export class ArrayMethods extends ListMethods {
  /** @inherited */
  readonly $endsSearch = true;

  get ["constructor"](): unknown {
    return ArrayClass;
  }

  /** An array has its own. This serves an object that only inherits from `Array.prototype`. */
  get length(): number {
    return 0;
  }

  set length(value: number) {
    if (!Array.isArray(this as object)) {
      defineField(this, "length", DATA, value);
      return;
    }
    const array = this as unknown as unknown[];
    const length = checkedLength(+value);
    if ((array as Extensible).$sealed === true)
      for (let i = array.length; i > length; i--) delete array[i - 1];
    if (value <= 0 || length <= array.length) {
      shorten(array, length);
    } else {
      resize(array, length);
    }
  }

  push<T>(this: T[], ...items: T[]): number {
    if (!like.isPlain(this)) return like.push(this, items);
    keepLength(this);
    for (let i = 0; i < items.length; i++) append(this, peek(items, i));
    return this.length;
  }

  push$1<T>(this: T[], item: T): number {
    if (!like.isPlain(this)) return like.push(this, [item]);
    append(this, item);
    return this.length;
  }

  push$2<T>(this: T[], first: T, second: T): number {
    if (!like.isPlain(this)) return like.push(this, [first, second]);
    append(this, first);
    append(this, second);
    return this.length;
  }

  pop<T>(this: T[]): T | undefined {
    if (!like.isPlain(this)) return like.takeOne(this, true);
    const last = this.length - 1;
    if (last < 0) return keepLength(this);
    if (hasHoles(this)) {
      const item = this[last];
      resize(this, last);
      return item;
    }
    setLength(this, last);
    return peek(this, last);
  }

  shift<T>(this: T[]): T | undefined {
    if (!like.isPlain(this)) return like.takeOne(this, false);
    const length = this.length;
    if (length === 0) return keepLength(this);
    if (hasHoles(this)) {
      const item = this[0];
      slideStore(this, 1);
      shiftHoles(this);
      return item;
    }
    const item = peek(this, 0);
    slideStore(this, 1);
    setLength(this, length - 1);
    return item;
  }

  unshift<T>(this: T[], ...items: T[]): number {
    if (!like.isPlain(this)) return like.unshift(this, items);
    keepLength(this);
    for (let i = items.length - 1; i >= 0; i--) prepend(this, peek(items, i));
    return this.length;
  }

  unshift$1<T>(this: T[], item: T): number {
    if (!like.isPlain(this)) return like.unshift(this, [item]);
    prepend(this, item);
    return this.length;
  }

  slice<T>(this: T[], start: Position = 0, end: Position = endOf(this)): T[] {
    checkConstructor(this);
    if (Array.isArray(this) && !like.runsCode(start) && !like.runsCode(end))
      return copyRange(this, relativeIndex(+start, this.length), relativeIndex(+end, this.length));
    const length = like.lengthOf(this);
    return like.partOf(this, like.positionOf(start, length), like.positionOf(end, length));
  }

  splice<T>(this: T[], start: Position = 0, given: Position = 0, ...items: T[]): T[] {
    checkConstructor(this);
    const count = argumentCount() === 1 ? endOf(this) : given;
    if (!like.isPlain(this) || like.runsCode(start) || like.runsCode(count))
      return like.splice(this, start, count, items);
    return splice(this, +start, +count, items);
  }

  toSpliced<T>(this: T[], start: number = 0, count: number = 0, ...items: T[]): T[] {
    if (!Array.isArray(this))
      return like.toSpliced(this, start, argumentCount() === 1 ? Infinity : count, items);
    const result = itemsFrom(this, 0);
    splice(result, start, argumentCount() === 1 ? result.length : count, items);
    return result;
  }

  concat<T>(this: T[], ...items: (T | T[])[]): T[] {
    checkConstructor(this);
    const result: T[] = [];
    if (Array.isArray(this)) appendWithHoles(result, this);
    else append(result, this);
    for (let i = 0; i < items.length; i++) {
      const item = peek(items, i);
      if (Array.isArray(item)) appendWithHoles(result, item);
      else append(result, item);
    }
    return result;
  }

  fill<T>(this: T[], value: T, start: Position = 0, end: Position = endOf(this)): T[] {
    if (!like.isPlain(this) || like.runsCode(start) || like.runsCode(end))
      return like.fill(this, value, start, end);
    const first = relativeIndex(+start, this.length);
    const last = relativeIndex(+end, this.length);
    if (hasHoles(this)) fillHoles(this, first, last);
    fillSlots(this, first, last, value);
    return this;
  }

  copyWithin<T>(this: T[], target: Position, start: Position = 0, end: Position = endOf(this)): T[] {
    if (!like.isPlain(this) || like.runsCode(target) || like.runsCode(start) || like.runsCode(end))
      return like.copyWithin(this, target, start, end);
    const length = this.length;
    const to = relativeIndex(+target, length);
    const from = relativeIndex(+start, length);
    const count = clampIndex(relativeIndex(+end, length) - from, length - to);
    if (hasHoles(this)) {
      const presence = openPresence(this, length);
      moveBytes((presence + to) | 0, (presence + from) | 0, count);
      closePresence(this, length);
    }
    moveSlots(this, to, from, count);
    return this;
  }

  reverse<T>(this: T[]): T[] {
    if (!like.isPlain(this)) return like.reverse(this);
    if (hasHoles(this)) reverseWithHoles(this);
    else reverseRange(this, 0, this.length);
    return this;
  }

  toReversed<T>(this: T[]): T[] {
    return itemsFrom(this, 0).reverse();
  }

  with<T>(this: T[], position: number, value: T): T[] {
    const result = itemsFrom(this, 0);
    poke(result, replacedIndex(position, result.length), value);
    return result;
  }

  sort<T>(this: T[], compare: Comparator<T> = compareAsText): T[] {
    if (!like.isPlain(this)) return like.overwrite(this, like.toArray(this).sort(compare));
    const length = this.length;
    const items: T[] = [];
    const undefineds: T[] = [];
    reserve(items, length);
    for (let i = 0; i < length; i++) {
      if (!isPresent(this, i)) continue;
      const item = peek(this, i);
      if (item === undefined) append(undefineds, item);
      else appendInPlace(items, item);
    }
    const sorted = sortItems(items, compare);
    // The comparator may have changed the array, so its length is set afresh.
    shorten(this, 0);
    reserve(this, length);
    for (let i = 0; i < sorted.length; i++) appendInPlace(this, peek(sorted, i));
    for (let i = 0; i < undefineds.length; i++) appendInPlace(this, peek(undefineds, i));
    if (mayHaveHoles(this) && this.length < length) resize(this, length);
    return this;
  }

  toSorted<T>(this: T[], compare?: Comparator<T>): T[] {
    return itemsFrom(this, 0).sort(compare);
  }

  map<T, R>(this: List<T>, convert: Visitor<T, R>, self?: unknown): R[] {
    checkConstructor(this);
    if (!Array.isArray(this)) return mapAny(this, convert, self);
    const length = this.length;
    const result = uninitialisedArray<R>(length);
    for (let i = 0; i < length; i++) {
      if (isPresent(this, i)) poke(result, i, convert.call(self, peek(this, i), i, this));
      else copyHole(result, i, this);
    }
    return result;
  }

  filter<T>(this: List<T>, test: Visitor<T, unknown>, self?: unknown): T[] {
    checkConstructor(this);
    const result: T[] = [];
    if (!Array.isArray(this)) {
      ListMethods.prototype.forEach.call(
        this,
        (item, i) => test.call(self, item as T, i, this) && append(result, item),
      );
      return result;
    }
    for (let i = 0, length = this.length; i < length; i++) {
      if (!isPresent(this, i)) continue;
      const item = peek(this, i);
      if (test.call(self, item, i, this)) append(result, item, length - i - 1);
    }
    return result;
  }

  flat(this: unknown[], depth: number = 1): unknown[] {
    checkConstructor(this);
    const result: unknown[] = [];
    appendFlat(result, Array.isArray(this) ? this : like.toArray(this), depth);
    return result;
  }

  flat$0<T>(this: (T | T[])[]): T[] {
    checkConstructor(this);
    const result: T[] = [];
    for (let i = 0; i < this.length; i++) if (isPresent(this, i)) appendSpreading(result, peek(this, i));
    return result;
  }

  flatMap<T, R>(this: T[], convert: Visitor<T, R | R[]>, self?: unknown): R[] {
    checkConstructor(this);
    if (!Array.isArray(this)) return mapAny(this, convert, self).flat() as R[];
    const result: R[] = [];
    for (let i = 0, length = this.length; i < length; i++) {
      if (isPresent(this, i)) appendSpreading(result, convert.call(self, peek(this, i), i, this));
    }
    return result;
  }

  hasOwnProperty<T>(this: T[], key: unknown): boolean {
    return hasOwnProperty(this, key);
  }
}
