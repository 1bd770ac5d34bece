// Interval arithmetic on JavaScript's numbers. Rounding is monotonic, so computing on the bounds is sound.
import type { BinaryOperator, Comparison, UnaryOperator } from "../hir/hir.ts";
import type { Range } from "../lir/lir.ts";

export type { Range };

const INT_MIN = -(2 ** 31);
const INT_MAX = 2 ** 31 - 1;
const UINT_MAX = 2 ** 32 - 1;

/** The bounds take in 0 whenever -0 is possible. They are crossed when NaN is the only value. */
function range(low: number, high: number, fraction = false, nan = false, negativeZero = false): Range {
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
const ONLY_NAN = range(1, 0, false, true);

export function exactly(value: number): Range {
  if (Number.isNaN(value)) return ONLY_NAN;
  return range(value, value, Math.floor(value) !== value, false, Object.is(value, -0));
}

export const isEmpty = (a: Range): boolean => a.low > a.high && !a.nan;
export const hasZero = (a: Range): boolean => a.low <= 0 && a.high >= 0;
const hasInfinity = (a: Range): boolean => a.low === -Infinity || a.high === Infinity;
const hasNegative = (a: Range): boolean => a.low < 0 || a.negativeZero;
const magnitude = (a: Range): number => Math.max(-a.low, a.high);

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

export function hull(a: Range, b: Range): Range {
  if (covers(a, b)) return a;
  const negativeZero = a.negativeZero || b.negativeZero;
  return range(
    Math.min(a.low, b.low),
    Math.max(a.high, b.high),
    a.fraction || b.fraction,
    a.nan || b.nan,
    negativeZero,
  );
}

/** The part of `a` from `low` to `high`. */
export function clip(a: Range, low: number, high: number, keepNan = false, fraction = a.fraction): Range {
  const from = Math.max(a.low, low);
  const to = Math.min(a.high, high);
  const nan = a.nan && keepNan;
  if (fraction) return range(from, to, true, nan, a.negativeZero);
  return range(Math.ceil(from), Math.floor(to), false, nan, a.negativeZero);
}

// Steps are closest just below int32's edge, so that a bound raised once still leaves room for a sum.
const THRESHOLDS = [
  0,
  1,
  255,
  65535,
  2 ** 24 - 1,
  2 ** 28,
  2 ** 29,
  2 ** 30 - 1,
  3 * 2 ** 29,
  INT_MAX,
  UINT_MAX,
];
// Adding a modest number to these rounds back to them, which proves that a counter stays finite.
const FAR_THRESHOLDS = [2 ** 53, 2 ** 100, Infinity];

/** Pushes each bound that has moved out to a threshold, so that a value cannot go on growing for long. */
export function widen(before: Range, after: Range): Range {
  if (before.low > before.high) return after;
  const reach = (bound: number, slack: number): number => {
    if (bound <= 0) return 0;
    const near = after.fraction ? [] : THRESHOLDS.map((threshold) => threshold + slack);
    return [...near, ...FAR_THRESHOLDS].find((threshold) => threshold >= bound) ?? Infinity;
  };
  const low = after.low < before.low ? -reach(-after.low, 1) : after.low;
  const high = after.high > before.high ? reach(after.high, 0) : after.high;
  return range(low, high, after.fraction, after.nan, after.negativeZero);
}

/** The range of `a | 0`. */
export function truncated(a: Range): Range {
  if (a.low > a.high) return exactly(0);
  if (a.low <= INT_MIN - 1 || a.high >= INT_MAX + 1)
    return a.low === a.high && !a.nan ? exactly(a.low | 0) : INT32;
  const whole = integers(Math.trunc(a.low), Math.trunc(a.high));
  return a.nan ? hull(whole, exactly(0)) : whole;
}

function negated(a: Range): Range {
  return range(-a.high, -a.low, a.fraction, a.nan, hasZero(a));
}

function sum(a: Range, b: Range, negativeZero: boolean): Range {
  const opposed =
    (a.high === Infinity && b.low === -Infinity) || (a.low === -Infinity && b.high === Infinity);
  const low = a.low + b.low;
  const high = a.high + b.high;
  const nan = a.nan || b.nan || opposed;
  return range(
    Number.isNaN(low) ? -Infinity : low,
    Number.isNaN(high) ? Infinity : high,
    a.fraction || b.fraction,
    nan,
    negativeZero,
  );
}

function corners(a: Range, b: Range, apply: (x: number, y: number) => number): [number, number] {
  const values = [apply(a.low, b.low), apply(a.low, b.high), apply(a.high, b.low), apply(a.high, b.high)];
  const known = values.map((value) => (Number.isNaN(value) ? 0 : value));
  return [Math.min(...known), Math.max(...known)];
}

const signsMayDiffer = (a: Range, b: Range): boolean =>
  (hasNegative(a) && b.high >= 0) || (hasNegative(b) && a.high >= 0);

function product(a: Range, b: Range): Range {
  const nan = a.nan || b.nan || (hasZero(a) && hasInfinity(b)) || (hasZero(b) && hasInfinity(a));
  const zeroWith = (x: Range, y: Range): boolean =>
    (hasZero(x) && hasNegative(y)) || (x.negativeZero && y.high >= 0);
  const underflows = a.fraction && b.fraction && signsMayDiffer(a, b);
  return range(
    ...corners(a, b, (x, y) => x * y),
    a.fraction || b.fraction,
    nan,
    zeroWith(a, b) || zeroWith(b, a) || underflows,
  );
}

function quotient(a: Range, b: Range): Range {
  const nan = a.nan || b.nan || (hasZero(a) && hasZero(b)) || (hasInfinity(a) && hasInfinity(b));
  const vanishes = a.fraction || hasInfinity(b);
  const negativeZero = vanishes ? signsMayDiffer(a, b) : a.negativeZero || (hasZero(a) && b.low < 0);
  if (!hasZero(b) && !(hasInfinity(a) && hasInfinity(b))) {
    return range(...corners(a, b, (x, y) => x / y), true, nan, negativeZero);
  }
  return range(a.low >= 0 && !hasNegative(b) ? 0 : -Infinity, Infinity, true, nan, negativeZero);
}

function remainder(a: Range, b: Range): Range {
  const fraction = a.fraction || b.fraction;
  const limit = Math.max(0, magnitude(b) - (fraction || magnitude(b) > UINT_MAX ? 0 : 1));
  const nan = a.nan || b.nan || hasZero(b) || hasInfinity(a);
  return range(
    Math.max(Math.min(a.low, 0), -limit),
    Math.min(Math.max(a.high, 0), limit),
    fraction,
    nan,
    hasNegative(a),
  );
}

/** The least run of low bits that holds every value of both, signs aside. */
const bitMask = (a: Range, b: Range): number =>
  2 ** (32 - Math.clz32(Math.max(a.high, b.high, ~a.low, ~b.low))) - 1;

function bitwise(operator: BinaryOperator, a: Range, b: Range): Range {
  const count = b.low >= 0 && b.high <= 31 ? b : b.low === b.high ? exactly(b.low & 31) : integers(0, 31);
  const orInt32 = (bounds: [number, number]): Range => truncated(integers(...bounds));
  const mask = bitMask(a, b);
  switch (operator) {
    case "&":
      if (a.low < 0 && b.low < 0) return integers(-mask - 1, Math.max(a.high, b.high));
      return integers(0, Math.min(a.low < 0 ? INT_MAX : a.high, b.low < 0 ? INT_MAX : b.high));
    case "<<":
      return orInt32(corners(a, count, (x, y) => x * 2 ** y));
    case ">>":
      return integers(...corners(a, count, (x, y) => x >> y));
    case ">>>":
      return a.low < 0
        ? integers(0, UINT_MAX >>> count.low)
        : integers(a.low >>> count.high, a.high >>> count.low);
    case "imul": {
      const exact = integers(...corners(a, b, (x, y) => x * y));
      return isWholeIn(exact, INT32) ? exact : INT32;
    }
    default:
      if (onlyValue(b) === 0) return a;
      return integers(a.low < 0 || b.low < 0 ? -mask - 1 : 0, mask);
  }
}

const EXACT: Record<BinaryOperator, (x: number, y: number) => number> = {
  "+": (x, y) => x + y,
  "-": (x, y) => x - y,
  "*": (x, y) => x * y,
  "/": (x, y) => x / y,
  "%": (x, y) => x % y,
  "&": (x, y) => x & y,
  "|": (x, y) => x | y,
  "^": (x, y) => x ^ y,
  "<<": (x, y) => x << y,
  ">>": (x, y) => x >> y,
  ">>>": (x, y) => x >>> y,
  imul: Math.imul,
  min: Math.min,
  max: Math.max,
};

export const isBitwise = (operator: BinaryOperator): boolean => /^[&|^<>i]/.test(operator);

export function binaryRange(operator: BinaryOperator, a: Range, b: Range): Range {
  const [x, y] = [onlyValue(a), onlyValue(b)];
  if (x !== undefined && y !== undefined) return exactly(EXACT[operator](x, y));
  if (operator === ">>>" && isWholeIn(a, UINT32) && onlyValue(b) === 0) return integers(a.low, a.high);
  if (isBitwise(operator)) return bitwise(operator, truncated(a), truncated(b));
  if (a.low > a.high || b.low > b.high) return ONLY_NAN;
  switch (operator) {
    case "+":
      return sum(a, b, a.negativeZero && b.negativeZero);
    case "-":
      return sum(a, negated(b), a.negativeZero && hasZero(b));
    case "*":
      return product(a, b);
    case "/":
      return quotient(a, b);
    case "%":
      return remainder(a, b);
    default: {
      const pick = EXACT[operator];
      const both = hull(a, b);
      // max(-0, 0) is 0, so a floor of zero that is not itself -0 clears the sign.
      const cleared = operator === "max" && (!hasNegative(a) || !hasNegative(b));
      return range(
        pick(a.low, b.low),
        pick(a.high, b.high),
        both.fraction,
        both.nan,
        both.negativeZero && !cleared,
      );
    }
  }
}

export function unaryRange(operator: UnaryOperator, a: Range): Range {
  if (operator === "clz32") return integers(0, 32);
  if (operator === "~") return integers(~truncated(a).high, ~truncated(a).low);
  if (a.low > a.high) return a;
  const roundsToNegativeZero = a.negativeZero || (a.fraction && a.low < 0 && a.high > -1);
  switch (operator) {
    case "neg":
      return negated(a);
    case "abs":
      return range(
        hasZero(a) ? 0 : Math.min(Math.abs(a.low), Math.abs(a.high)),
        magnitude(a),
        a.fraction,
        a.nan,
      );
    case "sqrt":
      return range(
        Math.sqrt(Math.max(a.low, 0)),
        a.high < 0 ? -1 : Math.sqrt(a.high),
        true,
        a.nan || a.low < 0,
        a.negativeZero,
      );
    case "fround":
      return range(Math.fround(a.low), Math.fround(a.high), a.fraction, a.nan, roundsToNegativeZero);
    default: {
      const negativeZero = operator === "floor" ? a.negativeZero : roundsToNegativeZero;
      return range(Math[operator](a.low), Math[operator](a.high), false, a.nan, negativeZero);
    }
  }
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
