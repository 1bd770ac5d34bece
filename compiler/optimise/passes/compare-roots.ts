// Compares a distance by its square where it can, as a square root takes some thirty cycles.
import type { LirFunction, Node } from "../lir/lir.ts";
import { copyOf, double, int } from "../lir/nodes.ts";
import { rangeOf } from "../analysis/ranges.ts";
import { expandNodes, type Expander } from "../expand/expansion.ts";
import { comparing, comparisonOf, MIRRORED } from "../fold/comparisons.ts";

/** The least double whose square root passes a test, given one that is near it. */
function leastPassing(near: number, passes: (root: number) => boolean): number {
  const value = Float64Array.of(near);
  const bits = new BigInt64Array(value.buffer);
  while (passes(Math.sqrt(value[0]))) bits[0]--;
  while (!passes(Math.sqrt(value[0]))) bits[0]++;
  return value[0];
}

const isRoot = ({ op, args }: Node): boolean => op === "f64.sqrt" && rangeOf(args[0]).low >= 0;

export function compareRoots(fn: LirFunction): boolean {
  const chosen = new Set(
    fn.blocks.flatMap(({ nodes, cold }) =>
      cold ? [] : nodes.filter((node) => comparisonOf(node) && node.args.some(isRoot)),
    ),
  );
  const expander: Expander = (make, x, y, node) => {
    if (!chosen.delete(node)) return undefined;
    const asked = comparisonOf(node)!.relation;
    const [root, limit, relation] = isRoot(x) ? [x, y, asked] : [y, x, MIRRORED[asked]];
    const [square] = root.args;
    if (limit === double(0)) return make.op(comparing(relation, "double"), square, limit);
    if (relation === "eq" || relation === "ne" || isRoot(limit)) return undefined;
    const isBelow = relation === "lt" || relation === "le";
    const isStrict = relation === "lt" || relation === "ge";
    if (limit.op === "const" && limit.value > 2 ** -400 && limit.value < 2 ** 400) {
      const least = leastPassing(limit.value ** 2, (each) =>
        isStrict ? each >= limit.value : each > limit.value,
      );
      return make.op(isBelow ? "f64.lt" : "f64.ge", square, double(least));
    }
    // Past the limit's square, a root is no less than the limit however it rounds. Past twice that, it is more.
    const near = make.op("f64.mul", limit, limit);
    const isFar = make.op("f64.gt", square, isStrict ? near : make.op("f64.add", near, near));
    return make.choose(
      isFar,
      () => int(!isBelow),
      () => make.keep(copyOf(node, node.args.slice())),
    );
  };
  return chosen.size > 0 && expandNodes(fn, Object.fromEntries([...chosen].map(({ op }) => [op, expander])));
}
