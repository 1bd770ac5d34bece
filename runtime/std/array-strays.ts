// Strays: what an array holds under a number that is no index, as after `row[-1] = 0`.
//
// Almost any store could make one and almost none does, so this is small, and serves every array. The strays form
// a tree that branches on the bits of their keys' hashes.
import { outOfMemory } from "../core/heap.ts";
import {
  addressOf,
  allocateBlock,
  changesOnlyStorage,
  highWord,
  layout,
  load32,
  lowWord,
  nextOrder,
  store32,
  stringAt,
  unlikely,
} from "../core/intrinsics.ts";
import { findSlot, makeSlot } from "./array-storage.ts";
import { sameValueZero } from "./convert.ts";
import type { Extensible } from "./extras.ts";
import { refuseChange } from "./properties.ts";

export const MAX_INDEX = 0xffff_fffe;

export interface Stray {
  readonly $key: number;
  /** When it was added, among the array's named properties. 0 if it has been deleted. */
  $order: number;
  /** An array of one element, in the same form as its owner's. Only the collector looks at its header. */
  readonly $block: unknown;
  $left: Stray | undefined;
  $right: Stray | undefined;
}

type Owner = readonly unknown[] & { $strays?: Stray };

export const isArrayIndex = (key: number): boolean => (key | 0) === key && key >= 0;
const slotOf = (stray: Stray): number => (addressOf(stray.$block) + layout("arraySize")) | 0;

function pathTo(key: number): number {
  const hash = key === key ? Math.imul(highWord(key) ^ lowWord(key), 0x9e37_79b1) : 0;
  return hash ^ (hash >>> 16);
}

function newStray(array: Owner, key: number): Stray {
  const block = allocateBlock(load32(addressOf(array)) & 7, layout("arraySize") + 8);
  for (let word = 4; word < layout("arraySize") + 8; word += 4) store32(block + word, 0);
  store32(block + layout("arrayLength"), 1);
  store32(block + layout("arrayStore"), block + layout("arraySize"));
  return { $key: key, $order: 0, $block: stringAt(block), $left: undefined, $right: undefined };
}

function strayFor(array: Owner, key: number): Stray {
  let stray = (array.$strays ??= newStray(array, key));
  for (let path = pathTo(key); !sameValueZero(stray.$key, key); path <<= 1) {
    stray = path < 0 ? (stray.$left ??= newStray(array, key)) : (stray.$right ??= newStray(array, key));
  }
  return stray;
}

export function findStray(array: Owner, key: number): Stray | undefined {
  unlikely();
  let stray = array.$strays;
  for (let path = pathTo(key); stray !== undefined; path <<= 1) {
    if (sameValueZero(stray.$key, key)) return stray.$order === 0 ? undefined : stray;
    stray = path < 0 ? stray.$left : stray.$right;
  }
  return undefined;
}

/** `findSlot`, for any number. */
export function findAnySlot(array: Owner, key: number): number {
  unlikely();
  if (isArrayIndex(key)) return findSlot(array, key | 0);
  const stray = findStray(array, key);
  return stray === undefined ? 0 : slotOf(stray);
}

/** `makeSlot`, for any number. */
export function makeAnySlot(array: unknown[], key: number): number {
  unlikely();
  changesOnlyStorage();
  if (isArrayIndex(key)) return makeSlot(array, key | 0);
  if (key >= layout("maxLength") && Math.floor(key) === key) outOfMemory();
  if ((array as Extensible).$inextensible === true && findStray(array, key) === undefined)
    refuseChange("add", key);
  const stray = strayFor(array, key);
  stray.$order ||= nextOrder();
  return slotOf(stray);
}

function appendStrays(list: Stray[], stray: Stray | undefined): void {
  if (stray === undefined) return;
  if (stray.$order !== 0) list.push(stray);
  appendStrays(list, stray.$left);
  appendStrays(list, stray.$right);
}

export function straysOf(array: Owner): Stray[] {
  unlikely();
  const list: Stray[] = [];
  appendStrays(list, array.$strays);
  return list;
}
