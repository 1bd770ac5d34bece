// What all typed arrays share. The compiler reads and writes their elements itself, at `$address`.
import { fillBytes, moveBytes } from "../core/bytes.ts";
import {
  assumeDefined,
  assumeInteger,
  keepAlive,
  layout,
  load16,
  load32,
  load8,
  peek,
  unlikely,
} from "../core/intrinsics.ts";
import { ArrayBuffer, checkedOffset, checkedSize, startOf } from "./array-buffer.ts";
import { clampIndex, relativeIndex, toNumber } from "./convert.ts";
import { throwRangeError } from "./errors.ts";
import { ListMethods, type Visitor, itemAt, replacedIndex } from "./list.ts";
import { type Comparator, sortItems } from "./sort.ts";

export type Source = number | ArrayBuffer | ArrayLike<number> | Iterable<number>;

/** The default order: by value, with -0 before 0 and NaN last. */
function compareNumbers<N extends number>(left: N, right: N): number {
  if (left < right) return -1;
  if (left === right) return left === 0 && 1 / left < 1 / right ? -1 : 0;
  return left === left && right !== right ? -1 : 1;
}

function listOf<S extends ArrayLike<number> | Iterable<number>>(source: S): ArrayLike<number> {
  if (Array.isArray(source)) return source;
  return source instanceof TypedArray ? source : Array.from(source);
}

function copyElements<T extends TypedArray, L extends ArrayLike<number>>(
  target: T,
  start: number,
  source: L,
): void {
  if (source instanceof TypedArray && source.$standard() === target.$standard()) {
    const shift = target.$shift();
    // A subclass's constructor may have given less room than was asked for.
    const count = Math.min(source.length, (target.length - start) | 0);
    moveBytes((target.$address + (start << shift)) | 0, source.$address, count << shift);
    keepAlive(source);
  } else {
    for (let i = 0, length = source.length; i < length; i++) target[start + i] = toNumber(itemAt(source, i));
  }
}

function checkedCount<N extends number>(count: N): number {
  return assumeInteger(
    checkedSize(count, layout("maxLength"), "Invalid typed array length: %"),
    0,
    0x1000_0000,
  );
}
/** How many elements a view has, in a buffer with this many bytes from its start on. */
function countInBuffer(room: number, length: number | undefined, shift: number, kind: string): number {
  if (length === undefined && (room & ((1 << shift) - 1)) !== 0) misaligned("byte length", kind, shift);
  if (length !== undefined && (length <= -1 || length >= (room >> shift) + 1))
    throwRangeError("Invalid typed array length: " + length);
  return length === undefined ? room >> shift : length | 0;
}

function misaligned(what: string, kind: string, shift: number): never {
  unlikely();
  throwRangeError(`${what} of ${kind} should be a multiple of ${1 << shift}`);
}

export interface TypedArrayClass {
  new (source: Source, byteOffset?: number, length?: number): TypedArray;
  /** log2 of an element's size. */
  readonly $shift: number;
}

export abstract class TypedArray extends ListMethods {
  declare ["constructor"]: TypedArrayClass;
  [index: number]: number;
  readonly length: number;
  readonly $address: number;
  readonly $buffer: ArrayBuffer;

  constructor(source: Source = 0, byteOffset: number = 0, length?: number) {
    super();
    const shift = this.$shift();
    if (source instanceof ArrayBuffer) {
      const offset = byteOffset | 0;
      if (byteOffset > -1 && (offset & ((1 << shift) - 1)) !== 0)
        misaligned("start offset", this.$kind(), shift);
      if (byteOffset <= -1 || byteOffset >= source.$size + 1)
        throwRangeError(`Start offset ${byteOffset} is outside the bounds of the buffer`);
      this.length = checkedCount(countInBuffer((source.$size - offset) | 0, length, shift, this.$kind()));
      this.$address = (startOf(source) + offset) | 0;
      this.$buffer = source;
      return;
    }
    const list = typeof source === "number" ? undefined : listOf(source);
    const count = checkedCount(typeof source === "number" ? source : assumeDefined(list).length);
    const buffer = new ArrayBuffer(count * (1 << shift));
    this.length = count;
    this.$address = startOf(buffer);
    this.$buffer = buffer;
    if (list !== undefined) copyElements(this, 0, list);
  }

  static get BYTES_PER_ELEMENT(): number {
    return 1 << (this as unknown as TypedArrayClass).$shift;
  }

  static from<T>(
    this: TypedArrayClass,
    source: Iterable<T> | ArrayLike<T>,
    convert?: (item: T, index: number) => number,
    self?: unknown,
  ): TypedArray {
    return new this(convert === undefined ? (source as Source) : Array.from(source, convert, self));
  }

  static of<N extends number>(this: TypedArrayClass, ...items: N[]): TypedArray {
    return new this(items);
  }

  /** The class that it is, or extends. Sizes come from here, as a program can change `constructor`. */
  abstract $standard(): TypedArrayClass;

  $kind<T extends TypedArray>(this: T): string {
    return this.$standard().name;
  }

