// Puts a function, as it comes from the front end, into the form that the other passes assume.
import { sortBlocks } from "../../lir/blocks.ts";
import type { LirFunction, Node } from "../../lir/lir.ts";
import { constant } from "../../lir/nodes.ts";
import { keepOwnersAlive } from "../expand/roots.ts";

function shareConstants(args: Node[]): void {
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (arg.op === "const") args[index] = constant(arg.type!, arg.value);
  }
}

export function prepare(fn: LirFunction): void {
  sortBlocks(fn);
  for (const block of fn.blocks.toReversed()) {
    block.nodes = block.nodes.filter((node) => node.op !== "const");
    for (const node of block.nodes) {
      node.args = node.args.slice();
      shareConstants(node.args);
      // The range of a number inside a tagged value is not that of the word.
      if (node.type === "ref") node.range = undefined;
    }
    shareConstants(block.exit.args);
    const { targets } = block.exit;
    if (block !== fn.blocks[0] && targets.length > 0 && targets.every((target) => target.cold))
      block.cold = true;
  }
  keepOwnersAlive(fn);
}
