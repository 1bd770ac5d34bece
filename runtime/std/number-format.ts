// Numbers as decimal text. Signs and zeros are read from the bits, as some boards take a subnormal for 0.
import {
  fromWords,
  highWord,
  lowWord,
  multiplyHigh,
  peek,
  poke,
  unitAt,
  unlikely,
} from "../core/intrinsics.ts";
import { newShortString, setUnit, sliceString } from "../core/strings.ts";
import { type Decimal, ZERO, shortestDigits } from "./digits.ts";
import { exactPowerOfTen, productError, roundToEven } from "./math/double-double.ts";

export const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";
const MINUS = 45;
const ZEROS = "000000000000000000000000";
/** More than the rounding errors in `digitsOf`, in units of the 17th digit. */
const DOUBT = 1e-6;

export function isZero(value: number): boolean {
  return ((highWord(value) << 1) | lowWord(value)) === 0;
}

export function signText(value: number): string {
  return highWord(value) < 0 && !isZero(value) ? "-" : "";
}

export function zeros(count: number): string {
  if (count <= ZEROS.length) return sliceString(ZEROS, 0, count | 0);
  return ZEROS + zeros(count - ZEROS.length);
}

/** An unsigned division by ten. */
function tenth(value: number): number {
  return multiplyHigh(value, 0xcccc_cccd | 0) >>> 3;
}

/** Scores and coordinates are printed again and again, so the texts of those from this one on are kept. */
const FIRST_KEPT = -128;
const KEPT_COUNT = 1152;
const keptTexts = new Array<string>(KEPT_COUNT).fill("");

function int32ToText(value: number): string {
  const index = (value - FIRST_KEPT) >>> 0;
  if (index >= KEPT_COUNT) return spellInt32(value);
  const text = peek(keptTexts, index);
  return text.length === 0 ? spellAndKeep(value) : text;
}

function spellAndKeep(value: number): string {
  unlikely();
  const text = spellInt32(value);
  poke(keptTexts, (value - FIRST_KEPT) | 0, text);
  return text;
}

/** Of an unsigned number. */
function digitCount(value: number): number {
  if (value < 1e4) return value < 100 ? (value < 10 ? 1 : 2) : value < 1000 ? 3 : 4;
  if (value < 1e7) return value < 1e5 ? 5 : value < 1e6 ? 6 : 7;
  return value < 1e8 ? 8 : value < 1e9 ? 9 : 10;
}

function spellInt32(value: number): string {
  let rest = value < 0 ? -value | 0 : value;
  let index = digitCount(rest >>> 0) + (value >>> 31);
  const text = newShortString(index);
  setUnit(text, 0, MINUS);
  do {
    const higher = tenth(rest);
    index = (index - 1) | 0;
    setUnit(text, index, ZERO + rest - Math.imul(higher, 10));
    rest = higher;
  } while (rest !== 0);
  return text;
}

/** A whole number below 2^32, in a radix of 2^`bits`. */
export function bitsToText(value: number, bits: number): string {
  let index = 1;
  for (let rest = value >>> bits; rest !== 0; rest >>>= bits) index = (index + 1) | 0;
  const text = newShortString(index);
  for (let rest = value | 0; index > 0; rest >>>= bits) {
    index = (index - 1) | 0;
    setUnit(text, index, unitAt(DIGITS, rest & ((1 << bits) - 1)));
  }
  return text;
}

function joinBillions(billions: number, rest: number): string {
  const low = int32ToText(rest);
  return billions === 0 ? low : int32ToText(billions) + zeros(9 - low.length) + low;
}

/** A whole number from 0 to 10^15. */
export function wholeToText(value: number): string {
  const billions = (value / 1e9) | 0;
  return joinBillions(billions, (value - billions * 1e9) | 0);
}

/** The number that is `billions` * 10^9 + `rest`, over 10^`places`. The rest may be a little out of range. */
function decimalOf(billions: number, rest: number, places: number): Decimal {
  const carry = rest < 0 ? -1 : rest >= 1e9 ? 1 : 0;
  const low = (rest - carry * 1e9) | 0;
  const text = low === 0 ? spellInt32((billions + carry) | 0) : joinBillions((billions + carry) | 0, low);
  let count = text.length;
  while (unitAt(text, (count - 1) | 0) === ZERO) count = (count - 1) | 0;
  return { digits: sliceString(text, 0, count), point: (text.length + (low === 0 ? 9 : 0) - places) | 0 };
}

/**
 * The shortest digits. A number of ordinary size is scaled to 17 of them in double-double arithmetic, and
 * rounded to 15, 16 or 17. That settles it unless it lies very near a boundary, where it takes exact integers.
 */
export function digitsOf(value: number): Decimal {
  const magnitude = Math.abs(value);
  const isPowerOfTwo = ((highWord(value) << 12) | lowWord(value)) === 0;
  if (!(magnitude >= 2e-6 && magnitude < 1e16)) return shortestDigits(value);
  // 1233 / 2^12 is log10(2), near enough that this starts a little too low at most.
  let places = Math.max(15 - (((((highWord(magnitude) >> 20) & 0x7ff) - 1023) * 1233) >> 12), 0);
  while (magnitude * exactPowerOfTen(places) < 1e16) places = (places + 1) | 0;
  const scale = exactPowerOfTen(places);
  const scaled = magnitude * scale;
  const billions = (scaled / 1e9) | 0;
  const rest = scaled - billions * 1e9 + productError(magnitude, scale, scaled);
  const halfStep = fromWords((highWord(magnitude) & 0x7ff0_0000) - (53 << 20), 0) * scale;
  for (let unit = 100; unit >= 1; unit /= 10) {
    const nearest = roundToEven(rest / unit) * unit;
    const distance = Math.abs(rest - nearest);
    if (distance > halfStep + DOUBT) continue;
    // Below a power of two, the doubles lie twice as close.
    const reach = Math.min(isPowerOfTwo ? halfStep / 2 : halfStep, unit / 2);
    if (distance < reach - DOUBT) return decimalOf(billions, nearest | 0, places);
    break;
  }
  return shortestDigits(value);
}

/** The digits with a point after the first `whole` of them, and zeros as needed. */
export function withPoint(digits: string, whole: number): string {
  if (whole >= digits.length) return digits + zeros(whole - digits.length);
  if (whole <= 0) return "0." + zeros(-whole) + digits;
  return sliceString(digits, 0, whole) + "." + sliceString(digits, whole, digits.length);
}

export function withExponent(digits: string, point: number): string {
  return withPoint(digits, 1) + (point > 0 ? "e+" : "e") + int32ToText((point - 1) | 0);
}

function doubleToText(value: number): string {
  if (value !== value) return "NaN";
  if (Math.abs(value) === Infinity) return signText(value) + "Infinity";
  const { digits, point } = digitsOf(value);
  return (
    signText(value) + (point > -6 && point <= 21 ? withPoint(digits, point) : withExponent(digits, point))
  );
}

export function numberToText(value: number): string {
  const integer = value | 0;
  return (integer === 0 ? isZero(value) : integer === value) ? int32ToText(integer) : doubleToText(value);
}
