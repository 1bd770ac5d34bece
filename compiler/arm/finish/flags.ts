// Removes comparisons whose outcome is known, or is already in the flags.
//
// Until `dropRepeatedComparisons`, which comes last, no block reads flags that another has set.
import { isDeepStrictEqual } from "node:util";
import { type Condition, type Operand, CONDITIONS } from "../isa/index.ts";
import {
  type CodeBlock,
  type Line,
  amended,
  changesFlags,
  isCheck,
  isRealCall,
  isTwoWay,
  mentioned,
  written,
} from "./code.ts";

/** How far back to look for the instruction that wrote a register. */
const WINDOW = 16;

function lastWriter(lines: readonly Line[], before: number, register: Operand): number {
  if (register.kind !== "core") return -1;
  for (let index = before - 1; index >= Math.max(0, before - WINDOW); index--) {
    if (isRealCall(lines[index])) return -1;
    if (written(lines[index]).includes(register.number)) return index;
  }
  return -1;
}

function constantIn(lines: readonly Line[], before: number, operand: Operand): number | undefined {
  if (operand.kind === "immediate") return operand.value | 0;
  const writer = lines[lastWriter(lines, before, operand)] as Line | undefined;
  if (writer?.condition !== "al") return undefined;
  if (writer.literal) return writer.literal.symbol === undefined ? writer.literal.low : undefined;
  const source = writer.mnemonic === "mov" || writer.mnemonic === "movw" ? writer.operands[1] : undefined;
  return source?.kind === "immediate" ? source.value | 0 : undefined;
}

function holds(condition: Condition, left: number, right: number): boolean {
  const difference = (left - right) | 0;
  const overflows = difference !== left - right;
  const [high, low] = [left >>> 0, right >>> 0];
  const outcomes = [
    left === right,
    high >= low,
    difference < 0,
    overflows,
    high > low,
    left >= right,
    left > right,
  ];
  const code = CONDITIONS.indexOf(condition);
  return outcomes[code >> 1] === (code % 2 === 0);
}

/** Settles a branch on constants, such as the guard before `for (let i = 0; i < 10; i++)`. */
export function foldKnownBranch(block: CodeBlock): void {
  const { lines } = block;
  const last = lines.at(-1);
  if (!isTwoWay(block) || last?.mnemonic !== "cmp") return;
  const [left, right] = last.operands.map((operand) => constantIn(lines, lines.length - 1, operand));
  if (left === undefined || right === undefined) return;
  lines.pop();
  block.successors = [block.successors[holds(block.condition, left, right) ? 0 : 1]];
}

// prettier-ignore
const CAN_SET_FLAGS = new Set(["add", "sub", "rsb", "and", "orr", "eor", "bic", "mov", "mvn", "lsl", "lsr", "asr"]);

/** What a condition on `cmp x, #0` becomes when only the sign and zero flags of `x` can be trusted. */
const ON_RESULT: Partial<Record<Condition, Condition>> = { al: "al", eq: "eq", ne: "ne", lt: "mi", ge: "pl" };

/** Has the instruction that computes a value set the flags, in place of a later `cmp` with 0. */
export function reuseFlags(block: CodeBlock): void {
  const { lines } = block;
  const dropped = new Set<Line>();
  lines.forEach((compare, index) => {
    const [tested, zero] = compare.operands;
    if (compare.mnemonic !== "cmp" || zero.kind !== "immediate" || zero.value !== 0) return;
    const at = lastWriter(lines, index, tested);
    if (at < 0 || !CAN_SET_FLAGS.has(lines[at].mnemonic) || lines[at].setsFlags) return;
    if (lines.slice(at, index).some((each) => each.condition !== "al" || changesFlags(each))) return;
    let end = index + 1;
    while (end < lines.length && (!changesFlags(lines[end]) || isCheck(lines[end]))) end++;
    const steersExit = end === lines.length && block.successors.length > 1;
    const exitCondition = steersExit ? ON_RESULT[block.condition] : block.condition;
    const readers = lines.slice(index + 1, end);
    if (!exitCondition || (steersExit && block.table) || readers.some((each) => !ON_RESULT[each.condition]))
      return;
    lines[at] = amended(lines[at], { setsFlags: true });
    readers.forEach(
      (each, offset) =>
        (lines[index + 1 + offset] = amended(each, { condition: ON_RESULT[each.condition] ?? "al" })),
    );
    block.condition = exitCondition;
    dropped.add(compare);
  });
  block.lines = lines.filter((each) => !dropped.has(each));
}

const COMPARISONS = new Set(["cmp", "cmn", "tst", "vcmp.f32", "vcmp.f64"]);
const isComparison = ({ mnemonic }: Line): boolean => COMPARISONS.has(mnemonic);

/** Drops a comparison that the flags still hold, from this block or from the only one that leads here. */
export function dropRepeatedComparisons(blocks: readonly CodeBlock[]): void {
  const onEntry = new Map<CodeBlock, Line | undefined>();
  for (const block of blocks) {
    let held = onEntry.get(block);
    let isRepeat = false;
    block.lines = block.lines.filter((each) => {
      if (each.mnemonic === "vmrs") return !isRepeat;
      if (isComparison(each) && each.condition === "al") {
        isRepeat = held?.mnemonic === each.mnemonic && isDeepStrictEqual(held.operands, each.operands);
        held = each;
        return !isRepeat;
      }
      if (held && !isCheck(each)) {
        const compared = mentioned(held);
        if (changesFlags(each) || written(each).some((register) => compared.includes(register)))
          held = undefined;
      }
      return true;
    });
    for (const next of block.successors) if (next.entries === 1) onEntry.set(next, held);
  }
}
