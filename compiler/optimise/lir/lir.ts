// The low IR: typed SSA over words and doubles, with every call direct and every check explicit.
//
// Representations are settled. What is left of JavaScript (allocation, boxing, `%`, ToInt32) stays whole in
// single operations so that the optimiser can see through it, and is expanded just before Wasm is written.
// A `throw` is already a store to a flag and a return, which callers test.
import type { Site } from "../../../linker/object.ts";
import type { Hook, StringHelper } from "../../contract/hooks.ts";
import type { Range } from "../../analysis/ranges/range.ts";

/** A word that may lead to a block of the heap. `lir/verify-roots.ts` checks that the collector can follow it. */
export type ReferenceType =
  /** A tagged value. */
  | "ref"
  /** The address of an array's first element, as loaded from the array. Only the array says which elements count. */
  | "elements"
  /** An address inside a block that holds no references, such as that of a string's code units. */
  | "interior"
  /** An address computed from another reference, which may lie outside its block, and so keeps nothing alive. */
  | "derived";

export type MachineType = "i32" | "f64" | "f32";
export type ValueType = MachineType | ReferenceType;

/**
 * A class of memory: one field, the elements of some arrays, a global. Two accesses can overlap only if their
 * regions are the same, or one is `within` the other; and for `fields`, only if base and offset are both equal.
 */
export interface Region {
  readonly name: string;
  readonly kind: "fields" | "elements";
  /** The outer region that code uses when it serves many shapes at once. It is within no other. */
  readonly within?: Region;
  /** Written only by the stores that initialise a new block, so no call or other store changes a load of it. */
  readonly immutable: boolean;
  /** Shared with an interrupt handler or a device: every access happens, in order. */
  readonly volatile: boolean;
  /** Assembly and C may read and write it. */
  readonly native: boolean;
}

export type Width = "u8" | "s8" | "u16" | "s16" | "word" | "f32" | "f64";

/** Wasm's instructions, under its names. They never trap: a divisor is known not to be 0. */
export type WasmOp =
  | `i32.${"add" | "sub" | "mul" | "div_s" | "div_u" | "rem_s" | "rem_u" | "and" | "or" | "xor"}`
  | `i32.${"shl" | "shr_s" | "shr_u" | "clz" | "eqz" | "eq" | "ne"}`
  | `i32.${"lt" | "le" | "gt" | "ge"}_${"s" | "u"}`
  | `i32.trunc_sat_f64_${"s" | "u"}`
  | `f64.${"add" | "sub" | "mul" | "div" | "min" | "max" | "neg" | "abs" | "sqrt" | "floor" | "ceil" | "trunc"}`
  | `f64.${"eq" | "ne" | "lt" | "le" | "gt" | "ge"}`
  | `f64.convert_i32_${"s" | "u"}`
  | "f64.promote_f32"
  | "f32.demote_f64";

