// The order of blocks: cold ones last, and each loop turned so that it ends in its test.
import { type CodeBlock, copyExit, isCall, isTwoWay } from "./code.ts";

/** The most instructions that are copied to save a jump: a loop's test, and any other block in a loop. */
const LONGEST_TEST = 6;
const LONGEST_TAIL = 3;

export function coldLast(blocks: readonly CodeBlock[]): CodeBlock[] {
  return [...blocks.filter(({ cold }) => !cold), ...blocks.filter(({ cold }) => cold)];
}

function leavesLoop(block: CodeBlock): boolean {
  const isOutside = ({ loop, cold }: CodeBlock): boolean => {
    let around = loop;
    while (around && around !== block.loop) around = around.parent;
    return !cold && around !== block.loop;
  };
  return isTwoWay(block) && block.successors.some(isOutside);
}

/**
 * Replaces a jump to a short block that ends in a branch by a copy of that block. At the foot of a loop this
 * repeats the loop's test, and the first copy remains as a guard.
 */
export function copyTails(blocks: readonly CodeBlock[]): void {
  const positions = new Map(blocks.map((block, index) => [block, index]));
  blocks.forEach((block, index) => {
    const [target] = block.successors;
    if (block.cold || block.successors.length !== 1 || target === blocks[index + 1] || !leavesLoop(target))
      return;
    const isBackwards = (positions.get(target) ?? 0) < index;
    // A loop of one block already ends in its test.
    if (
      target.successors.includes(target) ||
      target.lines.some((each) => isCall(each) && each.condition === "al")
    )
      return;
    if (target.lines.length > (isBackwards ? LONGEST_TEST : LONGEST_TAIL)) return;
    block.lines.push(...target.lines);
    copyExit(block, target);
  });
}

/** Where a loop still ends in a jump, moves what follows its last exit to the top, to be entered by a jump. */
export function rotateLoops(blocks: CodeBlock[]): void {
  const positions = new Map(blocks.map((block, index) => [block, index]));
  const positionOf = (block: CodeBlock): number => positions.get(block) ?? 0;
  const lastEdge = new Map<CodeBlock, CodeBlock>();
  for (const block of blocks) if (!block.cold) for (const next of block.successors) lastEdge.set(next, block);
  for (const foot of [...blocks]) {
    const [head] = foot.successors;
    if (foot.successors.length !== 1 || lastEdge.get(head) !== foot) continue;
    const start = positionOf(head);
    const body = blocks.slice(start, positionOf(foot) + 1);
    const cut = body.findLastIndex((block) => block.loop === head.loop && leavesLoop(block)) + 1;
    if (start === 0 || cut === 0) continue;
    [...body.slice(cut), ...body.slice(0, cut)].forEach((block, index) => {
      blocks[start + index] = block;
      positions.set(block, start + index);
    });
  }
}
