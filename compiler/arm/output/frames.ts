// Describes the stack frame before each instruction, for stack traces and debuggers.
import { FIRST_DOUBLE_REGISTER, type SavedRegister } from "../../../linker/object.ts";
import { reversePostorder } from "../../graph/dominators.ts";
import type { CodeBlock, Line } from "../finish/code.ts";
import { SP } from "../isa/index.ts";
import { D0, mustBeSaved } from "../registers.ts";

export interface FrameState {
  readonly size: number;
  readonly saved: readonly SavedRegister[];
}

export const NO_FRAME: FrameState = { size: 0, saved: [] };

function resized({ size, saved }: FrameState, change: number): FrameState {
  return { size: size + change, saved: saved.filter(({ depth }) => depth <= size + change) };
}

/** The only conditional change to sp is a return, which the next instruction does not see. */
export function stateAfter(
  state: FrameState,
  { mnemonic, condition, operands: [first, , amount] }: Line,
): FrameState {
  if (condition !== "al" || first === undefined) return state;
  if (first.kind === "core" && first.number === SP && amount?.kind === "immediate") {
    return resized(state, mnemonic === "sub" ? amount.value : -amount.value);
  }
  if (first.kind !== "list") return state;
  const isCore = first.bank === "core";
  const width = isCore ? 4 : 8;
  if (mnemonic.endsWith("pop")) return resized(state, -width * first.numbers.length);
  const size = state.size + width * first.numbers.length;
  const pushed = first.numbers.flatMap((number, index) => {
    const register = isCore ? number : FIRST_DOUBLE_REGISTER + number;
    // Only a register's first push holds the caller's value.
    const isCallers =
      mustBeSaved(isCore ? number : D0 + number) && !state.saved.some((each) => each.register === register);
    return isCallers ? { register, depth: size - width * index } : [];
  });
  return { size, saved: [...state.saved, ...pushed] };
}

export function statesOnEntry(entry: CodeBlock): Map<CodeBlock, FrameState> {
  const states = new Map([[entry, NO_FRAME]]);
  for (const block of reversePostorder(entry, ({ successors }) => successors)) {
    const last = block.lines.reduce(stateAfter, states.get(block) ?? NO_FRAME);
    for (const next of block.successors) if (!states.has(next)) states.set(next, last);
  }
  return states;
}
