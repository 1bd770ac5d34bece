// The decimal digits of a double, worked out exactly with integers.
//
// The shortest form is that of Steele and White's "How to Print Floating-Point Numbers Accurately": digits
// are produced until what is left lies within half a step of the number.
import { assumeInteger, highWord, lowWord } from "../core/intrinsics.ts";
import { newString, setUnit, sliceString, writtenUnit } from "../core/strings.ts";
import { BigInteger } from "./big-integer.ts";

export const ZERO = 48;
const NINE = 57;
const MAX_SHORTEST_DIGITS = 17;

/** The number is 0.`digits` times 10^`point`. */
export interface Decimal {
  readonly digits: string;
  readonly point: number;
}

/** A positive double as `remainder / scale * 10^point`, where the fraction is below 1. */
class DigitSource {
  readonly remainder: BigInteger;
  readonly scale: BigInteger;
  /** A quarter of the distance to the next double, on the same scale as the remainder. */
  readonly quarterStep: BigInteger;
  /** How many quarter steps below the number its rounding interval reaches. Above, it is always 2. */
  readonly quartersBelow: number;
  point: number;

  constructor(value: number) {
    const biased = (highWord(value) >> 20) & 0x7ff;
    const high = (highWord(value) & 0xf_ffff) | (biased === 0 ? 0 : 0x10_0000);
    const low = lowWord(value);
    const exponent = Math.max(biased, 1) - 1077;
    const bits = Math.abs(exponent) + 96;
    const remainder = (this.remainder = new BigInteger(bits));
    const scale = (this.scale = new BigInteger(bits));
    const quarterStep = (this.quarterStep = new BigInteger(bits));
    this.quartersBelow = high === 0x10_0000 && low === 0 && biased > 1 ? 1 : 2;
    remainder.shiftIn(0, high);
    remainder.shiftIn(16, low >>> 16);
    remainder.shiftIn(18, (low & 0xffff) << 2);
    scale.shiftIn(0, 1);
    quarterStep.shiftIn(0, 1);

    // 78913 / 2^18 is just below log10(2), so this is right or one too low.
    const point = (Math.imul(remainder.bitLength() + exponent - 1, 78913) >> 18) + 1;
    this.point = point;
    const twos = (exponent - point) | 0;
    scale.multiplyByPowerOfFive(point);
    scale.shiftIn(Math.max(-twos, 0) | 0, 0);
    remainder.multiplyByPowerOfFive(-point | 0);
    remainder.shiftIn(Math.max(twos, 0), 0);
    quarterStep.multiplyByPowerOfFive(-point | 0);
    quarterStep.shiftIn(Math.max(twos, 0), 0);
    if (remainder.compare(scale) >= 0) {
      scale.multiplyAdd(10, 0);
      this.point = point + 1;
    }
  }

  nextDigit(): number {
    this.remainder.multiplyAdd(10, 0);
    return this.remainder.divide(this.scale);
  }

  /** Negative, zero or positive as what is left is below, at or above half of the last digit's unit. */
  compareWithHalf(): number {
    return this.remainder.compareSum(1, this.remainder, 1, this.scale);
  }
}

/** The first `count` digits, after adding one to the last if `up`. Zeros that the carry leaves are cut off. */
function rounded(digits: string, count: number, point: number, up: boolean): Decimal {
  let kept = count;
  while (up && kept > 0 && writtenUnit(digits, kept - 1) === NINE) kept--;
  if (up && kept > 0) setUnit(digits, kept - 1, writtenUnit(digits, kept - 1) + 1);
  const carried = up && kept === 0;
  return { digits: carried ? "1" : sliceString(digits, 0, kept), point: (point + (carried ? 1 : 0)) | 0 };
}

/** The fewest digits that read back as this number. Its sign is ignored, and it is finite and not 0. */
export function shortestDigits(value: number): Decimal {
  const source = new DigitSource(value);
  const { remainder, scale, quarterStep } = source;
  // Reading rounds ties to even, so an even number owns the ends of its interval.
  const ownsEnds = ~lowWord(value) & 1;
  const digits = newString(MAX_SHORTEST_DIGITS);
  for (let count = 1; ; count = (count + 1) | 0) {
    const digit = source.nextDigit();
    setUnit(digits, count - 1, ZERO + digit);
    quarterStep.multiplyAdd(10, 0);
    const canRoundDown = remainder.compareSum(-source.quartersBelow, quarterStep, 0, scale) < ownsEnds;
    const canRoundUp = remainder.compareSum(2, quarterStep, 1, scale) > -ownsEnds;
    if (canRoundDown || canRoundUp) {
      const up = canRoundUp && (!canRoundDown || source.compareWithHalf() > -(digit & 1));
      return rounded(digits, count, source.point, up);
    }
  }
}

/** The number to `count` digits, or to `count` places if `afterPoint`. Ties go up, and final zeros may be left out. */
export function roundedDigits(value: number, count: number, afterPoint: boolean): Decimal {
  const source = new DigitSource(value);
  const wanted = (count + (afterPoint ? source.point : 0)) | 0;
  const length = assumeInteger(Math.max(wanted, 0), 0, 200);
  const digits = newString(length);
  for (let i = 0; i < length; i++) setUnit(digits, i, ZERO + source.nextDigit());
  return rounded(digits, length, source.point, wanted >= 0 && source.compareWithHalf() >= 0);
}
