// Full unrolling: a small loop with a known, short trip count is written out, so that its counter becomes a constant.
import type { Loop } from "../../graph/loops.ts";
import { addPreheaders, gatherEdges, keepOnlyEdge, phisOf, preheaderOf, replaceIn } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { int } from "../lir/nodes.ts";
import { addressOf } from "../analysis/aliases.ts";
import { magnitude, rangeOf } from "../analysis/ranges.ts";
import { Copies } from "../analysis/variables.ts";
import type { Context } from "../context.ts";
import { decide } from "../fold/comparisons.ts";
import { constantOperand } from "../fold/integers.ts";
import { sizeOf } from "../size.ts";
import { copyLoop, innermostLoops, nodesIn } from "./copies.ts";
import { countersOf, type Counter } from "./counters.ts";

export const MAX_TRIP_COUNT = 8;
const MAX_SIZE = 260;
/** Going through a constant table, such as one of directions, gains more: its entries become constants too. */
const MAX_TABLE_SIZE = 640;

/** A word as another plus a constant, where both are too small for a few steps more to wrap. */
function termOf(node: Node): [base: Node, added: number] | undefined {
  if (node.op === "const") return [int(0), node.value];
  const added = constantOperand(node, "i32.add");
  const term: [Node, number] = added === undefined ? [node, 0] : [node.args[0], added];
  return magnitude(rangeOf(term[0])) <= 2 ** 30 && Math.abs(term[1]) <= 2 ** 16 ? term : undefined;
}

/** For a counter that starts at a known distance from its limit, as from `y - 1` to `y + 1`. */
function tripCountOf({ phi, first, step, offset, relation, limit }: Counter): number | undefined {
  if (phi.type !== "i32" || step.op !== "const") return undefined;
  const [from, to] = [termOf(first), termOf(limit)];
  if (!from || from[0] !== to?.[0] || Math.abs(step.value) + Math.abs(offset) > 2 ** 16) return undefined;
  for (let trips = 0; trips <= MAX_TRIP_COUNT; trips++) {
    const tested = rangeOf(int(from[1] + trips * step.value + offset));
    if (!decide({ relation, domain: "signed" }, tested, rangeOf(int(to[1])))) return trips;
  }
  return undefined;
}

/** Puts a copy of one iteration between a loop and its preheader. The loop has one latch. */
export function peel(fn: LirFunction, loop: Loop<Block>, copies: Copies): Map<Block, Block> {
  const { header } = loop;
  const preheader = preheaderOf(loop);
  const entry = header.predecessors.indexOf(preheader);
  const blocks = copyLoop(fn, loop, copies);
  const copy = blocks.get(header)!;
  const latch = copy.predecessors[1 - entry];
  replaceIn(preheader.exit.targets, header, copy);
  replaceIn(latch.exit.targets, copy, header);
  header.predecessors[entry] = latch;
  copy.predecessors = [preheader];
  const originals = phisOf(header);
  phisOf(copy).forEach((phi, index) => {
    originals[index].args[entry] = phi.args[1 - entry];
    phi.args = [phi.args[entry]];
  });
  return blocks;
}

export function withOneLatch(fn: LirFunction, loop: Loop<Block>): Loop<Block> {
  if (loop.latches.length === 1) return loop;
  const latch = gatherEdges(fn, loop.header, loop.latches);
  return { ...loop, blocks: new Set([...loop.blocks, latch]), latches: [latch] };
}

export function leaveAtOnce({ test, body }: Counter): void {
  keepOnlyEdge(test, test.exit.targets[1 - test.exit.targets.indexOf(body)]);
}

/** Peels iterations that are known to pass the counter's test. */
export function peelPassing(
  fn: LirFunction,
  loop: Loop<Block>,
  { test, body }: Counter,
  trips: number,
  copies: Copies,
): Map<Block, Block>[] {
  const side = test.exit.targets.indexOf(body);
  return Array.from({ length: trips }, () => {
    const blocks = peel(fn, loop, copies);
    blocks.get(test)!.exit.args = [int(side === 0)];
    return blocks;
  });
}

export function unrollWhole(
  fn: LirFunction,
  loop: Loop<Block>,
  counter: Counter,
  trips: number,
  copies: Copies,
): void {
  peelPassing(fn, withOneLatch(fn, loop), counter, trips, copies);
  leaveAtOnce(counter);
}

function readsTable({ blocks }: Loop<Block>, { phi }: Counter): boolean {
  const isEntry = (node: Node): boolean => {
    const address = node.op === "load" && node.region.immutable ? addressOf(node) : undefined;
    return address?.base.op === "const" && address.index === phi;
  };
  return [...blocks].some(({ nodes }) => nodes.some(isEntry));
}

export function unrollFully(fn: LirFunction, { budget }: Context): boolean {
  const graph = addPreheaders(fn);
  const copies = new Copies();
  const unrolled = innermostLoops(graph.loops).filter((loop) => {
    const size = sizeOf(loop.blocks);
    const inside = nodesIn(loop);
    return countersOf(loop, graph, (value) => !inside.has(value)).some((counter) => {
      const trips = tripCountOf(counter);
      if (
        trips === undefined ||
        trips * size > (readsTable(loop, counter) ? MAX_TABLE_SIZE : MAX_SIZE) ||
        !budget.spend(loop.header.exit.site, (trips - 1) * size)
      )
        return false;
      unrollWhole(fn, loop, counter, trips, copies);
      return true;
    });
  });
  if (unrolled.length > 0) copies.repair(fn);
  return unrolled.length > 0;
}
