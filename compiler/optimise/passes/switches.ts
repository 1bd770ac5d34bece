// Turns a chain of tests of one word against close constants into a table of branches, or into one test where they
// all lead the same way.
import { exitOf, keepOnlyEdge, phisOf, splitEdge } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { Builder } from "../fold/builder.ts";

/** A table costs about as much as two tests, and a word for each value in its span. */
const MIN_CASES = 5;
const MAX_SPAN_PER_CASE = 6;
/** The fewest cases that are worth a test of their range, and of a bit in a mask. */
const MIN_RUN = 3;
const MIN_BITS = 4;
/** With more ways to go than this, one table is quicker than a test for each. */
const MAX_TESTED_WAYS = 8;

interface Case {
  readonly block: Block;
  readonly tested: Node;
  readonly value: number;
  readonly match: Block;
  readonly otherwise: Block;
}

interface Span {
  readonly start: number;
  readonly length: number;
}

function caseOf(block: Block): Case | undefined {
  const { op, args, targets } = block.exit;
  if (op !== "branch") return undefined;
  const [condition] = args;
  const [tested, constant] = condition.args;
  if ((condition.op !== "i32.eq" && condition.op !== "i32.ne") || constant.op !== "const") {
    return { block, tested: condition, value: 0, match: targets[1], otherwise: targets[0] };
  }
  const [match, otherwise] = condition.op === "i32.eq" ? targets : targets.toReversed();
  return { block, tested, value: constant.value, match, otherwise };
}

function chainFrom(block: Block): Case[] {
  const chain: Case[] = [];
  for (let next = caseOf(block); next && next.tested === (chain[0] ?? next).tested;) {
    chain.push(next);
    const { nodes, predecessors, exit } = next.otherwise;
    const isBare =
      predecessors.length === 1 && nodes.every((node) => node === exit.args[0] && node.op !== "call");
    next = isBare ? caseOf(next.otherwise) : undefined;
  }
  return chain;
}

/** Has the first of the cases that lead the same way as it, with the same values, test for them all. */
function mergeCases([first, ...rest]: readonly Case[]): boolean {
  const { block, tested, match } = first;
  const valuesOf = (each: Case): Node[] =>
    phisOf(match).map(({ args }) => args[match.predecessors.indexOf(each.block)]);
  const values = valuesOf(first);
  const end = rest.findIndex(
    (each) => each.match !== match || valuesOf(each).some((value, index) => value !== values[index]),
  );
  const alike = end < 0 ? rest : rest.slice(0, end);
  const constants = [...new Set([first, ...alike].map(({ value }) => value))].sort((a, b) => a - b);
  const span = constants.at(-1)! - constants[0] + 1;
  const isRun = span === constants.length;
  if (isRun ? span < MIN_RUN : constants.length < MIN_BITS || span > 32) return false;

  const make = new Builder(block.exit.site, block.nodes);
  const index = make.op("i32.sub", tested, constants[0]);
  const mask = constants.reduce((bits, value) => bits | (1 << (value - constants[0])), 0);
  const hasBit = isRun ? 1 : make.op("i32.and", make.op("i32.shr_u", mask, index), 1);
  block.exit.args = [make.op("select", hasBit, 0, make.op("i32.lt_u", index, span))];
  block.exit.targets = [match, first.otherwise];
  for (const each of alike) keepOnlyEdge(each.block, each.otherwise);
  return true;
}

/** The values that a table for a chain would cover, if it is worth one. */
function spanOf(chain: readonly Case[]): Span | undefined {
  if (chain.length < MIN_CASES) return undefined;
  const values = chain.map(({ value }) => value);
  const least = values.reduce((a, b) => Math.min(a, b));
  const start = least > 0 && least < 4 ? 0 : least;
  const length = values.reduce((a, b) => Math.max(a, b)) - start + 1;
  return length <= MAX_SPAN_PER_CASE * chain.length ? { start, length } : undefined;
}

function formTable(fn: LirFunction, chain: readonly Case[], { start, length }: Span): void {
  const [{ block }, last] = [chain[0], chain.at(-1)!];
  const targets = [
    ...chain.map((each) => splitEdge(fn, each.block, each.match)),
    splitEdge(fn, last.block, last.otherwise),
  ];
  const table = new Array<number>(length).fill(chain.length);
  for (let index = chain.length - 1; index >= 0; index--) table[chain[index].value - start] = index;
  for (const each of chain.slice(1)) {
    // A comparison may have other uses.
    block.nodes.push(...each.block.nodes.splice(0));
    each.block.exit = exitOf("unreachable", [], [], block.exit.site);
  }
  for (const target of targets) target.predecessors = [block];
  const { site } = block.exit;
  const index = new Builder(site, block.nodes).op("i32.sub", last.tested, start);
  block.exit = { op: "switch", table, args: [index], targets, site };
}

export function formSwitches(fn: LirFunction): boolean {
  const seen = new Set<Block>();
  let changed = false;
  for (const block of fn.blocks.slice()) {
    const chain = seen.has(block) ? [] : chainFrom(block);
    if (chain.length < 2) continue;
    const span = spanOf(chain);
    const needsTable = span && new Set(chain.map(({ match }) => match)).size > MAX_TESTED_WAYS;
    if (!needsTable && mergeCases(chain)) {
      changed = true;
      continue;
    }
    for (const each of chain) seen.add(each.block);
    if (span === undefined) continue;
    formTable(fn, chain, span);
    changed = true;
  }
  return changed;
}
