// Editing and analysing the low IR's control-flow graph.
import type { Site } from "../../../linker/object.ts";
import { Dominators, reversePostorder } from "../../graph/dominators.ts";
import { findLoops, type Loop, type LoopForest } from "../../graph/loops.ts";
import type { Block, Exit, LirFunction, Node } from "./lir.ts";
import { phi } from "./nodes.ts";

const successorsOf = (block: Block): Block[] => block.exit.targets;
export const predecessorsOf = (block: Block): Block[] => block.predecessors;

export function exitOf(op: Exclude<Exit["op"], "switch">, args: Node[], targets: Block[], site: Site): Exit {
  return { op, args, targets, site };
}

/** An empty block that nothing leads to, and that leads nowhere. */
export function addBlock(fn: LirFunction, cold: boolean, site: Site): Block {
  const block: Block = { nodes: [], exit: exitOf("unreachable", [], [], site), predecessors: [], cold };
  fn.blocks.push(block);
  return block;
}

export function phisOf(block: Block): Node[] {
  let count = 0;
  while (count < block.nodes.length && block.nodes[count].op === "phi") count++;
  return block.nodes.slice(0, count);
}

export function insertAfterPhis(block: Block, nodes: readonly Node[]): void {
  const phis = phisOf(block);
  block.nodes = phis.concat(nodes, block.nodes.slice(phis.length));
}

/** These two end a block that has no edges yet. The caller gives the targets' phis their new arguments. */
export function jump(from: Block, to: Block): void {
  from.exit = exitOf("jump", [], [to], from.exit.site);
  to.predecessors.push(from);
}

export function branch(from: Block, condition: Node, whenTrue: Block, whenFalse: Block): void {
  from.exit = exitOf("branch", [condition], [whenTrue, whenFalse], from.exit.site);
  whenTrue.predecessors.push(from);
  whenFalse.predecessors.push(from);
}

/** Makes `to` forget an edge. The exit of `from` is left to the caller. */
export function removePredecessor(to: Block, from: Block): void {
  const index = to.predecessors.indexOf(from);
  to.predecessors.splice(index, 1);
  for (const { args } of phisOf(to)) args.splice(index, 1);
}

/** Drops every edge out of a block but the one to `kept`. With none kept, its end is never reached. */
export function keepOnlyEdge(block: Block, kept: Block | undefined): void {
  for (const target of block.exit.targets) if (target !== kept) removePredecessor(target, block);
  block.exit = exitOf(kept ? "jump" : "unreachable", [], kept ? [kept] : [], block.exit.site);
}

export function replaceIn<T>(list: T[], old: T, replacement: T): void {
  list[list.indexOf(old)] = replacement;
}

/** Gives the exit of `from`, with its edges, to `to`. */
export function moveExit(from: Block, to: Block): void {
  to.exit = from.exit;
  from.exit = exitOf("unreachable", [], [], to.exit.site);
  for (const target of to.exit.targets) replaceIn(target.predecessors, from, to);
}

export function splitEdge(fn: LirFunction, from: Block, to: Block): Block {
  const middle = addBlock(fn, from.cold || to.cold, from.exit.site);
  middle.predecessors = [from];
  middle.exit = exitOf("jump", [], [to], from.exit.site);
  replaceIn(from.exit.targets, to, middle);
  replaceIn(to.predecessors, from, middle);
  return middle;
}

/** Gives each edge that carries values to phis a block of its own to leave from. */
export function splitPhiEdges(fn: LirFunction): void {
  for (const block of fn.blocks.slice()) {
    if (block.nodes[0]?.op !== "phi" || block.predecessors.length < 2) continue;
    for (const from of block.predecessors) if (from.exit.targets.length > 1) splitEdge(fn, from, block);
  }
}

/** The one block from which a loop is entered, once `addPreheaders` has run. */
export function preheaderOf(loop: Loop<Block>): Block {
  return loop.header.predecessors.find((from) => !loop.blocks.has(from))!;
}

/** Has these predecessors of a block meet in a new one first. */
export function gatherEdges(fn: LirFunction, block: Block, sources: readonly Block[]): Block {
  const chosen = new Set(sources);
  const isChosen = block.predecessors.map((from) => chosen.has(from));
  const middle = addBlock(fn, block.cold, block.exit.site);
  middle.predecessors = block.predecessors.filter((from) => chosen.has(from));
  block.predecessors = block.predecessors.filter((from) => !chosen.has(from));
  for (const from of sources) replaceIn(from.exit.targets, block, middle);
  for (const old of phisOf(block)) {
    const args = old.args.filter((_, index) => isChosen[index]);
    const merged = args.length === 1 ? args[0] : phi(old.type, args, old.site, old.range);
    if (args.length > 1) middle.nodes.push(merged);
    old.args = [...old.args.filter((_, index) => !isChosen[index]), merged];
  }
  jump(middle, block);
  return middle;
}

