// The high IR: JavaScript's semantics in a few untyped operations, over mutable registers.
//
// Lowering produces it a module at a time, so the runtime's is made when drupe itself is built; it is plain
// data for that reason. Declared types are gone by now, and chose nothing: each operation takes any value.
import type { DebugSource } from "../../contract/debug-info.ts";
import type { Hook } from "../../contract/hooks.ts";
import type { Intrinsic } from "../../contract/intrinsics.ts";

/** A register of one function. Lowering writes each before it reads it. */
export type Reg = number;
/** `this`. */
export const THIS: Reg = 0;
/** The function object being run, whose `captureKey` fields hold what it captured. */
export const CALLEE: Reg = 1;
export const FIRST_PARAMETER: Reg = 2;

export type Constant = number | string | boolean | null | undefined;
/** `<file>:<name>`, where the file is spelt as in a `Site`, such as `drupe:std/hooks.ts:concat`. */
export type GlobalName = string;
/** Unique in a program, and the same on every host. */
export type FunctionId = string;
/** A property name as the program spells it, or one made by `keys.ts`. */
export type Key = string;

/** Sets of values that `is` and `expect` test for. `Object` leaves out arrays, functions and null. */
export const Kind = {
  Undefined: 1,
  Null: 2,
  Boolean: 4,
  Number: 8,
  String: 16,
  Function: 32,
  Array: 64,
  Object: 128,
  Symbol: 256,
} as const;
export const ANY_KIND = 511;

export const DEFINED = ANY_KIND & ~Kind.Undefined;
export const NOT_NULLISH = DEFINED & ~Kind.Null;
export const OBJECTS = Kind.Object | Kind.Array | Kind.Function;

/** What a failed check throws. */
export type ErrorClass = "TypeError" | "ReferenceError";

/** These are JavaScript's operators, conversions and all. Those with a name act as `Math`'s function does. */
export type UnaryOperator =
  "plus" | "neg" | "~" | "abs" | "floor" | "ceil" | "trunc" | "sqrt" | "fround" | "clz32";
export type BinaryOperator =
  "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>" | ">>>" | "imul" | "min" | "max";
export type Comparison = "<" | "<=" | ">" | ">=";

/** How a value crosses to C or assembly. A `pointer` is a typed array, passed as its first element's address. */
export type NativeType = "int" | "unsigned" | "boolean" | "float" | "double" | "pointer";
export interface NativeSignature {
  readonly symbol: string;
  readonly parameters: readonly NativeType[];
  readonly result: Exclude<NativeType, "pointer"> | "void";
}

export type ObjectPart =
  | { readonly key: Key; readonly value: Reg }
  /** A field with no value yet, which lowering promises to write before it reads: cells, generator frames. */
  | { readonly key: Key; readonly blank: true }
  /** `...source`, copied when the object is made. */
  | { readonly spread: Reg; readonly omit: readonly Key[] };

/** With `spread`, `args` is one register: a fresh array of all the arguments. */
interface Arguments {
  readonly args: readonly Reg[];
  readonly spread?: true;
}

interface Arithmetic {
  /** Its user cannot tell undefined from NaN, so an undefined operand gives undefined, and integers stay integers. */
  readonly propagates?: boolean;
}

interface Element {
  readonly object: Reg;
  readonly index: Reg;
  /** The index as a name, if it is written as a number. On anything but a list, that is a named property. */
  readonly name?: Key;
}

