// Speculation on single values: a whole number with no known bound, as from `Math.floor`, is taken to be small from where
// it is made. Ranges then show that what is computed from it fits in words. If it is not small, a cold copy of the code
// runs as far as its last use.
import type { Loop } from "../../graph/loops.ts";
import {
  addBlock,
  append,
  branch,
  graphOf,
  jump,
  moveExit,
  replaceIn,
  Replacements,
  type Graph,
} from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { copyOf, int, phi, plain } from "../lir/nodes.ts";
import { fitsInt32, integers, intersection, rangeOf } from "../analysis/ranges.ts";
import type { Context } from "../context.ts";
import { isRounding, isUsual, USUAL_LIMIT } from "../expand/rounding.ts";
import { Builder } from "../fold/builder.ts";
import { quotientOf } from "../fold/doubles.ts";
import { isFallback, nodesIn } from "../loops/copies.ts";
import { ARITHMETIC, isLikelyToExceed, savingOf } from "../loops/speculation-plan.ts";
import { isProgram, sizeOf } from "../size.ts";
import { duplicate } from "./duplicate-tails.ts";

/** A number of this size can be multiplied by the width of a screen, and still fit a word. */
const LIMIT = 2 ** 19;
/** In cycles, what it takes to convert a double and test it. */
const GUARD = 10;
const MAX_COPIED = 200;
const MAX_DERIVED = 64;

interface Use {
  readonly node: Node;
  readonly block: Block;
}

/** A value, and the nodes that would work on words if it were one. */
interface Candidate extends Use {
  readonly users: readonly Use[];
}

function isUnbounded(node: Node): boolean {
  const isSource = isRounding(node) || node.op === "load" || node.op === "call" || node.op === "parameter";
  if (!isSource || node.type !== "f64") return false;
  const range = rangeOf(node);
  return !range.fraction && !fitsInt32(range) && !isLikelyToExceed(node, LIMIT);
}

function findCandidates(
  blocks: ReadonlySet<Block>,
  loop: Loop<Block> | undefined,
  graph: Graph,
): Candidate[] {
  const hot = [...blocks].filter(({ cold }) => !cold);
  const uses = new Map<Node, Use[]>();
  for (const block of hot) {
    for (const node of block.nodes)
      for (const arg of node.args) if (arg.type === "f64") append(uses, arg, { node, block });
  }
  const usersOf = (source: Node): Use[] => {
    // A rounding is converted to a word in any case. Any other value must win that back without help from the rest.
    const follows = ({ node, block }: Use): boolean =>
      isRounding(source)
        ? node.op !== "phi" || block !== loop?.header
        : graph.loopOf(block) === loop &&
          node.args.every((arg) => derived.has(arg) || fitsInt32(rangeOf(arg)));
    const derived = new Set([source]);
    const users: Use[] = [];
    for (const value of derived) {
      for (const use of derived.size > MAX_DERIVED ? [] : (uses.get(value) ?? []).filter(follows)) {
        const { op } = use.node;
        if (savingOf(use.node)) users.push(use);
        const staysWhole = op === "phi" || op === "remainder" || ARITHMETIC.has(op);
        if (staysWhole && !rangeOf(use.node).fraction) derived.add(use.node);
      }
    }
    const saving = users.reduce((sum, { node }) => sum + savingOf(node)!, 0);
    return isRounding(source) || saving > GUARD ? users : [];
  };
  return hot
    .filter((block) => graph.loopOf(block) === loop)
    .flatMap((block) =>
      block.nodes.filter(isUnbounded).map((node) => ({ node, block, users: usersOf(node) })),
    )
    .filter(({ users }) => users.length > 0);
}

/** The blocks on the way from the end of a candidate's to a user's, in one iteration. */
function blocksBetween(
  candidates: readonly Candidate[],
  blocks: ReadonlySet<Block>,
  header?: Block,
): Block[] {
  const reached = new Set(candidates.flatMap(({ block }) => block.exit.targets));
  for (const block of reached) {
    if (block === header || !blocks.has(block)) continue;
    for (const target of block.exit.targets) reached.add(target);
  }
  const isAfter = (block: Block): boolean => reached.has(block) && block !== header && blocks.has(block);
  const between = new Set(candidates.flatMap(({ users }) => users.map(({ block }) => block)).filter(isAfter));
  for (const { predecessors } of between) for (const from of predecessors.filter(isAfter)) between.add(from);
  return [...between];
}

/** Where a block was cut in two after a value. */
interface Cut {
  readonly value: Node;
  readonly rest: Block;
  /** The other way to the rest, which is to lead to its copy. */
  readonly failure: Block;
  /** What stands for the value in the rest. */
  readonly alias: Node;
}

function cutAfter(fn: LirFunction, value: Node, block: Block): Cut {
  const { site, range } = value;
  const [rest, failure] = [addBlock(fn, false, site), addBlock(fn, true, site)];
  // The value is whole, so the copy's alias folds away. `guard` gives this one its real form.
  const alias = Object.assign(plain("f64.trunc", [value], site), { range });
  rest.nodes = [alias, ...block.nodes.splice(block.nodes.indexOf(value) + 1)];
  moveExit(block, rest);
  branch(block, int(1), rest, failure);
  jump(failure, rest);
  return { value, rest, failure, alias };
}

/** As a word. Each test has its own copy of a rounding, so that the quick one need not make it. */
const wordOf = (make: Builder, value: Node): Node =>
  make.op("i32.trunc_sat_f64_s", isRounding(value) ? make.add(copyOf(value, value.args.slice())) : value);

