// How strings are made and compared. concat.ts joins them.
//
// A string is a length and the address of its UTF-16 code units, so a slice shares its parent's.
import { copy16 } from "./bytes.ts";
import { CHARACTER_COUNT, commonCharacter } from "./characters.ts";
import {
  addressOf,
  allocateBlock,
  layout,
  load16,
  load32,
  store16,
  store32,
  stringAt,
  unitAt,
  unitsOf,
  unlikely,
} from "./intrinsics.ts";
import { panic } from "./panic.ts";

/** Compiled code allocates a block of a fixed size quickest, and this one holds most words, keys and numbers. */
const SHORT_SIZE = 32;
const SHORT_LENGTH = 8;
/** A string is hashed as the digits of a number in this base. */
export const HASH_BASE = 0x0100_0193;

export function stringTooLong(): never {
  unlikely();
  panic("RangeError: Invalid string length");
}

export function finishString(block: number, units: number, length: number, limit: number): string {
  store32(block + layout("stringLength"), length);
  store32(block + layout("stringUnits"), units);
  store32(block + layout("stringExtra"), limit);
  return stringAt(block);
}

function blockFor(length: number): number {
  return allocateBlock(layout("tagString"), (layout("stringSize") + (length << 1) + 7) & ~7);
}

/** A string whose code units the caller must then write, with `setUnit` or `copyUnits`. */
export function newString(length: number): string {
  if (length > layout("maxLength")) stringTooLong();
  // The units of an empty one would lie outside its block.
  if (length === 0) return "";
  const block = blockFor(length);
  return finishString(block, (block + layout("stringSize")) | 0, length, 0);
}

/** The same, for a length that is small but not 0. */
export function newShortString(length: number): string {
  const block = length <= SHORT_LENGTH ? allocateBlock(layout("tagString"), SHORT_SIZE) : blockFor(length);
  return finishString(block, (block + layout("stringSize")) | 0, length, 0);
}

export function setUnit(text: string, index: number, unit: number): void {
  store16(unitsOf(text) + (index << 1), unit);
}

export function fillUnits(text: string, index: number, count: number, unit: number): void {
  const start = (unitsOf(text) + (index << 1)) | 0;
  for (let at = start; at !== ((start + (count << 1)) | 0); at = (at + 2) | 0) store16(at, unit);
}

/** Reads a string that is still being written, which `unitAt` must not. */
export function writtenUnit(text: string, index: number): number {
  return load16(unitsOf(text) + (index << 1));
}

/** Writes all of `source` into a new string at an index, and gives the index past it. */
export function copyUnits(target: string, index: number, source: string): number {
  copy16((unitsOf(target) + (index << 1)) | 0, unitsOf(source), source.length);
  return (index + source.length) | 0;
}

/** A string of units that lie in another block, which their address keeps alive. */
export function shareUnits(units: number, length: number, limit: number): string {
  return finishString(allocateBlock(layout("tagString"), layout("stringSize")), units, length, limit);
}

function rareCharacter(code: number): string {
  unlikely();
  const text = newString(1);
  setUnit(text, 0, code);
  return text;
}

export function characterOf(code: number): string {
  return code < CHARACTER_COUNT ? commonCharacter(code) : rareCharacter(code);
}

/** As `characterOf`, but the optimiser puts the call off, and drops it if the unit is all that is needed. */
export function fromCharCode(code: number): string {
  return characterOf(code);
}

export function characterAt(text: string, index: number): string {
  return characterOf(unitAt(text, index));
}

/** The part between two indices that are in range. */
export function sliceString(text: string, start: number, end: number): string {
  const length = (end - start) | 0;
  if (length <= 0) return "";
  if (length === text.length) return text;
  if (length === 1) return characterAt(text, start);
  return shareUnits((unitsOf(text) + (start << 1)) | 0, length, 0);
}

/** The difference between the first units that differ, of `count` from two addresses, or 0. */
function compareUnits(left: number, right: number, count: number): number {
  const end = (left + (count << 1)) | 0;
  for (let at = left, other = right; at !== end; at = (at + 2) | 0, other = (other + 2) | 0) {
    const difference = load16(at) - load16(other);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** Whether `part` lies in `text` at an index, where there must be room for it. */
export function matchesAt(text: string, index: number, part: string): boolean {
  return compareUnits((unitsOf(text) + (index << 1)) | 0, unitsOf(part), part.length) === 0;
}

export function stringsEqual(left: string, right: string): boolean {
  if (left.length !== right.length) return false;
  const first = unitsOf(left);
  const second = unitsOf(right);
  if (first === second) return true;
  if (((first | second) & 2) !== 0) return matchesAt(left, 0, right);
  let at = left.length << 1;
  if ((at & 2) !== 0) {
    at = (at - 2) | 0;
    if (load16(first + at) !== load16(second + at)) return false;
  }
  while ((at = (at - 4) | 0) >= 0) if (load32(first + at) !== load32(second + at)) return false;
  return true;
}

export function compareStrings(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  return compareUnits(unitsOf(left), unitsOf(right), shared) || (left.length - right.length) | 0;
}

/** A string that is hashed gives up its room. Copying it for the next addition costs less than hashing did. */
function computeHash(text: string): number {
  const end = (unitsOf(text) + (text.length << 1)) | 0;
  let hash = text.length;
  for (let at = unitsOf(text); at !== end; at = (at + 2) | 0)
    hash = (Math.imul(hash, HASH_BASE) + load16(at)) | 0;
  hash |= 1 << 31;
  store32(addressOf(text) + layout("stringExtra"), hash);
  return hash;
}

export function hashString(text: string): number {
  const hash = load32(addressOf(text) + layout("stringExtra"));
  return hash < 0 ? hash : computeHash(text);
}
