// Turns a generator's body into a function that carries on where it left off.
//
// One block dispatches on the state. A jump from there into the middle of a loop would make the graph
// irreducible, so the header of each loop around a `yield` is a state too, and is only reached by dispatch.
// Registers that are live at any state are kept in the frame.
import type ts from "typescript";
import type { Block, Exit, Instruction, Key, Position, Reg } from "../../analysis/hir/hir.ts";
import { hiddenKey } from "../../analysis/hir/keys.ts";
import { NO_RECEIVER, operandsOf } from "../../analysis/hir/operands.ts";
import {
  type Builder,
  type DraftBlock,
  type Label,
  reachableBlocks,
  retarget,
  successorsOf,
} from "./builder.ts";
import type { Resumptions } from "./context.ts";

export const slotKey = (register: Reg): Key => hiddenKey(`slot ${register}`);

const readBy = (instruction: Instruction): Reg[] =>
  operandsOf(instruction).filter((each) => each !== NO_RECEIVER);
const readOnExit = (exit: Exit): Reg[] =>
  exit.op === "branch" ? [exit.condition] : "value" in exit ? [exit.value] : [];

interface Entry {
  /** The function's first block, which is still open, and has loaded `state`. */
  readonly entry: Label;
  /** The registers that are set on each call, and so are not saved. The first is the frame. */
  readonly parameters: readonly Reg[];
  readonly state: Reg;
}

export interface StateMachine {
  readonly blocks: Block[];
  /** The registers that the frame holds, and those of them that have values before the body starts. */
  readonly saved: readonly Reg[];
  readonly initial: ReadonlySet<Reg>;
}

export function buildStateMachine(
  code: Builder,
  at: ts.Node,
  resumptions: Resumptions,
  { entry, parameters, state }: Entry,
): StateMachine {
  const start = resumptions.yields[0].to;
  const live = findLiveRegisters(code.blocks, resumptions);
  const states = [...resumptions.yields.map(({ to }) => to), ...resumptions.headers];
  const isLocal = (register: Reg): boolean => !parameters.includes(register);
  const saved = new Set(states.flatMap((label) => [...(live.get(label) ?? [])].filter(isLocal)));

  const dispatch = code.enter(at);
  // Later states are tried first, since the start is reached only once.
  const reached = states.filter((label) => live.has(label) && label !== start).reverse();
  for (const label of reached) {
    const right = code.constant(at, states.indexOf(label));
    code.leaveIf(at, code.emit(at, { op: "same", left: state, right }), label);
  }
  code.jump(at, start);

  const detours = new Map<Label, Label>();
  for (const header of resumptions.headers) {
    detours.set(header, code.newLabel());
    code.start(detours.get(header)!);
    code.constant(at, states.indexOf(header), state);
    code.jump(at, dispatch);
  }
  for (const label of live.keys()) {
    const block = code.blocks[label];
    keepInFrame(block, saved, parameters[0]);
    block.exit = retarget(block.exit!, (target) => detours.get(target) ?? target);
  }
  return {
    blocks: reachableBlocks(code.blocks, entry),
    saved: [...saved].sort((a, b) => a - b),
    initial: live.get(start)!,
  };
}

/** The registers that are live on entry to each block of the body. */
function findLiveRegisters(blocks: readonly DraftBlock[], { yields }: Resumptions): Map<Label, Set<Reg>> {
  const resumesAt = new Map(yields.map(({ from, to }) => [from, [to]]));
  const live = new Map([[yields[0].to, new Set<Reg>()]]);
  const next = (label: Label): Label[] => [...successorsOf(blocks[label]), ...(resumesAt.get(label) ?? [])];
  for (const label of live.keys())
    for (const each of next(label)) if (!live.has(each)) live.set(each, new Set());

  const backwards = [...live.keys()].reverse();
  for (let changed = true; changed;) {
    changed = false;
    for (const label of backwards) {
      const { instructions, exit, handler } = blocks[label];
      const needed = new Set([...next(label).flatMap((each) => [...live.get(each)!]), ...readOnExit(exit!)]);
      for (const instruction of instructions.toReversed()) {
        if (instruction.result !== undefined) needed.delete(instruction.result);
        for (const operand of readBy(instruction)) needed.add(operand);
      }
      if (handler !== undefined) for (const register of live.get(handler)!) needed.add(register);
      changed ||= needed.size !== live.get(label)!.size;
      live.set(label, needed);
    }
  }
  return live;
}

/** Loads each saved register before the block first reads it, and stores it whenever it is written. */
function keepInFrame(block: DraftBlock, saved: ReadonlySet<Reg>, object: Reg): void {
  const instructions: Instruction[] = [];
  const loaded = new Set<Reg>();
  const load = (operands: readonly Reg[], { line, column }: Position): void => {
    for (const result of operands) {
      if (saved.has(result) && !loaded.has(result))
        instructions.push({ op: "get", object, key: slotKey(result), result, line, column });
      loaded.add(result);
    }
  };
  for (const instruction of block.instructions) {
    const { result: value, line, column } = instruction;
    load(readBy(instruction), instruction);
    instructions.push(instruction);
    if (value === undefined || !saved.has(value)) continue;
    instructions.push({ op: "set", object, key: slotKey(value), value, line, column });
    loaded.add(value);
  }
  load(readOnExit(block.exit!), block.exit!);
  block.instructions = instructions;
}
