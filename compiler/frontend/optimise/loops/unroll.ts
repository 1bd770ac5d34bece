// Writes out a small loop whose few turns are known, so that its counter becomes a constant in each.
import type { Loop } from "../../../graph/loops.ts";
import {
  addPreheaders,
  gatherEdges,
  keepOnlyEdge,
  phisOf,
  preheaderOf,
  replaceIn,
  type Graph,
} from "../../lir/blocks.ts";
import type { Block, LirFunction } from "../../lir/lir.ts";
import { int } from "../../lir/nodes.ts";
import { rangeOf } from "../analysis/ranges.ts";
import { Copies } from "../analysis/variables.ts";
import type { Context } from "../context.ts";
import { decide } from "../fold/comparisons.ts";
import { sizeOf } from "../size.ts";
import { copyLoop, innermostLoops } from "./copies.ts";
import { countersOf, type Counter } from "./counters.ts";

const MAX_TURNS = 8;
const MAX_SIZE = 260;

function turnsOf({ phi, first, step, offset, relation, limit }: Counter): number | undefined {
  if (phi.type !== "i32" || first.op !== "const" || step.op !== "const") return undefined;
  for (let turns = 0; turns <= MAX_TURNS; turns++) {
    const tested = rangeOf(int(first.value + turns * step.value + offset));
    if (!decide({ relation, domain: "signed" }, tested, rangeOf(limit))) return turns;
  }
  return undefined;
}

/** Puts a copy of one turn between a loop and its preheader. The loop has one latch. */
function peel(fn: LirFunction, loop: Loop<Block>, copies: Copies): void {
  const { header } = loop;
  const preheader = preheaderOf(loop);
  const entry = header.predecessors.indexOf(preheader);
  const copy = copyLoop(fn, loop, copies).get(header)!;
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
}

function withOneLatch(fn: LirFunction, loop: Loop<Block>): Loop<Block> {
  if (loop.latches.length === 1) return loop;
  const latch = gatherEdges(fn, loop.header, loop.latches);
  return { ...loop, blocks: new Set([...loop.blocks, latch]), latches: [latch] };
}

function unrollOne(
  fn: LirFunction,
  found: Loop<Block>,
  graph: Graph,
  copies: Copies,
  { budget }: Context,
): boolean {
  for (const counter of countersOf(found, graph, (value) => value.op === "const")) {
    const turns = turnsOf(counter);
    const size = sizeOf(found.blocks);
    if (turns === undefined || turns * size > MAX_SIZE || !budget.spend(fn, (turns - 1) * size)) continue;
    const loop = withOneLatch(fn, found);
    for (let turn = 0; turn < turns; turn++) peel(fn, loop, copies);
    const { test } = counter;
    keepOnlyEdge(
      test,
      test.exit.targets.find((target) => !loop.blocks.has(target)),
    );
    return true;
  }
  return false;
}

export function unrollLoops(fn: LirFunction, context: Context): boolean {
  const graph = addPreheaders(fn);
  const copies = new Copies();
  const unrolled = innermostLoops(graph.loops).filter((loop) => unrollOne(fn, loop, graph, copies, context));
  if (unrolled.length > 0) copies.repair(fn);
  return unrolled.length > 0;
}
