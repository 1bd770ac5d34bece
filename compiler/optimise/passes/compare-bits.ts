// Compares doubles with constants by their high words, which are in the same order if neither is negative. A comparison of
// doubles keeps its branch waiting for five cycles or more.
import { exactly } from "../../analysis/ranges/range.ts";
import { addBlock, branch, graphOf, jump, moveExit, phisOf } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { copyOf, hasEffect, valueOf } from "../lir/nodes.ts";
import { rangeOf } from "../analysis/ranges.ts";
import { Copies } from "../analysis/variables.ts";
import type { Context } from "../context.ts";
import { expandNodes, type Expander } from "../expand/expansion.ts";
import { Builder } from "../fold/builder.ts";
import { comparing, comparisonOf, decide } from "../fold/comparisons.ts";
import { wordsOf } from "../fold/evaluate.ts";

const SIGN = 1 << 31;
/** A whole number below this has nothing in its low word. */
const ONE_WORD_LIMIT = 2 ** 21;
/** How far the second of two tests is looked for. */
const MAX_BLOCKS = 4;
const MAX_COPIED = 4;

/** The constant that a node compares a double with. */
const limitOf = (node: Node | undefined): number | undefined =>
  node && comparisonOf(node)?.domain === "double" ? valueOf(node.args[1]) : undefined;

const compareWhole: Expander = (make, x, _, node) => {
  const [limit, { fraction, nan, negativeZero }] = [limitOf(node) ?? -1, rangeOf(x)];
  if (fraction || make.block.cold || limit < 0 || limit >= ONE_WORD_LIMIT || !Number.isInteger(limit))
    return undefined;
  const { relation } = comparisonOf(node)!;
  const isEquality = relation === "eq" || relation === "ne";
  if (nan && !isEquality) return undefined;
  const high = make.op("highWord", x);
  if (limit !== 0 || !negativeZero || relation === "gt" || relation === "le")
    return make.op(comparing(relation, "signed"), high, wordsOf(limit + 0)[0]);
  if (isEquality) return make.op(comparing(relation, "signed"), make.op("i32.shl", high, 1), 0);
  return make.op(relation === "ge" ? "i32.le_u" : "i32.gt_u", high, SIGN);
};

/** For whole numbers, the high word says all. */
export function compareWholeBits(fn: LirFunction): boolean {
  const ops = fn.blocks
    .flatMap(({ nodes }) => nodes.filter((node) => limitOf(node) !== undefined))
    .map(({ op }) => op);
  return ops.length > 0 && expandNodes(fn, Object.fromEntries(ops.map((op) => [op, compareWhole])));
}

/** The way from one test of a double past another, for a number between their limits. */
interface Shortcut {
  /** The blocks after the first, and what their nodes come to on the way. */
  readonly passed: readonly Block[];
  readonly values: ReadonlyMap<Node, Node>;
  readonly nodes: Node[];
  readonly target: Block;
  /** It is for the high words from the first of these up to the second. */
  readonly least: number;
  readonly end: number;
}

/** Which target a test against a constant leads to, for one number. */
const sideOf = (test: Node, value: number): number =>
  decide(comparisonOf(test)!, exactly(value), rangeOf(test.args[1])) ? 0 : 1;

/** The high words of the numbers between two tests' limits, if those are wide apart like the edges of a screen. */
function highWordsBetween(lower: Node, upper: Node): Pick<Shortcut, "least" | "end"> | undefined {
  const [low, high] = [limitOf(lower)!, limitOf(upper)!];
  if (!(low >= 0 && low < high / 4 && high < Infinity)) return undefined;
  const takesZero = low === 0 && sideOf(lower, 0) === sideOf(lower, Infinity);
  const [least, end] = [takesZero ? 0 : wordsOf(low + 0)[0] + 1, wordsOf(high)[0]];
  return least < end ? { least, end } : undefined;
}

/** Follows the side of a test on which its double is above the limit, or else below it. */
function shortcutFrom(
  first: Block,
  isAbove: boolean,
  isClosed: (block: Block) => boolean,
): Shortcut | undefined {
  const [test] = first.exit.args;
  const beyond = isAbove ? Infinity : -Infinity;
  const make = new Builder(first.exit.site);
  const values = new Map<Node, Node>();
  const valueFor = (node: Node): Node => values.get(node) ?? node;
  const passed: Block[] = [];
  let [from, block] = [first, first.exit.targets[sideOf(test, beyond)]];
  for (;;) {
    if (passed.push(block) > MAX_BLOCKS || isClosed(block) || block.cold) return undefined;
    for (const node of block.nodes) {
      if (hasEffect(node) || node.op === "allocate" || make.nodes.length > MAX_COPIED) return undefined;
      const incoming = node.op === "phi" ? node.args[block.predecessors.indexOf(from)] : undefined;
      values.set(node, incoming ? valueFor(incoming) : make.add(copyOf(node, node.args.map(valueFor))));
    }
    if (block.exit.op !== "jump") break;
    [from, block] = [block, block.exit.targets[0]];
  }

  const second = block.exit.op === "branch" ? valueFor(block.exit.args[0]) : undefined;
  if (second?.args[0] !== test.args[0] || limitOf(second) === undefined) return undefined;
  const words = isAbove ? highWordsBetween(test, second) : highWordsBetween(second, test);
  const target = block.exit.targets[sideOf(second, -beyond)];
  return words && { passed, values, nodes: make.nodes, target, ...words };
}

function takeShortcut(fn: LirFunction, first: Block, shortcut: Shortcut, copies: Copies): void {
  const { passed, values, nodes, target, least, end } = shortcut;
  const { site, args } = first.exit;
  const [quick, careful] = [addBlock(fn, false, site), addBlock(fn, false, site)];
  moveExit(first, careful);
  const make = new Builder(site, first.nodes);
  const distance = make.op("i32.sub", make.op("highWord", args[0].args[0]), least);
  branch(first, make.op("i32.lt_u", distance, end - least), quick, careful);

  const position = target.predecessors.indexOf(passed.at(-1)!);
  for (const each of phisOf(target)) each.args.push(each.args[position]);
  jump(quick, target);
  quick.nodes = nodes;
  for (const block of passed)
    for (const node of block.nodes) copies.recordFolded(node, block, values.get(node)!, quick);
}

/** One test of its high word shows that a double is well inside both of two limits, as in `x < 0 || x > WIDTH`. */
export function skipRangeTests(fn: LirFunction, { repeated }: Context): boolean {
  const isTest = ({ cold, exit }: Block): boolean =>
    !cold && exit.op === "branch" && limitOf(exit.args[0]) !== undefined;
  const tests = fn.blocks.filter(isTest);
  if (tests.length < 2) return false;
  const graph = graphOf(fn);
  const headers = new Set(graph.loops.map(({ header }) => header));
  const copies = new Copies();
  const used = new Set<Block>();
  for (const block of tests.filter((each) => repeated.has(fn) || graph.loopOf(each))) {
    if (used.has(block)) continue;
    const isClosed = (each: Block): boolean => headers.has(each) || used.has(each);
    const shortcut = shortcutFrom(block, true, isClosed) ?? shortcutFrom(block, false, isClosed);
    if (!shortcut) continue;
    for (const each of [block, ...shortcut.passed]) used.add(each);
    takeShortcut(fn, block, shortcut, copies);
  }
  if (copies.size > 0) copies.repair(fn);
  return used.size > 0;
}
