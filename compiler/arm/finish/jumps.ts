// Removes jumps that lead only to other jumps, and joins blocks that always run together.
import { type CodeBlock, copyExit, isTwoWay, prune } from "./code.ts";

/** The first block on the way from `start` that does something. */
function destinationOf(start: CodeBlock): CodeBlock {
  const passed = new Set<CodeBlock>();
  let block = start;
  while (block.lines.length === 0 && block.successors.length === 1 && !passed.has(block)) {
    passed.add(block);
    block = block.successors[0];
  }
  for (const empty of passed) empty.successors[0] = block;
  return block;
}

/** Appends to `block` whatever only it jumps to. */
export function absorbSuccessors(block: CodeBlock): void {
  while (block.successors.length === 1) {
    const [next] = block.successors;
    if (next.entries !== 1 || next === block) return;
    for (const each of next.lines) block.lines.push(each);
    copyExit(block, next);
    Object.assign(next, { entries: 0, lines: [], successors: [] });
  }
}

export function simplifyJumps(blocks: readonly CodeBlock[]): CodeBlock[] {
  for (const block of blocks) {
    block.successors = block.successors.map(destinationOf);
    if (isTwoWay(block) && block.successors[0] === block.successors[1]) block.successors.pop();
  }
  const reached = prune(blocks);
  for (const block of reached) absorbSuccessors(block);
  return reached.filter(({ entries }) => entries > 0);
}
