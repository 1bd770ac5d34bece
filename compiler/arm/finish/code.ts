// Real instructions on real registers, in blocks whose branches are not yet written.
import type { Site } from "../../../linker/object.ts";
import { reversePostorder } from "../../graph/dominators.ts";
import {
  type Condition,
  type Instruction,
  MNEMONICS,
  type Operand,
  PC,
  SP,
  type Register,
} from "../isa/index.ts";
import { D0, numberOf } from "../registers.ts";
import { type MachineLoop, visitRegisters } from "../select/machine.ts";
import type { Constant } from "../ssa/ssa.ts";

export interface Line extends Instruction {
  condition: Condition;
  setsFlags: boolean;
  site: Site | undefined;
  /** The last operand, left out until addresses are known: a function to call, or a constant to load. */
  symbol: string | undefined;
  literal: Constant | undefined;
  volatile: boolean;
  /** Of a call or a return: the registers that it needs and changes without naming them. */
  convention: { readonly reads: readonly number[]; readonly clobbers: readonly number[] } | undefined;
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
  // Every line has every field, which keeps the passes over them fast.
  return {
    mnemonic,
    condition: "al",
    setsFlags: false,
    operands,
    site: undefined,
    symbol: undefined,
    literal: undefined,
    volatile: false,
    convention: undefined,
  };
}

export function amended(original: Line, changes: Partial<Line>): Line {
  return Object.assign({ ...original }, changes);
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
const READERS = new Set(
  MNEMONICS.filter((mnemonic) => COMPARISONS.has(mnemonic) || /^(v?st|v?push|vcmp|bl?x)/.test(mnemonic)),
);
const TWO_RESULTS = new Set(["umull", "smull", "ldrd"]);

export function isCall({ mnemonic }: Line): boolean {
  return mnemonic === "bl" || mnemonic === "blx";
}

/** A conditional call is a failed check. It never comes back, so it changes nothing for the code after it. */
export function isCheck(instruction: Line): boolean {
  return isCall(instruction) && instruction.condition !== "al";
}

/** A call after which the function may go on. */
export function isRealCall(instruction: Line): boolean {
  return isCall(instruction) && !isCheck(instruction);
}

export function changesFlags(instruction: Line): boolean {
  return instruction.setsFlags || COMPARISONS.has(instruction.mnemonic) || isCall(instruction);
}

/** Adds the registers in an operand to `found`, as the allocator numbers them. */
function gather(operand: Operand, found: number[]): number[] {
  if (operand.kind === "single" || operand.kind === "double") found.push(numberOf(operand));
  else if (operand.kind !== "list") visitRegisters(operand, (number) => found.push(number));
  else for (const number of operand.numbers) found.push(operand.bank === "core" ? number : D0 + number);
  return found;
}

export function mentioned({ operands }: Pick<Line, "operands">): number[] {
  return operands.reduce((found: number[], operand) => gather(operand, found), []);
}

/** How many operands, from the first, are registers that take a result. */
export function resultCount({ mnemonic, operands }: Line): number {
  const last = operands.at(-1);
  if (last === undefined || last.kind === "list" || READERS.has(mnemonic)) return 0;
  return TWO_RESULTS.has(mnemonic) || (mnemonic === "vmov" && last.kind === "double") ? 2 : 1;
}

/** The registers that an instruction itself changes. What a call goes on to change is not among them. */
export function written(instruction: Line): readonly number[] {
  const { mnemonic, operands } = instruction;
  const last = operands.at(-1);
  const found = last?.kind === "memory" && last.indexing !== "offset" ? [last.base] : [];
  if (operands[0]?.kind === "core" && operands[0].writeBack) found.push(operands[0].number);
  if (last?.kind === "list" && !READERS.has(mnemonic)) return gather(last, found);
  for (let index = resultCount(instruction) - 1; index >= 0; index--) gather(operands[index], found);
  return found;
}

export function movesStack({ mnemonic, operands: [first] }: Line): boolean {
  if (first?.kind === "list") return true;
  return first?.kind === "core" && first.number === SP && (mnemonic === "add" || mnemonic === "sub");
}

export function isReturn(instruction: Line): boolean {
  return (
    instruction.mnemonic === "bx" || (instruction.mnemonic === "pop" && written(instruction).includes(PC))
  );
}
