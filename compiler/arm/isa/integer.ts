// Encodings of arithmetic on core registers: ARM Architecture Reference Manual (ARMv7-A), section A5.
import { type Encoding, form, number, refuse, register, shiftedRegister } from "./fields.ts";
import { encodeImmediate } from "./immediates.ts";
import { type Operand, SHIFTS, type Shift } from "./instruction.ts";

// prettier-ignore
const OPCODES = [
  "and", "eor", "sub", "rsb", "add", "adc", "sbc", "rsc", "tst", "teq", "cmp", "cmn", "orr", "mov", "bic", "mvn",
];

/** Where a constant does not fit, its partner may take the constant's negation or complement. */
const NEGATED: Partial<Record<string, string>> = { add: "sub", sub: "add", cmp: "cmn", cmn: "cmp" };
const INVERTED: Partial<Record<string, string>> = { and: "bic", bic: "and", mov: "mvn", mvn: "mov" };

function dataProcessing(name: string, operand: Operand): number {
  const opcode = OPCODES.indexOf(name) << 21;
  if (operand.kind === "shifted") return opcode | shiftedRegister(operand);
  if (operand.kind !== "immediate") return opcode | register(operand);
  const value = number(operand, -(2 ** 31), 2 ** 32 - 1);
  const field = encodeImmediate(value);
  if (field >= 0) return opcode | (1 << 25) | field;
  const partner = NEGATED[name] ?? INVERTED[name];
  const partnerField = encodeImmediate(name in NEGATED ? -value : ~value);
  if (partner === undefined || partnerField < 0) refuse(`${value} is not a byte rotated by an even amount`);
  return (OPCODES.indexOf(partner) << 21) | (1 << 25) | partnerField;
}

/** `add r0, r1` is short for `add r0, r0, r1`. */
function binary(bits: (target: number, left: number, right: Operand) => number): Encoding {
  return {
    arity: [2, 3],
    maySetFlags: true,
    bits: (all) => {
      if (all[1].kind === "shifted") refuse("a shift needs all three registers to be named");
      return bits(register(all[0]), register(all[all.length - 2]), all[all.length - 1]);
    },
  };
}

function arithmetic(name: string): Encoding {
  if (["tst", "teq", "cmp", "cmn"].includes(name)) {
    return form(2, ([left, right]) => dataProcessing(name, right) | (1 << 20) | (register(left) << 16));
  }
  if (name === "mov" || name === "mvn") {
    return form(2, ([to, from]) => dataProcessing(name, from) | (register(to) << 12), { maySetFlags: true });
  }
  return binary((target, left, right) => dataProcessing(name, right) | (left << 16) | (target << 12));
}

function shiftBy(shift: Shift): Encoding {
  return binary((target, source, by) => {
    if (by.kind !== "immediate" && by.kind !== "core") refuse("expected a constant or a register");
    return dataProcessing("mov", { kind: "shifted", number: source, shift, by }) | (target << 12);
  });
}

/** An instruction of registers alone, each at its bit position. */
function registers(base: number, positions: readonly number[], traits?: Partial<Encoding>): Encoding {
  const place = (word: number, operand: Operand, index: number): number =>
    word | (register(operand) << positions[index]);
  return form(positions.length, (operands) => operands.reduce(place, base), traits);
}

function rotatedBytes(operand: Operand): number {
  if (operand.kind !== "shifted") return register(operand);
  const amount = number(operand.by, 0, 24);
  if (operand.shift !== "ror" || amount % 8 !== 0) refuse("expected a rotation by 8, 16 or 24");
  return (amount << 7) | operand.number;
}

const extend = (base: number): Encoding =>
  form(2, ([to, from]) => base | 0xf0000 | (register(to) << 12) | rotatedBytes(from));

const extendAndAdd = (base: number): Encoding =>
  form(3, ([to, sum, from]) => base | (register(sum) << 16) | (register(to) << 12) | rotatedBytes(from));

