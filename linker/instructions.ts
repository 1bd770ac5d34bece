// The little that the linker must know about ARM instructions, to see what they do to the stack.
// ARM Architecture Reference Manual (ARMv7-A), chapter A5.

import { FIRST_DOUBLE_REGISTER, LINK_REGISTER } from "./object.ts";

const SP = 13;
const PC = 15;

export type Effect =
  /** sp goes down by `bytes` (up, if negative). `stored` then lies at sp and upwards. */
  | { readonly kind: "adjust"; readonly bytes: number; readonly stored: readonly number[] }
  | { readonly kind: "branch"; readonly distance: number }
  | { readonly kind: "call" | "return" | "computed-jump" | "sets-sp" | "sets-lr" | "none" };

export function isConditional(word: number): boolean {
  return word >>> 28 < 14;
}

export function isCall(word: number): boolean {
  return word >>> 28 !== 15 && ((word & 0x0f000000) === 0x0b000000 || (word & 0x0ffffff0) === 0x012fff30);
}

/** Whether it is a load or a store of any kind, and so may abort. */
export function accessesMemory(word: number): boolean {
  const group = (word >> 25) & 7;
  if (group === 0) return (word & 0x90) === 0x90 && (word & 0x60) !== 0;
  return group === 2 || group === 4 || group === 6 || (group === 3 && (word & 0x10) === 0);
}

/** Whether it is a store through sp, and so may be the first to touch the stack's guard. */
export function storesToStack(word: number): boolean {
  return accessesMemory(word) && (word & 0x001f0000) === SP << 16;
}

const adjust = (bytes: number, stored: number[] = []): Effect => ({ kind: "adjust", bytes, stored });
const series = (first: number, count: number): number[] => Array.from({ length: count }, (_, i) => first + i);
const registerList = (word: number): number[] => series(0, 16).filter((register) => word & (1 << register));

function rotatedImmediate(word: number): number {
  const rotation = (word >> 7) & 30;
  return ((word & 0xff) >>> rotation) | ((word & 0xff) << (32 - rotation));
}

function vfpList(word: number): number[] {
  const first = FIRST_DOUBLE_REGISTER + (((word >> 18) & 16) | ((word >> 12) & 15));
  return word & 0x100 ? series(first, (word & 0xff) >> 1) : [];
}

const destination = (word: number): number => (word >> 12) & 15;
const splitOffset = (word: number): number => ((word >> 4) & 0xf0) | (word & 15);

/** A mask, the bits under it, and the effect. The first row that matches counts. */
const patterns: readonly (readonly [number, number, (word: number) => Effect])[] = [
  [0xfff30020, 0xf1020000, () => ({ kind: "sets-sp" })], // cps #mode
  [0xfe50ffff, 0xf8100a00, () => ({ kind: "return" })], // rfe
  [0xf0000000, 0xf0000000, () => ({ kind: "none" })],
  [0x0f000000, 0x0a000000, (word) => ({ kind: "branch", distance: ((word << 8) >> 6) + 8 })],
  [0x0fffffff, 0x012fff1e, () => ({ kind: "return" })], // bx lr
  [0x0ffffff0, 0x012fff10, () => ({ kind: "computed-jump" })], // bx
  [0x0e108000, 0x08108000, () => ({ kind: "return" })], // ldm {..., pc}
  [0x0ffff000, 0x049df000, () => ({ kind: "return" })], // pop {pc}
  [0x0fff0000, 0x092d0000, (word) => adjust(4 * registerList(word).length, registerList(word))], // push
  [0x0fff0000, 0x08bd0000, (word) => adjust(-4 * registerList(word).length)], // pop
  [0x0fff0000, 0x052d0000, (word) => adjust(word & 0xfff, [destination(word)])], // str r, [sp, #-n]!
  [0x0fff0000, 0x049d0000, (word) => adjust(-(word & 0xfff))], // ldr r, [sp], #n
  [0x0fff00f0, 0x016d00f0, (word) => adjust(splitOffset(word), series(destination(word), 2))], // strd
  [0x0fff00f0, 0x00cd00d0, (word) => adjust(-splitOffset(word))], // ldrd r, [sp], #n
  [0x0fbf0e00, 0x0d2d0a00, (word) => adjust(4 * (word & 0xff), vfpList(word))], // vpush
  [0x0fbf0e00, 0x0cbd0a00, (word) => adjust(-4 * (word & 0xff))], // vpop
  [0x0ffff000, 0x024dd000, (word) => adjust(rotatedImmediate(word))], // sub sp, sp, #n
  [0x0ffff000, 0x028dd000, (word) => adjust(-rotatedImmediate(word))], // add sp, sp, #n
];

export function effectOf(word: number): Effect {
  if (isCall(word)) return { kind: "call" };
  for (const [mask, bits, effect] of patterns) if ((word & mask) >>> 0 === bits) return effect(word);

  const isMultiplyOrExtraAccess = (word & 0x0e000090) === 0x00000090;
  const isCompareOrMiscellaneous = (word & 0x0d800000) === 0x01000000;
  const isArithmetic = (word & 0x0c000000) === 0 && !isMultiplyOrExtraAccess && !isCompareOrMiscellaneous;
  const isLoad = (word & 0x0c100000) === 0x04100000 && accessesMemory(word);
  if (isArithmetic || isLoad) {
    if (destination(word) === PC) return { kind: "computed-jump" };
    if (destination(word) === SP) return { kind: "sets-sp" };
    if (destination(word) === LINK_REGISTER) return { kind: "sets-lr" };
  }
  return { kind: "none" };
}
