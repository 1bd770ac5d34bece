// Finds where a missing value must panic.
//
// `numbers[i]` has the type `number` and may be undefined. If that value could be passed and stored freely,
// every number in the program would need room for undefined. So it is checked when it leaves its function or
// goes into the heap, unless the program is ready for it there: it goes on to be tested, or is never needed.
import ts from "typescript";
import { ANY_KIND, Kind } from "../../hir/hir.ts";
import type { Analysis } from "../context.ts";
import { NOT_NULLISH, PRIMITIVE } from "../types.ts";
import { FlowGraph, type Move, reach } from "./slots.ts";
import { traceStatement } from "./trace.ts";

export interface Check {
  readonly kinds: number;
  readonly message: string;
}

export type Tracer = Pick<Analysis, "checker" | "names" | "types" | "scopes"> & { readonly graph: FlowGraph };

const DEFINED = ANY_KIND & ~Kind.Undefined;
const NOUNS = new Map<number, string>([
  [Kind.Number, "a number"],
  [Kind.String, "a string"],
  [Kind.Boolean, "a boolean"],
]);
const MAX_QUOTED = 40;

export function findChecks(
  analysis: Omit<Tracer, "graph">,
  files: readonly ts.SourceFile[],
): Map<ts.Node, Check> {
  const { types, checker } = analysis;
  const graph = new FlowGraph();
  for (const file of files) traceStatement({ ...analysis, graph }, file);
  const { moves } = graph;
  const isTested = reach(graph.tested, moves, "backwards");
  const isConsumed = reach(graph.consumed, moves, "backwards");
  const mayBeMissing = reach(graph.doubtful, moves, "forwards");
  const declaredKinds = (node: ts.Expression): number => types.kindsOfType(types.typeOf(node), DEFINED);

  // `any` and a type parameter allow undefined only where the program really puts one.
  let optional: ReturnType<typeof reach> | undefined;
  const mayBeUndefined = ({ from, node }: Move): boolean => {
    if (!(types.kindsOf(node!) & Kind.Undefined)) return false;
    if (declaredKinds(node!) & Kind.Undefined) return true;
    const declared = (): Move[] =>
      moves.filter((move) => move.node && declaredKinds(move.node) & Kind.Undefined);
    optional ??= reach([...graph.optional, ...declared().map(({ to }) => to)], moves, "forwards");
    return optional(from);
  };
  const acceptedKinds = ({ use, node }: Move): number => {
    const type = use === "text" || use === "computed" ? undefined : checker.getContextualType(node!);
    return type ? types.kindsOfType(type, use === "handedOver" ? ANY_KIND : DEFINED) : 0;
  };
  const needsCheck = (move: Move): boolean => {
    const { from, to, use, node } = move;
    if (use === "none" || !node || !mayBeMissing(from) || isTested(use === "text" ? from : to)) return false;
    const kinds = types.kindsOf(node);
    if (use === "computed" && kinds !== ANY_KIND) return false;
    // Only numbers cost anything to keep beside undefined.
    if (use === "global" && !(kinds & Kind.Number && kinds !== NOT_NULLISH)) return false;
    if (!isConsumed(to) && !(use === "stored" && kinds === Kind.Number)) return false;
    return !mayBeUndefined(move) && !(acceptedKinds(move) & Kind.Undefined);
  };

  const checked = new Set(moves.filter(needsCheck));
  const stillMissing = reach(
    graph.doubtful,
    moves.filter((move) => !checked.has(move)),
    "forwards",
  );
  const checks = new Map<ts.Node, Check>();
  for (const move of checked) {
    if (!stillMissing(move.from)) continue;
    const declared = declaredKinds(move.node!);
    const kinds =
      (declared & ~PRIMITIVE ? declared | NOT_NULLISH : declared) | (acceptedKinds(move) & Kind.Null);
    checks.set(move.node!, { kinds, message: describe(move.node!, NOUNS.get(declared)) });
  }
  return checks;
}

function describe(node: ts.Expression, noun: string | undefined): string {
  const text = node.getText().replace(/\s+/g, " ");
  const subject = text.length <= MAX_QUOTED ? text : "a value";
  if (ts.isAssertionExpression(node)) return `${subject} is not what the cast says`;
  return `${subject} is missing, but was used${noun ? ` as ${noun}` : ""}`;
}
