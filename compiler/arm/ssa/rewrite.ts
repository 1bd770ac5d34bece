// Local rewrites that bring values into the forms for which ARM has good instructions. General peepholes and
// constant folding are binaryen's job.
import { type Condition, opposite } from "../isa/index.ts";
import type { Builder } from "./builder.ts";
import { type Op, type Value, floatOf, integerOf, isTest } from "./ssa.ts";

/** Gives a better value for `value`, if there is one. */
type Rule = (b: Builder, value: Value) => Value | undefined;

const COMMUTATIVE = new Set<Op>(["add", "mul", "and", "or", "xor", "addOverflows", "mulOverflows"]);

/** The condition that means the same with the operands exchanged. */
const MIRRORED: Partial<Record<Condition, Condition>> = {
  ...{ lt: "gt", gt: "lt", le: "ge", ge: "le" },
  ...{ cc: "hi", hi: "cc", ls: "cs", cs: "ls" },
};
const FLOAT_MIRRORED: Partial<Record<Condition, Condition>> = {
  ...{ mi: "gt", gt: "mi", ls: "ge", ge: "ls" },
  ...{ pl: "le", le: "pl", hi: "lt", lt: "hi" },
};

export function mirrored(condition: Condition, ofIntegers: boolean): Condition {
  return (ofIntegers ? MIRRORED : FLOAT_MIRRORED)[condition] ?? condition;
}

export function isPowerOfTwo(value: number): boolean {
  return value !== 0 && (value & (value - 1)) === 0;
}

export const log2 = (value: number): number => 31 - Math.clz32(value);

/** Whether a value is 0 or 1, and best found by branching. */
function isDecision(value: Value): boolean {
  return isTest(value) || (value.op === "select" && value.index === 1);
}

function negate(b: Builder, test: Value): Value {
  return b.add(test.op, "i32", test.args, { condition: opposite(test.condition) });
}

/** Marks a select between truth values, with `index` 1. */
function decide(b: Builder, condition: Value, whenTrue: Value | number, whenFalse: Value | number): Value {
  return b.add("select", "i32", [whenTrue, whenFalse, condition], { index: 1 });
}

/** A program is more likely to have a use for the positive constant, so this may save a register. */
const subtractPositive: Rule = (b, { type, args: [left, { constant }] }) => {
  if (constant?.type !== "f64" || constant.high >= 0) return undefined;
  return b.add("vsub", type, [left, b.fn.constant({ ...constant, high: constant.high & 0x7fff_ffff })]);
};

const multiply: Rule = (b, { args: [left, right] }) => {
  const factor = integerOf(right) ?? 0;
  const times = (power: number): Value => b.integer("lsl", left, log2(power));
  if (factor <= 2) return undefined;
  if (isPowerOfTwo(factor - 1)) return b.integer("add", left, times(factor - 1));
  return isPowerOfTwo(factor + 1) ? b.integer("sub", times(factor + 1), left) : undefined;
};

const compare: Rule = (b, { args: [left, right], condition }) => {
  if (integerOf(right) !== 0 || (condition !== "eq" && condition !== "ne")) return undefined;
  if (condition === "ne") return isDecision(left) ? left : undefined;
  if (isTest(left)) return negate(b, left);
  return left.op === "select" ? decide(b, left, 0, 1) : undefined;
};

interface Clamp {
  readonly tested: Value;
  readonly limit: number;
  readonly isUpper: boolean;
  readonly otherwise: Value;
}

/** Recognises `tested < limit ? limit : otherwise`, and its mirror images. */
function clampOf({ op, args }: Value): Clamp | undefined {
  if (op !== "select" || args[2].op !== "compare") return undefined;
  const limitFirst = integerOf(args[0]) !== undefined;
  const limit = integerOf(args[limitFirst ? 0 : 1]);
  const [tested, against] = args[2].args;
  const condition = limitFirst ? args[2].condition : opposite(args[2].condition);
  const bound = integerOf(against);
  const slack = ({ lt: 1, le: -1, gt: -1, ge: 1 } as Partial<Record<Condition, number>>)[condition];
  if (limit === undefined || slack === undefined || (bound !== limit && bound !== limit + slack))
    return undefined;
  return {
    tested,
    limit,
    isUpper: condition === "gt" || condition === "ge",
    otherwise: args[limitFirst ? 1 : 0],
  };
}

