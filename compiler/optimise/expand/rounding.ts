// Rounds by converting to a word and back, where that is shorter than the runtime's routine.
import type { LirFunction, Node } from "../lir/lir.ts";
import { copyOf, double } from "../lir/nodes.ts";
import { magnitude, rangeOf } from "../analysis/ranges.ts";
import type { Builder } from "../fold/builder.ts";
import { expandNodes, type Expander, type Expansion } from "./expansion.ts";

export const USUAL_LIMIT = 2 ** 17;
/** The high word of that. */
const USUAL_HIGH_WORD = 0x41000000;

/** Whether a double is below that limit, and neither negative, -0 nor NaN. */
export const isUsual = (make: Builder, x: Node): Node =>
  make.op("i32.lt_u", make.op("highWord", x), USUAL_HIGH_WORD);

export const isRounding = ({ op }: Node): boolean =>
  op === "f64.floor" || op === "f64.ceil" || op === "f64.trunc";

function fromWord(make: Expansion, node: Node, word: Node): Node {
  const [x] = node.args;
  const { nan, negativeZero } = rangeOf(node);
  let whole = make.op("f64.convert_i32_s", word);
  // A product keeps the sign of a zero, and NaN, both of which the word has lost.
  if (nan || negativeZero) whole = make.op("select", whole, make.op("f64.mul", x, double(0)), word);
  if (node.op === "f64.trunc") return whole;
  const [isShort, step] = node.op === "f64.ceil" ? (["f64.lt", 1] as const) : (["f64.gt", -1] as const);
  if (step < 0 ? rangeOf(x).low >= 0 : rangeOf(x).high <= 0) return whole;
  return make.op("select", make.op("f64.add", whole, double(step)), whole, make.op(isShort, whole, x));
}

export function expandRoundings(fn: LirFunction): boolean {
  // One that is wanted only as a word is left to the AOT step.
  const wanted = new Set<Node>();
  for (const { nodes, exit } of fn.blocks.filter(({ cold }) => !cold)) {
    for (const { op, args } of [...nodes, exit]) {
      if (op !== "i32.trunc_sat_f64_s" && op !== "toIndex")
        for (const arg of args) if (isRounding(arg)) wanted.add(arg);
    }
  }
  const expander: Expander = (make, x, _, node) => {
    if (!wanted.delete(node) || make.block.cold) return undefined;
    const word = make.op("i32.trunc_sat_f64_s", x);
    const byRoutine = (): Node => make.keep(copyOf(node, [x]));
    if (node.op === "f64.floor" && magnitude(rangeOf(x)) >= 2 ** 30)
      return make.guarded([isUsual(make, x)], () => make.op("f64.convert_i32_s", word), byRoutine);
    const fits = make.op("i32.eqz", make.op("addOverflows", word, word));
    return make.guarded([fits], () => fromWord(make, node, word), byRoutine);
  };
  return (
    wanted.size > 0 && expandNodes(fn, { "f64.floor": expander, "f64.ceil": expander, "f64.trunc": expander })
  );
}
