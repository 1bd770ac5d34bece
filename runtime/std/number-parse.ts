// Text as a number, rounded correctly.
import { fromWords, unitAt } from "../core/intrinsics.ts";
import { matchesAt } from "../core/strings.ts";
import { BigInteger } from "./big-integer.ts";
import { toText } from "./convert.ts";
import {
  addSmall,
  divide,
  exactPowerOfTen,
  MAX_EXACT_TENS,
  multiply,
  tail,
  wholePower,
} from "./math/double-double.ts";
import { skipSpace, trimEnd } from "./white-space.ts";

const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
/** Setting this bit makes a letter lower case. */
const LOWER = 32;
const LETTER_A = 97;
const LETTER_B = 98;
const LETTER_E = 101;
const LETTER_O = 111;
const LETTER_X = 120;
const NOT_A_DIGIT = 36;
/** No double lies so near a tie that more digits matter, beyond whether they are all zeros. */
const MAX_DIGITS = 780;
const MAX_SAFE_INTEGER = 0x1f_ffff_ffff_ffff;

/** Where the last number that was read ended. */
let numberEnd = 0;

function peekUnit(text: string, index: number): number {
  return index < text.length ? unitAt(text, index) : 0;
}

function digitOf(unit: number): number {
  if ((unit - ZERO) >>> 0 < 10) return unit - ZERO;
  return ((unit | LOWER) - LETTER_A) >>> 0 < 26 ? (unit | LOWER) - LETTER_A + 10 : NOT_A_DIGIT;
}

function digitAt(text: string, index: number): number {
  return digitOf(peekUnit(text, index));
}

function skipSign(text: string, index: number): number {
  const unit = peekUnit(text, index);
  return unit === PLUS || unit === MINUS ? (index + 1) | 0 : index;
}

/** The double nearest to the digits between two indices (a point is passed over), times 10^`exponent`. */
function exactValue(text: string, start: number, end: number, radix: number, exponent: number): number {
  const bits = (Math.imul(Math.min(end - start, MAX_DIGITS * 2), 6) + 4000) | 0;
  const top = new BigInteger(bits);
  const bottom = new BigInteger(bits);
  let count = 0;
  let tens = exponent;
  let hasMore = false;
  for (let i = start; i < end; i++) {
    const digit = digitAt(text, i);
    if (digit >= radix || (digit === 0 && count === 0)) continue;
    if (radix !== 10 || count < MAX_DIGITS) {
      if (radix !== 10 && count > 1024) return Infinity;
      top.multiplyAdd(radix, digit);
      count = (count + 1) | 0;
    } else {
      tens = (tens + 1) | 0;
      hasMore ||= digit !== 0;
    }
  }
  if (count === 0 || count + tens < -324) return 0;
  if (radix === 10 && count + tens > 310) return Infinity;

  bottom.shiftIn(0, 1);
  top.multiplyByPowerOfFive(tens);
  bottom.multiplyByPowerOfFive(-tens | 0);
  const shift = (top.bitLength() - bottom.bitLength()) | 0;
  bottom.shiftIn(Math.max(shift, 0), 0);
  top.shiftIn(Math.max(-shift, 0) | 0, 0);
  let twos = (shift + tens) | 0;
  if (top.compare(bottom) < 0) {
    top.shiftIn(1, 0);
    twos = (twos - 1) | 0;
  }
  if (twos > 1023) return Infinity;
  if (twos < -1075) return 0;

  // Long division, a byte at a time. A subnormal has fewer bits.
  let high = 0;
  let low = 0;
  for (let left = Math.min(53, twos + 1075); left > 0; left -= 8) {
    const step = Math.min(left, 8);
    top.shiftIn(step - 1, 0);
    high = (high << step) | (low >>> (32 - step));
    low = (low << step) | top.divide(bottom);
    top.shiftIn(1, 0);
  }
  if (top.divide(bottom) !== 0 && (hasMore || !top.isZero() || (low & 1) !== 0)) {
    low = (low + 1) | 0;
    if (low === 0) high = (high + 1) | 0;
  }
  // The leading bit, and a carry out of it, add to the exponent.
  return fromWords((high + (Math.max(twos + 1022, 0) << 20)) | 0, low);
}

/**
 * The same for decimal digits, or NaN if that is in doubt. Double-double arithmetic is right to about 100 bits,
 * which settles any number of moderate size that does not lie very near a tie.
 */
