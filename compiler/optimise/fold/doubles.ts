// Algebra on doubles, and on their conversions. Each rule is exact, for NaN and -0 too.
import type { Node } from "../lir/lir.ts";
import { double } from "../lir/nodes.ts";
import { fitsInt32, INT_MAX, INT_MIN, magnitude, rangeOf, UINT_MAX } from "../analysis/ranges.ts";
import type { Rule, Rules } from "./builder.ts";
import { isPowerOfTwo } from "./integers.ts";

export const isConversion = (node: Node): boolean =>
  node.op === "f64.convert_i32_s" || node.op === "f64.convert_i32_u";

/** Whether a node rounds its operand towards zero. */
function truncates(node: Node): boolean {
  return node.op === "f64.trunc" || (node.op === "f64.floor" && rangeOf(node.args[0]).low >= 0);
}

/**
 * A division by a whole constant, which by a power of two has become a product. It never rounds up to a whole number, so
 * if its result is truncated, the dividend may be truncated first.
 */
export function quotientOf({
  op,
  args: [dividend, by],
}: Node): { dividend: Node; divisor: number } | undefined {
  if ((op !== "f64.div" && op !== "f64.mul") || by.op !== "const") return undefined;
  const divisor = op === "f64.div" ? by.value : 1 / by.value;
  const isExact = op === "f64.div" || isPowerOfTwo(divisor);
  return isExact && divisor > 1 && (divisor | 0) === divisor ? { dividend, divisor } : undefined;
}

/** Arithmetic turns the NaN that stands for undefined into a plain one, so it stays if it may meet that. */
const unlessMissing = (x: Node, result: () => Node = () => x): Node | undefined =>
  !rangeOf(x).nan || rangeOf(x).isNumber || /^f64\.(add|sub|mul|div|sqrt)$/.test(x.op) ? result() : undefined;

const rounding: Rule = (_, x) => (rangeOf(x).fraction ? undefined : x);

export const doubleRules: Rules = {
  "f64.add": (make, x, y) => {
    if (x.op === "const") return make.op("f64.add", y, x);
    if (y.op === "f64.neg") return make.op("f64.sub", x, y.args[0]);
    return y === double(0) && !rangeOf(x).negativeZero ? unlessMissing(x) : undefined;
  },
  "f64.sub": (make, x, y) => {
    if (y.op === "f64.neg") return make.op("f64.add", x, y.args[0]);
    return y === double(0) ? unlessMissing(x) : undefined;
  },
  "f64.mul": (make, x, y) => {
    if (x.op === "const") return make.op("f64.mul", y, x);
    if (y === double(-1)) return unlessMissing(x, () => make.op("f64.neg", x));
    return y === double(1) ? unlessMissing(x) : undefined;
  },
  "f64.div": (make, x, y) => {
    const exactInverse =
      y.op === "const" && isPowerOfTwo(y.value) && y.value >= 2 ** -500 && y.value <= 2 ** 500;
    return exactInverse ? make.op("f64.mul", x, double(1 / y.value)) : undefined;
  },
  "f64.neg": (_, x) => (x.op === "f64.neg" ? x.args[0] : undefined),
  "f64.abs": (_, x) => (rangeOf(x).low >= 0 && !rangeOf(x).negativeZero && !rangeOf(x).nan ? x : undefined),
  "f64.floor": rounding,
  "f64.ceil": rounding,
  "f64.trunc": rounding,
  "f32.demote_f64": (_, x) => (x.op === "f64.promote_f32" ? x.args[0] : undefined),
  "f64.convert_i32_u": (make, x) => (rangeOf(x).low >= 0 ? make.op("f64.convert_i32_s", x) : undefined),
  "f64.convert_i32_s": (_, x) => {
    if (x.op !== "i32.trunc_sat_f64_s") return undefined;
    const range = rangeOf(x.args[0]);
    // Going back from a rounding would undo the cheap way to compute it.
    const isRounding = /floor|ceil|trunc/.test(x.args[0].op);
    return fitsInt32(range) && !range.negativeZero && !isRounding ? x.args[0] : undefined;
  },
  "i32.trunc_sat_f64_s": (make, x) => {
    if (isConversion(x) && fitsInt32(rangeOf(x))) return x.args[0];
    if (x.op === "f64.convert_i32_s") return x.args[0];
    const quotient = quotientOf(x);
    if (quotient && magnitude(rangeOf(quotient.dividend)) <= INT_MAX)
      return make.op("i32.div_s", make.op("i32.trunc_sat_f64_s", quotient.dividend), quotient.divisor);
    return truncates(x) ? make.op("i32.trunc_sat_f64_s", x.args[0]) : undefined;
  },
  "i32.trunc_sat_f64_u": (make, x) => {
    if (isConversion(x) && rangeOf(x).low >= 0) return x.args[0];
    return truncates(x) ? make.op("i32.trunc_sat_f64_u", x.args[0]) : undefined;
  },
  toInt32: (make, x) => {
    if (isConversion(x)) return x.args[0];
    const { low, high } = rangeOf(x);
    if (low > INT_MIN - 1 && high < INT_MAX + 1) return make.op("i32.trunc_sat_f64_s", x);
    if (low >= 0 && high < UINT_MAX + 1) return make.op("i32.trunc_sat_f64_u", x);
    return truncates(x) ? make.convert("toInt32", x.args[0]) : undefined;
  },
  toIndex: (_, x) => (isConversion(x) ? x.args[0] : undefined),
  highWord: (_, x) => (x.op === "fromWords" ? x.args[0] : undefined),
  lowWord: (_, x) => (x.op === "fromWords" ? x.args[1] : undefined),
};