  $shift<T extends TypedArray>(this: T): number {
    return this.$standard().$shift;
  }

  /** Another of the same class, which may be a program's own. */
  $create<T extends TypedArray>(this: T, length: number): TypedArray {
    return new this.constructor(length);
  }

  /** A copy, of the standard class. */
  $copy<T extends TypedArray>(this: T): TypedArray {
    return new (this.$standard())(this);
  }

  get buffer(): ArrayBuffer {
    return this.$buffer;
  }

  get byteLength(): number {
    return this.length << this.$shift();
  }

  get byteOffset(): number {
    return (this.$address - startOf(this.$buffer)) | 0;
  }

  get BYTES_PER_ELEMENT(): number {
    return 1 << this.$shift();
  }

  set<L extends ArrayLike<number>>(source: L, offset: number = 0): void {
    const start = checkedOffset(offset, this.length - source.length, "offset is out of bounds");
    // Converting in place could overwrite elements before they are read.
    const overlaps =
      source instanceof TypedArray &&
      source.$buffer === this.$buffer &&
      source.$standard() !== this.$standard();
    if (overlaps) copyElements(this, start, source.$copy());
    else copyElements(this, start, source);
  }

  subarray<T extends TypedArray>(this: T, start: number = 0, end: number = this.length): TypedArray {
    const first = relativeIndex(start, this.length);
    const count = clampIndex(relativeIndex(end, this.length) - first, this.length);
    return new this.constructor(this.$buffer, this.byteOffset + (first << this.$shift()), count);
  }

  slice<T extends TypedArray>(this: T, start: number = 0, end: number = this.length): TypedArray {
    const first = relativeIndex(start, this.length);
    const count = clampIndex(relativeIndex(end, this.length) - first, this.length);
    const offset = this.$address - startOf(this.$buffer) + (first << this.$shift());
    const result = this.$create(count);
    copyElements(result, 0, new (this.$standard())(this.$buffer, offset, count));
    return result;
  }

  fill<T extends TypedArray>(this: T, value: number, start: number = 0, end: number = this.length): T {
    const first = relativeIndex(start, this.length);
    const last = relativeIndex(end, this.length);
    if (first >= last) return this;
    // One store converts the value, and its bytes are then repeated.
    this[first] = value;
    const shift = this.$shift();
    const address = (this.$address + (first << shift)) | 0;
    if (shift === 3 && load32(address) !== load32(address + 4)) {
      for (let i = first; i < last; i++) this[i] = value;
    } else {
      const word =
        shift === 0
          ? Math.imul(load8(address), 0x0101_0101)
          : shift === 1
            ? Math.imul(load16(address), 0x1_0001)
            : load32(address);
      fillBytes(address, (last - first) << shift, word);
    }
    return this;
  }

  copyWithin<T extends TypedArray>(this: T, target: number, start: number = 0, end: number = this.length): T {
    const to = relativeIndex(target, this.length);
    const from = relativeIndex(start, this.length);
    const count = clampIndex(relativeIndex(end, this.length) - from, this.length - to);
    const shift = this.$shift();
    moveBytes((this.$address + (to << shift)) | 0, (this.$address + (from << shift)) | 0, count << shift);
    return this;
  }

  map<T extends TypedArray>(this: T, convert: Visitor<number, number>, self?: unknown): TypedArray {
    const result = this.$create(this.length);
    for (let i = 0; i < this.length; i++) result[i] = convert.call(self, assumeDefined(this[i]), i, this);
    return result;
  }

  filter<T extends TypedArray>(this: T, test: Visitor<number, unknown>, self?: unknown): TypedArray {
    const kept: number[] = [];
    for (let i = 0; i < this.length; i++) {
      const item = assumeDefined(this[i]);
      if (test.call(self, item, i, this)) kept.push(item);
    }
    const result = this.$create(kept.length);
    copyElements(result, 0, kept);
    return result;
  }

  reverse<T extends TypedArray>(this: T): T {
    for (let low = 0, high = this.length - 1; low < high; low++, high--) {
      const item = assumeDefined(this[low]);
      this[low] = assumeDefined(this[high]);
      this[high] = item;
    }
    return this;
  }

  toReversed<T extends TypedArray>(this: T): TypedArray {
    return this.$copy().reverse();
  }

  sort<T extends TypedArray>(this: T, compare: Comparator<number> = compareNumbers): T {
    const items: number[] = [];
    for (let i = 0; i < this.length; i++) items.push(assumeDefined(this[i]));
    const sorted = sortItems(items, compare);
    for (let i = 0; i < sorted.length; i++) this[i] = peek(sorted, i);
    return this;
  }

  toSorted<T extends TypedArray>(this: T, compare?: Comparator<number>): TypedArray {
    return this.$copy().sort(compare);
  }

  with<T extends TypedArray>(this: T, position: number, value: number): TypedArray {
    const index = replacedIndex(position, this.length);
    const result = this.$copy();
    result[index] = value;
    return result;
  }
}
