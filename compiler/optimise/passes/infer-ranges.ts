// Narrows every number's range by the tests that dominate it, and drops the tests that this decides.
//
// A sweep starts from ranges that are already true, so it can stop at any time. The first assumes nothing new of
// the phis of loops, and notes what flows back to them. The second starts from that.
import { union } from "../../analysis/ranges/range.ts";
import type { Loop } from "../../graph/loops.ts";
import { graphOf, type Graph, homesOf, splitPhiEdges } from "../lir/blocks.ts";
import type { Block, LirFunction, Node, Range } from "../lir/lir.ts";
import { int, isReference } from "../lir/nodes.ts";
import { findTrends, NOTHING, rangeFrom, type Trend } from "../analysis/trends.ts";
import { Facts } from "../analysis/facts.ts";
import { integers, intersection, rangeOf, resultRange } from "../analysis/ranges.ts";

const testedRanges = new WeakMap<Block, ReadonlyMap<Node, Range>>();

/** The range of a value that a loop's header tests, with what the tests before the loop say of it. */
export const rangeInLoop = (value: Node, { header }: Loop<Block>): Range =>
  intersection(rangeOf(value), testedRanges.get(header)?.get(value) ?? rangeOf(value));

class Sweep {
  private readonly facts: Facts;

  constructor(
    private readonly graph: Graph,
    homes: ReadonlyMap<Node, Block>,
    private readonly trends: ReadonlyMap<Node, Trend>,
  ) {
    this.facts = new Facts(graph, homes);
  }

  run(): Facts {
    for (const block of this.graph.order) this.visit(block);
    return this.facts;
  }

  private phiRange(phi: Node, block: Block): Range {
    const { graph, facts } = this;
    const entries = block.predecessors.flatMap((from, index) =>
      graph.dominates(block, from) ? [] : [{ value: phi.args[index], from }],
    );
    const range = entries.reduce((all, { value, from }) => union(all, facts.rangeAt(value, from)), NOTHING);
    if (entries.length === phi.args.length) return range;
    const trend = this.trends.get(phi);
    if (trend === undefined) return rangeOf(phi);
    if (entries.length === 1 && phi.type === "i32") {
      if (!trend.rises) facts.learnOrder(phi, entries[0].value, 0, block);
      if (!trend.falls) facts.learnOrder(entries[0].value, phi, 0, block);
    }
    return rangeFrom(range, trend);
  }

  private rangeFor(node: Node, block: Block): Range {
    if (node.op === "phi") return this.phiRange(node, block);
    const { facts } = this;
    const [x, y = x] = node.args;
    if (x === undefined || node.op === "call" || node.op === "native") return rangeOf(node);
    const range = resultRange(node, facts.rangeAt(x, block), facts.rangeAt(y, block));
    if (node.op !== "i32.sub" || facts.rangeAt(y, block).low < 0 || !facts.proves(y, x, 0, block, 1))
      return range;
    return integers(Math.max(range.low, 0), Math.min(range.high, facts.rangeAt(x, block).high));
  }

  /** Replaces a condition by its value, if that is known here. */
  private settle(args: Node[], position: number, block: Block): void {
    const answer = this.facts.decide(args[position], block);
    if (answer !== undefined) args[position] = int(answer);
  }

  private visit(block: Block): void {
    const { facts } = this;
    const [from] = block.predecessors;
    if (block.predecessors.length === 1 && from.exit.op === "branch") {
      facts.learn(from.exit.args[0], from.exit.targets[0] === block, block);
    }
    for (const node of block.nodes) {
      if (node.op === "check") {
        this.settle(node.args, 0, block);
        facts.learn(node.args[0], true, block);
      } else if (node.type === "i32" || node.type === "f64" || (node.op === "phi" && isReference(node))) {
        if (node.op === "select") this.settle(node.args, 2, block);
        node.range = intersection(rangeOf(node), this.rangeFor(node, block));
      }
    }
    if (block.exit.op === "branch") this.settle(block.exit.args, 0, block);
  }
}

export function inferRanges(fn: LirFunction): boolean {
  splitPhiEdges(fn);
  const graph = graphOf(fn);
  const homes = homesOf(fn);
  const trends = findTrends(graph, homes, new Sweep(graph, homes, new Map()).run());
  if (trends.size === 0) return true;
  const last = new Sweep(graph, homes, trends).run();
  for (const { header } of graph.loops) {
    if (header.exit.op === "branch")
      testedRanges.set(
        header,
        new Map(header.exit.args[0].args.map((arg) => [arg, last.rangeAt(arg, header)])),
      );
  }
  return true;
}
