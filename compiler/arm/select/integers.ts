// Instructions for arithmetic on words.
import { type Register, immediate, isImmediate } from "../isa/index.ts";
import { isPowerOfTwo, log2 } from "../ssa/rewrite.ts";
import { type Op, type Value, integerOf } from "../ssa/ssa.ts";
import { callHelper } from "./calls.ts";
import type { EmitOptions, Selector } from "./selector.ts";

export type Rule = (s: Selector, value: Value) => void;

/** `swapped` takes the operands the other way round. `partner` takes a constant once `transform`ed. */
interface Arithmetic {
  readonly mnemonic: string;
  readonly swapped: string;
  readonly partner?: string;
  readonly transform?: (constant: number) => number;
}

const ARITHMETIC: Partial<Record<Op, Arithmetic>> = {
  add: { mnemonic: "add", swapped: "add", partner: "sub", transform: (constant) => -constant },
  sub: { mnemonic: "sub", swapped: "rsb" },
  and: { mnemonic: "and", swapped: "and", partner: "bic", transform: (constant) => ~constant },
  or: { mnemonic: "orr", swapped: "orr" },
  xor: { mnemonic: "eor", swapped: "eor" },
};

/** The mnemonic and the two operands that do `rule` in one instruction. */
export function emitArithmetic(
  s: Selector,
  rule: Arithmetic,
  target: Register[],
  [left, right]: readonly Value[],
  options?: EmitOptions,
): void {
  const constant = integerOf(right);
  const other = constant === undefined || isImmediate(constant) ? undefined : rule.transform?.(constant);
  if (rule.partner && other !== undefined && isImmediate(other)) {
    return s.emit(rule.partner, [...target, s.register(left), immediate(other)], options);
  }
  const isRich = (value: Value): boolean =>
    s.isShift(value) || (value.constant !== undefined && isImmediate(integerOf(value) ?? 0x101));
  if (isRich(left) && !isRich(right))
    s.emit(rule.swapped, [...target, s.register(right), s.flexible(left)], options);
  else s.emit(rule.mnemonic, [...target, s.register(left), s.flexible(right)], options);
}

export function arithmetic(s: Selector, value: Value, options?: EmitOptions): void {
  const rule = ARITHMETIC[value.op];
  if (rule) emitArithmetic(s, rule, [s.register(value)], value.args, options);
}

/** An instruction whose operands are the value and its arguments. */
export function direct(mnemonic: string): Rule {
  return (s, value) =>
    s.emit(
      mnemonic,
      [value, ...value.args].map((each) => s.register(each)),
    );
}

function accumulate(s: Selector, mnemonic: string, value: Value, product: Value, addend: Value): void {
  s.emit(
    mnemonic,
    [value, ...product.args, addend].map((each) => s.register(each)),
  );
}

const add: Rule = (s, value) => {
  const [left, right] = value.args;
  if (s.canFold(right, "mul")) return accumulate(s, "mla", value, right, left);
  // Outside a loop, a small constant is cheaper in the addition than in a register of its own.
  const isSmall = isImmediate(Math.abs(integerOf(right) ?? 0x101)) && s.block.loop === undefined;
  if (s.canFold(left, "mul") && !isSmall) return accumulate(s, "mla", value, left, right);
  arithmetic(s, value);
};

const subtract: Rule = (s, value) => {
  const [left, right] = value.args;
  if (!s.canFold(right, "mul")) return arithmetic(s, value);
  if (s.cpu === "armv7") return accumulate(s, "mls", value, right, left);
  const factor = integerOf(right.args[1]);
  if (factor === undefined) return arithmetic(s, value);
  s.emit(
    "mla",
    [value, right.args[0], s.ssa.integer(-factor), left].map((each) => s.register(each)),
  );
};

const isComplement = (s: Selector, value: Value): boolean =>
  s.canFold(value, "xor") && integerOf(value.args[1]) === -1;

/** Selects `source & (2^width - 1)` as the extraction of a field, if that saves an instruction. */
function extractField(s: Selector, value: Value, width: number): boolean {
  const [source] = value.args;
  const isShift = (source.op === "lsr" || source.op === "asr") && s.isShift(source, false);
  const lowest = isShift ? (integerOf(source.args[1]) ?? 0) : 0;
  if (lowest + width > 32 || (lowest === 0 && width <= 8) || width >= 24) return false;
  const whole = isShift ? source.args[0] : source;
  if (lowest + width === 32) {
    s.emit("lsr", [s.register(value), s.register(whole), immediate(lowest)]);
  } else if ((width === 8 || width === 16) && lowest % 8 === 0) {
    const from = isShift ? { ...s.shift(source), shift: "ror" as const } : s.register(source);
    s.emit(width === 8 ? "uxtb" : "uxth", [s.register(value), from]);
  } else if (s.cpu === "armv7") {
    s.emit("ubfx", [s.register(value), s.register(whole), immediate(lowest), immediate(width)]);
  } else if (isShift && s.block.loop) {
    s.emit("and", [s.register(value), s.register(value.args[1]), s.shift(source)]);
  } else {
    return false;
  }
  return true;
}

const and: Rule = (s, value) => {
  const mask = integerOf(value.args[1]);
  if (mask !== undefined && mask > 0 && isPowerOfTwo(mask + 1) && extractField(s, value, log2(mask + 1)))
    return;
  const [kept, cleared] = isComplement(s, value.args[0]) ? value.args.toReversed() : value.args;
  if (isComplement(s, cleared))
    s.emit("bic", [s.register(value), s.register(kept), s.flexible(cleared.args[0])]);
  else arithmetic(s, value);
};

const xor: Rule = (s, value) => {
  if (integerOf(value.args[1]) === -1) s.emit("mvn", [s.register(value), s.flexible(value.args[0])]);
  else arithmetic(s, value);
};

const shift: Rule = (s, value) => {
  const { shift: mnemonic, number, by } = s.shift(value);
  s.emit(mnemonic, [s.register(value), { kind: "core", number }, by]);
};

function divide(mnemonic: "sdiv" | "udiv", remainder: boolean): Rule {
  return (s, value) => {
    if (s.cpu === "armv6")
      return callHelper(s, mnemonic, value.args, remainder ? [undefined, value] : [value]);
    const [dividend, divisor] = value.args.map((arg) => s.register(arg));
    const quotient = remainder ? s.temporary() : s.register(value);
    s.emit(mnemonic, [quotient, dividend, divisor]);
    if (remainder) s.emit("mls", [s.register(value), quotient, divisor, dividend]);
  };
}

export const integerRules = {
  add,
  sub: subtract,
  and,
  or: arithmetic,
  xor,
  lsl: shift,
  lsr: shift,
  asr: shift,
  ror: shift,
  mul: direct("mul"),
  mulHighS: direct("smmul"),
  mulHighU: (s, value) =>
    s.emit("umull", [s.temporary(), ...[value, ...value.args].map((each) => s.register(each))], { defs: 2 }),
  divS: divide("sdiv", false),
  divU: divide("udiv", false),
  remS: divide("sdiv", true),
  remU: divide("udiv", true),
  clz: direct("clz"),
  sxtb: direct("sxtb"),
  sxth: direct("sxth"),
  qadd: direct("qadd"),
  usat: (s, value) => {
    const [source] = value.args;
    const from = source.op === "asr" && s.isShift(source, false) ? s.shift(source) : s.register(source);
    s.emit("usat", [s.register(value), immediate(value.index), from]);
  },
} satisfies Partial<Record<Op, Rule>>;