export type Operation =
  | { readonly op: "const"; readonly value: Constant }
  | { readonly op: "move"; readonly value: Reg }
  /** Reading or assigning a user's global before its `initGlobal` throws. */
  | { readonly op: "getGlobal"; readonly name: GlobalName }
  /** A `hoisted` value is one that a `var` has before any code runs, so using it early is no mistake. */
  | {
      readonly op: "setGlobal" | "initGlobal";
      readonly name: GlobalName;
      readonly value: Reg;
      readonly hoisted?: true;
    }
  | { readonly op: "closure"; readonly fn: FunctionId; readonly captures: readonly Reg[] }
  /**
   * A class: the closure of its constructor, inheriting from `parent`, with a `PROTOTYPE` that holds
   * `members` (methods, getters, setters) and `constructor`. `fields` are its own instance fields in order,
   * which the constructor defines. Statics follow as `define`s on the class.
   */
  | {
      readonly op: "class";
      readonly fn: FunctionId;
      readonly captures: readonly Reg[];
      readonly parent?: Reg;
      readonly members: readonly { readonly key: Key; readonly value: Reg }[];
      readonly fields: readonly Key[];
    }
  /** Operations of one function with the same `site` make objects of one shape, so their keys must agree. */
  | { readonly op: "object"; readonly site: number; readonly parts: readonly ObjectPart[] }
  | { readonly op: "array"; readonly site: number; readonly values: readonly Reg[] }
  /** An array literal of more than a few constants, which is copied from the image's data. */
  | { readonly op: "table"; readonly site: number; readonly values: readonly Constant[] }
  /** A missing property reads as undefined. These five throw on a null or undefined `object`. */
  | { readonly op: "get"; readonly object: Reg; readonly key: Key }
  /** `define` writes an own field and ignores setters. `blank` marks a class's field that has no initialiser. */
  | {
      readonly op: "set" | "define";
      readonly object: Reg;
      readonly key: Key;
      readonly value: Reg;
      readonly blank?: true;
    }
  /** `object[index]`, for any object and index. With `inRange`, the index is known to be below a list's length. */
  | ({ readonly op: "getKeyed"; readonly inRange?: true } & Element)
  | ({ readonly op: "setKeyed"; readonly value: Reg } & Element)
  /** `"key" in object`, inherited properties included. */
  | { readonly op: "has"; readonly object: Reg; readonly key: Key }
  /** Whether it matters when the property is read: it has a getter, or the program can change it. */
  | { readonly op: "varies"; readonly object: Reg; readonly key: Key }
  /**
   * For `super.key`: the getter that a `get` would run, or the setter that a `set` would. Undefined if the property is
   * no accessor, and null if it is one that cannot be set.
   */
  | { readonly op: "getterOf" | "setterOf"; readonly object: Reg; readonly key: Key }
  /** With `constructs`, it runs a parent's constructor on `receiver`, for `super(…)`. */
  | ({
      readonly op: "call";
      readonly callee: Reg;
      readonly receiver?: Reg;
      readonly constructs?: true;
    } & Arguments)
  /** `object.key(…)`, with the method looked up after the arguments are evaluated. */
  | ({ readonly op: "invoke"; readonly object: Reg; readonly key: Key } & Arguments)
  /** Makes the instance and runs the constructor on it. An object that the constructor returns takes its place. */
  | ({ readonly op: "new"; readonly callee: Reg } & Arguments)
  | { readonly op: "native"; readonly signature: NativeSignature; readonly args: readonly Reg[] }
  /** A function of `runtime/core/intrinsics.ts`. */
  | { readonly op: "intrinsic"; readonly name: Intrinsic; readonly args: readonly Reg[] }
  /** The address of a read-only copy of the bytes, aligned to 8. */
  | { readonly op: "blob"; readonly bytes: Uint8Array }
  | ({ readonly op: "unary"; readonly operator: UnaryOperator; readonly value: Reg } & Arithmetic)
  | ({
      readonly op: "arith";
      readonly operator: BinaryOperator;
      readonly left: Reg;
      readonly right: Reg;
    } & Arithmetic)
  /** `${value}`. */
  | { readonly op: "text"; readonly value: Reg }
  | { readonly op: "compare"; readonly operator: Comparison; readonly left: Reg; readonly right: Reg }
  /** `===`, or `==` if it is `loose`. */
  | { readonly op: "same"; readonly left: Reg; readonly right: Reg; readonly loose?: boolean }
  /** `!value`, on any value. */
  | { readonly op: "not"; readonly value: Reg }
  | { readonly op: "is"; readonly value: Reg; readonly kinds: number }
  | { readonly op: "instanceOf"; readonly value: Reg; readonly type: Reg }
  /** Whether it is an array or a typed array with the library's own `method`, so that counting through it will do. */
  | { readonly op: "isList"; readonly value: Reg; readonly method: Key }
  /** Fails unless the value is of those kinds. In the message, `{}` stands for what it is. It has no result. */
  | ({
      readonly op: "expect";
      readonly value: Reg;
      readonly kinds: number;
      readonly beforeArithmetic?: boolean;
    } & Failure)
  /** What was thrown. Only as the first instruction of a handler, which with `cleanup` ends by throwing it again. */
  | { readonly op: "caught"; readonly cleanup?: boolean };

