// Loops. Iteration goes through the runtime's cursors, which make no result objects, or counts through an array.
import ts from "typescript";
import { Kind, type Reg } from "../../analysis/hir/hir.ts";
import { ITERATOR, runtimeKey } from "../../analysis/hir/keys.ts";
import { lowerForAwait } from "./async.ts";
import type { Label } from "./builder.ts";
import { lowerCondition } from "./conditions.ts";
import { callHook, type Context, invoke } from "./context.ts";
import { markPoint } from "./debug-points.ts";
import { lowerExpression } from "./expressions.ts";
import { enclosed, lowerBreakable, protect, withCleanup } from "./jumps.ts";
import { elementsOf, isArrayPattern, type Pattern, type Target } from "./pattern-syntax.ts";
import { assign, assignEach } from "./patterns.ts";
import { isSuper } from "./references.ts";
import { lowerDeclarations, lowerStatement } from "./statements.ts";
import { isForEach, unwrap } from "./syntax.ts";
import { enterScope, renewCells } from "./variables.ts";

export const CURSOR = {
  advance: runtimeKey("$advance"),
  current: runtimeKey("$current"),
  close: runtimeKey("$close"),
} as const;

export function lowerLoop(cx: Context, node: ts.IterationStatement): void {
  lowerBreakable(cx, node, (end) => {
    enterScope(cx, node);
    if (ts.isForOfStatement(node)) (node.awaitModifier ? lowerForAwait : lowerForOf)(cx, node, end);
    else if (ts.isForInStatement(node)) lowerForIn(cx, node, end);
    else if (ts.isForStatement(node)) lowerFor(cx, node, end);
    else if (ts.isWhileStatement(node)) lowerWhile(cx, node, end);
    else lowerDoWhile(cx, node as ts.DoStatement, end);
  });
}

/** The body, and then the place that `continue` goes to. */
export function lowerBody(
  cx: Context,
  statement: ts.IterationStatement,
  before?: (next: Label) => void,
): void {
  const target = cx.code.newLabel();
  enclosed(cx, { kind: "continue", statement, target }, () => {
    before?.(target);
    if (isForEach(statement)) markPoint(cx, statement.initializer, "turn", statement.statement);
    lowerStatement(cx, statement.statement);
  });
  cx.code.enter(statement, target);
}

/** Runs `turn` until it jumps out. */
export function repeat(cx: Context, at: ts.Node, turn: () => void): void {
  const header = cx.code.enter(at);
  const yieldsBefore = cx.generator?.yields.length;
  turn();
  cx.code.jump(at, header);
  if (cx.generator?.yields.length !== yieldsBefore) cx.generator!.headers.add(header);
}

function leaveUnless(cx: Context, condition: ts.Expression, end: Label): void {
  const next = cx.code.newLabel();
  markPoint(cx, condition, "turn");
  lowerCondition(cx, condition, next, end);
  cx.code.start(next);
}

function lowerWhile(cx: Context, node: ts.WhileStatement, end: Label): void {
  repeat(cx, node, () => {
    leaveUnless(cx, node.expression, end);
    lowerBody(cx, node);
  });
}

function lowerDoWhile(cx: Context, node: ts.DoStatement, end: Label): void {
  repeat(cx, node, () => {
    lowerBody(cx, node);
    leaveUnless(cx, node.expression, end);
  });
}

function lowerFor(cx: Context, node: ts.ForStatement, end: Label): void {
  const { initializer, condition, incrementor } = node;
  if (initializer && ts.isVariableDeclarationList(initializer)) lowerDeclarations(cx, initializer);
  else if (initializer) lowerExpression(cx, initializer);
  renewCells(cx, node);
  repeat(cx, node, () => {
    if (condition) leaveUnless(cx, condition, end);
    lowerBody(cx, node);
    renewCells(cx, node);
    if (incrementor) lowerExpression(cx, incrementor);
  });
}

export function targetOf({ initializer }: ts.ForInOrOfStatement): Target {
  return ts.isVariableDeclarationList(initializer) ? initializer.declarations[0].name : initializer;
}

/** Leaves for `end` unless `index` is below the list's length, and gives the element there. */
function elementBeforeEnd({ code }: Context, at: ts.Node, object: Reg, index: Reg, end: Label): Reg {
  const length = code.emit(at, { op: "get", object, key: "length" });
  code.guard(at, code.emit(at, { op: "compare", operator: "<", left: index, right: length }), end);
  return code.emit(at, { op: "getKeyed", object, index, inRange: true });
}

