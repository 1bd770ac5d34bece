// How an array grows, and how it keeps track of holes.
//
// Elements lie in a store that is replaced when it fills. Those below the dense count are all there. For the
// rest, a byte each says whether it is; with no such bytes, none is. Among tagged elements, a hole's slot holds 0,
// which is undefined. An array keeps its bytes when its last hole is filled, and they mean nothing until it has another.
//
// The functions on `unknown[]` serve every array, as they move bytes and never look at an element.
import { copy32, fill32, fillBytes, move32, moveBytes } from "../core/bytes.ts";
import { allocateBytes, outOfMemory, roundedSize } from "../core/heap.ts";
import {
  addressOf,
  assumeInteger,
  capacityOf,
  changesOnlyStorage,
  denseOf,
  disturbDense,
  elementShift,
  haveSameForm,
  keepAlive,
  layout,
  lengthen,
  load32,
  load8,
  mayHaveHoles,
  mayShrink,
  oneCopy,
  peek,
  poke,
  presenceOf,
  setLength,
  setSparseLength,
  setStore,
  store8,
  storeOf,
  unlikely,
} from "../core/intrinsics.ts";
import { blockAround, isInHeap, sizeOfBlock } from "../core/pages.ts";
import { throwRangeError } from "./errors.ts";
import type { Extensible } from "./extras.ts";
import { refuseChange } from "./properties.ts";

/** Copies slots of `1 << shift` bytes to another store. */
function copyRun(to: number, from: number, count: number, shift: number): void {
  if (shift === 0) moveBytes(to, from, count);
  else copy32(to, from, count << (shift - 2));
}

/** Moves the elements to a new store, with room for `before` more ahead of them and `capacity` from there. */
function moveStore(array: unknown[], before: number, capacity: number): void {
  const shift = elementShift(array);
  if (capacity > layout("maxLength") || (before + capacity) >>> (30 - shift) !== 0) outOfMemory();
  const size = roundedSize((layout("bytesStart") + ((before + capacity) << shift) + 7) & ~7);
  const bytes = allocateBytes(size, addressOf(array));
  const offset = (layout("bytesStart") + (before << shift)) | 0;
  const store = (addressOf(bytes) + offset) | 0;
  copyRun(store, storeOf(array), array.length, shift);
  setStore(array, store, Math.min((size - offset) >> shift, layout("maxLength")));
  keepAlive(bytes);
}

/** Makes room for at least this many elements, and for more in proportion. */
function grow(array: unknown[], needed: number): void {
  unlikely();
  changesOnlyStorage();
  const length = array.length;
  const spare = length < 0x10_0000 ? length + 4 : length >> 2;
  moveStore(array, 0, Math.max(needed, Math.min(length + spare, layout("maxLength"))) | 0);
}

export function reserve<T>(array: T[], capacity: number): void {
  if (capacity > capacityOf(array)) grow(array, capacity);
}

/** Adds to the end of an array that has room and no holes. */
export function appendInPlace<T>(array: T[], item: T): void {
  const length = array.length;
  poke(array, length, item);
  lengthen(array, length + 1);
}

export function hasHoles<T>(array: readonly T[]): boolean {
  return mayHaveHoles(array) && denseOf(array) !== array.length;
}

export function hasElement(array: readonly unknown[], index: number): boolean {
  if (index >>> 0 >= array.length) return false;
  return index < denseOf(array) || (presenceOf(array) !== 0 && load8(presenceOf(array) + index) !== 0);
}

/** Whether there is an element at an index that is not negative. */
export function isPresent<T>(array: readonly T[], index: number): boolean {
  if (index < denseOf(array)) return true;
  unlikely();
  return mayHaveHoles(array) && hasElement(array, index);
}

/** The element at an index below the length, or undefined for a hole. */
export function elementAt<T>(array: readonly T[], index: number): T {
  return mayHaveHoles(array) ? array[index] : peek(array, index);
}

