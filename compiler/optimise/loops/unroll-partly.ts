// Partial unrolling: a copy of a small loop makes several iterations for each test, and leaves the rest to the loop as
// it was.
import type { Loop } from "../../graph/loops.ts";
import {
  addPreheaders,
  insertAfterPhis,
  phisOf,
  preheaderOf,
  removePredecessor,
  replaceIn,
} from "../lir/blocks.ts";
import type { Block, LirFunction } from "../lir/lir.ts";
import { hasEffect, phi, valueOf } from "../lir/nodes.ts";
import { Copies } from "../analysis/variables.ts";
import type { Context } from "../context.ts";
import { Builder } from "../fold/builder.ts";
import { comparing, OPPOSITE } from "../fold/comparisons.ts";
import { isProgram, sizeOf } from "../size.ts";
import { innermostLoops, isFallback, nodesIn } from "./copies.ts";
import {
  distanceOf,
  endsAtZero,
  isSteady,
  neededEachIteration,
  recompute,
  type Formulas,
} from "./count-down.ts";
import { countersOf, type Counter } from "./counters.ts";
import { alwaysGoesOn, isCall, overlapIterations, planOverlap, type Overlap } from "./overlap.ts";
import { leaveAtOnce, MAX_TRIP_COUNT, peel, peelPassing, unrollWhole, withOneLatch } from "./unroll.ts";

/** The largest body that this makes, that it makes to overlap two iterations, and that it unrolls fully instead. */
const MAX_UNROLLED_SIZE = 88;
const MAX_OVERLAPPED_SIZE = 240;
const MAX_WHOLE_SIZE = 160;
const FACTORS = [4, 2];
/** These leave no iterations over if they divide a known count. */
const EXACT_FACTORS = [8, 6, 5, 4, 3, 2];

const isKnown = ({ first, limit }: Counter): boolean => first.op === "const" && limit.op === "const";

/** For a steady counter. */
function maxTripCountOf(counter: Counter): number {
  return Math.max(Math.floor(distanceOf(counter).high / Math.abs(valueOf(counter.step)!)) + 1, 0);
}

function canUnroll(loop: Loop<Block>, counter: Counter): boolean {
  const { header } = loop;
  if (!isProgram(header.exit.site) || isFallback(loop) || counter.test !== header || !isSteady(counter))
    return false;
  // The header runs twice as one loop hands over to the other.
  if (header.nodes.some((node) => hasEffect(node) && node.op !== "keepAlive")) return false;
  return isKnown(counter) || maxTripCountOf(counter) > MAX_TRIP_COUNT;
}

/** Whether its test and its steps are much of a loop's work. */
const isLight = ({ blocks }: Loop<Block>): boolean =>
  2 * sizeOf(blocks) <= MAX_UNROLLED_SIZE &&
  ![...blocks].some(({ nodes, cold }) => !cold && nodes.some(isCall));

export const isWorthUnrollingPartly = (loop: Loop<Block>, counter: Counter): boolean =>
  canUnroll(loop, counter) && isLight(loop);

/** What the loops of one function leave to be done after the last of them. */
interface Pending {
  readonly copies: Copies;
  readonly overlaps: (() => void)[];
  readonly replaced: Formulas;
}

function unrollBy(
  fn: LirFunction,
  found: Loop<Block>,
  counter: Counter,
  factor: number,
  overlap: Overlap | undefined,
  { copies, overlaps, replaced }: Pending,
): void {
  const onlyCounts = endsAtZero(counter) && !neededEachIteration(found, counter).has(counter.phi);
  const loop = withOneLatch(fn, found);
  const { header } = loop;
  const [preheader, originals] = [preheaderOf(loop), phisOf(header)];
  const [side, entry] = [header.exit.targets.indexOf(counter.body), header.predecessors.indexOf(preheader)];
  const iterations = [peel(fn, loop, copies), ...peelPassing(fn, loop, counter, factor - 1, copies)];
  const top = iterations[0].get(header)!;

  const latch = header.predecessors[entry];
  const phis = phisOf(top);
  replaceIn(latch.exit.targets, header, top);
  top.predecessors.push(latch);
  originals.forEach(({ args }, index) => {
    phis[index].args.push(args[entry]);
    args[entry] = phis[index];
  });
  removePredecessor(top.exit.targets[1 - side], top);
  top.exit.targets[1 - side] = header;
  header.predecessors[entry] = top;
  if (overlap) overlaps.push(overlapIterations(fn, overlap, iterations, copies));

  const { site } = header.exit;
  const old = phis[originals.indexOf(counter.phi)];
  const lead = (factor - 1) * valueOf(counter.step)!;
  let [tested, limit] = [
    old,
    new Builder(site, preheader.nodes).op("i32.add", counter.limit, -lead - counter.offset),
  ];
  if (onlyCounts) {
    // It runs ahead, at the value of the last iteration, so as still to end at zero.
    const args = old.args.map((arg, index) =>
      new Builder(site, top.predecessors[index].nodes).op("i32.add", arg, lead),
    );
    [tested, limit] = [phi("i32", args, site), counter.limit];
    insertAfterPhis(top, [tested]);
    replaced.set(old, (make) => make.op("i32.add", tested, -lead));
  }
  const relation = side === 0 ? counter.relation : OPPOSITE[counter.relation];
  top.exit.args = [new Builder(site, top.nodes).op(comparing(relation, "signed"), tested, limit)];
}

export function unrollPartly(fn: LirFunction, { partialUnrollingBudget: budget, effects }: Context): boolean {
  const graph = addPreheaders(fn);
  const copies = new Copies();
  const pending: Pending = { copies, overlaps: [], replaced: new Map() };
  // The deepest loops are likely to run most, so they get the budget first.
  for (const loop of innermostLoops(graph.loops).sort((a, b) => b.depth - a.depth)) {
    const inside = nodesIn(loop);
    const counter = countersOf(loop, graph, (value) => !inside.has(value)).find((each) =>
      canUnroll(loop, each),
    );
    if (counter === undefined) continue;
    const [size, trips] = [sizeOf(loop.blocks), maxTripCountOf(counter)];
    const affords = (added: number): boolean => budget.spend(loop.header.exit.site, added * size);
    if (isLight(loop) && isKnown(counter) && trips * size <= MAX_WHOLE_SIZE) {
      if (affords(trips - 1)) unrollWhole(fn, loop, counter, trips, copies);
      continue;
    }
    const mayOverlap = 2 * size <= MAX_OVERLAPPED_SIZE && trips >= 4;
    const overlap = mayOverlap ? planOverlap(loop, counter, graph, effects) : undefined;
    const fits = (factor: number): boolean =>
      overlap ? factor === 2 : isLight(loop) && factor * size <= MAX_UNROLLED_SIZE && 2 * factor <= trips;
    const isExact = (factor: number): boolean =>
      fits(factor) && isKnown(counter) && trips % factor === 0 && (!overlap || alwaysGoesOn(overlap));
    const exact = EXACT_FACTORS.find(isExact);
    const factor = exact ?? FACTORS.find(fits);
    if (factor && affords(exact ? factor - 1 : factor)) {
      unrollBy(fn, loop, counter, factor, overlap, pending);
      if (exact) leaveAtOnce(counter);
    }
  }
  if (copies.size === 0) return false;
  copies.repair(fn);
  for (const finish of pending.overlaps) finish();
  if (pending.replaced.size > 0) recompute(fn, pending.replaced);
  return true;
}
