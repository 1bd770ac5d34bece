// The size of code, in units of about one machine instruction, and how much a program may grow for speed.
import { RUNTIME_PREFIX, type Site } from "../../linker/object.ts";
import type { Graph } from "./lir/blocks.ts";
import type { Block, LirFunction, Node } from "./lir/lir.ts";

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

export const hotSizeOf = (blocks: Iterable<Block>): number => sizeOf([...blocks].filter(({ cold }) => !cold));

/** How many iterations a loop is taken to make. */
export const ASSUMED_TRIP_COUNT = 16;

/** How often a block is likely to run for each call of its function. */
export const frequencyOf = (block: Block, graph: Graph): number =>
  block.cold ? 0 : ASSUMED_TRIP_COUNT ** (graph.loopOf(block)?.depth ?? 0);

export const isLibrary = (site: Site): boolean => site.file.startsWith(RUNTIME_PREFIX);

/** Whether code is the program's own or was inlined there, even if that in turn is now inside the library. */
export const isProgram = (site: Site | undefined): boolean =>
  site !== undefined && (!isLibrary(site) || isProgram(site.caller));

const SMALL_PROGRAM = 4000;

/** A small program builds quickly whatever is done to it, so it may grow by twice as much. */
export function growthFactorFor(functions: readonly LirFunction[]): number {
  return sizeOf(functions.flatMap(({ site, blocks }) => (isLibrary(site) ? [] : blocks))) <= SMALL_PROGRAM
    ? 2
    : 1;
}

export const LOOP_ALLOWANCE = 2500;
export const PARTIAL_UNROLLING_ALLOWANCE = 800;

/** What copies of loops may add to a program. The library's own functions are written not to need them. */
export class LoopBudget {
  constructor(private left: number) {}

  spend(site: Site, size: number): boolean {
    if (size > this.left || !isProgram(site)) return false;
    this.left -= size;
    return true;
  }
}
