// Gives a value a new name wherever more is known of it: past a test, and past a check. The checks that
// operations imply (a property needs an object, a call a function) become `expect` steps of their own.
import type { Dominators } from "../../graph/dominators.ts";
import { ANY_KIND, DEFINED, FIRST_PARAMETER, Kind, kindOfValue, NOT_NULLISH } from "../hir/hir.ts";
import { describeKey, runtimeKey } from "../hir/keys.ts";
import { walkScoped, type Scope } from "./scoped-walk.ts";
import {
  type Fact,
  MIRRORED,
  newStep,
  type OperationOf,
  originOf,
  type SsaBlock,
  type Step,
  type StepOperation,
} from "./ssa.ts";

/** How many blocks back from a join its tests are looked for. */
const LONGEST_CONDITION = 3;

/** The kinds that a step can give, as far as its own operation tells. */
function evidentKinds({ operation, args }: Step): number {
  switch (operation.op) {
    case "arith":
    case "unary": {
      const missing = operation.propagates ? Kind.Undefined : 0;
      return Kind.Number | missing | (operation.operator === "+" ? Kind.String : 0);
    }
    case "text":
      return Kind.String;
    case "const":
      return kindOfValue(operation.value);
    case "object":
    case "array":
    case "new":
      return NOT_NULLISH;
    case "closure":
    case "class":
      return Kind.Function;
    case "expect":
      return operation.kinds & evidentKinds(args[0]);
    case "refine":
      return evidentKinds(args[0]) & kindsAfter(operation.fact);
    default:
      return ANY_KIND;
  }
}

function kindsAfter(fact: Fact): number {
  if (fact.test === "kinds") return fact.kinds;
  return fact.test === "compare" && fact.holds ? DEFINED : ANY_KIND;
}

/** What an operation needs of its first operand. */
function needOf(operation: StepOperation): OperationOf<"expect"> | undefined {
  const need = (kinds: number, message: string): OperationOf<"expect"> => ({
    op: "expect",
    value: -1,
    kinds,
    message,
    error: "TypeError",
  });
  switch (operation.op) {
    case "get":
    case "invoke":
    case "varies":
      return need(NOT_NULLISH, `Cannot read properties of {} (reading '${describeKey(operation.key)}')`);
    case "set":
    case "define":
      return need(NOT_NULLISH, `Cannot set properties of {} (setting '${describeKey(operation.key)}')`);
    case "getKeyed":
      return need(NOT_NULLISH, "Cannot read properties of {}");
    case "setKeyed":
      return need(NOT_NULLISH, "Cannot set properties of {}");
    case "call":
      return need(Kind.Function, "{} is not a function");
    case "new":
      return need(Kind.Function, "{} is not a constructor");
    default:
      return undefined;
  }
}

function readsSymbolKey(value: Step): boolean {
  const { operation } = originOf(value);
  return operation.op === "get" && operation.key === runtimeKey("$key");
}

const isFixed = (value: Step): boolean =>
  ["const", "getGlobal", "intrinsic"].includes(originOf(value).operation.op);

/** Whether a block does nothing but pass on what tests have shown. */
const isBare = ({ steps }: SsaBlock): boolean =>
  steps.every(({ operation: { op } }) => ["refine", "phi", "publish", "answer", "jump"].includes(op));

/** The last name that each value gets on the way down from `top` to the end of `bottom`, by its origin. */
function namesBetween(dominators: Dominators<SsaBlock>, top: SsaBlock, bottom: SsaBlock): Map<Step, Step> {
  const names = new Map<Step, Step>();
  let block = bottom;
  for (let left = LONGEST_CONDITION; left > 0 && block !== top; left--, block = dominators.parentOf(block)) {
    for (const step of block.steps.toReversed()) {
      const origin = originOf(step);
      if (origin !== step && !names.has(origin) && !isOrdering(step)) names.set(origin, step);
    }
  }
  return names;
}

const isOrdering = ({ operation }: Step): boolean =>
  operation.op === "refine" && operation.fact.test === "compare";

class BlockRewriter {
  readonly steps: Step[] = [];

  constructor(
    private readonly block: SsaBlock,
    private readonly names: Scope<Step, Step>,
    private readonly dominators: Dominators<SsaBlock>,
    /** For each value so far, the last sum of it and a constant. */
    private readonly sums: Map<Step, { readonly sum: Step; readonly by: number }>,
  ) {}

  current(value: Step): Step {
    const origin = originOf(value);
    return this.names.get(origin) ?? origin;
  }

  private rename(operation: StepOperation, args: Step[], at: Step): void {
    const step = newStep(
      this.block,
      operation,
      args.map((arg) => this.current(arg)),
      at,
    );
    this.steps.push(step);
    this.names.set(originOf(step), step);
  }

  private refine(fact: Fact, args: Step[], at: Step): void {
    if (originOf(args[0]).operation.op !== "const") this.rename({ op: "refine", fact }, args, at);
  }

  private expect(operation: OperationOf<"expect">, at: Step): void {
    const [value] = at.args;
    if ((evidentKinds(this.current(value)) & ~operation.kinds) === 0) return;
    this.rename(operation, [value], at);
    if ((operation.kinds & Kind.Undefined) === 0) this.refineIndex(value, at);
  }

  /** The value is not undefined, so if it is an element, its index was in range. */
  private refineIndex(value: Step, at: Step): void {
    const { operation, args } = originOf(value);
    if (operation.op === "getKeyed") this.refineKey(args, false, at);
  }