/** Only tagged elements need it, and they are words. */
export function clearSlots(array: unknown[], start: number, count: number): void {
  if (elementShift(array) === 2) fill32((storeOf(array) + (start << 2)) | 0, count, 0);
}

/** Moves slots within the store. Presence is left as it is. */
export function moveSlots(array: unknown[], to: number, from: number, count: number): void {
  oneCopy();
  const shift = elementShift(array);
  const store = storeOf(array);
  // This throws if the array is frozen, so it comes first.
  setStore(array, store, capacityOf(array));
  if (shift === 0) moveBytes((store + to) | 0, (store + from) | 0, count);
  else move32((store + (to << shift)) | 0, (store + (from << shift)) | 0, count << (shift - 2));
}

/** Below this many elements, a loop is quicker than a call. */
const FEW_ELEMENTS = 8;

function copySlots(
  target: unknown[],
  to: number,
  source: readonly unknown[],
  from: number,
  count: number,
): void {
  oneCopy();
  const shift = elementShift(target);
  copyRun((storeOf(target) + (to << shift)) | 0, (storeOf(source) + (from << shift)) | 0, count, shift);
  keepAlive(source);
}

/** Copies elements that are all there into the room of another array. */
export function copyElements<T>(
  target: T[],
  to: number,
  source: readonly T[],
  from: number,
  count: number,
): void {
  if (count > FEW_ELEMENTS && haveSameForm(target, source)) copySlots(target, to, source, from, count);
  else for (let i = 0; i < count; i++) poke(target, to + i, peek(source, from + i));
}

/** Copies the element at `start` to the slots after it, up to `end`. */
function repeatSlot(array: unknown[], start: number, end: number): void {
  const shift = elementShift(array);
  const first = (storeOf(array) + (start << shift)) | 0;
  if (shift === 0) return fillBytes(first, (end - start) | 0, Math.imul(load8(first), 0x0101_0101));
  const words = (end - start) << (shift - 2);
  if (shift === 2 || load32(first) === load32(first + 4)) return fill32(first, words, load32(first));
  for (let done = 2; done < words; done <<= 1)
    copy32((first + (done << 2)) | 0, first, Math.min(done, (words - done) | 0));
}

export function fillSlots<T>(array: T[], start: number, end: number, value: T): void {
  const isLong = end - start > 2 * FEW_ELEMENTS;
  for (let i = start, last = isLong ? start + 1 : end; i < last; i++) poke(array, i, value);
  if (isLong) repeatSlot(array, start, end);
}

/** Moves the start of the store by a number of slots, forwards or back. */
export function slideStore<T>(array: T[], slots: number): void {
  setStore(array, (storeOf(array) + (slots << elementShift(array))) | 0, (capacityOf(array) - slots) | 0);
}

/** Makes sure of a free slot just before the first element. */
export function reserveFront(array: unknown[]): void {
  const store = storeOf(array);
  if (capacityOf(array) !== 0 && capacityOf(array) < layout("maxLength") && isInHeap(store)) {
    const block = blockAround(store);
    if (load32(block) === layout("tagBytes") && store > ((block + layout("bytesStart")) | 0)) return;
  }
  const spare = (array.length >> 1) + 2;
  moveStore(array, spare, (array.length + spare) | 0);
}

/** The presence byte of an element that was below the dense count until one before it was deleted. */
const DISPLACED = 2;
const MOST_DISPLACED_TO_PASS = 32;

/** Moves the presence bytes to a new block, with room for `before` more ahead of them and `capacity` from there. */
function movePresence(array: unknown[], before: number, capacity: number): number {
  const bytes = allocateBytes((layout("bytesStart") + before + capacity + 8) | 0, 0);
  const presence = (addressOf(bytes) + layout("bytesStart") + before) | 0;
  const dense = denseOf(array);
  if (presenceOf(array) === 0) fillBytes(presence, array.length, 0);
  else moveBytes((presence + dense) | 0, (presenceOf(array) + dense) | 0, (array.length - dense) | 0);
  setSparseLength(array, array.length, dense, presence);
  keepAlive(bytes);
  return presence;
}

