// Moves each pure value, and each allocation with the stores that fill it, down to the block that dominates its
// uses, so that paths that do not need it do not pay. Nothing moves into a loop.
import { append, graphOf, insertAfterPhis, splitPhiEdges, type Graph } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { copyOf, isPure } from "../lir/nodes.ts";
import { isTagging } from "../fold/tags.ts";
import { frequencyOf } from "../size.ts";
import { tidy } from "./tidy.ts";

const MAX_COPIES = 12;

const isStep = ({ op, args }: Node): boolean =>
  op === "f64.convert_i32_s" ||
  op === "i32.add" ||
  op === "i32.sub" ||
  (op === "f64.add" && args[1].op === "const");

/** The stores into each block that is allocated here, if nothing else here uses it. */
function findFillings(block: Block): Map<Node, Node[]> {
  const fillings = new Map<Node, Node[]>();
  for (const node of block.nodes) {
    if (node.op === "allocate") fillings.set(node, []);
    else if (fillings.size > 0) {
      const own = node.op === "store" ? fillings.get(node.args[0]) : undefined;
      own?.push(node);
      for (const arg of node.args.slice(own ? 1 : 0)) fillings.delete(arg);
    }
  }
  return fillings;
}

/** Gives each of a few users its own copy of a sum or a conversion, if all are cold or after the loop that makes it. */
function copyToRareUsers(fn: LirFunction, graph: Graph): void {
  const uses = new Map<Node, { args: Node[]; index: number; block: Block }[]>();
  const note = (args: Node[], blockOf: (index: number) => Block): void =>
    args.forEach((arg, index) => isStep(arg) && append(uses, arg, { args, index, block: blockOf(index) }));
  for (const block of fn.blocks) {
    for (const { op, args } of block.nodes)
      note(args, (index) => (op === "phi" ? block.predecessors[index] : block));
    note(block.exit.args, () => block);
  }
  for (const home of fn.blocks.filter(({ cold }) => !cold).reverse()) {
    const isRare = (block: Block): boolean =>
      block.cold || frequencyOf(block, graph) < frequencyOf(home, graph);
    for (const node of home.nodes.toReversed()) {
      const own = uses.get(node)?.filter(({ args, index }) => args[index] === node) ?? [];
      if (own.length === 0 || own.length > MAX_COPIES || !own.every(({ block }) => isRare(block))) continue;
      for (const { args, index, block } of own) {
        args[index] = copyOf(node, node.args.slice());
        insertAfterPhis(block, [args[index]]);
        note(args[index].args, () => block);
      }
      home.nodes.splice(home.nodes.indexOf(node), 1);
      node.args.length = 0;
    }
  }
}

export function sink(fn: LirFunction): void {
  splitPhiEdges(fn);
  const graph = graphOf(fn);
  copyToRareUsers(fn, graph);
  const needed = new Map<Node, Block>();
  const arrivals = new Map<Block, Node[]>();
  const need = (value: Node, block: Block): void => {
    if (value.op === "const") return;
    const other = needed.get(value);
    needed.set(value, other === undefined || other === block ? block : graph.commonDominator(block, other));
  };
  const placeFor = (node: Node, home: Block): Block => {
    let place = needed.get(node) ?? home;
    while (place !== home && !(graph.loopOf(place)?.blocks.has(home) ?? true)) place = graph.parentOf(place);
    // Two operands take more registers than their result, which is worth it only to skip the work.
    const isCheap = node.op !== "allocate" && node.op !== "character" && !isTagging(node);
    const mayBeSkipped = place.cold || place.predecessors.length === 1;
    return isCheap && !mayBeSkipped ? home : place;
  };

  for (const block of graph.order) {
    for (const node of block.nodes) {
      if (node.op !== "phi") break;
      node.args.forEach((arg, index) => need(arg, block.predecessors[index]));
    }
  }
  for (const block of graph.order.toReversed()) {
    for (const arg of block.exit.args) need(arg, block);
    const places = new Map<Node, Block>();
    for (const [allocation, stores] of findFillings(block)) {
      const place = placeFor(allocation, block);
      for (const node of [allocation, ...stores]) places.set(node, place);
    }
    const staying: Node[] = [];
    for (const node of block.nodes.toReversed()) {
      const place = places.get(node) ?? (isPure(node) ? placeFor(node, block) : block);
      if (node.op !== "phi") for (const arg of node.args) need(arg, place);
      if (place === block) staying.push(node);
      else append(arrivals, place, node);
    }
    block.nodes = staying.reverse();
  }
  for (const [block, nodes] of arrivals) insertAfterPhis(block, nodes.reverse());
  tidy(fn);
}
