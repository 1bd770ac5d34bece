// What each operation does to the ranges of its operands.
import { layout } from "../../layout.ts";
import type { Node, Range, Width } from "../../lir/lir.ts";
import { isComparison, isWord } from "../../lir/nodes.ts";

export const INT_MIN = -(2 ** 31);
export const INT_MAX = 2 ** 31 - 1;
export const UINT_MAX = 2 ** 32 - 1;
/** Every integer of this size or less is a double. */
export const EXACT_LIMIT = 2 ** 53;

export function integers(low: number, high: number): Range {
  return { low, high, fraction: false, nan: false, negativeZero: false };
}

const ANY_WORD = integers(INT_MIN, INT_MAX);
const ANY_DOUBLE: Range = {
  low: -Infinity,
  high: Infinity,
  fraction: true,
  nan: true,
  negativeZero: true,
};
const BOOLEAN = integers(0, 1);
export const WIDTH_RANGES: Readonly<Record<Width, Range>> = {
  u8: integers(0, 255),
  s8: integers(-128, 127),
  u16: integers(0, 65535),
  s16: integers(-32768, 32767),
  word: ANY_WORD,
  f32: ANY_DOUBLE,
  f64: ANY_DOUBLE,
};

export function rangeOf(node: Node): Range {
  return node.range ?? (isComparison(node.op) ? BOOLEAN : isWord(node) ? ANY_WORD : ANY_DOUBLE);
}

/** Whether every value is a whole number within the bounds. It may be -0. */
export function within(range: Range, low: number, high: number): boolean {
  return range.low >= low && range.high <= high && !range.fraction && !range.nan;
}

export const fitsInt32 = (range: Range): boolean => within(range, INT_MIN, INT_MAX);
export const fitsUint32 = (range: Range): boolean => within(range, 0, UINT_MAX);
export const magnitude = (range: Range): number => Math.max(-range.low, range.high);
export const excludesZero = (range: Range): boolean => range.low > 0 || range.high < 0;

export function union(a: Range, b: Range): Range {
  if (a === b) return a;
  return {
    low: Math.min(a.low, b.low),
    high: Math.max(a.high, b.high),
    fraction: a.fraction || b.fraction,
    nan: a.nan || b.nan,
    negativeZero: a.negativeZero || b.negativeZero,
  };
}

/** Ranges that share no number describe NaN or code that never runs, and then either's bounds will do. */
export function intersection(a: Range, b: Range): Range {
  if (a === b) return a;
  const fraction = a.fraction && b.fraction;
  let low = Math.max(a.low, b.low);
  let high = Math.min(a.high, b.high);
  if (!fraction) [low, high] = [Math.ceil(low), Math.floor(high)];
  if (low > high) ({ low, high } = a);
  const negativeZero = a.negativeZero && b.negativeZero && low <= 0 && high >= 0;
  return { low, high, fraction, nan: a.nan && b.nan, negativeZero };
}

const wrapped = (low: number, high: number): Range =>
  low < INT_MIN || high > INT_MAX ? ANY_WORD : integers(low, high);

/** The least mask of low bits that covers a number that is not negative. */
export const maskOver = (value: number): number => 2 ** (32 - Math.clz32(value)) - 1;

function corners(a: Range, b: Range, combine: (x: number, y: number) => number): [number, number] {
  const values = [
    combine(a.low, b.low),
    combine(a.low, b.high),
    combine(a.high, b.low),
    combine(a.high, b.high),
  ];
  const low = Math.min(...values);
  return Number.isNaN(low) ? [-Infinity, Infinity] : [low, Math.max(...values)];
}

function shiftCounts(range: Range): Range {
  return within(range, 0, 31) ? range : integers(0, 31);
}

function wordRange(node: Node, a: Range, b: Range): Range {
  switch (node.op) {
    case "i32.add":
      return wrapped(a.low + b.low, a.high + b.high);
    case "i32.sub":
      return wrapped(a.low - b.high, a.high - b.low);
    case "i32.mul": {
      const [low, high] = corners(a, b, (x, y) => x * y);
      return wrapped(node.args[0] === node.args[1] ? Math.max(low, 0) : low, high);
    }
    case "i32.div_u":
      return a.low >= 0 ? integers(0, Math.trunc(a.high / Math.max(b.low, 1))) : ANY_WORD;
    case "i32.div_s":
      return b.low > 0 ? wrapped(...corners(a, b, (x, y) => Math.trunc(x / y))) : ANY_WORD;
    case "i32.rem_u":
      return b.low >= 0 ? integers(0, Math.max(b.high - 1, 0)) : ANY_WORD;
    case "i32.rem_s": {
      const most = Math.max(magnitude(b) - 1, 0);
      return integers(Math.max(Math.min(a.low, 0), -most), Math.min(Math.max(a.high, 0), most));
    }
    case "i32.and":
      if (a.low < 0 && b.low < 0) return ANY_WORD;
      return integers(0, Math.min(a.low < 0 ? INT_MAX : a.high, b.low < 0 ? INT_MAX : b.high));
    case "i32.or":
    case "i32.xor":
      if (a.low < 0 || b.low < 0) return ANY_WORD;
      return integers(0, Math.min(maskOver(a.high | b.high), a.high + b.high));
    case "i32.shl":
      return wrapped(...corners(a, shiftCounts(b), (x, y) => x * 2 ** y));
    case "i32.shr_s":
      return integers(...corners(a, shiftCounts(b), (x, y) => x >> y));
    case "i32.shr_u":
      if (a.low >= 0) return integers(...corners(a, shiftCounts(b), (x, y) => x >> y));
      return wrapped(0, -1 >>> shiftCounts(b).low);
    case "soleUnit":
      return integers(-1, 0xffff);
    case "i32.clz":
      return integers(0, 32);
    case "i32.trunc_sat_f64_s": {
      const saturate = (x: number): number => Math.min(Math.max(Math.trunc(x), INT_MIN), INT_MAX);
      const range = integers(saturate(a.low), saturate(a.high));
      return a.nan ? union(range, integers(0, 0)) : range;
    }
    case "toIndex":
      return fitsInt32(a) ? integers(a.low, a.high) : ANY_WORD;
    case "toInt32": {
      const range = wrapped(Math.trunc(a.low), Math.trunc(a.high));
      return a.nan ? union(range, integers(0, 0)) : range;
    }
    default:
      return ANY_WORD;
  }
}