/** Gives the address of presence bytes for `length` elements. Those past the array's length are 0. */
function reservePresence(array: unknown[], length: number): number {
  const old = presenceOf(array);
  const fits = old !== 0 && old + length < blockAround(old) + sizeOfBlock(blockAround(old));
  const presence = fits ? old : movePresence(array, 0, (length + (length >> 1)) | 0);
  if (length > array.length) fillBytes((presence + array.length) | 0, (length - array.length) | 0, 0);
  return presence;
}

/**
 * Sets the length and the presence bytes, and counts on from `dense` towards the first hole. It passes only a few
 * displaced elements, or deleting an element and setting it again would take time for all that follow.
 */
function settle(array: unknown[], length: number, dense: number, presence: number): void {
  let count = Math.min(dense, length);
  let allowance = MOST_DISPLACED_TO_PASS;
  for (; presence !== 0 && count < length && load8(presence + count) !== 0; count++) {
    if (load8(presence + count) === DISPLACED && allowance-- <= 0) break;
  }
  setSparseLength(array, length, count, presence);
}

/** Cuts the array short, or adds holes to its end. */
export function resize(array: unknown[], length: number): void {
  if (length > array.length) {
    reserve(array, length);
    if (presenceOf(array) !== 0) reservePresence(array, length);
    clearSlots(array, array.length, (length - array.length) | 0);
    setStore(array, storeOf(array), capacityOf(array));
  }
  settle(array, length, denseOf(array), presenceOf(array));
}

function makeRoomAmongHoles(array: unknown[], index: number): void {
  if (index >>> 0 >= layout("maxLength")) outOfMemory();
  if (index >= array.length) resize(array, (index + 1) | 0);
  if (index === denseOf(array)) return settle(array, array.length, (index + 1) | 0, presenceOf(array));
  store8((presenceOf(array) || reservePresence(array, array.length)) + index, 1);
}

/** Makes an element present, at an index that is not below the dense count. */
function makeRoom(array: unknown[], index: number): void {
  changesOnlyStorage();
  const length = array.length;
  if (index !== denseOf(array) || presenceOf(array) !== 0) return makeRoomAmongHoles(array, index | 0);
  const dense = assumeInteger(index + 1, 1, 0x1000_0000);
  if (index === length) {
    reserve(array, dense);
    clearSlots(array, length, 1);
  }
  setSparseLength(array, Math.max(length, dense), dense, 0);
}

/** Makes the elements from `start` up to `end` present. They lie within the length. */
export function fillHoles(array: unknown[], start: number, end: number): void {
  if (start <= denseOf(array))
    return settle(array, array.length, Math.max(denseOf(array), end), presenceOf(array));
  for (let i = start; i < end; i++) makeRoom(array, i);
}

const slotAt = (array: readonly unknown[], index: number): number =>
  (storeOf(array) + (index << elementShift(array))) | 0;

/** For compiled code: the address of an element, or 0 if it is missing. */
export function findSlot(array: readonly unknown[], index: number): number {
  unlikely();
  return hasElement(array, index) ? slotAt(array, index) : 0;
}

/** For compiled code, which then writes the element. */
export function makeSlot(array: unknown[], index: number): number {
  unlikely();
  changesOnlyStorage();
  if ((array as Extensible).$inextensible === true && !hasElement(array, index)) refuseChange("add", index);
  if (index >>> 0 >= denseOf(array)) makeRoom(array, index);
  return slotAt(array, index);
}

const EAGER_GROWTH = 120;

/** Adds to the end of any array. If `more` items may follow, one that is full grows further at once. */
export function append<T>(array: T[], item: T, more = 0): void {
  const length = array.length;
  if (hasHoles(array)) {
    unlikely();
    makeRoom(array, length);
    poke(array, length, item);
    return;
  }
  if (length === capacityOf(array)) grow(array, length + 1 + Math.min(more, EAGER_GROWTH));
  poke(array, length, item);
  lengthen(array, length + 1);
}

