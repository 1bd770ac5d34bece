// What loops do to their phis: which way each moves, and how far it can get in as many iterations as there can be.
import { union } from "../../analysis/ranges/range.ts";
import type { Loop } from "../../graph/loops.ts";
import { phisOf, type Graph } from "../lir/blocks.ts";
import type { Block, Node, Range } from "../lir/lir.ts";
import { isWord } from "../lir/nodes.ts";
import type { Facts } from "./facts.ts";
import { fitsInt32, INT_MAX, INT_MIN, integers, rangeOf } from "./ranges.ts";

const MAX_WEB = 16;

/** What a loop may do to one of its phis. */
export interface Trend {
  /** Covers the values that it can take besides its first; a bound that only the first sets is left empty. */
  readonly range: Range;
  readonly rises: boolean;
  readonly falls: boolean;
  /** The values that it is given other than by a step, and the most that all its steps can add up to. */
  readonly restarts: Range;
  readonly drift: { readonly low: number; readonly high: number };
}

export const NOTHING = integers(Infinity, -Infinity);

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

/** `runsOf` gives the most times that a block can run, each time that the loop is entered. */
function trendOf(
  phi: Node,
  loop: Loop<Block>,
  homes: ReadonlyMap<Node, Block>,
  facts: Facts,
  runsOf: (block: Block) => number,
): Trend {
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
  let [range, restarts] = [NOTHING, NOTHING];
  const drift = { low: 0, high: 0 };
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
    if (step === undefined) restarts = union(restarts, own);
    if (step && down) drift.low += step.low * runsOf(from);
    if (step && up) drift.high += step.high * runsOf(from);
  }
  const [low, high] = [Math.max(range.low, direct.low), Math.min(range.high, direct.high)];
  return { range: { ...range, low, high }, rises, falls, restarts, drift };
}

/** The most times that a loop can go round, by the range of a word that moves one way in each. */
function mostTripsOf({ header, blocks }: Loop<Block>, facts: Facts): number {
  const trips = phisOf(header)
    .filter(({ type }) => type === "i32")
    .map((phi) => {
      const steps = header.predecessors.flatMap((from, index) =>
        blocks.has(from) ? [stepOf(phi.args[index], new Set([phi]), from, facts) ?? integers(0, 0)] : [],
      );
      const { low, high } = steps.reduce(union);
      const pace = Math.max(low, -high);
      return pace > 0 ? Math.floor((rangeOf(phi).high - rangeOf(phi).low) / pace) : Infinity;
    });
  return trips.reduce((a, b) => Math.min(a, b), Infinity);
}

export function findTrends(graph: Graph, homes: ReadonlyMap<Node, Block>, facts: Facts): Map<Node, Trend> {
  const trips = new Map(graph.loops.map((loop) => [loop, mostTripsOf(loop, facts)]));
  const trends = new Map<Node, Trend>();
  for (const loop of graph.loops) {
    const runsOf = (block: Block): number => {
      let runs = 1;
      for (let around = graph.loopOf(block); around !== loop.parent; around = around!.parent)
        runs *= trips.get(around!)! + 1;
      return runs;
    };
    for (const phi of phisOf(loop.header))
      if (phi.type !== "f32") trends.set(phi, trendOf(phi, loop, homes, facts, runsOf));
  }
  return trends;
}

/** The range of a phi that starts in `first`. */
export function rangeFrom(first: Range, { range, restarts, drift }: Trend): Range {
  const all = union(first, range);
  const start = union(first, restarts);
  const [low, high] = [start.low + drift.low, start.high + drift.high];
  // A bound past a word's would gain nothing, and speculation would take it as a sign of large numbers.
  const fits = fitsInt32({ ...all, low, high });
  return fits ? { ...all, low: Math.max(all.low, low), high: Math.min(all.high, high) } : all;
}
