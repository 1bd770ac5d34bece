// The value of each pure operation on constants.
import { layout } from "../../contract/layout.ts";
import type { Node } from "../lir/lir.ts";
import { constant } from "../lir/nodes.ts";

const bits = new DataView(new ArrayBuffer(8));

export function wordsOf(value: number): [high: number, low: number] {
  bits.setFloat64(0, value);
  return [bits.getInt32(0), bits.getInt32(4)];
}

function fromWords(high: number, low: number): number | undefined {
  bits.setInt32(0, high);
  bits.setInt32(4, low);
  // A JavaScript number need not keep the bits of a NaN.
  return Number.isNaN(bits.getFloat64(0)) ? undefined : bits.getFloat64(0);
}

const saturate = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);
const tagSmall = (x: number): number | undefined => (Object.is((x << 1) >> 1, x) ? (x << 1) | 1 : undefined);
const untagSmall = (x: number): number | undefined => (x & 1 ? x >> 1 : undefined);

type Evaluator = (x: number, y: number) => number | boolean | undefined;

const evaluators = new Map<string, Evaluator>(
  Object.entries({
    "i32.add": (x, y) => x + y,
    "i32.sub": (x, y) => x - y,
    "i32.mul": Math.imul,
    "i32.div_s": (x, y) => x / y,
    "i32.div_u": (x, y) => (x >>> 0) / (y >>> 0),
    "i32.rem_s": (x, y) => x % y,
    "i32.rem_u": (x, y) => (x >>> 0) % (y >>> 0),
    "i32.and": (x, y) => x & y,
    "i32.or": (x, y) => x | y,
    "i32.xor": (x, y) => x ^ y,
    "i32.shl": (x, y) => x << y,
    "i32.shr_s": (x, y) => x >> y,
    "i32.shr_u": (x, y) => x >>> y,
    "i32.clz": Math.clz32,
    "i32.eqz": (x) => x === 0,
    "i32.eq": (x, y) => x === y,
    "i32.ne": (x, y) => x !== y,
    "i32.lt_s": (x, y) => x < y,
    "i32.le_s": (x, y) => x <= y,
    "i32.gt_s": (x, y) => x > y,
    "i32.ge_s": (x, y) => x >= y,
    "i32.lt_u": (x, y) => x >>> 0 < y >>> 0,
    "i32.le_u": (x, y) => x >>> 0 <= y >>> 0,
    "i32.gt_u": (x, y) => x >>> 0 > y >>> 0,
    "i32.ge_u": (x, y) => x >>> 0 >= y >>> 0,
    "i32.trunc_sat_f64_s": (x) => saturate(x, -(2 ** 31), 2 ** 31 - 1),
    "i32.trunc_sat_f64_u": (x) => saturate(x, 0, 2 ** 32 - 1),
    "f64.add": (x, y) => x + y,
    "f64.sub": (x, y) => x - y,
    "f64.mul": (x, y) => x * y,
    "f64.div": (x, y) => x / y,
    "f64.min": Math.min,
    "f64.max": Math.max,
    "f64.neg": (x) => -x,
    "f64.abs": Math.abs,
    "f64.sqrt": Math.sqrt,
    "f64.floor": Math.floor,
    "f64.ceil": Math.ceil,
    "f64.trunc": Math.trunc,
    "f64.eq": (x, y) => x === y,
    "f64.ne": (x, y) => x !== y,
    "f64.lt": (x, y) => x < y,
    "f64.le": (x, y) => x <= y,
    "f64.gt": (x, y) => x > y,
    "f64.ge": (x, y) => x >= y,
    "f64.convert_i32_s": (x) => x,
    "f64.convert_i32_u": (x) => x >>> 0,
    "f64.promote_f32": (x) => x,
    "f32.demote_f64": Math.fround,
    tagInt: tagSmall,
    tagDouble: tagSmall,
    untagInt: untagSmall,
    untagDouble: untagSmall,
    // A constant address may be that of a boxed number in the image.
    isNumber: (x) => (x & 1 ? true : x >>> 0 <= layout.true ? false : undefined),
    isBlock: (x) => (x & 1 || x >>> 0 <= layout.true ? false : undefined),
    toInt32: (x) => x | 0,
    toIndex: (x) => ((x | 0) === x ? x : -1),
    remainder: (x, y) => x % y,
    // Hosts differ on the bits of a NaN, and the image must not.
    highWord: (x) => (Number.isNaN(x) ? 0x7ff80000 : wordsOf(x)[0]),
    lowWord: (x) => (Number.isNaN(x) ? 0 : wordsOf(x)[1]),
    fromWords,
    multiplyHigh: (x, y) => Number((BigInt(x >>> 0) * BigInt(y >>> 0)) >> 32n),
    multiplyHighSigned: (x, y) => Number((BigInt(x) * BigInt(y)) >> 32n),
    addOverflows: (x, y) => x + y !== ((x + y) | 0),
    mulOverflows: (x, y) => x * y !== Math.imul(x, y),
    subOverflows: (x, y) => x - y !== ((x - y) | 0),
  } satisfies Partial<Record<Node["op"], Evaluator>>),
);

export function evaluate(node: Node): Node | undefined {
  const x = node.args[0];
  const y = node.args[1] ?? x;
  if (x?.op !== "const" || y.op !== "const") return undefined;
  const value = evaluators.get(node.op)?.(x.value, y.value);
  return value === undefined ? undefined : constant(node.type!, Number(value));
}
