// ARM code over virtual registers, between instruction selection and register allocation.
import type { Site } from "../../../linker/object.ts";
import type { Dominators } from "../../graph/dominators.ts";
import { type Condition, type Instruction, type Operand, type Register, core } from "../isa/index.ts";
import type { Placement } from "../registers.ts";
import type { Constant, Type } from "../ssa/ssa.ts";

/** An index in `MachineFunction.virtuals`. In the operands of an instruction, every register is one. */
export type Virtual = number;

export interface VirtualInfo {
  readonly type: Type;
  /** If set, the register only ever holds this, so it is made again instead of being spilled. */
  readonly constant?: Constant;
}

/** The operands of all but `plain` instructions may be anywhere: in registers, on the stack, or constant. */
export type Action =
  /** `vmla` and `vmls` name their result and their addend apart; `tied` suggests one register for both. */
  | {
      readonly kind: "plain";
      readonly instruction: Instruction;
      readonly tied?: boolean;
      readonly volatile?: boolean;
    }
  /** All at once, each def from the use at its index. With `apart`, the two are never merged. */
  | { readonly kind: "copy"; readonly apart?: boolean }
  | { readonly kind: "constant" }
  | { readonly kind: "keep" }
  | { readonly kind: "enter"; readonly defPlaces: readonly Placement[] }
  | {
      readonly kind: "call";
      /** Without one, the last use is the address to call. */
      readonly symbol: string | undefined;
      readonly usePlaces: readonly Placement[];
      readonly defPlaces: readonly Placement[];
      readonly stackBytes: number;
      readonly clobbers: readonly number[];
    }
  // Each block ends in one of the following.
  | { readonly kind: "return"; readonly usePlaces: readonly Placement[] }
  | { readonly kind: "trap" }
  /** To the first successor if the condition holds, else to the second. */
  | { readonly kind: "branch"; readonly condition: Condition }
  /** Follows a comparison of its use with the last index of `table`, whose last entry serves all others. */
  | { readonly kind: "switch"; readonly table: readonly number[] };

export interface MachineInstruction {
  readonly action: Action;
  defs: Virtual[];
  uses: Virtual[];
  readonly site: Site | undefined;
}

export interface MachineLoop {
  readonly parent: MachineLoop | undefined;
  /** Its blocks are those from the header's index to the last's. The preheader jumps to the header. */
  readonly header: MachineBlock;
  readonly preheader: MachineBlock;
  last: MachineBlock;
}

export class MachineBlock {
  instructions: MachineInstruction[] = [];
  /** No edge leads from a block with several successors to one with several predecessors. */
  successors: MachineBlock[] = [];
  predecessors: MachineBlock[] = [];
  loop: MachineLoop | undefined = undefined;

  constructor(
    readonly index: number,
    readonly frequency: number,
    readonly cold: boolean,
  ) {}
}

export interface MachineFunction {
  /** Each after its dominators, and those of each loop together. */
  readonly blocks: readonly MachineBlock[];
  readonly dominators: Dominators<MachineBlock>;
  readonly virtuals: VirtualInfo[];
}

export function needsRegisters({ kind }: Action): boolean {
  return kind === "plain" || kind === "switch";
}

export function addVirtual({ virtuals }: MachineFunction, info: VirtualInfo): Virtual {
  return virtuals.push(info) - 1;
}

/** Calls `visit` with each register that an operand names, in order. */
export function visitRegisters(operand: Operand, visit: (number: number) => void): void {
  if (operand.kind === "core" || operand.kind === "single" || operand.kind === "double") {
    visit(operand.number);
  } else if (operand.kind === "shifted") {
    visit(operand.number);
    visitRegisters(operand.by, visit);
  } else if (operand.kind === "memory") {
    visit(operand.base);
    visitRegisters(operand.offset, visit);
  }
}

/** An operand with other registers, which `replace` is asked for in the order of `visitRegisters`. */
export function mapRegisters<T extends Operand>(
  operand: T,
  replace: (old: Register) => Register,
): T | Register {
  if (operand.kind === "shifted")
    return {
      ...operand,
      number: replace(core(operand.number)).number,
      by: mapRegisters(operand.by, replace),
    };
  if (operand.kind === "memory")
    return {
      ...operand,
      base: replace(core(operand.base)).number,
      offset: mapRegisters(operand.offset, replace),
    };
  return "number" in operand ? replace(operand) : operand;
}