  /** In `list[n++]`, the sum comes before the access that bounds `n`. */
  private refineKey([object, key]: Step[], written: boolean, at: Step): void {
    this.refine({ test: "indexes", written }, [key, object], at);
    const next = this.sums.get(originOf(key));
    if (next && this.dominators.dominates(next.sum.block, this.block))
      this.refine({ test: "exceeds", by: next.by }, [next.sum, key], at);
  }

  private noteSum(sum: Step): void {
    const { operation, args } = sum;
    if (operation.op !== "arith" || (operation.operator !== "+" && operation.operator !== "-")) return;
    const added = args[1].operation;
    if (added.op === "const" && Number.isInteger(added.value))
      this.sums.set(originOf(args[0]), {
        sum,
        by: Number(added.value) * (operation.operator === "+" ? 1 : -1),
      });
  }

  /** A test of `object.key`, as of a union's `kind`, also tells which objects `object` can be. */
  private refineOwner(fact: Fact, value: Step, others: Step[], at: Step): void {
    const { operation, args } = originOf(value);
    if (operation.op === "get" && operation.key !== "length")
      this.refine({ test: "property", key: operation.key, fact }, [args[0], ...others], at);
  }

  /** Where the paths of `a || b`, or of cases that share their code, meet. */
  joinFacts(): void {
    const { dominators } = this;
    const { predecessors, index } = this.block;
    if (predecessors.length < 2 || !predecessors.every((from) => from.index < index && isBare(from))) return;
    const paths = predecessors.map((from) => namesBetween(dominators, dominators.parentOf(this.block), from));
    for (const origin of paths[0].keys()) {
      const args = paths.flatMap((path) => path.get(origin) ?? []);
      if (args.length < paths.length) continue;
      const phi = newStep(this.block, { op: "phi", of: origin }, args, args[0]);
      this.steps.push(phi);
      this.names.set(origin, phi);
    }
  }

  learn(condition: Step, holds: boolean): void {
    const test = originOf(condition);
    const { operation, args } = test;
    if (operation.op === "not") {
      this.learn(args[0], !holds);
    } else if (operation.op === "is") {
      const fact = { test: "kinds", kinds: holds ? operation.kinds : ANY_KIND & ~operation.kinds } as const;
      this.refine(fact, args, test);
      this.refineOwner(fact, args[0], [], test);
      if ((fact.kinds & Kind.Undefined) === 0) this.refineIndex(args[0], test);
    } else if (operation.op === "compare") {
      this.refine({ test: "compare", operator: operation.operator, holds }, args, test);
      this.refine(
        { test: "compare", operator: MIRRORED[operation.operator], holds },
        args.toReversed(),
        test,
      );
      if (holds) for (const value of args) this.refineIndex(value, test);
    } else if (operation.op === "same") {
      const fact = { test: "same", holds, loose: operation.loose } as const;
      for (const [value, other] of [args, args.toReversed()]) {
        this.refine(fact, [value, other], test);
        if (isFixed(other) || readsSymbolKey(value)) this.refineOwner(fact, value, [other], test);
        const constant = originOf(other).operation;
        const isDefined =
          constant.op === "const"
            ? (constant.value !== undefined) === holds
            : holds && (evidentKinds(this.current(other)) & ~NOT_NULLISH) === 0;
        if (isDefined) this.refineIndex(value, test);
      }
    } else if ((operation.op === "call" || operation.op === "invoke") && !operation.spread) {
      args.slice(operation.op === "call" ? 2 : 1).forEach((argument, index) => {
        this.refine({ test: "answers", register: FIRST_PARAMETER + index, holds }, [argument, test], test);
      });
    } else if (operation.op === "has") {
      this.refine({ test: "has", key: operation.key, holds }, args, test);
    } else if (operation.op === "isList") {
      this.refine({ test: "isList", method: operation.method, holds }, args, test);
    } else if (operation.op === "instanceOf") {
      this.refine({ test: "instanceOf", holds }, args, test);
    }
    this.refine({ test: "truthy", holds }, [condition], test);
    this.refineOwner({ test: "truthy", holds }, condition, [], test);
    if (holds) this.refineIndex(condition, test);
  }

  add(step: Step): void {
    const { operation } = step;
    if (operation.op === "expect") return this.expect(operation, step);
    const need = needOf(operation);
    if (need) this.expect(need, step);
    if (operation.op !== "phi") step.args = step.args.map((arg) => this.current(arg));
    this.steps.push(step);
    this.noteSum(step);
    if (operation.op === "setKeyed") this.refineKey(step.args, true, step);
  }
}

export function addFacts(dominators: Dominators<SsaBlock>): void {
  const sums = new Map();
  walkScoped<SsaBlock, Step, Step>(dominators, (block, names) => {
    const rewriter = new BlockRewriter(block, names, dominators, sums);
    const from = block.predecessors.at(0);
    const exit = from?.steps.at(-1);
    if (from && exit?.operation.op === "branch") rewriter.learn(exit.args[0], from.successors[0] === block);
    rewriter.joinFacts();
    for (const step of block.steps) rewriter.add(step);
    block.steps = rewriter.steps;
    for (const successor of block.successors) {
      if (successor.steps[0].operation.op !== "phi") continue;
      const position = successor.predecessors.indexOf(block);
      for (const phi of successor.steps) {
        if (phi.operation.op !== "phi") break;
        phi.args[position] = rewriter.current(phi.args[position]);
      }
    }
  });
}
