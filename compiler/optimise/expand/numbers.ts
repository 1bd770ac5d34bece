// JavaScript's conversions and remainder, each in the cheapest form that the range of its operands allows.
import type { LirProgram, Node } from "../lir/lir.ts";
import { call, double, int, type NodeOf } from "../lir/nodes.ts";
import { INT_MAX, magnitude, rangeOf, within } from "../analysis/ranges.ts";
import { isPowerOfTwo } from "../fold/integers.ts";
import type { Expander, Expanders, Expansion } from "./expansion.ts";

/** Adding 1.5 * 2^52 to a whole number below this leaves it, in two's complement, in the low word of the sum. */
const ONE_STEP_LIMIT = 2 ** 51;
/** Below this, adding 1.5 * 2^84 and taking it away again rounds to a multiple of 2^32. */
const TWO_STEP_LIMIT = 2 ** 83;
/** Below this, the quotient of two whole numbers, multiplied back, is exact. */
const DIVIDEND_LIMIT = 2 ** 52;
/** The high word of 2^31. As unsigned, only that of a number from 0 up to there is below it. */
const WORD_LIMIT_HIGH = 0x41e00000;

/** A product, or a sum with one, as in a hash. */
const isScaled = (node: Node): boolean => [node, ...node.args].some(({ op }) => op === "f64.mul");

const isIntegral = (node: Node): boolean =>
  (node as NodeOf<"toInt32">).integral || node.args.every((arg) => !rangeOf(arg).fraction);

/** Rounds a number to a multiple of `bias / 2^52`, by pushing its low bits out of a sum. */
const roundWith = (make: Expansion, x: Node, bias: number): Node =>
  make.op("f64.sub", make.op("f64.add", x, double(bias)), double(bias));

/** A whole number below TWO_STEP_LIMIT, modulo 2^32. */
function wrap(make: Expansion, x: Node): Node {
  if (magnitude(rangeOf(x)) >= ONE_STEP_LIMIT) x = make.op("f64.sub", x, roundWith(make, x, 1.5 * 2 ** 84));
  return make.op("lowWord", make.op("f64.add", x, double(1.5 * 2 ** 52)));
}

/** Whether a double's size is below a power of two, and it is not NaN. */
function isSizeBelow(make: Expansion, x: Node, limit: number): Node {
  const range = rangeOf(x);
  if (magnitude(range) < limit && !range.nan) return int(1);
  return make.op("f64.lt", range.low >= 0 ? x : make.op("f64.abs", x), double(limit));
}

/** `x % y`, for whole numbers from 0 and 1 up to DIVIDEND_LIMIT. */
function wholeRemainder(make: Expansion, x: Node, y: Node, largestQuotient: number): Node {
  // A product is much quicker than a quotient, and here is off by less than a half.
  const byInverse = y.op === "const" && largestQuotient < 2 ** 50;
  const quotient = byInverse ? make.op("f64.mul", x, double(1 / y.value)) : make.op("f64.div", x, y);
  const rest = (whole: Node): Node => make.op("f64.sub", x, make.op("f64.mul", whole, y));
  if (!byInverse && largestQuotient <= INT_MAX)
    return rest(make.op("f64.convert_i32_s", make.op("i32.trunc_sat_f64_s", quotient)));
  const nearest = rest(roundWith(make, quotient, 2 ** 52));
  return make.op("select", make.op("f64.add", nearest, y), nearest, make.op("f64.lt", nearest, double(0)));
}

/** `x % divisor`, in words if `x` turns out to be a whole number above 0. */
function byWord(make: Expansion, x: Node, divisor: number, otherwise: () => Node): Node {
  const word = make.op("i32.trunc_sat_f64_s", x);
  const isWhole = make.op("f64.eq", make.op("f64.convert_i32_s", word), x);
  const inWords = (): Node => make.op("f64.convert_i32_s", make.op("i32.rem_u", word, divisor));
  return make.choose(make.op("i32.and", isWhole, make.op("i32.gt_s", word, 0)), inWords, otherwise);
}

/**
 * A minimum or a maximum, all of whose tests are of one pair, and so share one comparison. NaN takes a cold path unless
 * the choice itself gives it, and so do equal operands if either of them could be the -0.
 */
