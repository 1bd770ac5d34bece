// Jump threading: where the way into a block decides its test, gives that edge a copy of the block with the test
// folded. It needs the blocks in reverse postorder. A loop's header is never copied, so the graph stays reducible.
import { addBlock, branch, jump, phisOf, removePredecessor, replaceIn } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { call, copyOf, hasEffect, int, isReference, onOneLine, valueOf } from "../lir/nodes.ts";
import { excludesZero, rangeOf, within } from "../analysis/ranges.ts";
import { Copies } from "../analysis/variables.ts";
import { Builder } from "../fold/builder.ts";
import { isConversion } from "../fold/doubles.ts";
import { isTagging } from "../fold/tags.ts";

/** How far into a block a test is looked for, and how many nodes may be copied to be rid of one. */
const MAX_SCANNED = 48;
const MAX_COPIED = 6;

const isChoiceOfConstants = ({ op, args }: Node): boolean =>
  op === "select" && args[0].op === "const" && args[1].op === "const";

const isPlainInside = (node: Node): boolean =>
  isChoiceOfConstants(node) || isConversion(node) || isTagging(node);

const isTelling = (node: Node): boolean =>
  node.op === "const" ||
  node.op === "character" ||
  isPlainInside(node) ||
  (isReference(node) && excludesZero(rangeOf(node)));

/** A value as it is on an edge, which may be the very condition that led there. */
function valueOnEdge(value: Node, from: Block, to: Block): Node {
  if (from.exit.op === "jump" && from.predecessors.length === 1) [from, to] = [from.predecessors[0], from];
  if (from.exit.op !== "branch" || from.exit.args[0] !== value) return value;
  return from.exit.targets[1] === to ? int(0) : within(rangeOf(value), 0, 1) ? int(1) : value;
}

/** The last branch on a hot path into a block, if its other side is cold. */
function coldTestBefore(from: Block, to: Block): { condition: Node; truth: boolean } | undefined {
  if (from.exit.op === "jump" && from.predecessors.length === 1) [from, to] = [from.predecessors[0], from];
  const { op, args, targets } = from.exit;
  if (op !== "branch" || to.cold || !targets.some((target) => target.cold)) return undefined;
  return { condition: args[0], truth: targets[0] === to };
}

/** Whether a block may make again the bounds test that came before it, as in `a[i] += 1`. */
function repeatsTest(from: Block, block: Block): boolean {
  const earlier = block.exit.op === "branch" ? coldTestBefore(from, block)?.condition : undefined;
  return (
    earlier?.op === "i32.lt_u" &&
    block.exit.args[0].op === earlier.op &&
    block.exit.args[0].args[0] === earlier.args[0]
  );
}

/** Whether a check or the exit of a block depends on one of its phis. */
function testsItsPhis(block: Block): boolean {
  const dependent = new Set<Node>();
  for (const node of block.nodes.slice(0, MAX_SCANNED)) {
    if (node.op !== "phi" && !node.args.some((arg) => dependent.has(arg))) continue;
    if (node.op === "check") return true;
    dependent.add(node);
  }
  const { op, args, targets } = block.exit;
  if (op !== "jump") return op !== "return" && dependent.has(args[0]);
  // A block of nothing but phis only stands between its predecessors and the next block's test.
  const position = targets[0].predecessors.indexOf(block);
  const feedsNext = phisOf(targets[0]).some((next) => dependent.has(next.args[position]));
  return (
    block.nodes.at(-1)!.op === "phi" && feedsNext && targets[0].exit.op !== "jump" && testsItsPhis(targets[0])
  );
}

/** What a block comes to when it is entered with these values of its phis. */
interface Outcome {
  readonly nodes: Node[];
  readonly values: ReadonlyMap<Node, Node>;
  /** None if it ends in a failure, and two if it still branches, on a simpler `condition`. */
  readonly targets: readonly Block[];
  readonly condition?: Node;
}

