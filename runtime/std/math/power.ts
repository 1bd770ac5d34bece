// Powers and roots.
import { highWord, peek } from "../../core/intrinsics.ts";
import { multiply, powerOfTwo, roundToEven, tail, wholePower } from "./double-double.ts";
import { extendedExp, extendedLog } from "./exponential.ts";

const MAX_EXACT = 0x20_0000_0000_0000;

function isWhole(value: number): boolean {
  return Math.floor(value) === value;
}

/** For a base that is not negative, and an exponent that is neither 0 nor NaN. */
function powerOfMagnitude(base: number, exponent: number): number {
  if (base === 1) return Math.abs(exponent) === Infinity ? NaN : 1;
  if (base === 0 || base === Infinity || Math.abs(exponent) > 1e20)
    return base > 1 === exponent > 0 ? Infinity : 0;
  if (exponent === 0.5) return Math.sqrt(base);
  if (exponent === 2) return base * base;
  if (exponent === 1 || exponent === -1) return exponent > 0 ? base : 1 / base;
  const product = multiply(extendedLog(base), tail, exponent, 0);
  return extendedExp(product, tail);
}

function generalPower(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  if (base !== base || exponent !== exponent) return NaN;
  const magnitude = powerOfMagnitude(Math.abs(base), exponent);
  if (highWord(base) >= 0) return magnitude;
  if (!isWhole(exponent)) return base === 0 || base === -Infinity ? magnitude : NaN;
  return isWhole(exponent / 2) ? magnitude : -magnitude;
}

export function power(base: number, exponent: number): number {
  if (Math.abs(exponent) <= 1022 && (exponent | 0) === exponent) {
    if (base === 2) return powerOfTwo(exponent | 0);
    // Squaring is exact for as long as whole numbers fit.
    if (exponent >= 0 && roundToEven(base) === base) {
      let result = 1;
      for (let bits = exponent | 0, square = base; bits !== 0; bits >>= 1, square *= square) {
        if ((bits & 1) !== 0) result *= square;
      }
      if (Math.abs(result) < MAX_EXACT) return result;
    }
    if (exponent >= 2 && exponent <= 16 && Math.abs(base) > 1e-15 && Math.abs(base) < 1e15)
      return wholePower(base, exponent | 0);
  }
  return generalPower(base, exponent);
}

export function cbrt(x: number): number {
  const magnitude = Math.abs(x);
  if (magnitude === 0 || !(magnitude < Infinity)) return x;
  const third = multiply(extendedLog(magnitude), tail, 1 / 3, 1.850371707708594e-17);
  const root = extendedExp(third, tail);
  return x < 0 ? -root : root;
}

// Both forms divide by the largest and use Kahan's sum, which gives the same last bit as Node.
export function hypot<N extends number>(...values: N[]): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(peek(values, i)) === Infinity) return Infinity;
    largest = Math.max(largest, Math.abs(peek(values, i)));
  }
  if (largest === 0) return 0;
  let sum = 0;
  let excess = 0;
  for (let i = 0; i < values.length; i++) {
    const scaled = peek(values, i) / largest;
    const term = scaled * scaled - excess;
    excess = sum + term - sum - term;
    sum += term;
  }
  return Math.sqrt(sum) * largest;
}

export function hypotOfTwo(x: number, y: number): number {
  const a = Math.abs(x);
  const b = Math.abs(y);
  const larger = a > b ? a : b;
  if (!(larger > 0 && larger <= Number.MAX_VALUE)) return a === Infinity || b === Infinity ? Infinity : a + b;
  const ratio = (a > b ? b : a) / larger;
  return Math.sqrt(1 + ratio * ratio) * larger;
}
