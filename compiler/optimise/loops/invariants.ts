// What stays the same throughout a loop, and what may safely be computed before it.
import type { Loop } from "../../graph/loops.ts";
import { append, type Graph } from "../lir/blocks.ts";
import type { Block, Node, Region } from "../lir/lir.ts";
import { isPure, type Access } from "../lir/nodes.ts";
import { addressOf, effectOn } from "../analysis/aliases.ts";
import type { Effects, RegionSet } from "../analysis/effects.ts";

const MAX_SLICE = 24;
const MAX_STORES = 64;
const MAX_GUARDS = 64;

/** Who writes to memory in a loop. */
export class LoopWrites {
  private readonly stores = new Map<Region, { node: Node; cold: boolean }[]>();
  private hot: RegionSet = 0n;
  private cold: RegionSet = 0n;

  constructor(
    blocks: Iterable<Block>,
    private readonly effects: Effects,
  ) {
    const allocated = new Set<Node>();
    for (const { nodes, cold } of blocks) {
      for (const node of nodes) {
        if (node.op === "allocate") allocated.add(node);
        else if (node.op === "store" && !node.region.volatile) {
          // An address from before the loop is not in a block that the loop allocates.
          if (!allocated.has(node.args[0]))
            append(this.stores, node.region.within ?? node.region, { node, cold });
        } else if (cold) this.cold |= effects.writesOf(node);
        else this.hot |= effects.writesOf(node);
      }
    }
  }

  /** A `tracked` value changes only by stores to that very address, and in cold blocks. */
  invarianceOf(load: Access): "fixed" | "tracked" | "changing" {
    const { region } = load;
    if (region.volatile || this.effects.changes(this.hot, region)) return "changing";
    let isFixed = !this.effects.changes(this.cold, region);
    const stores = this.stores.get(region.within ?? region) ?? [];
    if (stores.length > MAX_STORES) return "changing";
    for (const { node, cold } of stores) {
      const effect = effectOn(load, node, this.effects);
      if (effect === "changes" && !cold) return "changing";
      if (effect !== undefined) isFixed = false;
    }
    return isFixed ? "fixed" : "tracked";
  }
}

/** A test that a loop makes on the way to some point. */
export interface Guard {
  readonly condition: Node;
  /** Whether the point is reached on only one of its outcomes. */
  readonly controls: boolean;
  readonly previous: Guard | undefined;
}

/** The tests on one way into a join, after those of the block that dominates it. */
function testsOnTheWay(from: Block, parent: Block, atEnd: ReadonlyMap<Block, Guard | undefined>): Guard[] {
  if (from === parent) return [];
  const before = atEnd.get(parent);
  const tests = from.exit.args.map((condition): Guard => ({
    condition,
    controls: true,
    previous: undefined,
  }));
  for (let guard = atEnd.get(from); guard && guard !== before; guard = guard.previous) {
    const isParents = guard.previous === before && guard.condition === parent.exit.args[0];
    if (!isParents && tests.push(guard) > MAX_GUARDS) break;
  }
  return tests;
}

/** The tests before a block, given those at the end of the loop's earlier blocks. */
export function guardsBefore(
  block: Block,
  loop: Loop<Block>,
  graph: Graph,
  atEnd: ReadonlyMap<Block, Guard | undefined>,
): Guard | undefined {
  if (block === loop.header) return undefined;
  const parent = graph.parentOf(block);
  let previous = atEnd.get(parent);
  // Where code has been copied, each way into a join may make the same test, and no dominator has it. Any one way shows that.
  const ways = block.predecessors.filter((from) => atEnd.has(from));
  const [fewest = []] = ways
    .map((from) => testsOnTheWay(from, parent, atEnd))
    .sort((a, b) => a.length - b.length);
  for (const test of fewest) previous = { ...test, previous };
  const [condition] = parent.exit.args;
  return condition ? { condition, controls: block.predecessors.length === 1, previous } : previous;
}

/** The values that a node is computed from, through pure operations and the loads that `follows` allows. */
function sliceOf(node: Node, follows: (load: Access) => boolean): Set<Node> | undefined {
  const slice = new Set([node]);
  for (const each of slice) {
    if (slice.size > MAX_SLICE) return undefined;
    if (each.op === "load" ? !follows(each) : !isPure(each)) continue;
    for (const arg of each.args) if (arg.op !== "const") slice.add(arg);
  }
  return slice;
}

/** What an array holds says nothing of which addresses are valid. */
const isElement = ({ region }: Access): boolean =>
  region.kind === "elements" && (region.immutable || region.within !== undefined);

/**
 * Whether a load, or an operation that may trap, can run without the tests that come before it in the loop. It
 * cannot if one of them may be what makes its operands valid: one that is invariant, as they are, or that
 * involves them. Nothing says what makes a raw address valid.
 */
export function needsNoGuard(
  node: Node,
  guards: Guard | undefined,
  isInvariant: (value: Node) => boolean,
): boolean {
  const isField = node.op === "load" && node.region.kind === "fields" && addressOf(node).index === undefined;
  if (guards === undefined || (isField && node.args[0].op === "const")) return true;
  if (node.op !== "load" || (node.region.native && !node.region.within)) return false;
  // Loading another field of an object says nothing of its shape. Loading its header does.
  const follows = (load: Access): boolean => !isField || load.offset === 0;
  const operands = isField ? new Set(node.args) : sliceOf(node.args[0], follows);
  let count = 0;
  for (let guard: Guard | undefined = guards; guard; guard = guard.previous) {
    const { condition, controls } = guard;
    const tested = condition.op === "i32.eqz" ? condition.args[0] : condition;
    if (++count > MAX_GUARDS || (controls && (tested.op === "phi" || isInvariant(tested)))) return false;
    const slice = sliceOf(condition, (load) => follows(load) && !isElement(load));
    if (!operands || !slice || [...operands].some((operand) => slice.has(operand))) return false;
  }
  return true;
}