export function shorten<T>(array: T[], length: number): void {
  if (!hasHoles(array)) return setLength(array, length);
  unlikely();
  resize(array, length);
}

/** Gives presence bytes that are right for every element, so that they can be rearranged with the slots. */
export function openPresence(array: unknown[], length: number): number {
  disturbDense(array);
  const presence = reservePresence(array, Math.max(length, array.length));
  fillBytes(presence, denseOf(array), -1);
  return presence;
}

/** Ends what `openPresence` began. */
export function closePresence(array: unknown[], length: number): void {
  settle(array, length, 0, presenceOf(array));
}

export function makeHole(array: unknown[], index: number): void {
  if (!hasElement(array, index)) return;
  disturbDense(array);
  const presence = reservePresence(array, array.length);
  const dense = denseOf(array);
  if (index < dense) fillBytes((presence + index) | 0, (dense - index) | 0, DISPLACED * 0x0101_0101);
  store8(presence + index, 0);
  clearSlots(array, index, 1);
  setStore(array, storeOf(array), capacityOf(array));
  setSparseLength(array, array.length, Math.min(dense, index), presence);
}

/** Takes the first slot off an array that has holes. */
export function shiftHoles(array: unknown[]): void {
  const presence = presenceOf(array) === 0 ? 0 : (presenceOf(array) + 1) | 0;
  settle(array, array.length - 1, Math.max(denseOf(array) - 1, 0), presence);
}

/** `reserveFront`, for the presence bytes. */
export function reserveFrontPresence(array: unknown[]): void {
  const presence = presenceOf(array);
  if (presence !== 0 && presence === blockAround(presence) + layout("bytesStart"))
    movePresence(array, (array.length >> 1) + 2, array.length + 1);
}

/** Puts a slot before the first of an array that has holes. */
export function unshiftHoles(array: unknown[]): void {
  const presence = presenceOf(array) === 0 ? 0 : (presenceOf(array) - 1) | 0;
  setSparseLength(array, array.length + 1, denseOf(array) + 1, presence);
}

/** Replaces `removed` elements from `start` by `added` slots, which the caller must then write. */
export function replaceRange<T>(array: T[], start: number, removed: number, added: number): void {
  const tail = (array.length - start - removed) | 0;
  const length = (array.length - removed + added) | 0;
  reserve(array, length);
  const presence = hasHoles(array) ? openPresence(array, length) : 0;
  moveSlots(array, (start + added) | 0, (start + removed) | 0, tail);
  clearSlots(array, start, added);
  setStore(array, storeOf(array), capacityOf(array));
  if (mayHaveHoles(array) && presence !== 0) {
    moveBytes((presence + start + added) | 0, (presence + start + removed) | 0, tail);
    fillBytes((presence + start) | 0, added, -1);
    closePresence(array, length);
  } else {
    setLength(array, length);
  }
}

export function checkedLength(length: number): number {
  if (!(length >= 0 && length <= layout("maxLength") && (length | 0) === length)) rejectLength(length);
  return assumeInteger(length | 0, 0, 0x1000_0000);
}

function rejectLength(length: number): never {
  unlikely();
  if (length >>> 0 === length) outOfMemory();
  throwRangeError("Invalid array length");
}

/** Makes a hole in an array that is being copied from `source`, where there was one. */
export function copyHole<T, S>(array: T[], index: number, source: readonly S[]): void {
  if (mayHaveHoles(source) || mayShrink(source)) makeHole(array, index);
}

/** The address of room for the elements of an array that compiled code is making. */
export function newStore(byteCount: number, zeroed: boolean): number {
  const bytes = allocateBytes((layout("bytesStart") + byteCount) | 0, 0);
  const store = (addressOf(bytes) + layout("bytesStart")) | 0;
  if (zeroed) fill32(store, byteCount >>> 2, 0);
  return store;
}
