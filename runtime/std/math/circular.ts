// Sine, cosine and tangent, by Taylor series after taking whole quarter turns off the angle.
import { highWord, peek, poke, unlikely } from "../../core/intrinsics.ts";
import { addSmall, divide, multiply, powerOfTwo, roundToEven, sumError, tail } from "./double-double.ts";

export const HALF_PI = 1.5707963267948966;
export const HALF_PI_TAIL = 6.123233995736766e-17;
/** Pi / 2 again, in parts of 33 bits, whose products with a count below 2^20 are exact. */
const PART_1 = 1.5707963267341256;
const PART_2 = 6.077100506303966e-11;
const PART_3 = 2.0222662487111665e-21;
const PART_4 = 8.4784276603689e-32;
const DIGIT = 0x100_0000;

/** The fraction of 2 / pi, in digits of 24 bits. */
const TWO_OVER_PI: readonly number[] = [
  0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb,
  0xc561b7, 0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5,
  0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8,
  0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d,
  0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b,
];
const PRODUCT_DIGITS = 8;

/** How many quarter turns the last reduction took off. Only the two low bits count. */
let quadrant = 0;

/** Payne and Hanek's reduction: multiplies by just those digits of 2 / pi that land near the point. */
function reduceHuge(x: number): number {
  unlikely();
  const top = ((((highWord(x) >> 20) & 0x7ff) - 1023) / 24) | 0;
  const digits = [0, 0, 0, 0, 0, 0, 0, 0];
  let carry = 0;
  for (let place = PRODUCT_DIGITS - 1; place >= 0; place--) {
    let rest = x * powerOfTwo(-24 * top);
    for (let index = top - 1 + place; rest !== 0 && index >= 0; index--) {
      const piece = Math.trunc(rest);
      carry += piece * peek(TWO_OVER_PI, index);
      rest = (rest - piece) * DIGIT;
    }
    // Signed digits leave the fraction between -1/2 and 1/2.
    const above = roundToEven(carry / DIGIT);
    poke(digits, place, carry - above * DIGIT);
    carry = above;
  }
  quadrant = peek(digits, 0) | 0;
  let fraction = 0;
  let error = 0;
  for (let place = 1; place < PRODUCT_DIGITS; place++) {
    const term = peek(digits, place) * powerOfTwo(-24 * place);
    error += sumError(fraction, term, fraction + term);
    fraction += term;
  }
  return multiply(fraction, error, HALF_PI, HALF_PI_TAIL);
}

/** The angle from the nearest quarter turn. Sets `quadrant`, and leaves a tail. */
function reduce(x: number): number {
  if (!(Math.abs(x) < 1_600_000)) return Math.abs(x) < Infinity ? reduceHuge(x) : NaN;
  const turns = roundToEven(x * 0.6366197723675814);
  quadrant = turns | 0;
  const first = x - turns * PART_1;
  const second = first - turns * PART_2;
  const error = first - second - turns * PART_2;
  if (Math.abs(second) > 1e-3) return addSmall(second, error - turns * PART_3);
  const third = second - turns * PART_3;
  const rest = sumError(first, -turns * PART_2, second) + sumError(second, -turns * PART_3, third);
  return addSmall(third, rest - turns * PART_4);
}

/** For angles up to pi / 4. These two leave a tail. */
function nearSine(x: number, xTail: number): number {
  const z = x * x;
  let series = -1 / 39916800 + z * (1 / 6227020800 + z * (-1 / 1307674368000 + z * (1 / 355687428096000)));
  series = -1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z * (1 / 362880 + z * series)));
  return addSmall(x, x * z * series + xTail * (1 - 0.5 * z));
}

function nearCosine(x: number, xTail: number): number {
  const z = x * x;
  let series = 1 / 479001600 + z * (-1 / 87178291200 + z * (1 / 20922789888000));
  series = 1 / 24 + z * (-1 / 720 + z * (1 / 40320 + z * (-1 / 3628800 + z * series)));
  const start = 1 - 0.5 * z;
  return addSmall(start, 1 - start - 0.5 * z + (z * z * series - x * xTail));
}

/** The sine of an angle plus some quarter turns. */
function turnedSine(x: number, quarters: number): number {
  const angle = reduce(x);
  const turns = (quadrant + quarters) | 0;
  const value = (turns & 1) === 0 ? nearSine(angle, tail) : nearCosine(angle, tail);
  return (turns & 2) === 0 ? value : -value;
}

export function sin(x: number): number {
  return x === 0 ? x : turnedSine(x, 0);
}

export function cos(x: number): number {
  return turnedSine(x, 1);
}

/** The tangent of an angle up to pi / 4, or else its reciprocal. */
function nearTangent(x: number, xTail: number, isInverted: boolean): number {
  const sine = nearSine(x, xTail);
  const sineTail = tail;
  const cosine = nearCosine(x, xTail);
  return isInverted ? divide(cosine, tail, sine, sineTail) : divide(sine, sineTail, cosine, tail);
}

export function tan(x: number): number {
  if (Math.abs(x) < 1e-9) return x;
  const angle = reduce(x);
  const isOdd = (quadrant & 1) !== 0;
  if (!(Math.abs(angle) > 0.7))
    return isOdd ? -nearTangent(angle, tail, true) : nearTangent(angle, tail, false);
  // The series are at their worst near pi / 4, so measure from there instead.
  const sign = angle < 0 ? -1 : 1;
  const t = nearTangent(HALF_PI / 2 - sign * angle + (HALF_PI_TAIL / 2 - sign * tail), 0, false);
  return sign * (isOdd ? -1 - (2 * t) / (1 - t) : 1 - (2 * t) / (1 + t));
}
