// The high IR in SSA form. One of these serves every copy that flow analysis makes of a function.
import type { AnalysedIntrinsic, Intrinsic } from "../../contract/intrinsics.ts";
import type { Comparison, Failure, HirFunction, Key, Operation, Position } from "../hir/hir.ts";

/** What a passed test or check says of `args[0]`. The other value in the test, if any, is `args[1]`. */
export type Fact =
  | { readonly test: "kinds"; readonly kinds: number }
  | { readonly test: "truthy" | "instanceOf"; readonly holds: boolean }
  | { readonly test: "same"; readonly holds: boolean; readonly loose?: boolean }
  | { readonly test: "isList"; readonly method: Key; readonly holds: boolean }
  | { readonly test: "compare"; readonly operator: Comparison; readonly holds: boolean }
  /** Its property passed a test, in which `args[1]` is the other value. */
  | { readonly test: "property"; readonly key: Key; readonly fact: Fact }
  | { readonly test: "has"; readonly key: Key; readonly holds: boolean }
  /** It was the index of an element of `args[1]` that proved to be there, or that was just written. */
  | { readonly test: "indexes"; readonly written: boolean }
  /** It was passed, in this register, to the call `args[1]`, which gave this answer. */
  | { readonly test: "answers"; readonly register: number; readonly holds: boolean }
  /** It is `args[1]` plus this much, and more has been learnt of that since. */
  | { readonly test: "exceeds"; readonly by: number };

/** A global, or one property of one object, as `places.ts` follows it through a function. */
export interface Place {
  /** Whether the function assigns anything of that name. If not, it matters only as the object of another place. */
  readonly isAssigned: boolean;
  /** The reads that are taken to give its object again, each with the step that first gave it. */
  readonly repeatedObjects: Map<Step, Step>;
  /** The stores whose values the function goes on to test or replace. */
  readonly deferred: Set<Step>;
}

export type ExitOperation =
  | { readonly op: "jump" | "branch" | "return" }
  /** Its second target is the handler of the blocks that name it. Unless it `catches`, that only cleans up. */
  | { readonly op: "guard"; readonly catches: boolean }
  | { readonly op: "throw"; readonly again?: boolean }
  | ({ readonly op: "fail" } & Failure);

/** Here `expect` gives its operand back, narrowed, and the registers inside an operation are out of date. */
export type StepOperation =
  | Exclude<Operation, { op: "move" | "intrinsic" }>
  | { readonly op: "intrinsic"; readonly name: AnalysedIntrinsic }
  | { readonly op: "parameter"; readonly register: number }
  /** With `of`, it joins what is known of that one value on each path. One that `isTypeOnly` needs no code. */
  | { readonly op: "phi"; readonly of?: Step; readonly isTypeOnly?: boolean }
  /** (a parameter, the result) on one way to a return. With `operator`, the result compares it to a third operand. */
  | { readonly op: "answer"; readonly register: number; readonly operator?: Comparison }
  /** Says that other code may find its operand in the place. */
  | { readonly op: "publish"; readonly place: Place }
  /** Stands for a register on a path that has not written it, and so will not read it. */
  | { readonly op: "unset" }
  | { readonly op: "refine"; readonly fact: Fact }
  | ExitOperation;

export interface Step<Op extends StepOperation = StepOperation> extends Position {
  readonly operation: Op;
  /** In the order of `operandsOf`. A phi's follow its block's predecessors. */
  args: Step[];
  users: Step[];
  readonly block: SsaBlock;
  /** Its place in `SsaFunction.steps`. */
  index: number;
}

type WithOp<Op, Name> = Op extends { op: infer Names } ? (Name extends Names ? Op : never) : never;
export type OperationOf<Name extends StepOperation["op"]> = WithOp<StepOperation, Name>;

export interface SsaBlock {
  index: number;
  /** Phis, then the other steps, then the exit. */
  steps: Step[];
  readonly predecessors: SsaBlock[];
  readonly successors: SsaBlock[];
  /** Inside a `try`, the block whose edge to the handler stands for a throw from this one. */
  guard: SsaBlock | undefined;
  /** The header of the outermost loop around it. */
  loop: SsaBlock | undefined;
  isLoopHeader: boolean;
}

export interface SsaFunction {
  readonly hir: HirFunction;
  /** In reverse postorder, as are `steps`. */
  readonly blocks: readonly SsaBlock[];
  readonly steps: readonly Step[];
  /** By register: `this`, the callee, the parameters, and the count of arguments. Undefined for one never used. */
  readonly parameters: readonly (Step | undefined)[];
  readonly places: ReadonlyMap<Step, Place>;
  /** The registers that it has `answer` steps for. */
  readonly answered: readonly number[];
}

export function newStep(block: SsaBlock, operation: StepOperation, args: Step[], at: Position): Step {
  return { operation, args, users: [], block, index: -1, line: at.line, column: at.column };
}

/** The step that a chain of checks and refinements started from. */
export function originOf(step: Step): Step {
  let origin = step;
  while (origin.operation.op === "refine" || origin.operation.op === "expect") origin = origin.args[0];
  return (origin.operation.op === "phi" && origin.operation.of) || origin;
}

/** Whether a `catch` or a `finally` of its own function is around a step. */
export function isInTry({ block }: Step): boolean {
  const operation = block.guard?.steps.at(-1)?.operation;
  return operation?.op === "guard" && operation.catches;
}

/** Whether one of the runtime's functions opens with a call to this intrinsic, which marks it. */
export function startsWith(fn: SsaFunction, intrinsic: Intrinsic): boolean {
  return fn.blocks[0].steps.some(
    ({ operation }) => operation.op === "intrinsic" && operation.name === intrinsic,
  );
}

/** The same comparison with its sides exchanged. */
export const MIRRORED: Record<Comparison, Comparison> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
