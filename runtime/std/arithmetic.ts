// The operators that the processor lacks.
import { fromWords, highWord, lowWord } from "../core/intrinsics.ts";
import { productError, roundToEven } from "./math/double-double.ts";

/** ToInt32, for any double. */
export function toInt32(value: number): number {
  const high = highWord(value);
  const low = lowWord(value);
  // The value is its 53-bit significand, shifted left by this much.
  const shift = ((high >> 20) & 0x7ff) - 1075;
  if (shift > 31 || shift < -52) return 0;
  const top = (high & 0xf_ffff) | 0x10_0000;
  const magnitude =
    shift >= 0
      ? low << shift
      : shift <= -32
        ? top >> (-32 - shift)
        : (top << (32 + shift)) | (low >>> -shift);
  return high < 0 ? (0 - magnitude) | 0 : magnitude;
}

/** Takes off the divisor times each power of two in turn, which is always exact. */
function remainderByHalving(dividend: number, divisor: number): number {
  let multiple = divisor;
  while (multiple * 2 <= dividend) multiple *= 2;
  let rest = dividend;
  for (; multiple >= divisor; multiple /= 2) {
    if (rest >= multiple) rest -= multiple;
    if (multiple === divisor) break;
  }
  return rest;
}

/** `%`, exactly. */
export function remainder(left: number, right: number): number {
  const dividend = Math.abs(left);
  const divisor = Math.abs(right);
  if (dividend < divisor) return left;
  const ratio = dividend / divisor;
  let rest: number;
  if (ratio < 0x4_0000_0000_0000 && dividend < 1e290 && divisor > 1e-270) {
    const quotient = roundToEven(ratio);
    const product = quotient * divisor;
    const isExact = dividend < 0x10_0000_0000_0000 && roundToEven(divisor) === divisor;
    rest = isExact ? dividend - product : dividend - product - productError(quotient, divisor, product);
    if (rest < 0) rest += divisor;
  } else if (dividend < Infinity && divisor > 0) {
    rest = remainderByHalving(dividend, divisor);
  } else {
    return NaN;
  }
  return fromWords(highWord(rest) | (highWord(left) & (1 << 31)), lowWord(rest));
}
