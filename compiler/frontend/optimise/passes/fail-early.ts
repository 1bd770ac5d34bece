// A missing element may be read well before the check that panics on it. Where nothing that can be seen happens
// between the two, the path that finds it missing fails at once, and the other path needs no check.
import { graphOf, keepOnlyEdge, phisOf, splitEdge, type Graph } from "../../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../../lir/lir.ts";
import { call, copyOf, int, isPure } from "../../lir/nodes.ts";
import type { Context } from "../context.ts";
import { Builder } from "../fold/builder.ts";

const MAX_BLOCKS = 32;
const MAX_DEPTH = 3;

interface Edge {
  readonly from: Block;
  readonly to: Block;
}

/** The one phi that a condition is computed from. */
function phiUnder(node: Node, depth = MAX_DEPTH): Node | undefined {
  if (node.op === "phi") return node;
  const operands = depth > 0 && isPure(node) ? node.args.filter((arg) => arg.op !== "const") : [];
  return operands.length === 1 ? phiUnder(operands[0], depth - 1) : undefined;
}

function valueWith(node: Node, incoming: Node): Node {
  if (node.op === "phi" || node.op === "const") return node.op === "phi" ? incoming : node;
  return new Builder(node.site).add({
    ...copyOf(
      node,
      node.args.map((arg) => valueWith(arg, incoming)),
    ),
    range: undefined,
  });
}

/** The edges on which a phi gets a constant that `fails`, looking back through blocks of nothing but phis. */
function edgesBringing(phi: Node, to: Block, fails: (value: Node) => boolean, graph: Graph): Edge[] {
  return to.predecessors.flatMap((from, index) => {
    const value = phi.args[index];
    if (value.op === "const") return fails(value) ? [{ from, to }] : [];
    const onlyMerges = from.exit.op === "jump" && from.nodes.at(-1)?.op === "phi" && !graph.isHeader(from);
    return onlyMerges && from.nodes.includes(value) ? edgesBringing(value, from, fails, graph) : [];
  });
}

/** Whether every path from the start of `first` comes to the check, or panics, with no loop and no output. */
function leadsTo(first: Block, last: Block, check: Node, graph: Graph, { effects }: Context): boolean {
  const between = new Set([first]);
  for (const block of between) {
    const nodes = block === last ? block.nodes.slice(0, block.nodes.indexOf(check)) : block.nodes;
    if (between.size > MAX_BLOCKS || nodes.some((node) => effects.reachesDevices(node))) return false;
    if (block === last) continue;
    if (block.exit.op === "return") return false;
    for (const target of block.exit.targets) {
      if (graph.indexOf(target) <= graph.indexOf(block)) return false;
      if (target === last || target.exit.op !== "unreachable" || !target.cold) between.add(target);
    }
  }
  return true;
}

export function failEarly(fn: LirFunction, context: Context): boolean {
  const graph = graphOf(fn);
  const homes = new Map<Node, Block>();
  const doomed: (Edge & { failure: Node })[] = [];
  for (const block of graph.order) {
    for (const phi of phisOf(block)) homes.set(phi, block);
    for (const check of block.nodes) {
      const phi = check.op === "check" ? phiUnder(check.args[0]) : undefined;
      const home = phi && homes.get(phi);
      if (check.op !== "check" || !phi || !home) continue;
      const failing = edgesBringing(phi, home, (value) => valueWith(check.args[0], value) === int(0), graph);
      if (failing.length === 0 || !leadsTo(home, block, check, graph, context)) continue;
      for (const edge of failing) doomed.push({ ...edge, failure: call(check.failure, [], check.site) });
    }
  }
  // The first check on a path is the one that fails.
  for (const { from, to, failure } of doomed) {
    if (!from.exit.targets.includes(to)) continue;
    const end = splitEdge(fn, from, to);
    end.nodes.push(failure);
    keepOnlyEdge(end, undefined);
  }
  return doomed.length > 0;
}
