// Removes jumps that lead only to other jumps, and joins blocks that always run together.
import { print } from "../isa/index.ts";
import { type CodeBlock, copyExit, isCall, isReturn, isTwoWay, prune } from "./code.ts";

/** A result, and the instructions that take the frame down. */
const LONGEST_RETURN = 4;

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

/** Sends a cold block that only returns, as when passing on a throw, to an earlier one that does the same. */
export function shareReturns(blocks: readonly CodeBlock[]): void {
  const firsts = new Map<string, CodeBlock>();
  for (const block of blocks) {
    const { lines, successors, cold } = block;
    if (successors.length > 0) continue;
    const isBare = lines.every((each) => !isCall(each) && !each.literal && !each.volatile);
    if (lines.length > LONGEST_RETURN || !isBare || !isReturn(lines[lines.length - 1])) continue;
    const text = lines.map(print).join("\n");
    const first = firsts.get(text);
    if (first === undefined) firsts.set(text, block);
    else if (cold) Object.assign(block, { lines: [], successors: [first] });
  }
}
