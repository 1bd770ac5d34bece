// Puts a function, as it comes from the front end, into the form that the other passes assume.
import { union } from "../../analysis/ranges/range.ts";
import { graphOf, sortBlocks } from "../lir/blocks.ts";
import type { Block, LirFunction } from "../lir/lir.ts";
import { BLOCK_ADDRESSES, constant } from "../lir/nodes.ts";
import { keepOwnersAlive } from "../expand/roots.ts";
import { rangeOf } from "../analysis/ranges.ts";

/** Puts the shared node in place of each constant. */
function shareConstants(fn: LirFunction): void {
  for (const { nodes, exit } of fn.blocks) {
    for (const { args } of [...nodes, exit]) {
      for (const [index, arg] of args.entries())
        if (arg.op === "const") args[index] = constant(arg.type!, arg.value);
    }
  }
}

/** Whether a block is one side of an `if`, and calls a function that is marked as rarely run. */
function isColdSide({ nodes, predecessors, exit }: Block): boolean {
  const rejoins = exit.op === "return" || (exit.op === "jump" && exit.targets[0].predecessors.length > 1);
  if (!rejoins || predecessors.length !== 1 || predecessors[0].exit.op !== "branch") return false;
  return nodes.some((node) => node.op === "call" && node.callee.blocks[0].cold);
}

export function prepare(fn: LirFunction): void {
  sortBlocks(fn);
  shareConstants(fn);
  for (const block of fn.blocks.toReversed()) {
    for (const node of block.nodes) {
      if (node.op === "select") node.range ??= union(rangeOf(node.args[0]), rangeOf(node.args[1]));
      if (node.op === "allocate" || node.op === "character") node.range = BLOCK_ADDRESSES;
    }
    const { targets } = block.exit;
    if (isColdSide(block) && !graphOf(fn).isHeader(targets[0] ?? block)) block.cold = true;
    if (block !== fn.blocks[0] && targets.length > 0 && targets.every((target) => target.cold))
      block.cold = true;
  }
  keepOwnersAlive(fn);
}
