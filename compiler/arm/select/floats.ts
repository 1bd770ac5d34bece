// Instructions for floating point.
import type { Op, RoundingOp, Value } from "../ssa/ssa.ts";
import { callHelper } from "./calls.ts";
import { type Rule, direct } from "./integers.ts";
import type { Selector } from "./selector.ts";

const typed =
  (mnemonic: string): Rule =>
  (s, value) =>
    direct(`${mnemonic}.${value.type}`)(s, value);

/** VFP rounds the product before it adds, so this gives just what the two instructions would. */
function accumulate(s: Selector, mnemonic: string, value: Value, addend: Value, product: Value): void {
  const operands = [value, addend, ...product.args].map((each) => s.register(each));
  s.emit(`${mnemonic}.${value.type}`, operands, { tied: true });
}

/** Two products are ready sooner side by side than with one waiting to be added to the other. */
function isSumOfProducts({ args }: Value): boolean {
  const isProduct = ({ op }: Value): boolean => op === "vmul";
  return args.every(
    (arg) => isProduct(arg) || (["vadd", "vsub"].includes(arg.op) && arg.args.some(isProduct)),
  );
}

const add: Rule = (s, value) => {
  const [left, right] = value.args;
  const [addend, product] = s.canFold(right, "vmul") ? [left, right] : [right, left];
  if (s.canFold(product, "vmul") && !isSumOfProducts(value)) accumulate(s, "vmla", value, addend, product);
  else typed("vadd")(s, value);
};

const subtract: Rule = (s, value) => {
  const [left, right] = value.args;
  if (isSumOfProducts(value)) typed("vsub")(s, value);
  else if (s.canFold(right, "vmul")) accumulate(s, "vmls", value, left, right);
  else if (s.canFold(left, "vmul")) accumulate(s, "vnmls", value, right, left);
  else typed("vsub")(s, value);
};

const convert =
  (mnemonicOf: (value: Value) => string): Rule =>
  (s, value) =>
    direct(mnemonicOf(value))(s, value);

const round: Rule = (s, value) => callHelper(s, value.op as RoundingOp, value.args, [value]);

function half(high: boolean): Rule {
  return (s, value) => {
    const [whole] = value.args;
    // Of a double that is loaded for nothing else, only that half is.
    if (s.canFold(whole, "load") && !whole.volatile) {
      Object.assign(whole, { width: "word", index: whole.index + (high ? 4 : 0) });
      return s.share(whole, value);
    }
    const halves = [s.register(value), s.temporary()];
    s.emit("vmov", [...(high ? halves.reverse() : halves), s.register(whole)], { defs: 2 });
  };
}

export const floatRules = {
  vadd: add,
  vsub: subtract,
  vmul: typed("vmul"),
  vdiv: typed("vdiv"),
  vneg: typed("vneg"),
  vabs: typed("vabs"),
  vsqrt: typed("vsqrt"),
  floor: round,
  ceil: round,
  trunc: round,
  nearest: round,
  min: round,
  max: round,
  fromIntS: convert(({ type }) => `vcvt.${type}.s32`),
  fromIntU: convert(({ type }) => `vcvt.${type}.u32`),
  toIntS: convert(({ args }) => `vcvt.s32.${args[0].type}`),
  toIntU: convert(({ args }) => `vcvt.u32.${args[0].type}`),
  resize: convert(({ type, args }) => `vcvt.${type}.${args[0].type}`),
  toWord: direct("vmov"),
  toSingle: (s, value) => {
    const [word] = value.args;
    // A word that is loaded only to be converted goes straight to a VFP register.
    if (s.canFold(word, "load") && word.width === "word" && !word.volatile) s.share(word, value);
    else direct("vmov")(s, value);
  },
  highWord: half(true),
  lowWord: half(false),
  fromWords: (s, value) =>
    s.emit(
      "vmov",
      [value, ...value.args.toReversed()].map((each) => s.register(each)),
    ),
} satisfies Partial<Record<Op, Rule>>;
