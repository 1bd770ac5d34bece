// `Number` and `Boolean`, and the methods of their values.
import { argumentCount, fromWords, highWord, lowWord, unitAt } from "../core/intrinsics.ts";
import { characterOf, sliceString } from "../core/strings.ts";
import { toInteger, toNumber } from "./convert.ts";
import { type Decimal, roundedDigits } from "./digits.ts";
import { throwRangeError } from "./errors.ts";
import { localNumberText, type NumberOptions } from "./locale/numbers.ts";
import { exactPowerOfTen, MAX_EXACT_TENS } from "./math/double-double.ts";
import {
  bitsToText,
  DIGITS,
  digitsOf,
  isZero,
  numberToText,
  signText,
  wholeToText,
  withExponent,
  withPoint,
  zeros,
} from "./number-format.ts";
import { parseFloat, parseInt } from "./number-parse.ts";

const MAX_SAFE_INTEGER = 0x1f_ffff_ffff_ffff;

function isFiniteNumber(value: number): boolean {
  return Math.abs(value) < Infinity;
}

function digitText(digit: number): string {
  return characterOf(unitAt(DIGITS, digit | 0));
}

function wholeInRadix(value: number, radix: number): string {
  let text = "";
  let rest = value;
  // As in Node, digits below a double's precision are zeros.
  for (; rest / radix > MAX_SAFE_INTEGER; rest /= radix) text += "0";
  for (; rest > 0x7fff_ffff;) {
    const digit = rest % radix;
    text = digitText(digit) + text;
    rest = (rest - digit) / radix;
  }
  let small = rest | 0;
  do {
    const higher = (small / radix) | 0;
    text = digitText(small - Math.imul(higher, radix)) + text;
    small = higher;
  } while (small > 0);
  return text;
}

/** Gives digits of the fraction until they tell the number from its neighbours. */
function inRadix(value: number, radix: number): string {
  const whole = Math.floor(value);
  let fraction = value - whole;
  if (fraction === 0) return wholeInRadix(whole, radix);
  const next = fromWords(highWord(value) + (lowWord(value) === -1 ? 1 : 0), lowWord(value) + 1);
  let margin = Math.max((next - value) / 2, fromWords(0, 1));
  let text = "";
  while (fraction >= margin && fraction !== 0) {
    fraction *= radix;
    margin *= radix;
    const digit = fraction | 0;
    fraction -= digit;
    text += digitText(digit);
    if ((fraction > 0.5 || (fraction === 0.5 && (digit & 1) !== 0)) && fraction + margin > 1) {
      let kept = text.length;
      while (kept > 0 && unitAt(text, kept - 1) === unitAt(DIGITS, radix - 1)) kept--;
      if (kept === 0) return wholeInRadix(whole + 1, radix);
      text = sliceString(text, 0, kept - 1) + digitText(DIGITS.indexOf(text[kept - 1]) + 1);
      break;
    }
  }
  return wholeInRadix(whole, radix) + (text === "" ? "" : "." + text);
}

/** The digits of a number that is not negative, times 10^`places` and rounded. */
function scaledDigits(value: number, places: number): string {
  const scaled = places <= MAX_EXACT_TENS ? value * exactPowerOfTen(places) : Infinity;
  const nearest = Math.floor(scaled + 0.5);
  // Away from a tie, the product's rounding cannot change the answer.
  if (scaled < 1e12 && Math.abs(scaled - nearest) < 0.499) return wholeToText(nearest);
  if (isZero(value)) return "0";
  const { digits, point } = roundedDigits(value, places, true);
  return digits === "" ? "0" : digits + zeros(point + places - digits.length);
}

function significantDigits(value: number, count: number): Decimal {
  if (isZero(value)) return { digits: zeros(count), point: 1 };
  const { digits, point } = roundedDigits(value, count, false);
  return { digits: digits + zeros(count - digits.length), point };
}

function checkedCount(count: number, least: number, complaint: string): number {
  const integer = toInteger(count);
  if (integer < least || integer > 100) throwRangeError(complaint);
  return integer | 0;
}

export class NumberMethods {
  /** @inherited */
  readonly $endsSearch = true;

  /** @inherited The prototype itself is a wrapper. */
  $primitive = 0;

  get ["constructor"](): unknown {
    return Number;
  }

