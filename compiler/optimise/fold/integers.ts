// Algebra on words. A constant ends up on the right, and outermost in a sum.
import type { Node } from "../lir/lir.ts";
import { int, valueOf, type PlainOp } from "../lir/nodes.ts";
import { INT_MAX, INT_MIN, magnitude, maskOver, rangeOf, within } from "../analysis/ranges.ts";
import type { Rule, Rules } from "./builder.ts";
import { isTagging } from "./tags.ts";

/** The constant right operand of a node, if it is this operation and has one. */
export const constantOperand = (node: Node, op: Node["op"]): number | undefined =>
  node.op === op ? valueOf(node.args[1]) : undefined;

export const isPowerOfTwo = (value: number): boolean =>
  value > 0 && 2 ** Math.round(Math.log2(value)) === value;
export const log2 = (value: number): number => Math.round(Math.log2(value));
const isNatural = (node: Node): boolean => rangeOf(node).low >= 0;
const isNegation = (node: Node): boolean => node.op === "i32.sub" && node.args[0] === int(0);

/** For an operation that commutes and associates: gathers its constants on the right, then tries `rule`. */
function gathering(op: PlainOp, identity: number, rule: Rule): Rule {
  return (make, x, y, node) => {
    if (x.op === "const") return make.op(op, y, x);
    if (y === int(identity)) return x;
    if (y.op === "const" && constantOperand(x, op) !== undefined) {
      return make.op(op, x.args[0], make.op(op, x.args[1], y));
    }
    return rule(make, x, y, node);
  };
}

/** A shift reads only the low five bits of its count. */
function shift(op: PlainOp, rule: Rule): Rule {
  return (make, x, y, node) => {
    if (constantOperand(y, "i32.and") === 31) return make.op(op, x, y.args[0]);
    if (y.op !== "const") return undefined;
    if (y.value !== (y.value & 31)) return make.op(op, x, y.value & 31);
    if (y.value === 0) return x;
    const inner = constantOperand(x, op);
    if (inner !== undefined && inner + y.value < 32) return make.op(op, x.args[0], inner + y.value);
    return rule(make, x, y, node);
  };
}

export const integerRules: Rules = {
  "i32.add": gathering("i32.add", 0, (make, x, y) => {
    if (isNegation(y)) return make.op("i32.sub", x, y.args[1]);
    if (isNegation(x)) return make.op("i32.sub", y, x.args[1]);
    if (x.op === "i32.sub" && x.args[1] === y) return x.args[0];
    if (y.op === "const" && x.op === "i32.sub" && x.args[0].op === "const") {
      return make.op("i32.sub", x.args[0].value + y.value, x.args[1]);
    }
    return undefined;
  }),
  "i32.sub": (make, x, y) => {
    if (x === y) return int(0);
    if (y.op === "const") return make.op("i32.add", x, -y.value);
    if (isNegation(y)) return make.op("i32.add", x, y.args[1]);
    if (x.op === "i32.add" && x.args.includes(y)) return x.args[x.args[0] === y ? 1 : 0];
    return undefined;
  },
  "i32.mul": gathering("i32.mul", 1, (make, x, y) => {
    if (y.op !== "const") return undefined;
    if (y.value === 0) return y;
    if (y.value === -1) return make.op("i32.sub", 0, x);
    return isPowerOfTwo(y.value) ? make.op("i32.shl", x, log2(y.value)) : undefined;
  }),
  "i32.div_s": (make, x, y) => (isNatural(x) && isNatural(y) ? make.op("i32.div_u", x, y) : undefined),
  "i32.rem_s": (make, x, y) => (isNatural(x) && isNatural(y) ? make.op("i32.rem_u", x, y) : undefined),
  "i32.div_u": (make, x, y) =>
    y.op === "const" && isPowerOfTwo(y.value >>> 0)
      ? make.op("i32.shr_u", x, log2(y.value >>> 0))
      : undefined,
  "i32.rem_u": (make, x, y) => {
    if (within(rangeOf(x), 0, rangeOf(y).low - 1)) return x;
    return y.op === "const" && isPowerOfTwo(y.value >>> 0) ? make.op("i32.and", x, y.value - 1) : undefined;
  },
  "i32.and": gathering("i32.and", -1, (_, x, y) => {
    if (x === y || y === int(0)) return y;
    if (y.op !== "const" || !isNatural(x)) return undefined;
    const used = maskOver(rangeOf(x).high);
    return (used & y.value) === used ? x : (used & y.value) === 0 ? int(0) : undefined;
  }),
  "i32.or": gathering("i32.or", 0, (_, x, y) => (x === y || y === int(-1) ? y : undefined)),
  "i32.xor": gathering("i32.xor", 0, (make, x, y) => {
    if (x === y) return int(0);
    return y === int(1) && within(rangeOf(x), 0, 1) && x.op !== "phi" ? make.op("i32.eqz", x) : undefined;
  }),
  "i32.shl": shift("i32.shl", () => undefined),
  "i32.shr_u": shift("i32.shr_u", () => undefined),
  "i32.shr_s": shift("i32.shr_s", (_, x, y) => {
    const count = valueOf(y)!;
    const undone = constantOperand(x, "i32.shl") === count;
    return undone && within(rangeOf(x.args[0]), INT_MIN >> count, INT_MAX >> count) ? x.args[0] : undefined;
  }),
  addOverflows: (_, x, y) => {
    const [a, b] = [rangeOf(x), rangeOf(y)];
    return a.low + b.low >= INT_MIN && a.high + b.high <= INT_MAX ? int(0) : undefined;
  },
  subOverflows: (_, x, y) => {
    const [a, b] = [rangeOf(x), rangeOf(y)];
    return a.low - b.high >= INT_MIN && a.high - b.low <= INT_MAX ? int(0) : undefined;
  },
  mulOverflows: (_, x, y) => (magnitude(rangeOf(x)) * magnitude(rangeOf(y)) <= INT_MAX ? int(0) : undefined),
  select: (make, x, y, { args: [, , condition] }) => {
    if (x === y) return x;
    if (condition.op === "const") return condition.value ? x : y;
    if (isTagging(condition)) return x;
    if (condition.op === "i32.eqz") return make.op("select", y, x, condition.args[0]);
    if (x === int(1) && y === int(0)) return make.op("i32.ne", condition, 0);
    return x === int(0) && y === int(1) ? make.op("i32.eqz", condition) : undefined;
  },
};