function increment({ code }: Context, at: ts.Node, index: Reg): void {
  code.emit(at, { op: "arith", operator: "+", left: index, right: code.constant(at, 1) }, index);
}

function lowerForIn(cx: Context, node: ts.ForInStatement, end: Label): void {
  const at = node.expression;
  const object = lowerExpression(cx, at);
  const { code } = cx;
  const [keys, index] = [callHook(cx, at, "keysForIn", object), code.constant(at, 0)];
  repeat(cx, node, () => {
    const key = elementBeforeEnd(cx, at, keys, index, end);
    enterScope(cx, node);
    lowerBody(cx, node, (next) => {
      const isText = code.newLabel();
      code.leaveIf(at, code.is(at, object, Kind.String), isText);
      code.guard(at, callHook(cx, at, "hasProperty", object, key), next);
      code.enter(at, isText);
      assign(cx, targetOf(node), key);
    });
    increment(cx, at, index);
  });
}

/** Whether a target only takes a key and a value apart, so that the pair need never be made. */
function takesPair(target: Target): target is Pattern {
  return (
    isArrayPattern(target) && target.elements.length <= 2 && !elementsOf(target).some(({ rest }) => rest)
  );
}

/** The object of `object.entries()`. */
function enumeratedBy(expression: ts.Expression): ts.Expression | undefined {
  const call = unwrap(expression);
  if (!ts.isCallExpression(call) || ts.isOptionalChain(call) || call.arguments.length > 0) return undefined;
  const method = call.expression;
  const isEntries = ts.isPropertyAccessExpression(method) && method.name.text === "entries";
  return isEntries && !isSuper(method.expression) ? method.expression : undefined;
}

/** Closes an iterator if `body` is left early. When it throws, that exception wins over any that closing throws. */
export function closingOnExit(cx: Context, at: ts.Node, body: () => void, close: () => void): void {
  withCleanup(cx, at, body, close, () => protect(cx, at, close, () => {}));
}

/** Emits an indexed loop for arrays and an iterator loop for the rest. Flow analysis drops whichever is not needed. */
function lowerForOf(cx: Context, node: ts.ForOfStatement, end: Label): void {
  const { code } = cx;
  const at = node.expression;
  const target = targetOf(node);
  const pair = takesPair(target) ? target : undefined;
  const enumerated = pair && enumeratedBy(at);
  const source = lowerExpression(cx, enumerated ?? at);
  const [list, cursor, index] = [
    code.constant(at, undefined),
    code.constant(at, undefined),
    code.constant(at, 0),
  ];
  code.choose(
    at,
    code.emit(at, { op: "isList", value: source, method: enumerated ? "entries" : ITERATOR }),
    () => code.move(at, source, list),
    () =>
      code.move(
        at,
        callHook(cx, at, "openIterator", enumerated ? invoke(cx, at, source, "entries") : source),
        cursor,
      ),
  );

  // For a [key, value] entry, `item` is the value if `isSplit`, and otherwise the entry.
  const [key, item, isSplit] = [code.newRegister(), code.newRegister(), code.newRegister()];
  const found = (value: Reg, first?: Reg): Reg => {
    if (pair) code.constant(at, first !== undefined, isSplit);
    if (pair) code.move(at, first ?? code.constant(at, undefined), key);
    return code.move(at, value, item);
  };
  const fromList = (): Reg => found(elementBeforeEnd(cx, at, list, index, end), enumerated && index);
  const fromCursor = (): Reg => {
    code.guard(at, invoke(cx, at, cursor, CURSOR.advance), end);
    const whole = (): Reg => found(invoke(cx, at, cursor, CURSOR.current));
    const halves = (): Reg =>
      found(invoke(cx, at, cursor, runtimeKey("$item")), invoke(cx, at, cursor, runtimeKey("$key")));
    return pair
      ? code.choose(at, code.emit(at, { op: "has", object: cursor, key: runtimeKey("$key") }), halves, whole)
      : whole();
  };
  const take = (): void => {
    if (!pair) return assign(cx, target, item);
    code.choose(
      at,
      isSplit,
      () => (assignEach(cx, pair, [key, item]), item),
      () => (assign(cx, pair, item), item),
    );
  };
  const close = (): void => code.when(at, cursor, () => invoke(cx, at, cursor, CURSOR.close));
  repeat(cx, node, () => {
    code.choose(at, cursor, fromCursor, fromList);
    enterScope(cx, node);
    closingOnExit(cx, at, () => lowerBody(cx, node, take), close);
    code.when(at, list, () => increment(cx, at, index));
  });
}