/** Throws an `error`, or else panics. */
export interface Failure {
  readonly message: string;
  readonly error?: ErrorClass;
  /** With the `code` of a diagnostic, the build stops if flow finds that this can run, unless its `error` can be caught. */
  readonly code?: string;
  readonly hint?: string;
}

export interface Position {
  readonly line: number;
  readonly column: number;
}

export type Instruction = Operation & Position & { readonly result?: Reg };

export type Exit = Position &
  (
    | { readonly op: "jump"; readonly target: number }
    /** On the truthiness of any value. Flow learns from the test that made `condition`, so branch on it directly. */
    | { readonly op: "branch"; readonly condition: Reg; readonly then: number; readonly otherwise: number }
    | { readonly op: "return"; readonly value: Reg }
    /** `again` marks the rethrow at the end of a `finally`, which keeps the first throw's stack trace. */
    | { readonly op: "throw"; readonly value: Reg; readonly again?: true }
    | ({ readonly op: "fail" } & Failure)
  );

export interface Block {
  readonly instructions: readonly Instruction[];
  readonly exit: Exit;
  /** Where a throw in this block goes. A handler is entered in no other way. */
  readonly handler?: number;
}

export interface HirFunction extends Position {
  readonly id: FunctionId;
  /** As in a stack trace: `update`, `Player.jump`, `new Player`, `<anonymous>`, `<module>`. */
  readonly traceName: string;
  /** Its `name` property. For a constructor, the class's. */
  readonly name: string;
  /** Its source, for `toString`. The library's functions have none. */
  readonly text?: string;
  readonly file: string;
  /** The hook that it is, or whose constructor it is. */
  readonly hook?: Hook;
  /** A missing argument is undefined. With `rest`, the last parameter is an array of the others. */
  readonly parameters: number;
  readonly rest: boolean;
  /** 0 if that array has them all, as `arguments` does. */
  readonly restFrom?: 0;
  /** Whether `new` can be used on it. A class cannot be called without. */
  readonly constructs?: "class" | "function";
  /** It is JavaScript, so nothing says whether it is `generic`. */
  readonly untyped?: boolean;
  /** Its `length` property, if a parameter with a default makes that less than their count. */
  readonly length?: number;
  readonly registers: number;
  /**
   * Worth a copy for each call: it has type parameters or a parameter of function type, or is a member of a
   * generic class. On a constructor, it also gives each `new` a shape of its own.
   */
  readonly generic: boolean;
  /** Block 0 is the entry, and no jump leads to it. The graph is reducible, handler edges included. */
  readonly blocks: readonly Block[];
}

/** A function that C or assembly may call. */
export interface NativeExport {
  readonly global: GlobalName;
  readonly signature: NativeSignature;
  /** It runs in IRQ mode: nothing that it reaches may allocate, and nothing that it shares is cached. */
  readonly interrupt: boolean;
}

/**
 * A unit of start-up: a function that runs once, with no arguments. A user's module gives two, both eager:
 * one that defines its hoisted functions and `var`s (these come first for all modules), and its body. A module
 * of the runtime or an asset gives a lazy one for each declaration, left out unless a global of it is used.
 */
export interface Initialiser {
  readonly fn: FunctionId;
  /** The globals that it defines, if it is lazy. */
  readonly lazy?: readonly GlobalName[];
}

export interface HirProgram {
  /** In running order: the runtime's, each module after those it imports, and then the program's. */
  readonly initialisers: readonly Initialiser[];
  readonly exports: readonly NativeExport[];
  /** In a debug build. */
  readonly debug?: DebugSource;
  functionOf(id: FunctionId): HirFunction;
  /**
   * Whether a string of the program's TypeScript or of its assets has this word in it. JavaScript does not count, as
   * its helpers and their messages name members, and every object would then get them.
   */
  mentions(word: string): boolean;
  /** The global behind an export of `runtime/std/hooks.ts` or `runtime/start.ts`, past any re-exports. */
  hook(name: Hook): GlobalName;
}

export function kindOfValue(value: Constant): number {
  if (value === undefined || value === null) return value === null ? Kind.Null : Kind.Undefined;
  return typeof value === "number" ? Kind.Number : typeof value === "string" ? Kind.String : Kind.Boolean;
}

export const typeError = (message: string): Failure => ({ error: "TypeError", message });
export const referenceError = (message: string): Failure => ({ error: "ReferenceError", message });
