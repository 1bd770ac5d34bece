// Checked readers of operands, from which the encoders build their words.
import { EncodingError, SHIFTS } from "./instruction.ts";
import type { Bank, Immediate, Memory, Operand, RegisterList, Shifted } from "./instruction.ts";

/** How one mnemonic is encoded. */
export interface Encoding {
  /** The fewest and the most operands. */
  readonly arity: readonly [number, number];
  /** Every bit but the condition and the S bit. */
  readonly bits: (operands: readonly Operand[]) => number;
  readonly maySetFlags?: boolean;
  /** Its `bits` fill the condition field too. */
  readonly unconditional?: boolean;
  readonly armv7?: boolean;
}

export function form(count: number, bits: Encoding["bits"], traits: Partial<Encoding> = {}): Encoding {
  return { arity: [count, count], bits, ...traits };
}

export function refuse(message: string): never {
  throw new EncodingError(message);
}

const EXAMPLES = { core: "r0", single: "s0", double: "d0" };

export function register(operand: Operand, bank: Bank = "core"): number {
  if (operand.kind !== bank || operand.number > (bank === "core" ? 15 : 31)) {
    refuse(`expected a register such as ${EXAMPLES[bank]}`);
  }
  return operand.number;
}

export function number(operand: Operand, low: number, high: number): number {
  if (operand.kind !== "immediate") refuse("expected a constant");
  const { value } = operand;
  if (!Number.isInteger(value) || value < low || value > high) refuse(`${value} is not in ${low} to ${high}`);
  return value;
}

export function named(operand: Operand, values: Readonly<Record<string, number>>): number {
  if (operand.kind === "name" && Object.hasOwn(values, operand.name)) return values[operand.name];
  return refuse(`expected one of ${Object.keys(values).join(", ")}`);
}

export function list(operand: Operand): RegisterList {
  if (operand.kind !== "list" || operand.numbers.length === 0) refuse("expected a list of registers");
  return operand;
}

/** A label is an offset from the program counter, which reads 8 bytes ahead. */
export function memory(operand: Operand): Memory {
  if (operand.kind === "memory") return operand;
  if (operand.kind !== "target") refuse("expected an address such as [r0, #4]");
  const offset: Immediate = { kind: "immediate", value: operand.distance - 8 };
  return { kind: "memory", base: 15, offset, indexing: "offset" };
}

/** Bits 11 to 0 for a register and its shift. */
export function shiftedRegister({ number: source, shift, by }: Shifted): number {
  const type = SHIFTS.indexOf(shift) << 5;
  if (by.kind !== "immediate") return (register(by) << 8) | type | 0x10 | source;
  const amount = number(by, 0, shift === "lsr" || shift === "asr" ? 32 : 31);
  return amount === 0 ? source : ((amount & 31) << 7) | type | source;
}
