// Cheaper ways to divide. By a constant, that is multiplication by its reciprocal (Granlund and Montgomery, 1994).
import type { Node } from "../lir/lir.ts";
import { plain, valueOf } from "../lir/nodes.ts";
import { INT_MAX, rangeOf } from "../analysis/ranges.ts";
import { asUnsigned } from "../fold/comparisons.ts";
import { constantOperand, isPowerOfTwo, log2 } from "../fold/integers.ts";
import type { Expander, Expanders, Expansion } from "./expansion.ts";

/** The least `shift` from `first` on, and its factor, for which `x * factor >> shift` is right up to `largest`. */
function reciprocal(divisor: number, largest: number, first: number): { factor: number; shift: number } {
  const d = BigInt(divisor);
  for (let shift = first; ; shift++) {
    const scale = 1n << BigInt(shift);
    const factor = scale / d + 1n;
    if ((factor * d - scale) * BigInt(largest) < scale) return { factor: Number(factor), shift };
  }
}

function divideUnsigned(make: Expansion, x: Node, divisor: number): Node {
  const largest = asUnsigned(rangeOf(x)).high;
  const narrow = reciprocal(divisor, largest, 0);
  if (narrow.shift < 32 && narrow.factor * largest < 2 ** 32) {
    return make.op("i32.shr_u", make.op("i32.mul", x, narrow.factor), narrow.shift);
  }
  const { factor, shift } = reciprocal(divisor, largest, 32);
  const high = make.op("multiplyHigh", x, factor);
  if (factor < 2 ** 32) return make.op("i32.shr_u", high, shift - 32);
  // The factor's 33rd bit adds x, halved first so that the sum fits.
  const half = make.op("i32.shr_u", make.op("i32.sub", x, high), 1);
  return make.op("i32.shr_u", make.op("i32.add", high, half), shift - 33);
}

function divideSigned(make: Expansion, x: Node, divisor: number): Node {
  const sign = make.op("i32.shr_s", x, 31);
  if (isPowerOfTwo(divisor)) {
    const bias = make.op("i32.shr_u", divisor === 2 ? x : sign, 32 - log2(divisor));
    return make.op("i32.shr_s", make.op("i32.add", x, bias), log2(divisor));
  }
  const { factor, shift } = reciprocal(divisor, 2 ** 31, 32);
  const high = make.op("multiplyHighSigned", x, factor);
  const product = factor > INT_MAX ? make.op("i32.add", high, x) : high;
  return make.op("i32.sub", make.op("i32.shr_s", product, shift - 32), sign);
}

function byConstant(divide: typeof divideSigned, wanted: "quotient" | "remainder"): Expander {
  return (make, x, y) => {
    const divisor = valueOf(y) ?? 0;
    if (divisor < 2) return undefined;
    const quotient = divide(make, x, divisor);
    return wanted === "quotient" ? quotient : make.op("i32.sub", x, make.op("i32.mul", quotient, y));
  };
}

/** `(i + 1) % length` and the like seldom need a division, or never do. */
function remainder(op: "i32.rem_u" | "i32.rem_s", divide: typeof divideSigned): Expander {
  const dividing = byConstant(divide, "remainder");
  return (make, x, y, node) => {
    const [a, b] = [rangeOf(x), rangeOf(y)];
    const isBelow = (): Node => make.op("i32.lt_u", x, y);
    if (a.low >= 0 && a.high < 2 * b.low) return make.op("select", x, make.op("i32.sub", x, y), isBelow());
    const isStep = (constantOperand(x, "i32.add") ?? 0) > 0;
    if (y.op === "const" || !isStep || b.low < 0 || make.isCompact) return dividing(make, x, y, node);
    return make.choose(
      isBelow(),
      () => x,
      () => make.keep(plain(op, [x, y], make.site)),
    );
  };
}

export const divisionExpanders: Expanders = {
  "i32.div_u": byConstant(divideUnsigned, "quotient"),
  "i32.rem_u": remainder("i32.rem_u", divideUnsigned),
  "i32.div_s": byConstant(divideSigned, "quotient"),
  "i32.rem_s": remainder("i32.rem_s", divideSigned),
};
