// Exponentials and logarithms, by Taylor series after reducing the argument by powers of two.
import { fromWords, highWord, lowWord } from "../../core/intrinsics.ts";
import { addSmall, divide, multiply, powerOfTwo, roundToEven, sumError, tail } from "./double-double.ts";

/** ln 2 in two parts. The first has 32 bits, so its product with an exponent is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const LOG2_E = 1.4426950408889634;
const LOG2_E_TAIL = 2.0355273740931033e-17;
const LOG10_E = 0.4342944819032518;
const LOG10_E_TAIL = 1.098319650216765e-17;
const TWO_THIRDS = 0.6666666666666666;
const TWO_THIRDS_TAIL = 3.700743415417188e-17;
const MIN_NORMAL = 2.2250738585072014e-308;

/** e^(x + xTail) / 2^twos - 1, where `twos` is the whole number nearest to x / ln 2. Leaves a tail. */
function reducedExp(x: number, xTail: number, twos: number): number {
  const near = x - twos * LN2_HIGH;
  const rest = xTail - twos * LN2_LOW;
  const r = near + rest;
  const rTail = sumError(near, rest, r);
  let series = 1 / 39916800 + r * (1 / 479001600 + r * (1 / 6227020800 + r * (1 / 87178291200)));
  series = 1 / 5040 + r * (1 / 40320 + r * (1 / 362880 + r * (1 / 3628800 + r * series)));
  series = 1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r * series)));
  const square = r * r;
  const start = addSmall(r, 0.5 * square);
  return addSmall(start, tail + (square * r * series + rTail * (1 + start)));
}

/** e^(x + xTail). */
export function extendedExp(x: number, xTail: number): number {
  if (!(Math.abs(x) < 746)) return x < 0 ? 0 : x + Infinity;
  const twos = roundToEven(x * LOG2_E);
  const excess = reducedExp(x, xTail, twos);
  const excessTail = tail;
  const sum = addSmall(1, excess);
  // Two factors, since one alone could overflow or be subnormal.
  const half = twos >> 1;
  return (sum + (tail + excessTail)) * powerOfTwo(half) * powerOfTwo((twos | 0) - half);
}

export function exp(x: number): number {
  return extendedExp(x, 0);
}

/** Leaves a tail, for magnitudes between 0 and 40. */
export function expm1(x: number): number {
  if (x === 0) return x;
  if (!(Math.abs(x) < 40)) return exp(x) - 1;
  const twos = roundToEven(x * LOG2_E);
  const scale = powerOfTwo(twos | 0);
  const excess = reducedExp(x, 0, twos) * scale;
  const whole = scale - 1;
  const sum = whole + excess;
  return addSmall(sum, sumError(whole, excess, sum) + sumError(scale, -1, whole) + tail * scale);
}

/** A normal number is m * 2^twos, with m between the square roots of 1/2 and of 2. This gives `twos`. */
function twosIn(x: number): number {
  return (highWord(x) - 0x3fe6_a09e) >> 20;
}

function withoutTwos(x: number, twos: number): number {
  return fromWords(highWord(x) - (twos << 20), lowWord(x));
}

/** The logarithm of a positive, finite number, to about 65 bits. Leaves a tail. */
export function extendedLog(x: number): number {
  const isSubnormal = x < MIN_NORMAL;
  const normal = isSubnormal ? x * 0x10_0000_0000_0000 : x;
  const shift = twosIn(normal);
  const m = withoutTwos(normal, shift);
  const twos = isSubnormal ? shift - 52 : shift;

  // ln m = 2s + 2s^3/3 + 2s^5/5 + ..., where s = (m - 1) / (m + 1).
  const s = divide(m - 1, 0, m + 1, sumError(m, 1, m + 1));
  const sTail = tail;
  const z = multiply(s, sTail, s, sTail);
  const cube = multiply(z, tail, s, sTail);
  const cubeTail = tail;
  let series = 2 / 15 + z * (2 / 17 + z * (2 / 19 + z * (2 / 21 + z * (2 / 23 + z * (2 / 25)))));
  series = z * (2 / 5 + z * (2 / 7 + z * (2 / 9 + z * (2 / 11 + z * (2 / 13 + z * series)))));
  const factor = addSmall(TWO_THIRDS, series);
  const rest = multiply(cube, cubeTail, factor, tail + TWO_THIRDS_TAIL);
  const restTail = tail;

  const fraction = addSmall(2 * s, rest);
  const whole = twos * LN2_HIGH;
  const sum = whole + fraction;
  return addSmall(sum, sumError(whole, fraction, sum) + (tail + restTail + 2 * sTail + twos * LN2_LOW));
}

function isOrdinary(x: number): boolean {
  return x > 0 && x < Infinity;
}

function logOfExtreme(x: number): number {
  return x === 0 ? -Infinity : x > 0 ? Infinity : NaN;
}

export function log(x: number): number {
  if (!(x >= MIN_NORMAL && x < Infinity)) return isOrdinary(x) ? extendedLog(x) : logOfExtreme(x);
  const twos = twosIn(x);
  const f = withoutTwos(x, twos) - 1;
  // The same series, with 2s written as f - f^2/2 + s f^2/2, so that only small terms are rounded.
  const s = f / (2 + f);
  const z = s * s;
  let series = 2 / 13 + z * (2 / 15 + z * (2 / 17 + z * (2 / 19 + z * (2 / 21))));
  series = z * (2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9 + z * (2 / 11 + z * series)))));
  const halfSquare = 0.5 * f * f;
  return twos * LN2_HIGH + (f - (halfSquare - (s * (halfSquare + series) + twos * LN2_LOW)));
}

export function log2(x: number): number {
  return isOrdinary(x) ? multiply(extendedLog(x), tail, LOG2_E, LOG2_E_TAIL) : logOfExtreme(x);
}

export function log10(x: number): number {
  return isOrdinary(x) ? multiply(extendedLog(x), tail, LOG10_E, LOG10_E_TAIL) : logOfExtreme(x);
}

export function log1p(x: number): number {
  if (Math.abs(x) < 1e-9) return x - 0.5 * x * x;
  const sum = 1 + x;
  return isOrdinary(sum) ? extendedLog(sum) + (tail + sumError(1, x, sum) / sum) : logOfExtreme(sum);
}
