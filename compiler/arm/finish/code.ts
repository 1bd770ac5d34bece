// Real instructions on real registers, in blocks whose branches are not yet written.
import type { Site } from "../../debug-tables.ts";
import { reversePostorder } from "../../graph/dominators.ts";
import { type Condition, type Instruction, type Operand, PC, type Register } from "../isa/index.ts";
import { D0, numberOf } from "../registers.ts";
import type { MachineLoop } from "../select/machine.ts";
import type { Constant } from "../ssa/ssa.ts";

export interface Line extends Instruction {
  readonly site?: Site | undefined;
  /** The last operand, left out until addresses are known: a function to call, or a constant to load. */
  readonly symbol?: string | undefined;
  readonly literal?: Constant;
  readonly volatile?: boolean | undefined;
}

export interface CodeBlock {
  lines: Line[];
  /** With two and no `table`, the first is taken if `condition` holds. With none, the lines end the function. */
  successors: CodeBlock[];
  condition: Condition;
  table: { readonly index: Register; readonly entries: readonly number[] } | undefined;
  /** The line of source that decides where to go. */
  site: Site | undefined;
  /** How many edges lead here. The entry counts the call. */
  entries: number;
  readonly cold: boolean;
  readonly frequency: number;
  readonly loop: MachineLoop | undefined;
}

export function line(mnemonic: string, ...operands: Operand[]): Line {
  return { mnemonic, condition: "al", setsFlags: false, operands };
}

/** Ends `block` as `other` ends. */
export function copyExit(block: CodeBlock, { successors, condition, table, site }: CodeBlock): void {
  Object.assign(block, { successors: [...successors], condition, table, site });
}

export function isTwoWay({ successors, table }: CodeBlock): boolean {
  return successors.length === 2 && table === undefined;
}

/** Drops the blocks that nothing reaches, and counts the edges into the others. */
export function prune(blocks: readonly CodeBlock[]): CodeBlock[] {
  const reached = new Set(reversePostorder(blocks[0], (block) => block.successors));
  for (const block of reached) block.entries = block === blocks[0] ? 1 : 0;
  for (const { successors } of reached) for (const next of successors) next.entries++;
  return blocks.filter((block) => reached.has(block));
}

const COMPARISONS = new Set(["cmp", "cmn", "tst", "vmrs"]);
const TWO_RESULTS = new Set(["umull", "smull", "ldrd"]);

export function isCall({ mnemonic }: Line): boolean {
  return mnemonic === "bl" || mnemonic === "blx";
}

export function changesFlags(instruction: Line): boolean {
  return instruction.setsFlags || COMPARISONS.has(instruction.mnemonic) || isCall(instruction);
}

/** The registers in an operand, as the allocator numbers them. */
function registersOf(operand: Operand): readonly number[] {
  switch (operand.kind) {
    case "core":
    case "single":
    case "double":
      return [numberOf(operand)];
    case "shifted":
      return [operand.number, ...registersOf(operand.by)];
    case "memory":
      return [operand.base, ...registersOf(operand.offset)];
    case "list":
      return operand.bank === "core" ? operand.numbers : operand.numbers.map((number) => D0 + number);
    default:
      return [];
  }
}

export function mentioned({ operands }: Line): number[] {
  return operands.flatMap(registersOf);
}

/** The registers that an instruction itself changes. What a call goes on to change is not among them. */
export function written(instruction: Line): readonly number[] {
  const { mnemonic, operands } = instruction;
  const last = operands.at(-1);
  const stepped = last?.kind === "memory" && last.indexing !== "offset" ? [last.base] : [];
  if (last === undefined || COMPARISONS.has(mnemonic) || /^(v?st|v?push|vcmp|bl?x)/.test(mnemonic))
    return stepped;
  if (last.kind === "list") return registersOf(last);
  const count = TWO_RESULTS.has(mnemonic) || (mnemonic === "vmov" && last.kind === "double") ? 2 : 1;
  return [...operands.slice(0, count).flatMap(registersOf), ...stepped];
}

export function isReturn(instruction: Line): boolean {
  return (
    instruction.mnemonic === "bx" || (instruction.mnemonic === "pop" && written(instruction).includes(PC))
  );
}
