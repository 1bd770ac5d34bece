// What is known of where a load or a store goes.
import type { Line } from "../finish/code.ts";
import { type Register, SP } from "../isa/index.ts";

/** One value of a register. An instruction that steps it in place becomes its `writer`. */
interface Base {
  readonly register: number;
  readonly writer: object | undefined;
}

export interface Access {
  readonly isStore: boolean;
  readonly base: Base;
  /** NaN if it is not a constant. */
  readonly offset: number;
  readonly size: number;
}

/** So many bytes on either side of any address that a program may use are memory too. */
const MARGIN = 64;

export const isStore = ({ mnemonic }: Line): boolean => /^v?st/.test(mnemonic);

/** `valueIn` gives what a register holds before the instruction. A literal is never written, and has no access. */
export function accessOf(line: Line, valueIn: (register: number) => Base): Access | undefined {
  const { mnemonic, operands, literal } = line;
  if (literal || !/^v?(ld|st)/.test(mnemonic)) return undefined;
  const [first, last] = [operands[0], operands.at(-1)!];
  const { register, writer } = valueIn(last.kind === "memory" ? last.base : (first as Register).number);
  const at = (offset: number, size: number): Access => ({
    isStore: isStore(line),
    base: { register, writer },
    offset,
    size,
  });
  if (last.kind === "list") {
    const size = last.numbers.length * (last.bank === "core" ? 4 : 8);
    return at({ ib: 4, db: -size, da: 4 - size }[mnemonic.slice(3)] ?? 0, size);
  }
  const size = first.kind === "double" ? 8 : ({ b: 1, h: 2, d: 8 }[mnemonic.at(-1)!] ?? 4);
  if (last.kind !== "memory" || last.indexing === "post") return at(0, size);
  return at(last.offset.kind === "immediate" ? last.offset.value : NaN, size);
}

/** From `b` to `a` in bytes, or NaN if that is not known. */
function distance(a: Access, b: Access): number {
  return a.base.register === b.base.register && a.base.writer === b.base.writer ? a.offset - b.offset : NaN;
}

export function mayOverlap(a: Access, b: Access): boolean {
  // Compiled code never takes the address of anything in its frame.
  if ((a.base.register === SP) !== (b.base.register === SP)) return false;
  const apart = distance(a, b);
  return !(apart >= b.size || -apart >= a.size);
}

/** Whether `load` cannot fault where `other` does not: it is as well aligned, and close by. */
export function isNear(load: Access, other: Access): boolean {
  const [apart, alignment] = [distance(load, other), Math.min(load.size, 4)];
  return Math.abs(apart) + load.size <= MARGIN && other.size >= alignment && apart % alignment === 0;
}
