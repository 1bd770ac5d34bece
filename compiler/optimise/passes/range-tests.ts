// Makes one unsigned test of `x < 0 || x >= limit`, or of two constant limits, even with other tests that lead the
// same way between the two.
import { phisOf } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { int, isHarmless, valueOf } from "../lir/nodes.ts";
import { rangeOf } from "../analysis/ranges.ts";
import { Builder } from "../fold/builder.ts";
import { comparing, comparisonOf, MIRRORED, OPPOSITE, type Relation } from "../fold/comparisons.ts";

const MAX_CHAIN = 8;

/** A block that leaves a chain of tests, by the target at `side`, if `x <relation> y`. */
interface Link {
  readonly block: Block;
  readonly side: number;
  readonly x: Node;
  readonly relation: Relation;
  readonly y: Node;
}

/** The test with each of its operands first, if the block's test is of signed words. */
function linksOf(block: Block, side: number): Link[] {
  const [condition] = block.exit.args;
  const comparison = comparisonOf(condition);
  if (comparison?.domain !== "signed") return [];
  const relation = side === 0 ? comparison.relation : OPPOSITE[comparison.relation];
  const [x, y] = condition.args;
  return [
    { block, side, x, relation, y },
    { block, side, x: y, relation: MIRRORED[relation], y: x },
  ];
}

const isLower = ({ relation, y }: Link): boolean =>
  (relation === "lt" || relation === "le") && y.op === "const";
const isUpper = ({ relation }: Link): boolean => relation === "ge" || relation === "gt";

/** The least word that passes a lower test. */
const leastOf = ({ relation, y }: Link): number => valueOf(y)! + Number(relation === "le");

/** The tests from `first` on that lead to `out` with the same values, and do nothing that needs an earlier one. */
function chainFrom(first: Block, out: Block, between: Set<Node>): Link[] {
  const valuesFrom = (block: Block): Node[] =>
    phisOf(out).map(({ args }) => args[out.predecessors.indexOf(block)]);
  const values = valuesFrom(first);
  const links: Link[] = [];
  const isSafe = (node: Node): boolean =>
    node.op === "load"
      ? node.region.kind === "fields" && !node.region.volatile && !between.has(node.args[0])
      : isHarmless(node);
  for (let block = first, length = 0; length < MAX_CHAIN; length++) {
    const side = block.exit.op === "branch" ? block.exit.targets.indexOf(out) : -1;
    if (side < 0 || valuesFrom(block).some((value, index) => value !== values[index])) break;
    links.push(...linksOf(block, side));
    block = block.exit.targets[1 - side];
    for (const node of block.nodes) between.add(node);
    if (block.predecessors.length > 1 || !block.nodes.every(isSafe)) break;
  }
  return links;
}

function merge(lower: Link, { block, side, x, relation, y }: Link): void {
  lower.block.exit.args = [int(lower.side === 1)];
  const make = new Builder(block.exit.site, block.nodes);
  const distances = [x, y].map((each) => make.op("i32.sub", each, leastOf(lower)));
  block.exit.args = [
    make.op(comparing(side === 0 ? relation : OPPOSITE[relation], "unsigned"), ...distances),
  ];
}

/** The blocks after `first`, up to `last`, now run whatever it would have found. Their ranges may have come from it. */
function forgetRanges(first: Block, last: Block): void {
  for (let block = last; block !== first; [block] = block.predecessors)
    for (const node of block.nodes) if (node.op !== "load") node.range = undefined;
}

export function mergeRangeTests(fn: LirFunction): boolean {
  let changed = false;
  for (const block of fn.blocks) {
    for (const [side, out] of block.exit.op === "branch" ? block.exit.targets.entries() : []) {
      const first = linksOf(block, side).find((link) => isLower(link) || isUpper(link));
      if (first === undefined || out.predecessors.length === 1) continue;
      const between = new Set<Node>();
      const links = chainFrom(block, out, between).filter(({ x }) => x === first.x);
      const [lower, upper] = [links.find(isLower), links.find(isUpper)];
      // The sign of a limit that is computed between the two may have been proved from the lower one.
      if (!lower || !upper || (upper.y.op !== "load" && between.has(upper.y))) continue;
      if (rangeOf(upper.y).low < leastOf(lower) || (leastOf(lower) !== 0 && upper.y.op !== "const")) continue;
      forgetRanges(block, upper.block);
      merge(lower, upper);
      changed = true;
    }
  }
  return changed;
}
