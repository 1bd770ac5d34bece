// Copying loops.
import type { Loop } from "../../graph/loops.ts";
import {
  addBlock,
  branch,
  exitOf,
  type Graph,
  jump,
  keepOnlyEdge,
  moveExit,
  phisOf,
  preheaderOf,
  replaceIn,
  splitEdge,
} from "../lir/blocks.ts";
import { cloneBlocks } from "../lir/clone.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import type { Copies } from "../analysis/variables.ts";
import { Builder } from "../fold/builder.ts";

export function innermostLoops(loops: readonly Loop<Block>[]): Loop<Block>[] {
  const parents = new Set(loops.map((loop) => loop.parent));
  return loops.filter((loop) => !parents.has(loop) && !loop.header.cold);
}

export function nodesIn(loop: Loop<Block>): Set<Node> {
  const nodes = new Set<Node>();
  for (const block of loop.blocks) for (const node of block.nodes) nodes.add(node);
  return nodes;
}

/** Copies a loop, with its ways out. The copy's header still names the preheader, which does not lead to it. */
export function copyLoop(fn: LirFunction, loop: Loop<Block>, copies: Copies): Map<Block, Block> {
  const values = new Map<Node, Node>();
  const blocks = cloneBlocks(fn, [...loop.blocks], values);
  for (const [block, copy] of blocks) {
    for (const node of block.nodes) copies.record(node, block, values.get(node)!, copy);
    for (const target of block.exit.targets) {
      if (loop.blocks.has(target)) continue;
      const position = target.predecessors.indexOf(block);
      for (const { args } of phisOf(target)) args.push(values.get(args[position]) ?? args[position]);
      target.predecessors.push(copy);
    }
  }
  return blocks;
}

/**
 * The order in which to give loops guards. A guarded loop's values come to say more than holds of its copy's, so
 * until their uses are repaired, the guards of a later loop must not be written from them.
 */
export function lastLoopFirst<Plan extends { readonly loop: Loop<Block> }>(
  plans: readonly Plan[],
  graph: Graph,
): Plan[] {
  return plans.toSorted((a, b) => graph.indexOf(b.loop.header) - graph.indexOf(a.loop.header));
}

/** The headers of the copies that run when a guard fails. They are not worth copying again. */
const fallbacks = new WeakSet<Block>();
export const isFallback = (loop: Loop<Block>): boolean => fallbacks.has(loop.header);

/** Writes tests before a loop, which may then assume them. If one fails, a copy of the loop as it was runs. */
export class Guards extends Builder {
  private readonly fallback: Block;
  block: Block;

  constructor(
    private readonly fn: LirFunction,
    private readonly loop: Loop<Block>,
    copies: Copies,
  ) {
    const preheader = preheaderOf(loop);
    super(loop.header.exit.site, preheader.nodes);
    this.block = preheader;
    const header = copyLoop(fn, loop, copies).get(loop.header)!;
    fallbacks.add(header);
    this.fallback = addBlock(fn, false, this.site);
    this.fallback.exit = exitOf("jump", [], [header], this.site);
    replaceIn(header.predecessors, preheader, this.fallback);
  }

  /** For when the guards fail only if the test at the loop's head would. */
  leaveCopyAtOnce(): void {
    const [header] = this.fallback.exit.targets;
    keepOnlyEdge(
      header,
      header.exit.targets.find((target) => this.loop.header.exit.targets.includes(target)),
    );
  }

  /** Has the copy take over between two iterations, unless the conditions that `write` gives hold of the next. */
  requireEachIteration(write: (make: Builder, nextOf: (phi: Node) => Node) => Node[]): void {
    const { header, latches } = this.loop;
    const [copy] = this.fallback.exit.targets;
    for (const latch of latches) {
      const position = header.predecessors.indexOf(latch);
      let block = splitEdge(this.fn, latch, header);
      const conditions = write(new Builder(this.site, block.nodes), ({ args }) => args[position]);
      if (conditions.length === 0) continue;
      const handover = addBlock(this.fn, true, this.site);
      jump(handover, copy);
      const phis = phisOf(header);
      phisOf(copy).forEach(({ args }, index) => args.push(phis[index].args[position]));
      for (const condition of conditions) {
        const next = addBlock(this.fn, block.cold, this.site);
        moveExit(block, next);
        branch(block, condition, next, handover);
        block = next;
      }
    }
  }

  require(condition: Node): void {
    if (condition.op === "const" && condition.value !== 0) return;
    const next = addBlock(this.fn, false, this.site);
    const { header } = this.loop;
    next.exit = exitOf("jump", [], [header], this.site);
    replaceIn(header.predecessors, this.block, next);
    branch(this.block, condition, next, this.fallback);
    this.block = next;
    this.nodes = next.nodes;
  }
}
