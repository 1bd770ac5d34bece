// Making and classifying the low IR's nodes.
import { RUNTIME_PREFIX, type Site } from "../../../linker/object.ts";
import type { LirFunction, MachineType, Node, Operation, Range, Region, ValueType, Width } from "./lir.ts";

export type NodeOf<Op extends Node["op"]> = Node & { readonly op: Op };
export type Access = NodeOf<"load" | "store">;

/** The operations that are pure, and wholly described by their name. */
export type PlainOp = Exclude<
  Operation["op"],
  | ("const" | "parameter" | "phi" | "load" | "store" | "allocate" | "check" | "call" | "native")
  | ("character" | "keepAlive" | "toInt32" | "toIndex" | "remainder")
>;

/** The range of a tagged value that is known to be the address of a block. */
export const BLOCK_ADDRESSES: Range = {
  low: 8,
  high: 2 ** 31 - 1,
  fraction: false,
  nan: false,
  negativeZero: false,
};

/** Every property that some operation has. */
export type AnyNode = Partial<{ [Key in KeyOf<Node>]: PropertyOf<Node, Key> }>;
type KeyOf<T> = T extends unknown ? keyof T : never;
type PropertyOf<T, Key> = T extends unknown ? (Key extends keyof T ? T[Key] : never) : never;

/**
 * A copy of a node, with every property of every operation, in one order. The passes read nodes all the time,
 * and V8 does that much faster when they are all alike.
 */
export function copyOf<T extends Node>(
  node: T,
  args: Node[] = node.args,
  site: Site = node.site,
  type: ValueType | undefined = node.type,
): T {
  const { op, range, value, index, region, offset, width, initial, size }: AnyNode = node;
  const { failure, callee, changesOnly, symbol, reenters, integral }: AnyNode = node;
  // prettier-ignore
  return {
    op, type, args, site, range, value, index, region, offset, width, initial, size,
    failure, callee, changesOnly, symbol, reenters, integral,
  } as AnyNode as T;
}

export const machineTypeOf = (type: ValueType): MachineType =>
  type === "f64" || type === "f32" ? type : "i32";

const NOWHERE: Site = { functionName: "", file: "", line: 0, column: 0 };
const constants = { i32: new Map(), f64: new Map(), f32: new Map() } as Record<
  MachineType,
  Map<number | "-0", Node>
>;

/** Equal constants are one node, which stands in no block. The collector need not see a constant reference. */
export function constant(wanted: ValueType, value: number): Node {
  const type = machineTypeOf(wanted);
  if (type === "i32") value |= 0;
  const negativeZero = Object.is(value, -0);
  const key = negativeZero ? "-0" : value;
  let node = constants[type].get(key);
  if (node === undefined) {
    const nan = Number.isNaN(value);
    const [low, high] = nan ? [-Infinity, Infinity] : [value, value];
    const range = { low, high, fraction: Math.floor(value) !== value, nan, negativeZero };
    node = copyOf<Node>({ op: "const", type, args: [], site: NOWHERE, range, value });
    constants[type].set(key, node);
  }
  return node;
}

export const int = (value: number | boolean): Node => constant("i32", Number(value));
export const double = (value: number): Node => constant("f64", value);
export const valueOf = (node: Node): number | undefined => (node.op === "const" ? node.value : undefined);
export const isWord = ({ type }: Node): boolean => type !== undefined && machineTypeOf(type) === "i32";
export const isReference = (node: Node): boolean => node.type !== "i32" && isWord(node);

function resultType(op: PlainOp, args: readonly Node[]): ValueType {
  if (op === "select") return args[0].type === "i32" ? args[1].type! : args[0].type!;
  if (op === "untagOr") return args[1].type!;
  if (op === "tagInt" || op === "tagDouble") return "ref";
  if (op === "untagDouble" || op === "fromWords") return "f64";
  if (op === "f32.demote_f64") return "f32";
  return op.startsWith("f64") && !isComparison(op) ? "f64" : "i32";
}

export function plain(op: PlainOp, args: Node[], site: Site): Node {
  return copyOf({ op, type: resultType(op, args), args, site } as Node);
}

export function phi(type: ValueType | undefined, args: Node[], site: Site, range?: Range): Node {
  return copyOf<Node>({ op: "phi", type, args, site, range });
}

export function call(callee: LirFunction, args: Node[], site: Site): Node {
  return copyOf<Node>({ op: "call", type: callee.result, args, site, callee });
}

export function load(type: ValueType, region: Region, address: Node, offset: number, site: Site): Node {
  const width = type === "f64" || type === "f32" ? type : "word";
  return copyOf<Node>({ op: "load", type, args: [address], site, region, offset, width });
}

export function store(region: Region, address: Node, offset: number, value: Node, site: Site): Node {
  const width = value.type === "f64" || value.type === "f32" ? value.type : "word";
  const args = [address, value];
  return copyOf<Node>({
    op: "store",
    type: undefined,
    args,
    site,
    region,
    offset,
    width,
    initial: false,
  });
}

export const BYTES: Readonly<Record<Width, number>> = {
  u8: 1,
  s8: 1,
  u16: 2,
  s16: 2,
  word: 4,
  f32: 4,
  f64: 8,
};

const COMPARISONS = new Set<string>([
  ...["eqz", "eq", "ne", "lt_s", "le_s", "gt_s", "ge_s", "lt_u", "le_u", "gt_u", "ge_u"].map(
    (op) => `i32.${op}`,
  ),
  ...["eq", "ne", "lt", "le", "gt", "ge"].map((op) => `f64.${op}`),
  ...["isNumber", "isBlock", "addOverflows", "subOverflows", "mulOverflows"],
]);

/** Whether the operation gives 0 or 1. */
export const isComparison = (op: Node["op"]): boolean => COMPARISONS.has(op);

/** Whether a panic at either site names the same line of the program. */
export function onOneLine(first: Site, second: Site): boolean {
  const ownSite = (site: Site): Site =>
    site.caller && site.file.startsWith(RUNTIME_PREFIX) ? ownSite(site.caller) : site;
  const [a, b] = [ownSite(first), ownSite(second)];
  return a.line === b.line && a.file === b.file;
}

/** Whether a node must run even if nothing uses its value. */
export function hasEffect(node: Node): boolean {
  switch (node.op) {
    case "store":
    case "check":
    case "call":
    case "native":
    case "keepAlive":
      return true;
    case "load":
      return node.region.volatile;
    default:
      return false;
  }
}

/** Whether a node's value follows from its arguments alone. */
export function isPure(node: Node): boolean {
  const { op } = node;
  return op !== "load" && op !== "phi" && op !== "allocate" && op !== "parameter" && !hasEffect(node);
}

/** Whether a pure node may also run where the tests that guard it have not been made. */
export function isHarmless(node: Node): boolean {
  switch (node.op) {
    case "soleUnit":
    case "character":
    case "untagInt":
    case "untagDouble":
    case "untagOr":
      return false;
    case "i32.div_s":
    case "i32.div_u":
    case "i32.rem_s":
    case "i32.rem_u":
      return (valueOf(node.args[1]) ?? 0) > 0;
    default:
      return isPure(node);
  }
}
