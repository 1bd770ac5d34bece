// Sets of numbers, as an interval and what else may be in it.
import type { Comparison } from "../hir/hir.ts";

/** The bounds hold for every value but NaN. */
export interface Range {
  readonly low: number;
  readonly high: number;
  readonly fraction: boolean;
  readonly nan: boolean;
  readonly negativeZero: boolean;
  /** In the low IR: its NaN is not the one that stands for undefined. Any operation on ranges may forget this. */
  readonly isNumber?: boolean;
}

export const INT_MIN = -(2 ** 31);
export const INT_MAX = 2 ** 31 - 1;
export const UINT_MAX = 2 ** 32 - 1;

/** The bounds take in 0 whenever -0 is possible. They are crossed when NaN is the only value. */
export function range(low: number, high: number, fraction = false, nan = false, negativeZero = false): Range {
  if (low > high) return { low: Infinity, high: -Infinity, fraction: false, nan, negativeZero: false };
  return {
    low: low + 0,
    high: high + 0,
    fraction: fraction && !(low === high && Math.floor(low) === low),
    nan,
    negativeZero: negativeZero && low <= 0 && high >= 0,
  };
}

export const integers = (low: number, high: number): Range => range(low, high);
export const ANY_RANGE = range(-Infinity, Infinity, true, true, true);
export const INT32 = integers(INT_MIN, INT_MAX);
export const UINT32 = integers(0, UINT_MAX);
export const SAFE = integers(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
export const ONLY_NAN = range(1, 0, false, true);

export function exactly(value: number): Range {
  if (Number.isNaN(value)) return ONLY_NAN;
  return range(value, value, Math.floor(value) !== value, false, Object.is(value, -0));
}

export const isEmpty = (a: Range): boolean => a.low > a.high && !a.nan;
export const hasZero = (a: Range): boolean => a.low <= 0 && a.high >= 0;
export const hasInfinity = (a: Range): boolean => a.low === -Infinity || a.high === Infinity;
export const hasNegative = (a: Range): boolean => a.low < 0 || a.negativeZero;
export const magnitude = (a: Range): number => Math.max(-a.low, a.high);

/** Whether all of its values are whole and inside `outer`, with -0 taken as 0. */
export const isWholeIn = (a: Range, outer: Range): boolean =>
  !a.fraction && !a.nan && a.low >= outer.low && a.high <= outer.high;

export function onlyValue(a: Range): number | undefined {
  if (a.low > a.high) return a.nan ? NaN : undefined;
  return a.low === a.high && !a.nan && !a.negativeZero ? a.low : undefined;
}

export function covers(a: Range, b: Range): boolean {
  const flags = (a.fraction || !b.fraction) && (a.nan || !b.nan) && (a.negativeZero || !b.negativeZero);
  return flags && a.low <= b.low && a.high >= b.high;
}

export function union(a: Range, b: Range): Range {
  if (covers(a, b)) return a;
  return {
    low: Math.min(a.low, b.low),
    high: Math.max(a.high, b.high),
    fraction: a.fraction || b.fraction,
    nan: a.nan || b.nan,
    negativeZero: a.negativeZero || b.negativeZero,
  };
}

/** The part of `a` from `low` to `high`. */
export function clip(a: Range, low: number, high: number, keepNan = false, fraction = a.fraction): Range {
  const from = Math.max(a.low, low);
  const to = Math.min(a.high, high);
  const nan = a.nan && keepNan;
  if (fraction) return range(from, to, true, nan, a.negativeZero);
  return range(Math.ceil(from), Math.floor(to), false, nan, a.negativeZero);
}

/** The numbers that are in both. */
export function overlapOf(a: Range, b: Range): Range {
  const both = clip(a, b.low, b.high, b.nan, a.fraction && b.fraction);
  return { ...both, negativeZero: both.negativeZero && b.negativeZero };
}

/** The part of `a` for which `a operator b` can come out as `holds`. */
export function compared(a: Range, operator: Comparison, b: Range, holds: boolean): Range {
  if (!holds && b.nan) return a;
  const below = operator.startsWith("<") === holds;
  const strict = (operator.length === 1) === holds;
  const bound = below ? b.high : b.low;
  // A whole number strictly beyond a bound is at least a step beyond it, as long as steps are exact.
  const steps = strict && !a.fraction && Math.abs(bound) <= Number.MAX_SAFE_INTEGER;
  const edge = !steps ? bound : below ? Math.ceil(bound) - 1 : Math.floor(bound) + 1;
  const kept = below ? clip(a, -Infinity, edge, !holds) : clip(a, edge, Infinity, !holds);
  if (strict && kept.low === bound && kept.high === bound) return clip(a, 1, 0, !holds);
  return strict && bound === 0 ? { ...kept, negativeZero: false } : kept;
}

/** The part of `a` that can differ from `value`. */
export function without(a: Range, value: number): Range {
  if (a.low === value && a.high === value) return clip(a, 1, 0, true);
  const rest = value === 0 ? { ...a, negativeZero: false } : a;
  if (a.fraction || Math.abs(value) > Number.MAX_SAFE_INTEGER) return rest;
  return clip(rest, a.low === value ? value + 1 : a.low, a.high === value ? value - 1 : a.high, true);
}

export function printRange({ low, high, fraction, nan, negativeZero }: Range): string {
  return `[${low}, ${high}${fraction ? " fraction" : ""}${nan ? " NaN" : ""}${negativeZero ? " -0" : ""}]`;
}