function saturate(base: number, fewestBits: number): Encoding {
  return form(3, ([to, bits, from]) => {
    if (from.kind === "shifted" && (from.by.kind !== "immediate" || !["lsl", "asr"].includes(from.shift))) {
      refuse("expected lsl or asr by a constant");
    }
    const source = from.kind === "shifted" ? shiftedRegister(from) : register(from);
    return (
      base | ((number(bits, fewestBits, fewestBits + 31) - fewestBits) << 16) | (register(to) << 12) | source
    );
  });
}

function moveHalf(base: number): Encoding {
  const bits: Encoding["bits"] = ([to, half]) => {
    const value = number(half, 0, 0xffff);
    return base | ((value >> 12) << 16) | (register(to) << 12) | (value & 0xfff);
  };
  return form(2, bits, { armv7: true });
}

function extractField(base: number): Encoding {
  const bits: Encoding["bits"] = ([to, from, lowest, width]) => {
    const start = number(lowest, 0, 31);
    const last = number(width, 1, 32 - start) - 1;
    return base | (last << 16) | (register(to) << 12) | (start << 7) | register(from);
  };
  return form(4, bits, { armv7: true });
}

export const integerEncodings: Record<string, Encoding> = {
  ...Object.fromEntries(OPCODES.map((name) => [name, arithmetic(name)])),
  ...Object.fromEntries(SHIFTS.map((shift) => [shift, shiftBy(shift)])),
  rrx: registers(0x01a00060, [12, 0], { maySetFlags: true }),
  neg: registers(0x02600000, [12, 16], { maySetFlags: true }),
  adr: form(2, ([to, place]) => {
    if (place.kind !== "target") refuse("expected a label");
    const value = place.distance - 8;
    const offset = dataProcessing(value < 0 ? "sub" : "add", { kind: "immediate", value: Math.abs(value) });
    return offset | 0xf0000 | (register(to) << 12);
  }),
  movw: moveHalf(0x03000000),
  movt: moveHalf(0x03400000),

  mul: registers(0x00000090, [16, 0, 8], { maySetFlags: true }),
  mla: registers(0x00200090, [16, 0, 8, 12], { maySetFlags: true }),
  mls: registers(0x00600090, [16, 0, 8, 12], { armv7: true }),
  umull: registers(0x00800090, [12, 16, 0, 8], { maySetFlags: true }),
  umlal: registers(0x00a00090, [12, 16, 0, 8], { maySetFlags: true }),
  smull: registers(0x00c00090, [12, 16, 0, 8], { maySetFlags: true }),
  smlal: registers(0x00e00090, [12, 16, 0, 8], { maySetFlags: true }),
  smmul: registers(0x0750f010, [16, 0, 8]),
  smultb: registers(0x016000a0, [16, 0, 8]),
  smuad: registers(0x0700f010, [16, 0, 8]),
  smulwb: registers(0x012000a0, [16, 0, 8]),
  smlawb: registers(0x01200080, [16, 0, 8, 12]),
  sdiv: registers(0x0710f010, [16, 0, 8], { armv7: true }),
  udiv: registers(0x0730f010, [16, 0, 8], { armv7: true }),

  qadd: registers(0x01000050, [12, 0, 16]),
  qsub: registers(0x01200050, [12, 0, 16]),
  uqadd8: registers(0x06600f90, [12, 16, 0]),
  uhadd8: registers(0x06700f90, [12, 16, 0]),
  sel: registers(0x06800fb0, [12, 16, 0]),
  ssat: saturate(0x06a00010, 1),
  usat: saturate(0x06e00010, 0),

  clz: registers(0x016f0f10, [12, 0]),
  rev: registers(0x06bf0f30, [12, 0]),
  rev16: registers(0x06bf0fb0, [12, 0]),
  rbit: registers(0x06ff0f30, [12, 0], { armv7: true }),
  sbfx: extractField(0x07a00050),
  ubfx: extractField(0x07e00050),
  sxtb: extend(0x06a00070),
  sxth: extend(0x06b00070),
  uxtb: extend(0x06e00070),
  uxth: extend(0x06f00070),
  uxtb16: extend(0x06c00070),
  uxtab: extendAndAdd(0x06e00070),
  uxtah: extendAndAdd(0x06f00070),
};