/** The number that a value is made from, and the value's word if that number is a usual one. */
function usualWord(make: Builder, value: Node): { from: Node; word: Node } {
  const [x] = isRounding(value) ? value.args : [value];
  if (value.op === "f64.ceil") return { from: x, word: wordOf(make, value) };
  const { dividend, divisor } = quotientOf(x) ?? { dividend: x, divisor: 1 };
  const whole = make.op("i32.trunc_sat_f64_s", dividend);
  if (make.nodes.at(-1) === whole) whole.range = integers(0, USUAL_LIMIT);
  return { from: dividend, word: make.op("i32.div_u", whole, divisor) };
}

/** Writes the tests at a cut: a quick one, and after it one for negative and larger numbers. */
function guard(fn: LirFunction, { value, rest, failure, alias }: Cut): void {
  const { site } = value;
  const [before] = rest.predecessors;
  const [usual, unusual] = [addBlock(fn, false, site), addBlock(fn, true, site)];
  const quick = usualWord(new Builder(site, usual.nodes), value);
  const make = new Builder(site, unusual.nodes);
  const word = wordOf(make, value);
  // NaN and -0 both come to the word 0.
  const isSmall = make.op("i32.le_u", make.op("i32.add", word, LIMIT), 2 * LIMIT);
  const fits = make.op("i32.and", isSmall, make.op("i32.ne", word, 0));

  branch(before, isUsual(new Builder(site, before.nodes), quick.from), usual, unusual);
  jump(usual, rest);
  branch(unusual, fits, rest, failure);
  rest.predecessors = [usual, unusual];
  // The new edge takes the old one's place, and so its arguments to any phis.
  replaceIn(failure.predecessors, before, failure.predecessors.pop()!);

  const range = intersection(integers(-LIMIT, LIMIT), rangeOf(value));
  rest.nodes.unshift(phi("i32", [quick.word, word], site, range));
  Object.assign(alias, { op: "f64.convert_i32_s", args: [rest.nodes[0]], range });
}

/** Keeps the steps at the foot of a loop out of the copy, so that the loop still has one latch and plain counters. */
function spareFoot(fn: LirFunction, loop: Loop<Block>, latch: Block, values: readonly Node[]): void {
  const derived = new Set(values);
  for (const node of nodesIn(loop)) {
    if (!node.args.some((arg) => derived.has(arg))) continue;
    derived.add(node);
    // A new block is filled in all at once, or another allocation could come between.
    if (node.op === "store" && node.initial) derived.add(node.args[0]);
  }
  const foot = addBlock(fn, false, latch.exit.site);
  foot.nodes = latch.nodes.splice(
    latch.nodes.findLastIndex((node) => node.op === "phi" || derived.has(node)) + 1,
  );
  moveExit(latch, foot);
  jump(latch, foot);
}

/** The candidates of one loop, or of the code outside all loops, and the blocks that their copy takes in. */
interface Plan {
  readonly loop: Loop<Block> | undefined;
  readonly candidates: readonly Candidate[];
  readonly between: readonly Block[];
}

function planFor(loop: Loop<Block> | undefined, graph: Graph): Plan {
  const blocks = loop?.blocks ?? new Set(graph.order);
  const candidates = findCandidates(blocks, loop, graph);
  return { loop, candidates, between: blocksBetween(candidates, blocks, loop?.header) };
}

const copiedBy = ({ candidates, between }: Plan): Set<Block> =>
  new Set([...between, ...candidates.map(({ block }) => block)]);

/** Takes many loops at once, as each repair goes through the whole function. None may be inside another. */
function speculate(fn: LirFunction, plans: readonly Plan[]): void {
  for (const plan of plans) {
    const [{ loop }, copied, values] = [plan, copiedBy(plan), plan.candidates.map(({ node }) => node)];
    for (const latch of loop?.latches ?? [])
      if (copied.has(latch) && latch.exit.op === "jump") spareFoot(fn, loop!, latch, values);
  }
  const [candidates, between] = [
    plans.flatMap((plan) => plan.candidates),
    plans.flatMap((plan) => plan.between),
  ];
  const cuts = candidates.toReversed().map(({ node, block }) => cutAfter(fn, node, block));
  const aliases = new Replacements(cuts.map(({ value, alias }) => [value, alias]));
  for (const { nodes, exit } of fn.blocks) for (const { args } of [...nodes, exit]) aliases.resolveAll(args);
  for (const { value, alias } of cuts) alias.args = [value];
  const failures = new Set(cuts.map(({ failure }) => failure));
  duplicate(fn, [...between, ...cuts.map(({ rest }) => rest)], (from) => failures.has(from));
  for (const cut of cuts) guard(fn, cut);
}

export function speculateOnValues(fn: LirFunction, { budget, repeated }: Context): boolean {
  const holders = fn.blocks.filter(
    ({ cold, nodes }) => !cold && nodes.some((node) => isUnbounded(node) && isProgram(node.site)),
  );
  if (holders.length === 0) return false;
  const first = graphOf(fn);
  const byDepth = new Map<number, (Block | undefined)[]>();
  for (const loop of new Set(holders.map((block) => first.loopOf(block))))
    if (loop ? !isFallback(loop) : repeated.has(fn)) append(byDepth, loop?.depth ?? 0, loop?.header);
  const isAfforded = (plan: Plan): boolean => {
    const size = sizeOf(copiedBy(plan));
    return (
      plan.candidates.length > 0 && size <= MAX_COPIED && budget.spend(plan.candidates[0].node.site, size)
    );
  };
  let changed = false;
  for (const [, headers] of [...byDepth].sort(([a], [b]) => b - a)) {
    const graph = graphOf(fn);
    const plans = headers.map((header) => planFor(header && graph.loopOf(header), graph)).filter(isAfforded);
    if (plans.length > 0) speculate(fn, plans);
    changed ||= plans.length > 0;
  }
  return changed;
}