  toString<T extends number>(this: T, radix?: number): string {
    if (radix === undefined) return numberToText(this);
    const base = toInteger(radix);
    if (base < 2 || base > 36) throwRangeError("toString() radix argument must be between 2 and 36");
    if (base === 10 || !isFiniteNumber(this)) return numberToText(this);
    if (this >= 1 && this >>> 0 === this && (base & (base - 1)) === 0)
      return bitsToText(this | 0, 31 - Math.clz32(base));
    return signText(this) + inRadix(Math.abs(this), base | 0);
  }

  toFixed<T extends number>(this: T, fractionDigits: number = 0): string {
    const places = checkedCount(fractionDigits, 0, "toFixed() digits argument must be between 0 and 100");
    if (!(Math.abs(this) < 1e21)) return numberToText(this);
    const digits = scaledDigits(Math.abs(this), places);
    return signText(this) + withPoint(digits, (digits.length - places) | 0);
  }

  toExponential(this: number, fractionDigits?: number): string {
    if (!isFiniteNumber(this)) return numberToText(this);
    const places = checkedCount(fractionDigits ?? 0, 0, "toExponential() argument must be between 0 and 100");
    const isShortest = fractionDigits === undefined && !isZero(this);
    const { digits, point } = isShortest ? digitsOf(this) : significantDigits(this, (places + 1) | 0);
    return signText(this) + withExponent(digits, point);
  }

  toPrecision(this: number, precision?: number): string {
    if (precision === undefined || !isFiniteNumber(this)) return numberToText(this);
    const count = checkedCount(precision, 1, "toPrecision() argument must be between 1 and 100");
    const { digits, point } = significantDigits(this, count);
    return (
      signText(this) + (point > -6 && point <= count ? withPoint(digits, point) : withExponent(digits, point))
    );
  }

  toLocaleString<L, O extends NumberOptions>(this: number, locale?: L, options?: O): string {
    return localNumberText(this, locale, options);
  }

  valueOf(this: number): number {
    return this;
  }
}

export class BooleanMethods {
  /** @inherited */
  readonly $endsSearch = true;

  /** @inherited */
  $primitive = false;

  get ["constructor"](): unknown {
    return Boolean;
  }

  toString(this: boolean): string {
    return this ? "true" : "false";
  }

  valueOf(this: boolean): boolean {
    return this;
  }
}

function isInteger<T>(value: T): boolean {
  return typeof value === "number" && isFiniteNumber(value) && Math.floor(value) === value;
}

export class Number<T> extends NumberMethods {
  /** @inherited */
  override readonly $endsSearch = true;
  static readonly EPSILON = 2.220446049250313e-16;
  static readonly MAX_SAFE_INTEGER = 0x1f_ffff_ffff_ffff;
  static readonly MIN_SAFE_INTEGER = -0x1f_ffff_ffff_ffff;
  static readonly MAX_VALUE = 1.7976931348623157e308;
  static readonly MIN_VALUE = 5e-324;
  static readonly NaN = NaN;
  static readonly NEGATIVE_INFINITY = -Infinity;
  static readonly POSITIVE_INFINITY = Infinity;
  static readonly parseFloat = parseFloat;
  static readonly parseInt = parseInt;
  static readonly isInteger = isInteger;
  static readonly $methods = NumberMethods.prototype;

  constructor(value?: T) {
    super();
    const number = argumentCount() === 0 ? 0 : toNumber(value);
    if (!(this instanceof Number)) return number as unknown as this;
    this.$primitive = number;
  }

  static isFinite<T>(value: T): boolean {
    return typeof value === "number" && isFiniteNumber(value);
  }

  static isNaN<T>(value: T): boolean {
    return typeof value === "number" && value !== value;
  }

  static isSafeInteger<T>(value: T): boolean {
    return isInteger(value) && Math.abs(value as number) <= MAX_SAFE_INTEGER;
  }
}

export class Boolean<T> extends BooleanMethods {
  /** @inherited */
  override readonly $endsSearch = true;
  static readonly $methods = BooleanMethods.prototype;

  constructor(value?: T) {
    super();
    if (!(this instanceof Boolean)) return !!value as unknown as this;
    this.$primitive = !!value;
  }
}

export function isNaN<T>(value: T): boolean {
  const number = toNumber(value);
  return number !== number;
}

export function isFinite<T>(value: T): boolean {
  return isFiniteNumber(toNumber(value));
}
