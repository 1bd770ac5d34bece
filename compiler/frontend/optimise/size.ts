// The size of code, in units of about one machine instruction, and how much a program may grow for speed.
import { RUNTIME_PREFIX, type Site } from "../../debug-tables.ts";

import type { Block, LirFunction, Node } from "../lir/lir.ts";

function weightOf(node: Node): number {
  switch (node.op) {
    case "phi":
    case "parameter":
    case "keepAlive":
      return 0;
    case "allocate":
      return 6;
    case "call":
    case "native":
      return 2 + node.args.length;
    default:
      return 1;
  }
}

export function sizeOf(blocks: Iterable<Block>): number {
  let size = -1;
  for (const block of blocks) size = block.nodes.reduce((sum, node) => sum + weightOf(node), size + 1);
  return size;
}

export const isLibrary = (site: Site): boolean => site.file.startsWith(RUNTIME_PREFIX);

const LOOP_ALLOWANCE = 2500;

/** What copies of loops may add to a program. The library's own functions are written not to need them. */
export class LoopBudget {
  private left = LOOP_ALLOWANCE;

  spend(fn: LirFunction, size: number): boolean {
    if (size > this.left || isLibrary(fn.site)) return false;
    this.left -= size;
    return true;
  }
}
