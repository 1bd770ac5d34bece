// Narrows every number's range by the tests that dominate it, and drops the tests that this decides.
//
// A sweep starts from ranges that are already true, so it can stop at any time. The first assumes nothing new of
// the phis of loops, and notes what flows back to them. The second starts from that.
import { union } from "../../analysis/ranges/range.ts";
import type { Loop } from "../../graph/loops.ts";
import { graphOf, type Graph, homesOf, phisOf, splitPhiEdges } from "../lir/blocks.ts";
import type { Block, LirFunction, Node, Range } from "../lir/lir.ts";
import { int, isReference, isWord } from "../lir/nodes.ts";
import { Facts } from "../analysis/facts.ts";
import { INT_MAX, INT_MIN, integers, intersection, rangeOf, resultRange } from "../analysis/ranges.ts";

const MAX_WEB = 16;

const testedRanges = new WeakMap<Block, ReadonlyMap<Node, Range>>();

/** The range of a value that a loop's header tests, with what the tests before the loop say of it. */
export const rangeInLoop = (value: Node, { header }: Loop<Block>): Range =>
  intersection(rangeOf(value), testedRanges.get(header)?.get(value) ?? rangeOf(value));

/** What a loop may do to one of its phis. */
interface Trend {
  /** Covers the values that it can take besides its first; a bound that only the first sets is left empty. */
  readonly range: Range;
  readonly rises: boolean;
  readonly falls: boolean;
}

const NOTHING = integers(Infinity, -Infinity);

/** How a value differs from one of a web of phis, if it is a sum that does not wrap. */
function stepOf(
  value: Node,
  web: ReadonlySet<Node>,
  block: Block,
  facts: Facts,
  depth = 4,
): Range | undefined {
  if (web.has(value)) return integers(0, 0);
  const adds = value.op === "i32.add" || value.op === "f64.add";
  if (depth === 0 || (!adds && value.op !== "i32.sub" && value.op !== "f64.sub")) return undefined;
  for (const [from, by] of adds ? [value.args, value.args.toReversed()] : [value.args]) {
    const before = stepOf(from, web, block, facts, depth - 1);
    if (before === undefined) continue;
    const amount = facts.rangeAt(by, block);
    const [low, high] = adds ? [amount.low, amount.high] : [-amount.high, -amount.low];
    const start = facts.rangeAt(from, block);
    if (isWord(value) && (start.low + low < INT_MIN || start.high + high > INT_MAX)) return undefined;
    if (isWord(value) || web.has(from)) return integers(before.low + low, before.high + high);
    // A double may round at each step, so one does not undo another.
    return integers(Math.min(before.low, 0) + Math.min(low, 0), Math.max(before.high, 0) + Math.max(high, 0));
  }
  return undefined;
}

function trendOf(phi: Node, loop: Loop<Block>, homes: ReadonlyMap<Node, Block>, facts: Facts): Trend {
  const web = new Set([phi]);
  const sources: [Node, Block][] = [];
  let direct = NOTHING;
  for (const member of web) {
    homes.get(member)!.predecessors.forEach((from, index) => {
      const arg = member.args[index];
      if (!loop.blocks.has(from)) return;
      if (member === phi) direct = union(direct, facts.rangeAt(arg, from));
      const home = homes.get(arg);
      const isInner =
        arg.op === "phi" && home !== loop.header && loop.blocks.has(home!) && web.size < MAX_WEB;
      if (isInner || web.has(arg)) web.add(arg);
      else sources.push([arg, from]);
    });
  }
  let range = NOTHING;
  let [rises, falls] = [false, false];
  for (const [value, from] of sources) {
    const own = facts.rangeAt(value, from);
    const step = stepOf(value, web, from, facts);
    const isOrdered = phi.type === "i32" && step === undefined;
    const up = step ? !(step.high <= 0) : !(isOrdered && facts.proves(value, phi, 0, from));
    const down = step ? !(step.low >= 0) : true;
    range = union(range, { ...own, low: down ? own.low : Infinity, high: up ? own.high : -Infinity });
    rises ||= up;
    falls ||= down;
  }
  const [low, high] = [Math.max(range.low, direct.low), Math.min(range.high, direct.high)];
  return { range: { ...range, low, high }, rises, falls };
}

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
    return union(range, trend.range);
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
  const trends = new Map<Node, Trend>();
  const facts = new Sweep(graph, homes, trends).run();
  for (const loop of graph.loops) {
    for (const phi of phisOf(loop.header)) {
      if (phi.type !== "f32") trends.set(phi, trendOf(phi, loop, homes, facts));
    }
  }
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
