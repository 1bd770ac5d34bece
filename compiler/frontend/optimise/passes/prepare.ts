// Puts a function, as it comes from the front end, into the form that the other passes assume.
import { graphOf } from "../../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../../lir/lir.ts";
import { BLOCK_ADDRESSES, constant } from "../../lir/nodes.ts";
import { keepOwnersAlive } from "../expand/roots.ts";
import { rangeOf, union } from "../analysis/ranges.ts";

function shareConstants(args: Node[]): void {
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (arg.op === "const") args[index] = constant(arg.type!, arg.value);
  }
}

/** Whether a block is one side of an `if`, and calls a function that is marked as rarely run. */
function isColdSide({ nodes, predecessors, exit }: Block): boolean {
  const rejoins = exit.op === "return" || (exit.op === "jump" && exit.targets[0].predecessors.length > 1);
  if (!rejoins || predecessors.length !== 1 || predecessors[0].exit.op !== "branch") return false;
  return nodes.some((node) => node.op === "call" && node.callee.blocks[0].cold);
}

export function prepare(fn: LirFunction): void {
  const graph = graphOf(fn);
  for (const block of fn.blocks.toReversed()) {
    block.nodes = block.nodes.filter((node) => node.op !== "const");
    for (const node of block.nodes) {
      node.args = node.args.slice();
      shareConstants(node.args);
      if (node.op === "select") node.range ??= union(rangeOf(node.args[0]), rangeOf(node.args[1]));
      if (node.op === "allocate" || node.op === "character") node.range = BLOCK_ADDRESSES;
    }
    shareConstants(block.exit.args);
    if (isColdSide(block) && !graph.isHeader(block.exit.targets[0] ?? block)) block.cold = true;
    const { targets } = block.exit;
    if (block !== fn.blocks[0] && targets.length > 0 && targets.every((target) => target.cold))
      block.cold = true;
  }
  keepOwnersAlive(fn);
}
