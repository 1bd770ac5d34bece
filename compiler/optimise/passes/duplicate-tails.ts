// Tail duplication: keeps rare paths from rejoining the usual one too soon. An index past an array's dense elements
// takes a cold path that may come back, and past that join nothing is known of what was tested or loaded before it.
// So where the usual path goes on to repeat such work, the rare ones get a cold copy of the blocks up to there.
import { append, graphOf, phisOf, removePredecessor, replaceIn, type Graph } from "../lir/blocks.ts";
import { cloneBlocks } from "../lir/clone.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { isPure } from "../lir/nodes.ts";
import { Copies } from "../analysis/variables.ts";
import type { Context } from "../context.ts";
import { isFallback } from "../loops/copies.ts";
import { isProgram, sizeOf } from "../size.ts";

/** How much may be copied to be rid of one test. */
const MAX_COPIED = 40;
const MAX_BLOCKS = 48;
const MAX_EARLIER = 8;

const isRejoin = ({ cold, predecessors }: Block): boolean => !cold && predecessors.some((from) => from.cold);

/** Numbers values alike that would be equal if no cold block ran and nothing were stored. */
class UsualValues {
  private readonly numbers = new Map<unknown, number>();

  numberOf(thing: unknown): number {
    return this.numbers.get(thing) ?? this.numbers.set(thing, this.numbers.size).size - 1;
  }

  add(node: Node, { predecessors }: Block): void {
    const args = node.op === "phi" ? node.args.filter((_, index) => !predecessors[index].cold) : node.args;
    if (node.op === "phi" && args.length === 1) this.numbers.set(node, this.numberOf(args[0]));
    if (node.op !== "load" && !isPure(node)) return;
    const name = node.op === "load" ? `${this.numberOf(node.region)} ${node.offset}` : node.op;
    this.numbers.set(node, this.numberOf(`${name} ${args.map((arg) => this.numberOf(arg)).join()}`));
  }
}

/** The blocks whose tests the usual path has already settled, each with the block that did so. */
function findRepeats(graph: Graph): [first: Block, again: Block][] {
  const values = new UsualValues();
  const tested = new Map<number, Block[]>();
  const rejoins = new Map<Node, Block>();
  const repeats: [Block, Block][] = [];
  for (const block of graph.order.filter(({ cold }) => !cold)) {
    const conditions: Node[] = [];
    for (const node of block.nodes) {
      values.add(node, block);
      if (node.op === "check") conditions.push(node.args[0]);
      const isConstant = (arg: Node, index: number): boolean =>
        arg.op === "const" || block.predecessors[index].cold;
      if (node.op === "phi" && isRejoin(block) && node.args.every(isConstant)) rejoins.set(node, block);
    }
    const { op, args, targets } = block.exit;
    if (op === "branch" && targets.some(({ cold }) => cold)) conditions.push(args[0]);
    for (const condition of conditions) {
      const join = rejoins.get(condition) ?? rejoins.get(condition.args[0]);
      const earlier = tested.get(values.numberOf(condition))?.slice(-MAX_EARLIER);
      const first = join ? graph.parentOf(join) : earlier?.findLast((other) => graph.dominates(other, block));
      if (first && first !== block) repeats.push([first, block]);
      append(tested, values.numberOf(condition), block);
    }
  }
  return repeats;
}

/** The hot blocks up to `last` that a cold one after `first` leads to, unless a loop starts among them. */
function tailOf(first: Block, last: Block, graph: Graph): Block[] {
  const between = new Set([last]);
  for (const block of between) {
    if (between.size > MAX_BLOCKS || graph.isHeader(block)) return [];
    for (const from of block.predecessors) if (from !== first) between.add(from);
  }
  const tail = new Set([...between].filter(isRejoin));
  for (const { exit } of tail)
    for (const next of exit.targets) if (between.has(next) && !next.cold) tail.add(next);
  return [...tail];
}

/** Gives some blocks a cold copy, to which the edges from those that `leadsToCopy` chooses lead instead. */
export function duplicate(
  fn: LirFunction,
  blocks: readonly Block[],
  leadsToCopy: (from: Block) => boolean,
): void {
  const values = new Map<Node, Node>();
  const clones = cloneBlocks(fn, blocks, values);
  const copies = new Copies();
  for (const [block, clone] of clones) {
    clone.cold = true;
    for (const node of block.nodes) copies.record(node, block, values.get(node)!, clone);
    for (const from of block.predecessors.slice()) {
      if (leadsToCopy(from)) {
        replaceIn(from.exit.targets, block, clone);
        removePredecessor(block, from);
      } else if (!clones.has(from)) removePredecessor(clone, from);
    }
    for (const target of block.exit.targets.filter((each) => !clones.has(each))) {
      for (const { args } of phisOf(target)) args.push(args[target.predecessors.indexOf(block)]);
      target.predecessors.push(clone);
    }
  }
  // A copy may be entered in its middle, so even its own uses are of whichever version reaches them.
  const originals = new Map([...values].map(([node, copy]) => [copy, node]));
  for (const clone of clones.values()) {
    for (const user of [...clone.nodes, clone.exit])
      user.args = user.args.map((arg) => originals.get(arg) ?? arg);
  }
  copies.repair(fn);
}

export function duplicateTails(fn: LirFunction, { budget, repeated }: Context): boolean {
  if (!fn.blocks.some((block) => isRejoin(block) && isProgram(block.exit.site))) return false;
  const graph = graphOf(fn);
  const chosen = new Set<Block>();
  for (const [first, again] of findRepeats(graph)) {
    const loop = graph.loopOf(again);
    if (loop ? isFallback(loop) : !repeated.has(fn)) continue;
    const added = tailOf(first, again, graph).filter((block) => !chosen.has(block));
    if (added.length === 0 || sizeOf(added) > MAX_COPIED || !budget.spend(again.exit.site, sizeOf(added)))
      continue;
    for (const block of added) chosen.add(block);
  }
  if (chosen.size > 0)
    duplicate(
      fn,
      graph.order.filter((block) => chosen.has(block)),
      ({ cold }) => cold,
    );
  return chosen.size > 0;
}
