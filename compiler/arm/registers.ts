// The registers as the allocator numbers them, and the procedure call standard (AAPCS, hard float).
import { alignUp } from "../../linker/memory-map.ts";
import { type Cpu, IP, LR, type Register, core, double, single } from "./isa/index.ts";
import type { Type } from "./ssa/ssa.ts";

/** r0 to r15 are 0 to 15, and d0 to d31 follow. An f32 takes the low half of a double. */
export const D0 = 16;
export const REGISTER_COUNT = 48;

const span = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Those that may hold a value. Those that cost nothing come first, and among them r0 comes last. */
export const CORE_REGISTERS: readonly number[] = [3, 2, IP, 1, 0, LR, ...span(4, 11)];

export const CALLER_SAVED: readonly number[] = [
  ...span(0, 3),
  IP,
  LR,
  ...span(D0, D0 + 7),
  ...span(D0 + 16, D0 + 31),
];

/** Whether a function must save the register before it uses it. That includes lr, its way back. */
export function mustBeSaved(register: number): boolean {
  return (register >= 4 && register <= 11) || register === LR || (register >= D0 + 8 && register < D0 + 16);
}

export function numberOf({ kind, number }: Register): number {
  return kind === "core" ? number : D0 + (kind === "single" ? number >> 1 : number);
}

export function registerOf(number: number, type: Type): Register {
  if (type === "i32") return core(number);
  return type === "f32" ? single(2 * (number - D0)) : double(number - D0);
}

export interface Target {
  readonly cpu: Cpu;
}

/** The registers to try for each type. Those that cost nothing come first. */
export function allocationOrders({ cpu }: Target, scratch: number): Record<Type, readonly number[]> {
  const low = span(D0, D0 + 7)
    .reverse()
    .filter((register) => register !== scratch);
  const saved = span(D0 + 8, D0 + 15).filter((register) => register !== scratch);
  return {
    i32: CORE_REGISTERS,
    f32: [...low, ...saved],
    f64: [...(cpu === "armv7" ? span(D0 + 16, D0 + 31) : []), ...low, ...saved],
  };
}

/** A register, or an offset among the arguments on the stack. */
export type Placement = Register | number;

/** Where arguments of these types are passed. Results come back in the same registers. */
export function placeArguments(types: readonly Type[]): { places: Placement[]; stackBytes: number } {
  let nextCore = 0;
  let freeSingles = 0xffff;
  let stackBytes = 0;
  const places = types.map((type): Placement => {
    if (type === "i32" && nextCore < 4) return core(nextCore++);
    const words = type === "f64" ? 2 : 1;
    if (type !== "i32") {
      // A single fills any gap that an aligned double left.
      const mask = 2 * words - 1;
      for (let first = 0; first < 16; first += words) {
        if (((freeSingles >> first) & mask) !== mask) continue;
        freeSingles &= ~(mask << first);
        return type === "f64" ? double(first / 2) : single(first);
      }
      freeSingles = 0;
    }
    stackBytes = alignUp(stackBytes, 4 * words) + 4 * words;
    return stackBytes - 4 * words;
  });
  return { places, stackBytes: alignUp(stackBytes, 8) };
}
