// Compares and indexes in words by sums and products of words, tagged whole numbers and `Math.floor`s, where ranges
// cannot show that they fit. One that does not sends the whole expression to a cold block, which computes it in doubles.
import type { LirFunction, Node } from "../lir/lir.ts";
import { copyOf, int } from "../lir/nodes.ts";
import { fitsInt32, rangeOf } from "../analysis/ranges.ts";
import { comparing, comparisonOf } from "../fold/comparisons.ts";
import { expandNodes, type Expander, type Expansion } from "./expansion.ts";

const MAX_DEPTH = 4;
const STEPS = {
  "f64.add": ["i32.add", "addOverflows"],
  "f64.sub": ["i32.sub", "subOverflows"],
  "f64.mul": ["i32.mul", "mulOverflows"],
} as const;

const isStep = (node: Node): node is Node & { op: keyof typeof STEPS } => node.op in STEPS;

function isMadeOfWords(node: Node, depth = MAX_DEPTH): boolean {
  if (isStep(node)) return depth > 0 && node.args.every((arg) => isMadeOfWords(arg, depth - 1));
  if (node.op === "untagDouble") return !rangeOf(node).fraction;
  return (
    node.op === "f64.convert_i32_s" ||
    node.op === "f64.floor" ||
    (node.op === "const" && fitsInt32(rangeOf(node)))
  );
}

/** Wrapping a sum of plain words is likely a hash, which overflows as a matter of course. A rounded one is a position. */
const hasRounding = ({ args }: Node, depth = MAX_DEPTH): boolean =>
  args.some((arg) => arg.op === "f64.floor" || (depth > 0 && isStep(arg) && hasRounding(arg, depth - 1)));

/** Notes in `fits` what must hold for the word to be right. No user here tells -0 from 0. */
function wordFor(make: Expansion, node: Node, fits: Node[]): Node {
  if (node.op === "untagDouble") {
    fits.push(make.op("i32.and", node.args[0], 1));
    return make.op("i32.shr_s", node.args[0], 1);
  }
  if (node.op === "f64.floor") {
    // A word at either end of its range may be a larger number, and 0 may be NaN.
    const [word, [unrounded]] = [make.op("i32.trunc_sat_f64_s", node), node.args];
    fits.push(make.op("i32.eqz", make.op("addOverflows", word, word)));
    if (rangeOf(node).nan) fits.push(make.op("f64.eq", unrounded, unrounded));
    return word;
  }
  if (!isStep(node)) return node.op === "const" ? int(node.value) : node.args[0];
  const [x, y] = node.args.map((arg) => wordFor(make, arg, fits));
  const [op, overflows] = STEPS[node.op];
  const word = make.op(op, x, y);
  fits.push(make.op("i32.eqz", make.op(overflows, x, y)));
  return word;
}

/** The steps whose doubles the hot path needs in any case. */
function findNeeded(fn: LirFunction, isCandidate: (node: Node) => boolean): Set<Node> {
  const needed = new Set<Node>();
  for (const { nodes, exit, cold } of fn.blocks) {
    for (const node of cold ? [] : nodes) {
      if (!isStep(node) && !isCandidate(node)) for (const arg of node.args) if (isStep(arg)) needed.add(arg);
    }
    if (!cold && exit.args.length > 0 && isStep(exit.args[0])) needed.add(exit.args[0]);
  }
  for (const node of needed) for (const arg of node.args) if (isStep(arg)) needed.add(arg);
  return needed;
}

export function checkWords(fn: LirFunction): boolean {
  const isCandidate = (node: Node): boolean =>
    (node.op === "toIndex" ||
      (node.op === "toInt32" && hasRounding(node)) ||
      comparisonOf(node)?.domain === "double") &&
    (node.args.some(isStep) || !hasRounding(node)) &&
    node.args.every((arg) => isMadeOfWords(arg));
  const candidates = new Set(fn.blocks.flatMap(({ nodes, cold }) => (cold ? [] : nodes.filter(isCandidate))));
  if (candidates.size === 0) return false;
  const needed = findNeeded(fn, (node) => candidates.has(node));

  const expander: Expander = (make, _x, _y, node) => {
    if (!candidates.delete(node) || node.args.some((arg) => needed.has(arg))) return undefined;
    const fits: Node[] = [];
    const words = node.args.map((arg) => wordFor(make, arg, fits));
    const relation = comparisonOf(node)?.relation;
    return make.guarded(
      fits,
      () => (relation ? make.op(comparing(relation, "signed"), ...words) : words[0]),
      () => make.place(copyOf(node, node.args.slice())),
    );
  };
  return expandNodes(fn, Object.fromEntries([...candidates].map(({ op }) => [op, expander])));
}