function extreme(stays: "f64.le" | "f64.ge", beats: "f64.gt" | "f64.lt"): Expander {
  return (make, x, y) => {
    const [plain, other] = rangeOf(x).negativeZero ? [y, x] : [x, y];
    if (make.block.cold) return undefined;
    const [holder, rival] = beats === "f64.gt" ? [plain, other] : [other, plain];
    const [doesStay, doesBeat] = [stays, beats].map((op) => make.op(op, rival, holder));
    const byOrder = (): Node => {
      if (!rangeOf(rival).nan) return make.op("select", rival, holder, doesBeat);
      const choice = (): Node => make.op("select", holder, rival, doesStay);
      if (!rangeOf(holder).nan) return choice();
      return make.guarded([make.op("i32.or", doesStay, doesBeat)], choice, () => make.op("f64.add", x, y));
    };
    if (!rangeOf(plain).negativeZero) return byOrder();
    const isFirst = (): Node =>
      make.op(beats === "f64.gt" ? "i32.ge_s" : "i32.lt_s", make.op("highWord", x), 0);
    return make.guarded([make.op("f64.ne", rival, holder)], byOrder, () =>
      make.op("select", x, y, isFirst()),
    );
  };
}

export function numberExpanders({ helpers }: LirProgram): Expanders {
  return {
    "f64.max": extreme("f64.le", "f64.gt"),
    "f64.min": extreme("f64.ge", "f64.lt"),

    toInt32(make, x, _, node) {
      const slowly = (): Node => make.add(call(helpers.toInt32, [x], make.site));
      const range = rangeOf(x);
      // Arithmetic that is wrapped at once is often a hash, which passes 2^31 as a matter of course.
      const isHash = ["f64.add", "f64.sub", "f64.mul"].includes(x.op);
      const limit = isHash || make.isCompact ? TWO_STEP_LIMIT : ONE_STEP_LIMIT;
      if (isIntegral(node) && magnitude(range) < limit && !range.nan) return wrap(make, x);
      if (make.isCompact) return slowly();
      if (isIntegral(node) && isHash)
        return make.guarded([isSizeBelow(make, x, TWO_STEP_LIMIT)], () => wrap(make, x), slowly);
      const word = make.op("i32.trunc_sat_f64_s", x);
      const unsaturated =
        range.low >= 0
          ? make.op("i32.eqz", make.op("addOverflows", word, 1))
          : make.op("i32.gt_u", make.op("i32.sub", word, INT_MAX), 1);
      return make.guarded([unsaturated], () => word, slowly);
    },

    toIndex(make, x, _, node) {
      const { nan } = rangeOf(x);
      if (x.op === "f64.floor") {
        const [unrounded] = x.args;
        const word = make.op("i32.trunc_sat_f64_s", unrounded);
        return make.op("select", word, -1, make.op("f64.ge", unrounded, double(0)));
      }
      const word = make.op("i32.trunc_sat_f64_s", x);
      if (isIntegral(node) && !nan) return word;
      const back = isIntegral(node) ? x : make.op("f64.convert_i32_s", word);
      return make.op("select", word, -1, make.op("f64.eq", back, x));
    },

    remainder(make, x, y, node) {
      const slowly = (): Node => make.add(call(helpers.remainder, [x, y], make.site));
      if (make.isCompact) return slowly();
      if (!isIntegral(node))
        return y.op === "const" && within(rangeOf(y), 1, INT_MAX)
          ? byWord(make, x, y.value, slowly)
          : slowly();
      const [a, b] = [rangeOf(x), rangeOf(y)];
      const masks = y.op === "const" && isPowerOfTwo(y.value) && y.value <= 2 ** 32;
      const ofSize = (size: Node): Node => {
        if (masks) return make.op("f64.convert_i32_u", make.op("i32.and", wrap(make, size), y.value - 1));
        return wholeRemainder(make, size, y, Math.min(magnitude(a), DIVIDEND_LIMIT) / Math.max(b.low, 1));
      };
      const signed = (): Node =>
        make.choose(
          make.op("f64.gt", x, double(0)),
          () => ofSize(x),
          () => make.choose(make.op("f64.eq", x, double(0)), () => x, negative),
        );
      const negative = (): Node => make.op("f64.neg", ofSize(make.op("f64.neg", x)));
      const conditions = [
        isSizeBelow(make, x, masks ? TWO_STEP_LIMIT : DIVIDEND_LIMIT),
        make.op("f64.ge", y, double(1)),
        make.op("f64.lt", y, double(DIVIDEND_LIMIT)),
      ];
      const inDoubles = (): Node =>
        make.guarded(conditions, a.low >= 0 && !a.negativeZero ? () => ofSize(x) : signed, slowly);
      if (masks || y.op !== "const" || !within(b, 1, INT_MAX) || isScaled(x)) return inDoubles();
      // A count or a position usually fits a word, where a multiplication does for the division.
      const inWords = (): Node =>
        make.op("f64.convert_i32_s", make.op("i32.rem_u", make.op("i32.trunc_sat_f64_s", x), y.value));
      return make.choose(make.op("i32.lt_u", make.op("highWord", x), WORD_LIMIT_HIGH), inWords, inDoubles);
    },
  };
}
