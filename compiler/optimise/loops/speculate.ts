// Speculation: gives a loop that counts, compares or indexes in doubles a version for when they are small and whole.
// Ranges then show that its arithmetic fits in words. Otherwise a copy of the loop as it was runs, or takes over.
import type { Loop } from "../../graph/loops.ts";
import { addPreheaders, append, type Graph } from "../lir/blocks.ts";
import type { Block, LirFunction, Node, Range } from "../lir/lir.ts";
import { double, plain } from "../lir/nodes.ts";
import { INT_MAX, INT_MIN, integers, intersection, rangeOf } from "../analysis/ranges.ts";
import { findObservedSigns } from "../analysis/signs.ts";
import { Copies } from "../analysis/variables.ts";
import type { Context } from "../context.ts";
import { sizeOf } from "../size.ts";
import { Guards, isFallback, lastLoopFirst, nodesIn } from "./copies.ts";
import { planSpeculation, type Speculation } from "./speculation-plan.ts";

const MAX_SIZE = 300;

/**
 * Requires that a double is a whole number within a limit, and not a -0 that matters. Gives it again, with that
 * range.
 */
function requireSmall(make: Guards, value: Node, limit: number, observedSigns: ReadonlySet<Node>): Node {
  const { fraction, nan, negativeZero } = rangeOf(value);
  const word = make.op("i32.trunc_sat_f64_s", value);
  const convert = (): Node => {
    make.nodes.push(plain("f64.convert_i32_s", [word], make.site));
    return make.nodes.at(-1)!;
  };
  make.require(make.op("i32.le_u", make.op("i32.add", word, limit), 2 * limit));
  if (fraction || nan) make.require(make.op("f64.eq", convert(), value));
  if (negativeZero && observedSigns.has(value))
    make.require(make.op("i32.ne", make.op("highWord", value), 1 << 31));
  const small = convert();
  small.range = intersection(integers(-limit, limit), rangeOf(value));
  return small;
}

function applyPlan(
  fn: LirFunction,
  { loop, onEntry, eachIteration, totals, counters }: Speculation,
  copies: Copies,
  observedSigns: ReadonlySet<Node>,
): void {
  const make = new Guards(fn, loop, copies);
  const small = new Map(
    [...onEntry].map(([value, limit]) => [value, requireSmall(make, value, limit, observedSigns)]),
  );
  for (const node of nodesIn(loop)) node.args = node.args.map((arg) => small.get(arg) ?? arg);
  for (const phi of counters) phi.range = { ...rangeOf(phi), fraction: false };
  if (eachIteration.size + totals.length === 0) return;
  // Ranges drop these tests again where the loop's own make them needless.
  make.requireEachIteration((latch, nextOf) => [
    ...[...eachIteration].flatMap(([phi, limit]) => [
      latch.op("f64.le", nextOf(phi), double(limit)),
      latch.op("f64.ge", nextOf(phi), double(-limit)),
    ]),
    ...totals.map(nextOf).map(({ op, args }) => {
      const words = args.map((arg) => latch.op("i32.trunc_sat_f64_s", arg));
      return latch.op("i32.eqz", latch.op(op === "f64.add" ? "addOverflows" : "subOverflows", ...words));
    }),
  ]);
  const assume = (phi: Node, range: Range): void => {
    phi.range = intersection({ ...range, negativeZero: true }, rangeOf(phi));
  };
  for (const [phi, limit] of eachIteration) assume(phi, integers(-limit, limit));
  for (const phi of totals) assume(phi, integers(INT_MIN, INT_MAX));
}

/** For each nest of loops, the best of speculating on all of it at once, or on the loops inside it. */
function choose(graph: Graph): Speculation[] {
  const chosen = new Map<Loop<Block> | undefined, Speculation[]>();
  for (const loop of graph.loops.toReversed()) {
    const inner = chosen.get(loop) ?? [];
    const isOpen = !loop.header.cold && !isFallback(loop) && sizeOf(loop.blocks) <= MAX_SIZE;
    const whole = isOpen ? planSpeculation(loop, graph) : undefined;
    const isBest = whole && whole.gain > inner.reduce((sum, { gain }) => sum + gain, 0);
    for (const speculation of isBest ? [whole] : inner) append(chosen, loop.parent, speculation);
  }
  return chosen.get(undefined) ?? [];
}

export function speculateOnLoops(fn: LirFunction, { budget }: Context): boolean {
  if (!fn.blocks.some(({ nodes }) => nodes.some(({ type }) => type === "f64"))) return false;
  const copies = new Copies();
  const graph = addPreheaders(fn);
  const plans = choose(graph)
    .sort((a, b) => b.gain - a.gain)
    .filter(({ loop }) => budget.spend(loop.header.exit.site, sizeOf(loop.blocks)));
  if (plans.length === 0) return false;
  const observedSigns = findObservedSigns(fn);
  for (const speculation of lastLoopFirst(plans, graph)) applyPlan(fn, speculation, copies, observedSigns);
  copies.repair(fn);
  return true;
}
