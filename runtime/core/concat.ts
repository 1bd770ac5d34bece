// Joining strings.
//
// A long result goes into a buffer with room to spare. One string at a time owns the room after its end, and
// hands it on to the string that extends it, so only the new text is copied and `+=` in a loop is linear. The
// room before the start serves prepending in the same way.
//
// The optimiser calls `concat3`, `appendUnit`, `extendText` and `copyText` in place of `concat`.
import { copy16, copyFew16 } from "./bytes.ts";
import { roundedSize } from "./heap.ts";
import { addressOf, allocateBlock, layout, load32, peek, store16, store32, unitsOf } from "./intrinsics.ts";
import { blockAround, isInHeap } from "./pages.ts";
import {
  characterOf,
  finishString,
  newShortString,
  newString,
  shareUnits,
  stringTooLong,
} from "./strings.ts";

// A buffer is the block of the first string in it. After that string's words comes the address of the first unit
// that any string uses, and then the room for units.
const USED_START = 16;
const BUFFER_UNITS = 20;

/** Shorter results are simply copied. */
const MIN_BUFFERED_LENGTH = 24;
/** Up to this many units, a plain loop beats a call. */
const FEW_UNITS = 16;
/** Every new buffer has this many bytes to spare at its end. */
const MIN_SPARE = 48;
/** Buffers double in size until they hold this many units, and then grow by half. */
const DOUBLING_LENGTH = 4096;

function endOf(text: string): number {
  return (unitsOf(text) + (text.length << 1)) | 0;
}

/** Where the room that a string owns ends. It is not positive if it owns none. */
function limitOf(text: string): number {
  return load32(addressOf(text) + layout("stringExtra"));
}

/** A longer string, whose new units have been written, and which takes over the room of the shorter. */
function succeed(text: string, units: number, length: number, limit: number): string {
  store32(addressOf(text) + layout("stringExtra"), 0);
  return shareUnits(units, length, limit);
}

export function copyText(to: number, text: string): void {
  copy16(to, unitsOf(text), text.length);
}

/** The same, but quick for a short text. Gives the address past it. */
function putText(to: number, text: string): number {
  if ((text.length - 1) >>> 0 < FEW_UNITS) return copyFew16(to, unitsOf(text), text.length);
  copyText(to, text);
  return (to + (text.length << 1)) | 0;
}

/** Joins two strings in a new buffer, with about this many spare bytes on each side. */
function concatInBuffer(left: string, right: string, before: number, after: number): string {
  const length = (left.length + right.length) | 0;
  const size = roundedSize((BUFFER_UNITS + before + (length << 1) + after + MIN_SPARE + 7) & ~7);
  const buffer = allocateBlock(layout("tagString"), size);
  // With the alignment that the longer part has, that is copied by whole words.
  const model = left.length < right.length ? unitsOf(right) - (left.length << 1) : unitsOf(left);
  const units = (((buffer + BUFFER_UNITS + before) & ~3) + (model & 2)) | 0;
  store32(buffer + USED_START, units);
  copyText(units, left);
  copyText((units + (left.length << 1)) | 0, right);
  // No string can grow past the greatest length within its room.
  const room = Math.min((size - BUFFER_UNITS) | 0, layout("maxLength") << 1);
  return finishString(buffer, units, length, (buffer + BUFFER_UNITS + room) | 0);
}

/** The buffer whose used part starts where this string does, or 0. */
function bufferStartingAt(units: number): number {
  if (!isInHeap(units)) return 0;
  const block = blockAround(units);
  const isBuffer = load32(block + layout("stringUnits")) >= ((block + BUFFER_UNITS) | 0);
  return isBuffer && load32(block + USED_START) === units ? block : 0;
}

/** For a long result, when `left` has too little room. */
function concatElsewhere(left: string, right: string): string {
  const length = (left.length + right.length) | 0;
  if (length > layout("maxLength")) stringTooLong();
  // A string that has outgrown a buffer is likely to grow much further, and it may do so at both ends.
  const growth = (length + Math.min(length, DOUBLING_LENGTH)) | 0;
  if (left.length >= right.length) {
    const isFull = limitOf(left) > 0;
    return concatInBuffer(left, right, isFull ? length >> 2 : 0, isFull ? growth : 0);
  }
  const buffer = bufferStartingAt(unitsOf(right));
  if (buffer === 0) return concatInBuffer(left, right, 0, 0);
  const start = (unitsOf(right) - (left.length << 1)) | 0;
  if (start < ((buffer + BUFFER_UNITS) | 0)) return concatInBuffer(left, right, growth, length);
  store32(buffer + USED_START, start);
  copyText(start, left);
  return succeed(right, start, length, Math.max(limitOf(right), 0));
}

export function concat(left: string, right: string): string {
  if (left.length === 0) return right;
  if (right.length === 0) return left;
  const length = (left.length + right.length) | 0;
  const limit = limitOf(left);
  if (((unitsOf(left) + (length << 1)) | 0) <= limit) {
    putText(endOf(left), right);
    return succeed(left, unitsOf(left), length, limit);
  }
  if (length >= MIN_BUFFERED_LENGTH) return concatElsewhere(left, right);
  const text = newShortString(length);
  const units = (addressOf(text) + layout("stringSize")) | 0;
  copyFew16(copyFew16(units, unitsOf(left), left.length), unitsOf(right), right.length);
  return text;
}

export function concat3(left: string, middle: string, right: string): string {
  if (left.length === 0 || middle.length === 0 || right.length === 0)
    return concat(concat(left, middle), right);
  const length = (left.length + middle.length + right.length) | 0;
  const limit = limitOf(left);
  if (((unitsOf(left) + (length << 1)) | 0) <= limit && length - left.length < FEW_UNITS) {
    copyFew16(copyFew16(endOf(left), unitsOf(middle), middle.length), unitsOf(right), right.length);
    return succeed(left, unitsOf(left), length, limit);
  }
  if (length >= MIN_BUFFERED_LENGTH) return concat(concat(left, middle), right);
  const text = newShortString(length);
  let end = copyFew16((addressOf(text) + layout("stringSize")) | 0, unitsOf(left), left.length);
  end = copyFew16(end, unitsOf(middle), middle.length);
  copyFew16(end, unitsOf(right), right.length);
  return text;
}

export function appendUnit(left: string, unit: number): string {
  const end = endOf(left);
  const limit = limitOf(left);
  if (end >= limit) return concat(left, characterOf(unit));
  store16(end, unit);
  return succeed(left, unitsOf(left), (left.length + 1) | 0, limit);
}

/** For a string that a loop is building in registers, when its room is too small. Even a short one gets more. */
export function extendText(units: number, end: number, limit: number, right: string): string {
  const left = shareUnits(units, (end - units) >> 1, limit);
  const isShort = left.length + right.length < MIN_BUFFERED_LENGTH;
  return isShort ? concatInBuffer(left, right, 0, 0) : concat(left, right);
}

export function joinTexts(parts: string[], separator: string): string {
  if (parts.length <= 1) return parts.length === 0 ? "" : peek(parts, 0);
  let length = Math.min(separator.length * (parts.length - 1), 0x4000_0000) | 0;
  for (let i = 0; i < parts.length && length <= layout("maxLength"); i++)
    length = (length + peek(parts, i).length) | 0;
  const text = newString(length);
  let at = putText(unitsOf(text), peek(parts, 0));
  for (let i = 1; i < parts.length; i++) {
    if (separator.length !== 0) at = copyFew16(at, unitsOf(separator), separator.length);
    at = putText(at, peek(parts, i));
  }
  return text;
}