function nearValue(text: string, start: number, end: number, exponent: number): number {
  let leading = 0;
  let following = 0;
  let scale = 1;
  let tens = exponent;
  for (let i = start; i < end; i++) {
    const digit = unitAt(text, i) - ZERO;
    if (digit < 0) continue;
    if (leading < 1e14) leading = leading * 10 + digit;
    else if (scale === 1e14) tens = (tens + 1) | 0;
    else {
      following = following * 10 + digit;
      scale *= 10;
    }
  }
  if (Math.abs(tens) > 200) return NaN;
  const shifted = multiply(leading, 0, scale, 0);
  const digits = addSmall(shifted, tail + following);
  const digitsTail = tail;
  const power = powerOfTen(Math.abs(tens));
  const value =
    tens < 0 ? divide(digits, digitsTail, power, tail) : multiply(digits, digitsTail, power, tail);
  return value + tail * (1 + 1e-8) === value ? value : NaN;
}

/** Leaves a tail. */
function powerOfTen(exponent: number): number {
  return exponent > MAX_EXACT_TENS ? wholePower(10, exponent) : addSmall(exactPowerOfTen(exponent), 0);
}

/** Reads digits with an optional point and exponent, or `Infinity`. */
function readUnsigned(text: string, start: number): number {
  let whole = 0;
  let point = -1;
  let end = start;
  for (; end < text.length; end = (end + 1) | 0) {
    const digit = unitAt(text, end) - ZERO;
    if (digit >>> 0 < 10) whole = whole * 10 + digit;
    else if (point < 0 && digit === POINT - ZERO) point = end;
    else break;
  }
  if (end - start === (point < 0 ? 0 : 1)) {
    numberEnd = (start + 8) | 0;
    return numberEnd <= text.length && matchesAt(text, start, "Infinity") ? Infinity : NaN;
  }

  let exponent = 0;
  let at = (end + 1) | 0;
  numberEnd = end;
  if ((peekUnit(text, end) | LOWER) === LETTER_E && digitAt(text, (at = skipSign(text, at))) < 10) {
    for (; digitAt(text, at) < 10; at = (at + 1) | 0) {
      exponent = Math.min(exponent * 10 + digitAt(text, at), 0x2000_0000) | 0;
    }
    if (unitAt(text, (end + 1) | 0) === MINUS) exponent = -exponent | 0;
    numberEnd = at;
  }
  if (point >= 0) exponent = (exponent - (end - point - 1)) | 0;
  if (whole > MAX_SAFE_INTEGER || Math.abs(exponent) > MAX_EXACT_TENS) {
    const value = nearValue(text, start, end, exponent);
    return value === value ? value : exactValue(text, start, end, 10, exponent);
  }
  // Both operands are exact, so one operation rounds correctly.
  const scale = exactPowerOfTen(Math.abs(exponent));
  return exponent < 0 ? whole / scale : whole * scale;
}

function readDecimal(text: string, start: number): number {
  const magnitude = readUnsigned(text, skipSign(text, start));
  return peekUnit(text, start) === MINUS ? -magnitude : magnitude;
}

function readInteger(text: string, start: number, radix: number): number {
  let value = 0;
  let end = start;
  for (; end < text.length; end = (end + 1) | 0) {
    const digit = digitOf(unitAt(text, end));
    if (digit >= radix) break;
    value = value * radix + digit;
  }
  numberEnd = end;
  if (end === start) return NaN;
  return value > MAX_SAFE_INTEGER ? exactValue(text, start, end, radix, 0) : value;
}

/** 16, 8 or 2 after `0x`, `0o` or `0b`, and otherwise 10. */
function radixOfPrefix(text: string, index: number): number {
  if (peekUnit(text, index) !== ZERO) return 10;
  const letter = peekUnit(text, (index + 1) | 0) | LOWER;
  return letter === LETTER_X ? 16 : letter === LETTER_O ? 8 : letter === LETTER_B ? 2 : 10;
}

export function textToNumber(padded: string): number {
  const text = trimEnd(padded);
  const start = skipSpace(text);
  if (start === text.length) return 0;
  const radix = radixOfPrefix(text, start);
  const value = radix === 10 ? readDecimal(text, start) : readInteger(text, (start + 2) | 0, radix);
  return numberEnd === text.length ? value : NaN;
}

export function parseFloat(value: string | undefined): number {
  const text = typeof value === "string" ? value : toText(value);
  return readDecimal(text, skipSpace(text));
}

export function parseInt(value: string | undefined, radix: number = 0): number {
  const text = typeof value === "string" ? value : toText(value);
  const sign = skipSpace(text);
  let start = skipSign(text, sign);
  let base = radix | 0;
  if ((base === 0 || base === 16) && radixOfPrefix(text, start) === 16) {
    base = 16;
    start = (start + 2) | 0;
  }
  if (base === 0) base = 10;
  if (base < 2 || base > 36) return NaN;
  const magnitude = readInteger(text, start, base);
  return peekUnit(text, sign) === MINUS ? -magnitude : magnitude;
}
