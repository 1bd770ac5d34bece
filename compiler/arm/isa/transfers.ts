// Encodings of loads and stores of core registers.
import { type Encoding, form, list, memory, number, refuse, register, shiftedRegister } from "./fields.ts";
import { type Memory, type Operand, SP, core, immediate } from "./instruction.ts";

const LOAD = 1 << 20;
const WRITE_BACK = 1 << 21;
const UP = 1 << 23;
const BEFORE = 1 << 24;
const INDEXING = { offset: BEFORE, pre: BEFORE | WRITE_BACK, post: 0 };

function addressBits({ base, offset, indexing, subtract }: Memory): number {
  const down = offset.kind === "immediate" ? offset.value < 0 : subtract;
  return INDEXING[indexing] | (down ? 0 : UP) | (base << 16);
}

function wordOrByte(base: number, [value, place]: readonly Operand[]): number {
  const address = memory(place);
  const { offset } = address;
  const word = base | addressBits(address) | (register(value) << 12);
  if (offset.kind === "immediate") return word | Math.abs(number(offset, -4095, 4095));
  if (offset.kind !== "shifted") return word | (1 << 25) | register(offset);
  if (offset.by.kind !== "immediate") refuse("an index can only be shifted by a constant");
  return word | (1 << 25) | shiftedRegister(offset);
}

/** Halfwords, signed bytes and pairs have a shorter offset, and no shift. */
function narrow(base: number, [value, place]: readonly Operand[]): number {
  const address = memory(place);
  const word = base | addressBits(address) | (register(value) << 12);
  if (address.offset.kind !== "immediate") return word | register(address.offset);
  const distance = Math.abs(number(address.offset, -255, 255));
  return word | (1 << 22) | ((distance >> 4) << 8) | (distance & 15);
}

function pair(base: number): Encoding {
  const bits: Encoding["bits"] = (operands) => {
    const first = register(operands[0]);
    if (first % 2 !== 0 || first === 14 || (operands.length === 3 && register(operands[1]) !== first + 1)) {
      refuse("expected an even register and the one after it");
    }
    return narrow(base, [operands[0], operands[operands.length - 1]]);
  };
  return { arity: [2, 3], bits };
}

function block(mode: number, [base, registers]: readonly Operand[]): number {
  const { bank, numbers, caret } = list(registers);
  if (bank !== "core") refuse("expected core registers");
  const writeBack = base.kind === "core" && base.writeBack ? WRITE_BACK : 0;
  const mask = numbers.reduce((bits, each) => bits | (1 << each), 0);
  return 0x08000000 | mode | (caret ? 1 << 22 : 0) | writeBack | (register(base) << 16) | mask;
}

/** The manual gives a push or pop of one register the encoding of a plain store or load. */
function stack(mode: number, indexing: "pre" | "post", step: number): Encoding {
  return form(1, ([registers]) => {
    const { bank, numbers } = list(registers);
    if (bank !== "core" || numbers.length > 1)
      return block(mode, [{ ...core(SP), writeBack: true }, registers]);
    const top: Memory = { kind: "memory", base: SP, offset: immediate(step), indexing };
    return wordOrByte(0x04000000 | (mode & LOAD), [core(numbers[0]), top]);
  });
}

const BLOCK_MODES = { "": UP, ia: UP, ib: UP | BEFORE, da: 0, db: BEFORE };

export const transferEncodings: Record<string, Encoding> = {
  str: form(2, (operands) => wordOrByte(0x04000000, operands)),
  ldr: form(2, (operands) => wordOrByte(0x04100000, operands)),
  strb: form(2, (operands) => wordOrByte(0x04400000, operands)),
  ldrb: form(2, (operands) => wordOrByte(0x04500000, operands)),
  strh: form(2, (operands) => narrow(0x000000b0, operands)),
  ldrh: form(2, (operands) => narrow(0x001000b0, operands)),
  ldrsb: form(2, (operands) => narrow(0x001000d0, operands)),
  ldrsh: form(2, (operands) => narrow(0x001000f0, operands)),
  ldrd: pair(0x000000d0),
  strd: pair(0x000000f0),
  pld: form(1, ([place]) => wordOrByte(0xf4500000, [core(15), place]), { unconditional: true }),
  ...Object.fromEntries(
    Object.entries(BLOCK_MODES).flatMap(([suffix, mode]) => [
      [`stm${suffix}`, form(2, (operands) => block(mode, operands))],
      [`ldm${suffix}`, form(2, (operands) => block(mode | LOAD, operands))],
    ]),
  ),
  stmfd: form(2, (operands) => block(BEFORE, operands)),
  ldmfd: form(2, (operands) => block(UP | LOAD, operands)),
  push: stack(BEFORE, "pre", -4),
  pop: stack(UP | LOAD, "post", 4),
};