const mayBeInfinite = (range: Range): boolean => magnitude(range) === Infinity;
const hasMinusSign = (range: Range): boolean => range.low < 0 || range.negativeZero;

function negated(a: Range): Range {
  return { low: -a.high, high: -a.low, fraction: a.fraction, nan: a.nan, negativeZero: !excludesZero(a) };
}

function sum(a: Range, b: Range): Range {
  const [low, high] = corners(a, b, (x, y) => x + y);
  const opposed =
    (a.high === Infinity && b.low === -Infinity) || (a.low === -Infinity && b.high === Infinity);
  const negativeZero = a.negativeZero && b.negativeZero;
  return { low, high, fraction: a.fraction || b.fraction, nan: a.nan || b.nan || opposed, negativeZero };
}

function product(a: Range, b: Range, square: boolean): Range {
  const [least, high] = corners(a, b, (x, y) => (x === 0 || y === 0 ? 0 : x * y));
  const fraction = a.fraction || b.fraction;
  if (square) return { low: Math.max(least, 0), high, fraction, nan: a.nan, negativeZero: false };
  const nan =
    a.nan || b.nan || (mayBeInfinite(a) && !excludesZero(b)) || (mayBeInfinite(b) && !excludesZero(a));
  const negativeZero =
    (hasMinusSign(a) || hasMinusSign(b)) && (fraction || !excludesZero(a) || !excludesZero(b));
  const byPositive = (x: Range, y: Range): boolean => !fraction && y.low > 0 && !x.negativeZero;
  return {
    low: least,
    high,
    fraction,
    nan,
    negativeZero: negativeZero && !byPositive(a, b) && !byPositive(b, a),
  };
}

function rounded(a: Range, round: (x: number) => number): Range {
  const negativeZero = a.negativeZero || (round !== Math.floor && a.fraction && a.low < 0);
  return { low: round(a.low), high: round(a.high), fraction: false, nan: a.nan, negativeZero };
}

function doubleRange(node: Node, a: Range, b: Range): Range {
  switch (node.op) {
    case "f64.convert_i32_s":
      return a;
    case "f64.convert_i32_u":
      return a.low >= 0 ? a : integers(0, UINT_MAX);
    case "f64.add":
      return sum(a, b);
    case "f64.sub":
      return sum(a, negated(b));
    case "f64.neg":
      return negated(a);
    case "f64.mul":
      return product(a, b, node.args[0] === node.args[1]);
    case "f64.div": {
      if (!excludesZero(b)) return ANY_DOUBLE;
      const [low, high] = corners(a, b, (x, y) => x / y);
      const nan = a.nan || b.nan || (mayBeInfinite(a) && mayBeInfinite(b));
      const mayUnderflow = a.low < 0 && (a.fraction || mayBeInfinite(b));
      return { low, high, fraction: true, nan, negativeZero: a.negativeZero || b.low < 0 || mayUnderflow };
    }
    case "remainder": {
      const fraction = a.fraction || b.fraction;
      const most = Math.max(fraction ? magnitude(b) : magnitude(b) - 1, 0);
      const [low, high] = [Math.max(Math.min(a.low, 0), -most), Math.min(Math.max(a.high, 0), most)];
      const nan = a.nan || b.nan || mayBeInfinite(a) || !excludesZero(b);
      return { low, high, fraction, nan, negativeZero: hasMinusSign(a) };
    }
    case "f64.abs":
      return { ...a, low: Math.max(a.low, -a.high, 0), high: magnitude(a), negativeZero: false };
    case "f64.sqrt": {
      const [low, high] = [Math.sqrt(Math.max(a.low, 0)), Math.sqrt(Math.max(a.high, 0))];
      return { low, high, fraction: true, nan: a.nan || a.low < 0, negativeZero: a.negativeZero };
    }
    case "f64.min":
      return { ...union(a, b), high: Math.min(a.high, b.high) };
    case "f64.max":
      return { ...union(a, b), low: Math.max(a.low, b.low) };
    case "f64.floor":
      return rounded(a, Math.floor);
    case "f64.ceil":
      return rounded(a, Math.ceil);
    case "f64.trunc":
      return rounded(a, Math.trunc);
    default:
      return ANY_DOUBLE;
  }
}

/** The range of a node other than a phi, given those of its first two arguments. */
export function resultRange(node: Node, a: Range, b: Range): Range {
  if (node.op === "load") return WIDTH_RANGES[node.width];
  if (node.op === "select") return union(a, b);
  if (isComparison(node.op)) return BOOLEAN;
  return isWord(node) ? wordRange(node, a, b) : doubleRange(node, a, b);
}

/** Whether wrapping a whole number of this range to a word never turns it into a wrong index. */
export function wrapsAsIndex(range: Range): boolean {
  return within(range, layout.maxLength - 2 ** 32, UINT_MAX);
}