export type Operation =
  | { readonly op: WasmOp }
  /** An i32 or ref constant is signed. */
  | { readonly op: "const"; readonly value: number }
  | { readonly op: "parameter"; readonly index: number }
  /** One argument for each of the block's predecessors, in their order. */
  | { readonly op: "phi" }
  /** (whenTrue, whenFalse, condition) */
  | { readonly op: "select" }
  /** (address) and (address, value). `initial` marks a store that fills in a block just allocated. */
  | { readonly op: "load"; readonly region: Region; readonly offset: number; readonly width: Width }
  | {
      readonly op: "store";
      readonly region: Region;
      readonly offset: number;
      readonly width: Width;
      readonly initial: boolean;
    }
  /** A block with nothing in it. Its `initial` stores follow, the header's among them, with no allocation between. */
  | { readonly op: "allocate"; readonly size: number }
  /** Unless its argument is non-zero, calls `failure`, which takes nothing and never returns. */
  | { readonly op: "check"; readonly failure: LirFunction }
  /** With `changesOnly`, whatever else the callee writes is memory that no other code has yet looked at. */
  | { readonly op: "call"; readonly callee: LirFunction; readonly changesOnly?: readonly Region[] }
  /** A call to assembly or C, by its symbol. It may call back, and so allocate, only if `reenters`. */
  | { readonly op: "native"; readonly symbol: string; readonly reenters: boolean }
  /** A number as a tagged value. These may allocate, but are pure: drop, share or move them at will. */
  | { readonly op: "tagInt" | "tagDouble" }
  /** Of a tagged value that is known to be a number; for `untagInt`, an int32. */
  | { readonly op: "untagInt" | "untagDouble" }
  /** (a tagged number or undefined, what to give for undefined). As a word, the number wraps as with `| 0`. */
  | { readonly op: "untagOr" }
  /** Whether a tagged value is a number, boxed or not. */
  | { readonly op: "isNumber" }
  /** Whether a tagged value is the address of a block that is not a boxed number. */
  | { readonly op: "isBlock" }
  /** JavaScript's ToInt32 and `%`, on doubles. `integral` promises a whole number, an infinity or NaN. */
  | { readonly op: "toInt32" | "remainder"; readonly integral: boolean }
  /** A double as an index: the same number if it is a whole one below 2^28, else 2^28 or more, unsigned. */
  | { readonly op: "toIndex"; readonly integral: boolean }
  /** The halves of a double; `fromWords` takes (high, low). `multiplyHigh` is unsigned. */
  | { readonly op: "highWord" | "lowWord" | "fromWords" | "multiplyHigh" }
  /** The string of one code unit, the first argument. It is pure, and `callee` makes it from the others. */
  | { readonly op: "character"; readonly callee: LirFunction }
  /** The code unit of a string that has just one, or else -1. */
  | { readonly op: "soleUnit" }
  /** Only the optimiser makes these. The last three give 1 if the signed result does not fit a word, or else 0. */
  | { readonly op: "multiplyHighSigned" | "addOverflows" | "subOverflows" | "mulOverflows" }
  /** The block that its argument points into must not be collected before here. */
  | { readonly op: "keepAlive" };

export type { Range };

/** An instruction, and the value that it gives. */
export type Node = Operation & {
  readonly type: ValueType | undefined;
  args: Node[];
  site: Site;
  /** What is proved of it, wherever it is used. For an i32 the bounds are signed. */
  range?: Range;
};

export type Exit = { args: Node[]; targets: Block[]; site: Site } & (
  | { readonly op: "jump" | "return" | "unreachable" }
  /** To the first target if the argument is non-zero. The two targets differ. */
  | { readonly op: "branch" }
  /** To `targets[table[argument]]`, or to the last target if the argument is past the table. All targets differ. */
  | { readonly op: "switch"; readonly table: readonly number[] }
);

export interface Block {
  /** Phis come first. */
  nodes: Node[];
  exit: Exit;
  predecessors: Block[];
  /** Rarely run. So is every block that only cold blocks lead to. */
  cold: boolean;
}

export interface LirFunction {
  /** As in a stack trace. Copies of one function share it. */
  readonly name: string;
  readonly site: Site;
  /** The hook that it is a copy of. */
  readonly hook?: Hook;
  /** Whether `for…of` calls it in every iteration. */
  readonly isCursorMethod?: boolean;
  /** It is compiled for size, as it is not among the hottest functions of a large program. */
  isCompact?: boolean;
  readonly parameters: readonly ValueType[];
  readonly result: ValueType | undefined;
  /** The first is the entry. The graph is reducible, and may have blocks that nothing leads to. */
  blocks: Block[];
  /** The symbol under which assembly and C call it. The program itself is `main`. */
  readonly exportedAs?: string;
}

export interface LirProgram {
  functions: LirFunction[];
  /** The image's data, which lies at `dataStart`. Addresses in the code are already absolute. */
  readonly data: Uint8Array;
  readonly dataStart: number;
  readonly mutableDataEnd: number;
  /** The address of the table of free runs that `layout.ts` describes. */
  readonly allocationRuns: number;
  /** Library functions that expansions call. Those that none calls are dropped. */
  readonly helpers: {
    /** (size: i32) => i32 address. It may collect, but changes no memory that compiled code can see. */
    readonly allocate: LirFunction;
    /** (f64, f64) => f64, for any operands. Pure. */
    readonly remainder: LirFunction;
    /** (f64) => i32, for any operand. Pure. */
    readonly toInt32: LirFunction;
  };
  /** The functions of `runtime/core/concat.ts` that may stand in for `concat`. */
  readonly stringHelpers?: Readonly<Record<StringHelper, LirFunction>>;
}
