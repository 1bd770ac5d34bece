// Bulk work on memory, built on the routines of words.s.
import { load16, load32, load8, store16, store32, store8 } from "./intrinsics.ts";
import { copyWords, fillWords } from "./words.ts";

/** Below this many words, a plain loop beats a call that saves eight registers. */
const FEW_WORDS = 6;

export function fill32(address: number, count: number, value: number): void {
  if (count >= FEW_WORDS) fillWords(address, count, value);
  else for (let i = 0; i < count; i++) store32(address + (i << 2), value);
}

/** Copies forwards, so the ranges may overlap only if `to` is the lower. */
export function copy32(to: number, from: number, count: number): void {
  if (count >= FEW_WORDS) copyWords(to, from, count);
  else for (let i = 0; i < count; i++) store32(to + (i << 2), load32(from + (i << 2)));
}

/** Copies words between ranges that may overlap. */
export function move32(to: number, from: number, count: number): void {
  const gap = (to - from) | 0;
  if (gap <= 0 || gap >= count << 2) copy32(to, from, count);
  else for (let at = (count - 1) << 2; at >= 0; at = (at - 4) | 0) store32(to + at, load32(from + at));
}

/** Copies at least one halfword, one at a time, and gives the address past the last that it wrote. */
export function copyFew16(to: number, from: number, count: number): number {
  const end = (to + (count << 1)) | 0;
  let at = to;
  let source = from;
  do {
    store16(at, load16(source));
    source = (source + 2) | 0;
    at = (at + 2) | 0;
  } while (at !== end);
  return end;
}

/** Copies pairs of words to a word's address from the middle of one. It reads a halfword more. */
function copyShifted(to: number, from: number, pairs: number): void {
  const end = (to + (pairs << 3)) | 0;
  let carried = load16(from);
  for (let at = to, source = (from + 2) | 0; at !== end; at = (at + 8) | 0, source = (source + 8) | 0) {
    const first = load32(source);
    const second = load32(source + 4);
    store32(at, carried | (first << 16));
    store32(at + 4, (first >>> 16) | (second << 16));
    carried = second >>> 16;
  }
}

function copyMany16(to: number, from: number, count: number): void {
  const size = count << 1;
  const head = to & 2;
  store16(to, load16(from));
  if (((to ^ from) & 2) === 0) {
    copyWords(to + head, from + head, (size - head) >> 2);
    store16(to + size - 2, load16(from + size - 2));
  } else {
    copyShifted((to + head) | 0, (from + head) | 0, (size - head) >> 3);
    copyFew16((to + size - 6) | 0, (from + size - 6) | 0, 3);
  }
}

/** Copies halfwords between ranges that do not overlap. */
export function copy16(to: number, from: number, count: number): void {
  if (count >= 16) copyMany16(to, from, count);
  else if (count > 0) copyFew16(to, from, count);
}

/** Copies bytes between ranges that may overlap and need not be aligned. */
export function moveBytes(to: number, from: number, size: number): void {
  if (((to | from | size) & 3) === 0) {
    move32(to, from, size >> 2);
  } else if (to > from && to < ((from + size) | 0)) {
    for (let at = (size - 1) | 0; at >= 0; at--) store8(to + at, load8(from + at));
  } else {
    let at = 0;
    if (((to ^ from) & 3) === 0) {
      for (; at < size && ((to + at) & 3) !== 0; at++) store8(to + at, load8(from + at));
      copy32((to + at) | 0, (from + at) | 0, (size - at) >> 2);
      at = (at + ((size - at) & ~3)) | 0;
    }
    for (; at < size; at++) store8(to + at, load8(from + at));
  }
}

/** Fills bytes from a pattern: each gets the byte of `pattern` that a word store would put at its address. */
export function fillBytes(address: number, size: number, pattern: number): void {
  const end = (address + size) | 0;
  let at = address;
  for (; at < end && (at & 3) !== 0; at++) store8(at, pattern >> (at << 3));
  fill32(at, (end - at) >> 2, pattern);
  for (at = (at + ((end - at) & ~3)) | 0; at < end; at++) store8(at, pattern >> (at << 3));
}