/** Gives each loop one entering edge, from a block that leads nowhere else. */
export function addPreheaders(fn: LirFunction): Graph {
  for (const { header, blocks } of graphOf(fn).loops) {
    const entries = header.predecessors.filter((from) => !blocks.has(from));
    if (entries.length > 1 || entries[0].exit.op !== "jump") gatherEdges(fn, header, entries);
  }
  return graphOf(fn);
}

/** A function's blocks in reverse postorder, each followed by its targets, and the graph of just that shape. */
interface Shape {
  readonly outline: readonly (Block | undefined)[];
  graph?: Graph;
}
const shapes = new WeakMap<LirFunction, Shape>();

function hasShape(fn: LirFunction, { outline }: Shape): boolean {
  let index = 0;
  for (const block of fn.blocks) {
    if (outline[index++] !== block) return false;
    for (const target of block.exit.targets) if (outline[index++] !== target) return false;
    if (outline[index++] !== undefined) return false;
  }
  return index === outline.length;
}

/** Most passes leave the edges alone, and seeing that is much quicker than sorting again. */
function sortedShape(fn: LirFunction): Shape {
  const known = shapes.get(fn);
  if (known && hasShape(fn, known)) return known;
  const order = reversePostorder(fn.blocks[0], successorsOf);
  if (order.length < fn.blocks.length) {
    const reached = new Set(order);
    for (const block of order) {
      for (const from of block.predecessors.filter((from) => !reached.has(from)))
        removePredecessor(block, from);
    }
  }
  fn.blocks = order;
  const outline: (Block | undefined)[] = [];
  for (const block of order) {
    outline.push(block);
    for (const target of block.exit.targets) outline.push(target);
    outline.push(undefined);
  }
  const shape = { outline };
  shapes.set(fn, shape);
  return shape;
}

/** Puts the blocks in reverse postorder, and drops those that nothing leads to. */
export function sortBlocks(fn: LirFunction): void {
  sortedShape(fn);
}

/** Sorts the function's blocks, and gives their graph. */
export function graphOf(fn: LirFunction): Graph {
  return (sortedShape(fn).graph ??= new Graph(fn.blocks.slice(), predecessorsOf));
}

/** Dominators and loops, good until an edge changes. */
export class Graph extends Dominators<Block> {
  private forest: LoopForest<Block> | undefined;

  /** Each loop comes before those inside it. */
  get loops(): readonly Loop<Block>[] {
    return (this.forest ??= findLoops(this, predecessorsOf)).loops;
  }

  loopOf(block: Block): Loop<Block> | undefined {
    return (this.forest ??= findLoops(this, predecessorsOf)).innermost.get(block);
  }

  isHeader(block: Block): boolean {
    const index = this.indexOf(block);
    return block.predecessors.some((from) => this.indexOf(from) >= index);
  }

  /** The nearest block that dominates both. */
  commonDominator(first: Block, second: Block): Block {
    while (!this.dominates(first, second)) first = this.parentOf(first);
    return first;
  }
}

/** Where each node stands. */
export function homesOf(fn: LirFunction): Map<Node, Block> {
  const homes = new Map<Node, Block>();
  for (const block of fn.blocks) for (const node of block.nodes) homes.set(node, block);
  return homes;
}

export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Values that are to give way to others. */
export class Replacements extends Map<Node, Node> {
  resolve(node: Node): Node {
    for (let next = this.get(node); next !== undefined; next = this.get(node)) node = next;
    return node;
  }

  resolveAll(args: Node[]): void {
    if (this.size === 0) return;
    for (let index = 0; index < args.length; index++) args[index] = this.resolve(args[index]);
  }

  /** Removes the old values from the function, and turns their uses to the new. */
  applyTo(fn: LirFunction): boolean {
    if (this.size === 0) return false;
    for (const block of fn.blocks) {
      block.nodes = block.nodes.filter((node) => !this.has(node));
      for (const node of block.nodes) this.resolveAll(node.args);
      this.resolveAll(block.exit.args);
    }
    return true;
  }
}