const saturate: Rule = (b, value) => {
  const outer = clampOf(value);
  const inner = outer && clampOf(outer.otherwise);
  if (!outer || !inner || outer.isUpper === inner.isUpper || inner.tested !== inner.otherwise)
    return undefined;
  if (outer.tested !== inner.tested && outer.tested !== outer.otherwise) return undefined;
  const [low, high] = outer.isUpper ? [inner.limit, outer.limit] : [outer.limit, inner.limit];
  if (low !== 0 || high <= 0 || !isPowerOfTwo(high + 1)) return undefined;
  return b.add("usat", "i32", [inner.tested], { index: log2(high + 1) });
};

/** Against a constant, one comparison settles both NaN and the sign of zero. */
const extreme: Rule = (b, { op, args }) => {
  const [variable, limit] = args[0].constant ? [args[1], args[0]] : args;
  const bound = limit.constant ? floatOf(limit.constant) : NaN;
  if (Number.isNaN(bound) || Object.is(bound, -0)) return undefined;
  return b.select(b.compare(op === "min" ? "gt" : "ls", variable, limit), limit, variable);
};

/** An integer from a rounded double: truncate, and step once if that went the wrong way. */
const toWord: Rule = (b, { args: [bits] }) => {
  if (bits.op === "toSingle") return bits.args[0];
  const rounded = bits.op === "toIntS" ? bits.args[0] : undefined;
  if (rounded?.op !== "floor" && rounded?.op !== "ceil" && rounded?.op !== "trunc") return undefined;
  const [exact] = rounded.args;
  const truncated = b.add("toIntS", "f32", [exact]);
  const word = b.integer("toWord", truncated);
  if (rounded.op === "trunc") return word;
  const isFloor = rounded.op === "floor";
  const overshot = b.compare(isFloor ? "mi" : "gt", exact, b.add("fromIntS", "f64", [truncated]));
  return b.select(overshot, b.integer("qadd", word, isFloor ? -1 : 1), word);
};

/** `x < y || x >= y` asks only that neither is NaN, which the flags have a condition for. */
const ordered: Rule = (b, { args: [left, right] }) => {
  const isOfOnePair =
    left.op === "compare" &&
    right.op === "compare" &&
    left.args.every((arg, index) => arg === right.args[index]);
  const conditions = [left.condition, right.condition].sort().join();
  if (!isOfOnePair || left.args[0].type === "i32" || !["ge,mi", "gt,ls"].includes(conditions))
    return undefined;
  return b.add("compare", "i32", left.args, { condition: "vc" });
};

const either: Rule = (b, { args: [left, right] }) =>
  isDecision(left) && isDecision(right) ? decide(b, left, 1, right) : undefined;

const RULES: Partial<Record<Op, Rule>> = {
  sub: (b, { args: [left, right] }) => {
    const amount = integerOf(right);
    return amount === undefined ? undefined : b.integer("add", left, -amount);
  },
  subOverflows: (b, { args: [left, right, difference], condition }) => {
    const amount = integerOf(right);
    if (amount === undefined || amount === -(2 ** 31)) return undefined;
    return b.add("addOverflows", "i32", [left, -amount, difference], { condition });
  },
  mul: multiply,
  and: (b, { args: [left, right] }) =>
    isDecision(left) && isDecision(right) ? decide(b, left, right, 0) : undefined,
  or: (b, value) => ordered(b, value) ?? either(b, value),
  vadd: subtractPositive,
  compare,
  select: saturate,
  min: extreme,
  max: extreme,
  toWord,
  toSingle: (_, { args: [word] }) => (word.op === "toWord" ? word.args[0] : undefined),
};

/** May exchange the operands of `value`, so that a constant is on the right. */
export const rewrite: Rule = (b, value) => {
  const { op, args } = value;
  // Comparisons of one pair are put the same way round, so that one instruction can serve them all.
  const isBackwards = args[0].constant !== undefined || (op === "compare" && args[0].id < args[1].id);
  if (isBackwards && (COMMUTATIVE.has(op) || op === "compare") && !args[1].constant) {
    [args[0], args[1]] = [args[1], args[0]];
    if (op === "compare") value.condition = mirrored(value.condition, args[0].type === "i32");
  }
  return RULES[op]?.(b, value);
};

/** Equal for values that compute the same thing. */
export function keyOf({ op, type, args, condition, index }: Value): string {
  const [first, second, third] = args.map((arg) => arg.id);
  const pair = first > second && COMMUTATIVE.has(op) ? `${second} ${first}` : `${first} ${second}`;
  return `${op}${type}${condition}${index} ${pair} ${third}`;
}
