// How strings are made, joined and compared.
//
// A string is a length and the address of its UTF-16 code units, so a slice shares its parent's. A long
// concatenation goes into a buffer with room to spare. Joining more to the string that ends (or starts) where
// the buffer's used part does then copies only the new text, which makes `+=` in a loop linear.
import { copy16, copyFew16 } from "./bytes.ts";
import { CHARACTER_COUNT, commonCharacter } from "./characters.ts";
import { allocateBytes, roundedSize } from "./heap.ts";
import {
  addressOf,
  allocateBlock,
  keepAlive,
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
import { blockAround, isInHeap } from "./pages.ts";
import { panic } from "./panic.ts";

// A buffer is a block of bytes that starts with three addresses.
const USED_START = 8;
const USED_END = 12;
const BUFFER_END = 16;
const BUFFER_UNITS = 20;

/** Shorter results of a concatenation are simply copied. */
const MIN_BUFFERED_LENGTH = 20;
/** Every new buffer has this many bytes to spare at its end. */
const MIN_SPARE = 48;

export function stringTooLong(): never {
  unlikely();
  panic("RangeError: Invalid string length");
}

function finishString(block: number, units: number, length: number): string {
  store32(block + layout("stringLength"), length);
  store32(block + layout("stringUnits"), units);
  store32(block + layout("stringHash"), 0);
  return stringAt(block);
}

/** A string whose code units the caller must then write, with `setUnit` or `copyUnits`. */
export function newString(length: number): string {
  if (length > layout("maxLength")) stringTooLong();
  const block = allocateBlock(layout("tagString"), (layout("stringSize") + (length << 1) + 7) & ~7);
  return finishString(block, (block + layout("stringSize")) | 0, length);
}

export function setUnit(text: string, index: number, unit: number): void {
  store16(unitsOf(text) + (index << 1), unit);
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

/** A string of units that lie elsewhere, and which `holder` keeps alive meanwhile. */
function shareUnits(holder: string, units: number, length: number): string {
  const text = finishString(allocateBlock(layout("tagString"), layout("stringSize")), units, length);
  keepAlive(holder);
  return text;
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

export function characterAt(text: string, index: number): string {
  return characterOf(unitAt(text, index));
}

/** The part between two indices that are in range. */
export function sliceString(text: string, start: number, end: number): string {
  const length = (end - start) | 0;
  if (length <= 0) return "";
  if (length === 1) return characterAt(text, start);
  return shareUnits(text, (unitsOf(text) + (start << 1)) | 0, length);
}

/** The buffer that a string's units lie in, or 0. */
function bufferOf(text: string): number {
  if (!isInHeap(unitsOf(text))) return 0;
  const block = blockAround(unitsOf(text));
  return load32(block) === layout("tagBytes") ? block : 0;
}

/** Joins two strings in a new buffer, with about this many spare bytes on each side. */
function concatInNewBuffer(left: string, right: string, before: number, after: number): string {
  const length = (left.length + right.length) | 0;
  const size = roundedSize((BUFFER_UNITS + before + (length << 1) + after + MIN_SPARE + 7) & ~7);
  const bytes = allocateBytes(size, 0);
  const buffer = addressOf(bytes);
  // With the alignment that `left` has, it is copied by whole words.
  const units = ((buffer + BUFFER_UNITS + before) & ~3) + (unitsOf(left) & 2);
  store32(buffer + USED_START, units);
  store32(buffer + USED_END, units + (length << 1));
  store32(buffer + BUFFER_END, buffer + size);
  const text = shareUnits(bytes, units | 0, length);
  copyUnits(text, copyUnits(text, 0, left), right);
  return text;
}

/** For when `left` could not simply be extended. `isFull` says that this was only for want of room. */
function concatElsewhere(left: string, right: string, isFull: boolean): string {
  unlikely();
  const length = (left.length + right.length) | 0;
  if (length > layout("maxLength")) stringTooLong();
  // A string that has outgrown a buffer is likely to grow much further, and it may do so at both ends.
  if (isFull) return concatInNewBuffer(left, right, length >> 2, length);
  const buffer = right.length > left.length ? bufferOf(right) : 0;
  if (buffer === 0 || unitsOf(right) !== load32(buffer + USED_START))
    return concatInNewBuffer(left, right, 0, 0);
  const start = (unitsOf(right) - (left.length << 1)) | 0;
  if (start < ((buffer + BUFFER_UNITS) | 0)) return concatInNewBuffer(left, right, length, length);
  store32(buffer + USED_START, start);
  copy16(start, unitsOf(left), left.length);
  return shareUnits(right, start, length);
}

export function concat(left: string, right: string): string {
  if (left.length === 0) return right;
  if (right.length === 0) return left;
  const length = (left.length + right.length) | 0;
  if (length < MIN_BUFFERED_LENGTH) {
    const text = newString(length);
    copyFew16(unitsOf(text), unitsOf(left), left.length);
    copyFew16((unitsOf(text) + (left.length << 1)) | 0, unitsOf(right), right.length);
    return text;
  }
  const buffer = bufferOf(left);
  const end = (unitsOf(left) + (left.length << 1)) | 0;
  if (buffer === 0 || end !== load32(buffer + USED_END)) return concatElsewhere(left, right, false);
  const newEnd = (end + (right.length << 1)) | 0;
  if (newEnd > load32(buffer + BUFFER_END) || length > layout("maxLength")) {
    return concatElsewhere(left, right, left.length >= right.length);
  }
  store32(buffer + USED_END, newEnd);
  const text = shareUnits(left, unitsOf(left), length);
  if (right.length < MIN_BUFFERED_LENGTH) copyFew16(end, unitsOf(right), right.length);
  else copy16(end, unitsOf(right), right.length);
  return text;
}

/** The difference between the first units that differ, of `count` from two addresses, or 0. */
function compareUnits(left: number, right: number, count: number): number {
  for (let at = 0; at !== count << 1; at = (at + 2) | 0) {
    const difference = load16(left + at) - load16(right + at);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** Whether `part` lies in `text` at an index, where there must be room for it. */
export function matchesAt(text: string, index: number, part: string): boolean {
  return compareUnits((unitsOf(text) + (index << 1)) | 0, unitsOf(part), part.length) === 0;
}

export function stringsEqual(left: string, right: string): boolean {
  return left.length === right.length && (unitsOf(left) === unitsOf(right) || matchesAt(left, 0, right));
}

export function compareStrings(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  return compareUnits(unitsOf(left), unitsOf(right), shared) || (left.length - right.length) | 0;
}

function computeHash(text: string): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 0x0100_0193) + unitAt(text, i)) | 0;
  if (hash === 0) hash = 1;
  store32(addressOf(text) + layout("stringHash"), hash);
  return hash;
}

export function hashString(text: string): number {
  const hash = load32(addressOf(text) + layout("stringHash"));
  return hash !== 0 ? hash : computeHash(text);
}
