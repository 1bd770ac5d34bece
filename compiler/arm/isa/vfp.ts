// Encodings of floating-point instructions: ARM Architecture Reference Manual (ARMv7-A), section A7.
import { type Encoding, form, list, memory, named, number, refuse, register } from "./fields.ts";
import { encodeFloatImmediate } from "./immediates.ts";
import { type Operand, SP, core } from "./instruction.ts";

type FloatBank = "single" | "double";
const SIZE = { single: 0xa00, double: 0xb00 };

/** A register's number is split into four bits and one: a single's lowest bit, or a double's highest. */
function field(fourAt: number, oneAt: number): (operand: Operand, bank: FloatBank) => number {
  return (operand, bank) => {
    const index = register(operand, bank);
    return bank === "single"
      ? ((index >> 1) << fourAt) | ((index & 1) << oneAt)
      : ((index & 15) << fourAt) | ((index >> 4) << oneAt);
  };
}
const vd = field(12, 22);
const vn = field(16, 7);
const vm = field(0, 5);

const bankOf = (operand: Operand): FloatBank => (operand.kind === "single" ? "single" : "double");

const BINARY = {
  vmla: 0x0e000000,
  vmls: 0x0e000040,
  vnmls: 0x0e100000,
  vmul: 0x0e200000,
  vnmul: 0x0e200040,
  vadd: 0x0e300000,
  vsub: 0x0e300040,
  vdiv: 0x0e800000,
};

function arithmetic(type: string, bank: FloatBank): Record<string, Encoding> {
  const unary = (base: number, [to, from]: readonly Operand[]): number =>
    base | SIZE[bank] | vd(to, bank) | vm(from, bank);
  const compare = (base: number): Encoding =>
    form(2, ([left, right]) =>
      right.kind === "immediate"
        ? base | 0x10000 | SIZE[bank] | vd(left, bank) | number(right, 0, 0)
        : unary(base, [left, right]),
    );
  const convert = (base: number, toBank: FloatBank, fromBank: FloatBank): Encoding =>
    form(2, ([to, from]) => base | SIZE[bank] | vd(to, toBank) | vm(from, fromBank));
  return {
    ...Object.fromEntries(
      Object.entries(BINARY).map(([name, base]) => [
        `${name}.${type}`,
        form(3, ([to, left, right]) => unary(base, [to, right]) | vn(left, bank)),
      ]),
    ),
    [`vmov.${type}`]: form(2, ([to, from]) => {
      if (from.kind !== "immediate") return unary(0x0eb00040, [to, from]);
      const byte = encodeFloatImmediate(from.value);
      if (byte < 0) refuse(`${from.value} does not fit in a vmov`);
      return 0x0eb00000 | SIZE[bank] | vd(to, bank) | ((byte >> 4) << 16) | (byte & 15);
    }),
    [`vabs.${type}`]: form(2, (operands) => unary(0x0eb000c0, operands)),
    [`vneg.${type}`]: form(2, (operands) => unary(0x0eb10040, operands)),
    [`vsqrt.${type}`]: form(2, (operands) => unary(0x0eb100c0, operands)),
    [`vcmp.${type}`]: compare(0x0eb40040),
    [`vcmpe.${type}`]: compare(0x0eb400c0),
    [`vcvt.${type}.u32`]: convert(0x0eb80040, bank, "single"),
    [`vcvt.${type}.s32`]: convert(0x0eb800c0, bank, "single"),
    [`vcvt.u32.${type}`]: convert(0x0ebc00c0, "single", bank),
    [`vcvt.s32.${type}`]: convert(0x0ebd00c0, "single", bank),
    [`vcvtr.s32.${type}`]: convert(0x0ebd0040, "single", bank),
    [bank === "double" ? "vcvt.f32.f64" : "vcvt.f64.f32"]: convert(
      0x0eb700c0,
      bank === "double" ? "single" : "double",
      bank,
    ),
  };
}

/** Between a single and a core register, or a double and two. */
function moveAcross(operands: readonly Operand[]): number {
  const toCore = operands[0].kind === "core";
  const float = toCore ? operands[operands.length - 1] : operands[0];
  const words = toCore ? operands.slice(0, -1) : operands.slice(1);
  const common = (toCore ? 1 << 20 : 0) | (register(words[0]) << 12);
  if (words.length === 1) return 0x0e000a10 | common | vn(float, "single");
  return 0x0c400b10 | common | (register(words[1]) << 16) | vm(float, "double");
}

function transfer(base: number): Encoding {
  return form(2, ([value, place]) => {
    const address = memory(place);
    const offset = number(address.offset, -1020, 1020);
    if (address.indexing !== "offset" || offset % 4 !== 0) refuse("expected a plain offset, a multiple of 4");
    const bank = bankOf(value);
    const up = offset < 0 ? 0 : 1 << 23;
    return base | up | (address.base << 16) | vd(value, bank) | SIZE[bank] | (Math.abs(offset) >> 2);
  });
}

function block(base: number, [pointer, registers]: readonly Operand[]): number {
  const { bank, numbers } = list(registers);
  if (bank === "core" || numbers.some((each, index) => each !== numbers[0] + index)) {
    refuse("expected consecutive floating-point registers");
  }
  if (bank === "double" && numbers.length > 16) refuse("expected at most 16 registers");
  const writeBack = pointer.kind === "core" && pointer.writeBack ? 1 << 21 : 0;
  if (base & (1 << 24) && !writeBack) refuse("expected ! after the base register");
  const words = numbers.length * (bank === "double" ? 2 : 1);
  const first = vd({ kind: bank, number: numbers[0] }, bank);
  return base | writeBack | (register(pointer) << 16) | first | SIZE[bank] | words;
}

const STACK = { ...core(SP), writeBack: true };
const SYSTEM_REGISTERS = { fpsid: 0, fpscr: 1, mvfr1: 6, mvfr0: 7, fpexc: 8 };

export const vfpEncodings: Record<string, Encoding> = {
  ...arithmetic("f32", "single"),
  ...arithmetic("f64", "double"),
  vmov: { arity: [2, 3], bits: moveAcross },
  vldr: transfer(0x0d100000),
  vstr: transfer(0x0d000000),
  vldm: form(2, (operands) => block(0x0c900000, operands)),
  vldmia: form(2, (operands) => block(0x0c900000, operands)),
  vldmdb: form(2, (operands) => block(0x0d100000, operands)),
  vstm: form(2, (operands) => block(0x0c800000, operands)),
  vstmia: form(2, (operands) => block(0x0c800000, operands)),
  vstmdb: form(2, (operands) => block(0x0d000000, operands)),
  vpush: form(1, ([registers]) => block(0x0d000000, [STACK, registers])),
  vpop: form(1, ([registers]) => block(0x0c900000, [STACK, registers])),
  vmrs: form(2, ([to, from]) => {
    const target = to.kind === "name" ? named(to, { apsr_nzcv: 15 }) : register(to);
    return 0x0ef00a10 | (named(from, SYSTEM_REGISTERS) << 16) | (target << 12);
  }),
  vmsr: form(2, ([to, from]) => 0x0ee00a10 | (named(to, SYSTEM_REGISTERS) << 16) | (register(from) << 12)),
};
