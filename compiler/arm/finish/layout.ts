// The order of blocks: cold ones last, and each loop turned so that it ends in its test.
import { type CodeBlock, copyExit, isRealCall, isTwoWay } from "./code.ts";

/** The most instructions that are copied to save a jump: a loop's test, and any other block in a loop. */
const LONGEST_TEST = 6;
const LONGEST_TAIL = 3;

export function coldLast(blocks: readonly CodeBlock[]): CodeBlock[] {
  return [...blocks.filter(({ cold }) => !cold), ...blocks.filter(({ cold }) => cold)];
}

/** Whether `next` lies outside the innermost loop around `block`. */
function isOutside(next: CodeBlock, block: CodeBlock): boolean {
  let around = next.loop;
  while (around && around !== block.loop) around = around.parent;
  return around !== block.loop;
}

/** Of a branch's two targets, the one to test for when neither comes next: it then saves a jump. */
export function likelierSide(block: CodeBlock): 0 | 1 {
  const [first, second] = block.successors.map((next) =>
    next.cold || isOutside(next, block) ? 0 : next.frequency,
  );
  return second > first ? 1 : 0;
}

/** Gives a block of its own to the jump that follows a branch when neither target comes next. */
export function separateJumps(blocks: readonly CodeBlock[]): CodeBlock[] {
  return blocks.flatMap((block, index) => {
    const { cold, successors } = block;
    if (cold || !isTwoWay(block) || successors.includes(blocks[index + 1])) return block;
    const side = 1 - likelierSide(block);
    const target = successors[side];
    if (target.cold) return block;
    successors[side] = { ...block, lines: [], successors: [target], entries: 1, loop: target.loop };
    return [block, successors[side]];
  });
}

/** For each block, the last hot one that leads to it. Of a loop's header, that is the loop's foot. */
function findLastEdges(blocks: readonly CodeBlock[]): Map<CodeBlock, CodeBlock> {
  const lastEdges = new Map<CodeBlock, CodeBlock>();
  for (const block of blocks)
    if (!block.cold) for (const next of block.successors) lastEdges.set(next, block);
  return lastEdges;
}

function leavesLoop(block: CodeBlock): boolean {
  return isTwoWay(block) && block.successors.some((next) => !next.cold && isOutside(next, block));
}

/**
 * Replaces a jump to a short block that ends in a branch by a copy of that block. At the foot of a loop this
 * repeats the loop's test, and the first copy remains as a guard.
 */
export function copyTails(blocks: readonly CodeBlock[]): void {
  const positions = new Map(blocks.map((block, index) => [block, index]));
  const lastEdge = findLastEdges(blocks);
  blocks.forEach((block, index) => {
    const [target] = block.successors;
    if (block.cold || block.successors.length !== 1 || target === blocks[index + 1] || !leavesLoop(target))
      return;
    const isFoot = (positions.get(target) ?? 0) < index && lastEdge.get(target) === block;
    // A loop of one block already ends in its test.
    if (target.successors.includes(target) || target.lines.some(isRealCall)) return;
    if (target.lines.length > (isFoot ? LONGEST_TEST : LONGEST_TAIL)) return;
    block.lines.push(...target.lines);
    copyExit(block, target);
  });
}

/** Where a loop still ends in a jump, moves what follows its last exit to the top, to be entered by a jump. */
export function rotateLoops(blocks: CodeBlock[]): void {
  const positions = new Map(blocks.map((block, index) => [block, index]));
  const positionOf = (block: CodeBlock): number => positions.get(block) ?? 0;
  const lastEdge = findLastEdges(blocks);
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
