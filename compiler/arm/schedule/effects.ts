// Which registers each instruction reads and writes, and which are live where each block starts.
import { reversePostorder } from "../../graph/dominators.ts";
import {
  type CodeBlock,
  type Line,
  changesFlags,
  isCall,
  isCheck,
  isReturn,
  mentioned,
  movesStack,
  resultCount,
  written,
} from "../finish/code.ts";
import { LR, PC } from "../isa/index.ts";
import { REGISTER_COUNT, mustBeSaved } from "../registers.ts";

/** The two sets of condition flags count as registers, after those that the allocator numbers. */
export const FLAGS = REGISTER_COUNT;
const FLOAT_FLAGS = FLAGS + 1;
export const REGISTERS: readonly number[] = Array.from({ length: FLOAT_FLAGS + 1 }, (_, index) => index);

export interface Effects {
  readonly reads: readonly number[];
  /** Each of these gets a new value. */
  readonly writes: readonly number[];
  /** These are read, and may be changed in place. */
  readonly updates: readonly number[];
}

const NONE: readonly number[] = [];
const CALLEE_SAVED = REGISTERS.filter(mustBeSaved);
const ACCUMULATES = /^(movt|vn?ml[as]\.)/;

/** The registers that an instruction may change, if the code after it is reached. */
export function changedBy(line: Line): readonly number[] {
  if (isCheck(line) || isReturn(line)) return NONE;
  if (isCall(line)) return [...line.convention!.clobbers, FLAGS, FLOAT_FLAGS];
  if (line.mnemonic.startsWith("vcmp")) return [FLOAT_FLAGS];
  return changesFlags(line) ? [...written(line), FLAGS] : written(line);
}

function effectsOf(line: Line): Effects {
  const { mnemonic, condition, operands, convention } = line;
  const flags = condition === "al" ? NONE : [FLAGS];
  const changed = changedBy(line);
  if (isCall(line)) return { reads: flags.concat(convention!.reads), writes: changed, updates: NONE };
  if (isReturn(line)) {
    const popped = written(line);
    const callers = CALLEE_SAVED.filter((each) => !popped.includes(each === LR ? PC : each));
    return { reads: flags.concat(convention!.reads, callers), writes: NONE, updates: NONE };
  }

  const last = operands.at(-1);
  const loadsList = last?.kind === "list" && /^v?(ldm|pop)/.test(mnemonic);
  const sources = loadsList ? operands.slice(0, -1) : operands.slice(resultCount(line));
  const reads = mentioned({ operands: sources }).concat(mnemonic === "vmrs" ? FLOAT_FLAGS : flags);
  // `written` gives a base that is written back first.
  const steps =
    last?.kind === "memory" ? last.indexing !== "offset" : operands.some((each) => "writeBack" in each);
  if (condition !== "al" || ACCUMULATES.test(mnemonic)) return { reads, writes: NONE, updates: changed };
  return steps
    ? { reads, writes: changed.slice(1), updates: changed.slice(0, 1) }
    : { reads, writes: changed, updates: NONE };
}

/** What the branch that ends a block reads. */
export function exitReads({ successors, table }: CodeBlock): readonly number[] {
  return table ? [FLAGS, table.index.number] : successors.length > 1 ? [FLAGS] : NONE;
}

export interface BlockEffects {
  lines: readonly Effects[];
  /** By register: 1 if it is live where the block starts. */
  readonly live: Uint8Array;
}

function isDead(line: Line, { writes, updates }: Effects, live: Uint8Array): boolean {
  if (updates.length > 0 || writes.length === 0 || writes.some((register) => live[register])) return false;
  return !line.volatile && !isCall(line) && !movesStack(line);
}

/** Works back from the end of a block to what is live at its start. Gives the dead lines that it passes. */
function walkBack(
  block: CodeBlock,
  effects: ReadonlyMap<CodeBlock, BlockEffects>,
  live: Uint8Array,
): number[] {
  live.fill(0);
  for (const next of block.successors) {
    const wanted = effects.get(next)!.live;
    for (const register of REGISTERS) live[register] |= wanted[register];
  }
  for (const register of exitReads(block)) live[register] = 1;
  const { lines } = effects.get(block)!;
  const dead: number[] = [];
  for (let index = lines.length - 1; index >= 0; index--) {
    const { reads, writes, updates } = lines[index];
    if (isDead(block.lines[index], lines[index], live)) {
      dead.push(index);
      continue;
    }
    for (const register of writes) live[register] = 0;
    for (const register of reads) live[register] = 1;
    for (const register of updates) live[register] = 1;
  }
  return dead;
}

/** It also drops the lines whose results nothing reads, such as a reload for a path that is not taken. */
export function analyseEffects(entry: CodeBlock): Map<CodeBlock, BlockEffects> {
  const postorder = reversePostorder(entry, ({ successors }) => successors).reverse();
  const effects = new Map<CodeBlock, BlockEffects>(
    postorder.map((block) => [
      block,
      { lines: block.lines.map(effectsOf), live: new Uint8Array(REGISTERS.length) },
    ]),
  );
  const live = new Uint8Array(REGISTERS.length);
  const deadLines = new Map<CodeBlock, number[]>();
  for (let hasGrown = true; hasGrown;) {
    hasGrown = false;
    for (const [block, { live: known }] of effects) {
      deadLines.set(block, walkBack(block, effects, live));
      hasGrown ||= Buffer.compare(live, known) !== 0;
      known.set(live);
    }
  }
  for (const [block, found] of effects) {
    const dead = new Set(deadLines.get(block));
    if (dead.size === 0) continue;
    block.lines = block.lines.filter((_, index) => !dead.has(index));
    found.lines = found.lines.filter((_, index) => !dead.has(index));
  }
  return effects;
}
