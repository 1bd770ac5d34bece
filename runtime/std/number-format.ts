// Numbers as decimal text. Signs and zeros are read from the bits, as some boards take a subnormal for 0.
import { highWord, lowWord, multiplyHigh, unitAt } from "../core/intrinsics.ts";
import { characterOf, newString, setUnit, sliceString } from "../core/strings.ts";
import { type Decimal, ZERO, shortestDigits } from "./digits.ts";

const MINUS = 45;

export function isZero(value: number): boolean {
  return ((highWord(value) << 1) | lowWord(value)) === 0;
}

export function signText(value: number): string {
  return highWord(value) < 0 && !isZero(value) ? "-" : "";
}

export function zeros(count: number): string {
  const text = newString(count > 0 ? count | 0 : 0);
  for (let i = 0; i < text.length; i++) setUnit(text, i, ZERO);
  return text;
}

/** An unsigned division by ten. */
function tenth(value: number): number {
  return multiplyHigh(value, 0xcccc_cccd | 0) >>> 3;
}

function int32ToText(value: number): string {
  if (value >>> 0 < 10) return characterOf(ZERO + value);
  const magnitude = value < 0 ? -value | 0 : value;
  let length = value < 0 ? 2 : 1;
  for (let rest = tenth(magnitude); rest !== 0; rest = tenth(rest)) length = (length + 1) | 0;
  const text = newString(length);
  setUnit(text, 0, MINUS);
  for (let rest = magnitude; rest !== 0;) {
    const higher = tenth(rest);
    length = (length - 1) | 0;
    setUnit(text, length, ZERO + rest - Math.imul(higher, 10));
    rest = higher;
  }
  return text;
}

/** A whole number from 0 to 10^15. */
export function wholeToText(value: number): string {
  const high = (value / 1e9) | 0;
  const low = int32ToText((value - high * 1e9) | 0);
  return high === 0 ? low : int32ToText(high) + zeros(9 - low.length) + low;
}

/** Most numbers that people print have at most 15 digits, which a double's own arithmetic can confirm. */
export function digitsOf(value: number): Decimal {
  const magnitude = Math.abs(value);
  if (magnitude >= 1e-7 && magnitude < 1e15) {
    let scale = 1;
    for (let places = 0; magnitude * scale < 1e15; places = (places + 1) | 0, scale *= 10) {
      const whole = magnitude * scale + 0x10_0000_0000_0000 - 0x10_0000_0000_0000;
      if (whole / scale !== magnitude) continue;
      const text = wholeToText(whole);
      let count = text.length;
      while (unitAt(text, (count - 1) | 0) === ZERO) count = (count - 1) | 0;
      return { digits: sliceString(text, 0, count), point: (text.length - places) | 0 };
    }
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