function foldFrom(from: Block, block: Block, values: Map<Node, Node>): Outcome | undefined {
  const make = new Builder(block.exit.site);
  const valueFor = (node: Node): Node => values.get(node) ?? node;
  for (const node of block.nodes.slice(0, MAX_SCANNED)) {
    if (node.op === "phi") continue;
    const args = node.args.map(valueFor);
    make.site = node.site;
    if (node.op === "check" && args[0].op === "const") {
      if (args[0].value !== 0) continue;
      // On the way to a panic, only calls, devices and the checks of other lines leave a trace.
      const isSeen = (each: Node): boolean =>
        each.op === "call" ||
        each.op === "native" ||
        (each.op === "check" && !onOneLine(each.site, node.site)) ||
        ((each.op === "load" || each.op === "store") && each.region.volatile);
      const nodes = make.nodes.slice(0, make.nodes.findLastIndex(isSeen) + 1);
      return { nodes: [...nodes, call(node.failure, [], node.site)], values, targets: [] };
    }
    values.set(node, make.add(copyOf(node, args)));
  }
  const { exit } = block;
  const cost = make.nodes.filter((node) => node.op !== "keepAlive" && !isTagging(node));
  if (block.nodes.length > MAX_SCANNED || cost.length > MAX_COPIED || cost.filter(hasEffect).length > 2)
    return undefined;
  if (exit.op === "jump")
    return make.nodes.length === 0 ? { nodes: [], values, targets: exit.targets } : undefined;
  const tested = exit.op === "branch" || exit.op === "switch" ? valueFor(exit.args[0]) : undefined;
  let value = tested && exit.op === "branch" && excludesZero(rangeOf(tested)) ? 1 : tested && valueOf(tested);
  if (tested?.op === "i32.lt_u" && repeatsTest(from, block)) {
    const { condition, truth } = coldTestBefore(from, block)!;
    if (condition.args.every((arg, index) => arg === tested.args[index])) value = Number(truth);
  }
  if (value === undefined) {
    // The test of a tagged boolean or number has become that of the plain one.
    const isBare =
      exit.op === "branch" &&
      cost.length <= 1 &&
      !tested!.op.startsWith("f64") &&
      !block.cold &&
      phisOf(block).some((each) => isPlainInside(valueFor(each)));
    return isBare ? { nodes: make.nodes, values, targets: exit.targets, condition: tested } : undefined;
  }
  const index = exit.op === "switch" ? (exit.table[value] ?? exit.targets.length - 1) : value === 0 ? 1 : 0;
  return { nodes: make.nodes, values, targets: [exit.targets[index]] };
}

function reroute(
  fn: LirFunction,
  from: Block,
  block: Block,
  { nodes, values, targets, condition }: Outcome,
  copies: Copies,
): void {
  const copy = addBlock(fn, from.cold || targets.every((target) => target.cold), block.exit.site);
  removePredecessor(block, from);
  replaceIn(from.exit.targets, block, copy);
  copy.predecessors.push(from);
  copy.nodes = nodes;
  if (targets.length === 0) return;
  for (const target of targets) {
    const position = target.predecessors.indexOf(block);
    for (const { args } of phisOf(target)) args.push(values.get(args[position]) ?? args[position]);
  }
  if (condition) branch(copy, condition, targets[0], targets[1]);
  else jump(copy, targets[0]);
  for (const [original, value] of values) copies.recordFolded(original, block, value, copy);
}

export function threadJumps(fn: LirFunction): boolean {
  const positions = new Map(fn.blocks.map((block, index) => [block, index]));
  const isJoin = (block: Block): boolean =>
    block.predecessors.length > 1 &&
    block.predecessors.every((from) => positions.get(from)! < positions.get(block)!);
  const copies = new Copies();
  const count = fn.blocks.length;
  for (const block of fn.blocks.filter(isJoin)) {
    const phis = phisOf(block);
    const isTested = phis.length > 0 && testsItsPhis(block);
    for (const from of block.predecessors.slice()) {
      const repeats = repeatsTest(from, block);
      if (!isTested && !repeats) continue;
      const position = block.predecessors.indexOf(from);
      const incoming = phis.map(({ args }) => valueOnEdge(args[position], from, block));
      if (!repeats && !incoming.some(isTelling)) continue;
      const outcome = foldFrom(from, block, new Map(phis.map((each, index) => [each, incoming[index]])));
      if (outcome) reroute(fn, from, block, outcome, copies);
    }
  }
  if (copies.size > 0) copies.repair(fn);
  return fn.blocks.length !== count || copies.size > 0;
}
