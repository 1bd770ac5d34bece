// If-conversion: a short arm of a branch becomes conditional instructions.
import { type Condition, opposite, print } from "../isa/index.ts";
import {
  type CodeBlock,
  type Line,
  amended,
  changesFlags,
  isCall,
  isReturn,
  isTwoWay,
  mentioned,
  written,
} from "./code.ts";
import { absorbSuccessors } from "./jumps.ts";

/** A skipped instruction still takes a cycle, so only arms this short beat a branch. */
const LONGEST_ARM = 3;
const LONGEST_PAIR = 4;
/** VFP11 stalls an instruction for its operands as it issues it (ARM1176JZF-S manual, 21.6), so those cost more. */
const LONGEST_FLOAT_ARM = 2;

export function isPlain(each: Line): boolean {
  return each.condition === "al" && !changesFlags(each) && !/^v?(push|pop)$|^udf$/.test(each.mnemonic);
}

/** Whether the lines would hold up the pipeline even when they are skipped: by a multiplication, or for each other. */
function stalls(lines: readonly Line[]): boolean {
  return lines.some(
    (each, index) =>
      /^v(n?ml[as]|mul|div|sqrt)\./.test(each.mnemonic) ||
      (/^v(add|sub|cvt)\./.test(each.mnemonic) &&
        lines.slice(index + 1).some((later) => mentioned(later).includes(written(each)[0]))),
  );
}

/** Whether an arm is only reached from here, and goes on to one block. */
function isShortArm({ entries, successors, lines, cold, frequency }: CodeBlock, from: CodeBlock): boolean {
  const longest = lines.every(({ mnemonic }) => mnemonic.startsWith("v")) ? LONGEST_FLOAT_ARM : LONGEST_ARM;
  // An arm that seldom runs is worth only the one instruction that a branch would cost.
  const limit = cold !== from.cold || frequency < from.frequency / 4 ? 1 : longest;
  return (
    entries === 1 &&
    successors.length === 1 &&
    lines.length <= limit &&
    lines.every(isPlain) &&
    !stalls(lines)
  );
}

/** Whether an arm is a failed check or a quick return. */
function isWayOut({ successors, lines, cold, entries }: CodeBlock, from: CodeBlock): boolean {
  const last = lines[lines.length - 1];
  if (successors.length > 0 || last.condition !== "al" || !(isReturn(last) || isCall(last))) return false;
  // A loop keeps its ordinary exits as branches, so that it can be turned to end in one.
  const limit = cold ? 1 : from.loop ? 0 : entries > 1 ? 1 : 2;
  return lines.length <= limit && lines.slice(0, -1).every(isPlain);
}

/** Whether `other` is nothing but the instruction that `arm` ends in. */
function returnsAlike(arm: CodeBlock, { lines }: CodeBlock): boolean {
  return lines.length === 1 && print(lines[0]) === print(arm.lines[arm.lines.length - 1]);
}

const textOf = ({ lines }: CodeBlock): string => lines.map(print).join("\n");

function inline(block: CodeBlock, arm: CodeBlock, condition: Condition): void {
  for (const each of arm.lines) block.lines.push(amended(each, { condition }));
  arm.entries--;
}

function convertOnce(block: CodeBlock): boolean {
  if (!isTwoWay(block)) return false;
  const arms = block.successors;
  const conditions = [block.condition, opposite(block.condition)];
  const [short, otherShort] = arms.map((arm) => isShortArm(arm, block));
  const [join] = arms[0].successors;
  if (
    short &&
    otherShort &&
    join === arms[1].successors[0] &&
    arms[0].lines.length + arms[1].lines.length <= LONGEST_PAIR
  ) {
    // The two may have come out alike, as when an element is read that may be a hole.
    const areAlike = textOf(arms[0]) === textOf(arms[1]) && !arms[0].lines.some(({ literal }) => literal);
    if (areAlike) arms[1].lines = [];
    arms.forEach((arm, side) => inline(block, arm, areAlike ? "al" : conditions[side]));
    join.entries--;
    block.successors = [join];
    return true;
  }
  for (const side of arms[1].cold ? [1, 0] : [0, 1]) {
    const [arm, other] = [arms[side], arms[1 - side]];
    const rejoins = [short, otherShort][side] && arm.successors[0] === other;
    // Cold code must not become the way on from a hot block.
    if (!rejoins && !(isWayOut(arm, block) && other.cold === block.cold)) continue;
    inline(block, arm, conditions[side]);
    if (rejoins) other.entries--;
    else if (isReturn(arm.lines[arm.lines.length - 1]) && returnsAlike(arm, other)) block.lines.pop();
    block.successors = [other];
    return true;
  }
  return false;
}

export function ifConvert(blocks: readonly CodeBlock[]): CodeBlock[] {
  for (const block of blocks) {
    while (block.entries > 0 && convertOnce(block)) absorbSuccessors(block);
  }
  return blocks.filter(({ entries }) => entries > 0);
}
