// Gives a loop that counts or indexes in doubles a version for when what it starts from is small and whole.
// Ranges then show that its arithmetic fits in words. Otherwise a copy of the loop as it was runs.
import type { Loop } from "../../../graph/loops.ts";
import { addPreheaders, type Graph } from "../../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../../lir/lir.ts";
import { plain } from "../../lir/nodes.ts";
import { integers, intersection, rangeOf, within } from "../analysis/ranges.ts";
import { Copies } from "../analysis/variables.ts";
import type { Context } from "../context.ts";
import { isConversion } from "../fold/doubles.ts";
import { sizeOf } from "../size.ts";
import { Guards, innermostLoops, isFallback, nodesIn } from "./copies.ts";
import { countersOf } from "./counters.ts";

const MAX_SIZE = 200;
/** Sums of a few numbers of the first size, and of a few products of the second, fit in a word. */
const TERM_LIMIT = 2 ** 28;
const FACTOR_LIMIT = 2 ** 14;

interface Hopes {
  /** Values from before the loop, each with the size that it is hoped to be within. */
  readonly limits: Map<Node, number>;
  readonly counters: Set<Node>;
}

function hopesFor(loop: Loop<Block>, graph: Graph): Hopes {
  const inside = nodesIn(loop);
  const counters = countersOf(loop, graph, (value) => !inside.has(value)).filter(
    ({ phi, relation }) => phi.type === "f64" && relation !== "eq" && relation !== "ne",
  );
  const hopes: Hopes = { limits: new Map(), counters: new Set() };

  /** What a value is computed from, if that is only counters, words and values from before the loop. */
  const sourcesOf = (value: Node, limit: number, depth = 6): [Node, number][] | undefined => {
    if (!inside.has(value))
      return value.op === "const" && rangeOf(value).fraction ? undefined : [[value, limit]];
    if (isConversion(value)) return [];
    const counter = counters.find(({ phi }) => phi === value);
    const isArithmetic = value.op === "f64.add" || value.op === "f64.sub" || value.op === "f64.mul";
    if (depth === 0 || (!counter && !isArithmetic)) return undefined;
    const parts = (counter ? [counter.first, counter.step, counter.limit] : value.args).map((part) =>
      sourcesOf(
        part,
        value.op === "f64.mul" && value.args[1].op !== "const" ? FACTOR_LIMIT : limit,
        depth - 1,
      ),
    );
    return parts.every((part) => part !== undefined) ? [[value, limit], ...parts.flat()] : undefined;
  };
  const hopeFor = (value: Node): void => {
    for (const [source, limit] of sourcesOf(value, TERM_LIMIT) ?? []) {
      if (source.op === "phi" && inside.has(source)) hopes.counters.add(source);
      if (inside.has(source) || source.op === "const") continue;
      if (within(rangeOf(source), -limit, limit) && !rangeOf(source).negativeZero) continue;
      hopes.limits.set(source, Math.min(limit, hopes.limits.get(source) ?? limit));
    }
  };
  for (const block of loop.blocks) {
    for (const node of block.cold ? [] : block.nodes) {
      // What is wrapped or divided may as well be a fraction, unless it is known not to be.
      const wantsWhole =
        (node.op === "toInt32" || node.op === "remainder") && !rangeOf(node.args[0]).fraction;
      if ((node.op === "toIndex" || wantsWhole) && counters.length + Number(node.op === "toIndex") > 0)
        hopeFor(node.args[0]);
    }
  }
  return hopes;
}

/** Requires that a double is a whole number within a limit, and not -0. Gives it again, with that range. */
function requireSmall(make: Guards, value: Node, limit: number): Node {
  const { fraction, nan, negativeZero } = rangeOf(value);
  const word = make.op("i32.trunc_sat_f64_s", value);
  const convert = (): Node => {
    make.nodes.push(plain("f64.convert_i32_s", [word], make.site));
    return make.nodes.at(-1)!;
  };
  make.require(make.op("i32.le_u", make.op("i32.add", word, limit), 2 * limit));
  if (fraction || nan) make.require(make.op("f64.eq", convert(), value));
  if (negativeZero) make.require(make.op("i32.ne", make.op("highWord", value), 1 << 31));
  const small = convert();
  small.range = intersection(integers(-limit, limit), rangeOf(value));
  return small;
}

export function speculateOnLoops(fn: LirFunction, { budget }: Context): boolean {
  const graph = addPreheaders(fn);
  const copies = new Copies();
  let changed = false;
  for (const loop of innermostLoops(graph.loops)) {
    const size = sizeOf(loop.blocks);
    if (size > MAX_SIZE || isFallback(loop)) continue;
    const { limits, counters } = hopesFor(loop, graph);
    if (limits.size === 0 || !budget.spend(fn, size)) continue;
    const make = new Guards(fn, loop, copies);
    const small = new Map([...limits].map(([value, limit]) => [value, requireSmall(make, value, limit)]));
    for (const node of nodesIn(loop)) node.args = node.args.map((arg) => small.get(arg) ?? arg);
    for (const phi of counters) phi.range = { ...rangeOf(phi), fraction: false, nan: false };
    changed = true;
  }
  if (changed) copies.repair(fn);
  return changed;
}
