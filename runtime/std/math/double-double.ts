// Arithmetic with twice a double's precision, as a value and a much smaller tail. See Dekker's "A Floating-Point
// Technique for Extending the Available Precision".
import { fromWords, peek } from "../../core/intrinsics.ts";

/** 2^27 + 1, which splits a double into halves whose products are exact. */
const SPLITTER = 0x800_0001;
/** 1.5 * 2^52. Adding it leaves no room for a fraction. */
const ROUNDER = 0x18_0000_0000_0000;

/** The tail of the last result of a function that is said to leave one. */
export let tail = 0;

/** The nearest whole number, for magnitudes below 2^51. */
export function roundToEven(value: number): number {
  return value + ROUNDER - ROUNDER;
}

/** For exponents from -1022 to 1023. */
export function powerOfTwo(exponent: number): number {
  return fromWords((exponent + 1023) << 20, 0);
}

/** A double holds the powers of ten up to this one exactly. */
export const MAX_EXACT_TENS = 22;
const POWERS_OF_TEN: readonly number[] = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
];

export function exactPowerOfTen(exponent: number): number {
  return peek(POWERS_OF_TEN, exponent);
}

/** What was lost when `a + b` was rounded to `sum`. */
export function sumError(a: number, b: number, sum: number): number {
  const part = sum - a;
  return a - (sum - part) + (b - part);
}

function upperHalf(value: number): number {
  const scaled = value * SPLITTER;
  return scaled - (scaled - value);
}

/** What was lost when `a * b` was rounded to `product`. */
export function productError(a: number, b: number, product: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** Adds a smaller number to a larger, and leaves a tail. */
export function addSmall(large: number, small: number): number {
  const sum = large + small;
  tail = large - sum + small;
  return sum;
}

/** Leaves a tail. */
export function multiply(a: number, aTail: number, b: number, bTail: number): number {
  const product = a * b;
  return addSmall(product, productError(a, b, product) + (a * bTail + aTail * b));
}

/** For an exponent from 1 on, and a result well within the range of doubles. Leaves a tail. */
export function wholePower(base: number, exponent: number): number {
  let result = addSmall(base, 0);
  for (let bit = (1 << (31 - Math.clz32(exponent))) >> 1; bit > 0; bit >>= 1) {
    result = multiply(result, tail, result, tail);
    if ((exponent & bit) !== 0) result = multiply(result, tail, base, 0);
  }
  return result;
}

/** Leaves a tail. */
export function divide(a: number, aTail: number, b: number, bTail: number): number {
  const quotient = a / b;
  const product = quotient * b;
  return addSmall(
    quotient,
    (a - product - productError(quotient, b, product) + aTail - quotient * bTail) / b,
  );
}
