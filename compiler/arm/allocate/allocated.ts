// A function after register allocation: each value has its place, and the moves between places are spelt out.
import type { Register } from "../isa/index.ts";
import type { MachineFunction, MachineInstruction } from "../select/machine.ts";
import type { Constant, Type } from "../ssa/ssa.ts";

/** `spill` offsets count within the slots of their size; the others count from the first stack argument. */
export interface StackPlace {
  readonly kind: "stack";
  readonly area: "incoming" | "outgoing" | "words" | "doubles";
  readonly offset: number;
}

export type Location = Register | StackPlace | { readonly kind: "constant"; readonly constant: Constant };

export interface Move {
  readonly kind: "move";
  readonly to: Location;
  readonly from: Location;
  readonly type: Type;
}

export type Placed =
  | Move
  | { readonly kind: "swap"; readonly first: Register; readonly second: Register }
  /** Around a call in a cold block. After the registers, `stackBytes` are set aside for its arguments.
   * The registers in `results` are written before the restore. */
  | {
      readonly kind: "save";
      readonly registers: readonly number[];
      readonly results: readonly number[];
      readonly stackBytes: number;
    }
  | { readonly kind: "restore" }
  /** A copy or a constant has been done by the moves before it, and has no locations. */
  | {
      readonly kind: "instruction";
      readonly instruction: MachineInstruction;
      readonly defs: readonly Location[];
      readonly uses: readonly Location[];
      /** Of a call: the core registers that stay in use across it. The collector may need one that nothing reads. */
      readonly roots?: readonly number[];
    };

export interface AllocatedFunction {
  readonly machine: MachineFunction;
  /** By the index of the block. */
  readonly code: readonly (readonly Placed[])[];
  /** The size of each area of the frame, in bytes. */
  readonly sizes: Record<"outgoing" | "words" | "doubles", number>;
  /** A double that is never allocated. Any move or instruction may use it on the way. */
  readonly scratch: number;
}

export function isRegister(location: Location): location is Register {
  return location.kind !== "stack" && location.kind !== "constant";
}

export function isSame(first: Location, second: Location): boolean {
  if (first.kind === "stack") {
    return second.kind === "stack" && first.area === second.area && first.offset === second.offset;
  }
  return (
    isRegister(first) && isRegister(second) && first.kind === second.kind && first.number === second.number
  );
}

/** A single is half of a double. */
export function overlaps(first: Location, second: Location): boolean {
  if (first.kind === "single" && second.kind === "double") return first.number >> 1 === second.number;
  return first.kind === "double" && second.kind === "single"
    ? overlaps(second, first)
    : isSame(first, second);
}
