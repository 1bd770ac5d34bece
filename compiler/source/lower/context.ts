// What the lowering functions pass to each other.
import type ts from "typescript";
import type { Hook } from "../../contract/hooks.ts";
import {
  type FunctionId,
  type GlobalName,
  type HirFunction,
  type Reg,
  type Failure,
} from "../../analysis/hir/hir.ts";
import type { Builder, Label } from "./builder.ts";
import type { DebugPoints } from "./debug-points.ts";
import type { Names } from "./names.ts";
import type { Binding, Scopes } from "./scopes.ts";
import type { Types } from "./types.ts";

export interface ModuleInfo {
  /** As in a `Site`. */
  readonly name: string;
  /** An asset's generated module counts as `runtime`. The `library` declares the globals. */
  readonly role: "program" | "runtime" | "library";
  /** Its format, if it is a JavaScript file. Nothing in one has a type. */
  readonly javascript?: "module" | "commonjs";
  readonly blobs?: readonly Uint8Array[];
}

/** The runtime's entry points, by the names that it exports them under. */
export interface RuntimeNames {
  readonly hooks: ReadonlyMap<Hook, GlobalName>;
  readonly globals: ReadonlyMap<string, GlobalName>;
}

/** What is known of all the modules that are lowered together. */
export interface Analysis {
  /** For types. It sees a package's declarations, where `names` sees its code. */
  readonly checker: ts.TypeChecker;
  readonly names: Names;
  readonly types: Types;
  readonly scopes: Scopes;
  readonly runtime: RuntimeNames;
  /** Functions, statements and expressions outside the dialect that are never reached, with what to say if they are. */
  readonly stubs: ReadonlyMap<ts.Node, string | Failure>;
  /** The `name` and `length` that the standard gives to functions and classes of the library. */
  readonly standard: ReadonlyMap<ts.Node, Pick<HirFunction, "name" | "length">>;
  /** The hook that each of the runtime's functions and classes is, if it is one. */
  readonly hookOf: ReadonlyMap<ts.Node, Hook>;
  /** In a debug build. */
  readonly debug?: DebugPoints;
}

export interface ModuleContext extends Analysis {
  readonly module: ModuleInfo;
  readonly functions: Map<FunctionId, HirFunction>;
  /** The globals of `lowerOnce`, each with its initialiser. */
  readonly madeOnce: Map<GlobalName, FunctionId>;
}

/** What a `break`, `continue` or `return` passes on its way out. */
export type Enclosure =
  | { readonly kind: "break" | "continue"; readonly statement: ts.Node; readonly target: Label }
  | {
      readonly kind: "cleanup";
      readonly outerHandler: Label | undefined;
      readonly run: () => void;
      readonly isFinally: boolean;
    };

/** The places where the body of a generator or of an async function is entered again. */
export interface Resumptions {
  readonly kind: "generator" | "async" | "asyncGenerator";
  /** By state: the block that suspends, and the block that carries on. */
  readonly yields: { readonly from?: Label; readonly to: Label }[];
  /** The headers of the loops around them. */
  readonly headers: Set<Label>;
}

/** One function, as it is being lowered. */
export interface Context extends ModuleContext {
  readonly code: Builder;
  /** The register of each variable in reach: its value, or its cell. */
  readonly registers: Map<Binding, Reg>;
  /** The allocation site of each literal. */
  readonly sites: Map<ts.Node, number>;
  /** How many literals have gone to each parameter or into each object by key, and how many assignments to each object. */
  readonly literalsGiven: Map<string, number>;
  enclosures: readonly Enclosure[];
  /** Where `?.` goes when it finds nothing. */
  chainExit?: Label;
  generator?: Resumptions;
  /** In a derived class's constructor: defines the fields, once `super(…)` has returned. */
  afterSuper?: () => void;
  /** There too: the object that the parent's constructor gave in place of `this`, or undefined. */
  replacement?: Reg;
}

export function callHook(cx: Context, at: ts.Node, hook: Hook, ...args: Reg[]): Reg {
  const name = cx.runtime.hooks.get(hook)!;
  return cx.code.emit(at, { op: "call", callee: cx.code.emit(at, { op: "getGlobal", name }), args });
}

export function invoke(cx: Context, at: ts.Node, object: Reg, key: string, ...args: Reg[]): Reg {
  return cx.code.emit(at, { op: "invoke", object, key, args });
}

/** A fault in lowering itself, with the syntax that it was working on. */
export class LoweringError extends Error {
  constructor(
    readonly node: ts.Node,
    cause: unknown,
  ) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}
