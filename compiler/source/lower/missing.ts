// The one panic that is drupe's own: arithmetic or text made from a missing value whose type said that it was there,
// when the NaN or the "undefined" would be kept.
import ts from "typescript";
import { RUNTIME_PREFIX } from "../../../linker/object.ts";
import { ANY_KIND, DEFINED, Kind, kindOfValue, NOT_NULLISH, type Reg } from "../../analysis/hir/hir.ts";
import { isEquality } from "./conditions.ts";
import type { Context } from "./context.ts";
import { operatorOf } from "./operators.ts";
import { isIncrement, unwrap, wrapped } from "./syntax.ts";

/**
 * What becomes of an operator's result. It is `tested` if it goes straight to something that treats NaN and undefined
 * alike, and `inspected` if to a test that can tell them apart.
 */
export type Use = "kept" | "tested" | "inspected";

const STANDARD_LIBRARY = `${RUNTIME_PREFIX}std/`;
const BIT_OPERATOR = /^([&|^]|<<|>>>?)=?$/;
const ARITHMETIC_OPERATOR = /^([-+*/%]|\*\*)$/;
const NUMBER_TEST = /^(Number\.)?is(NaN|Finite|Integer|SafeInteger)$/;

const isNot = (node: ts.Node): boolean =>
  ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken;

/** The enclosing expression that may evaluate to this operand, as `a || b` may to `b`. */
function passesTo(operand: ts.Node): ts.Node | undefined {
  const { parent } = operand;
  if (ts.isConditionalExpression(parent)) return parent.condition === operand ? undefined : parent;
  return ts.isBinaryExpression(parent) && /^(&&|\|\|)$/.test(operatorOf(parent)) ? parent : undefined;
}

const isLeftOfOr = (operand: ts.Node): boolean =>
  ts.isBinaryExpression(operand.parent) &&
  operatorOf(operand.parent) === "||" &&
  operand.parent.left === operand;

/** Whether a falsy value is only tested, and never kept. */
function isCondition(node: ts.Node): boolean {
  for (let operand = wrapped(node); ; operand = wrapped(operand.parent)) {
    const { parent } = operand;
    if (ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isDoStatement(parent)) return true;
    if (isNot(parent) || isLeftOfOr(operand) || ("condition" in parent && parent.condition === operand))
      return true;
    if (!passesTo(operand)) return false;
  }
}

/** How a value is used, or else the enclosing expression that decides that. */
function nextUse(cx: Context, node: ts.Node): Use | ts.Node {
  const { names } = cx;
  if (isCondition(node)) return "tested";
  const operand = wrapped(node);
  const { parent } = operand;
  if (ts.isBinaryExpression(parent)) {
    const operator = operatorOf(parent);
    if (ARITHMETIC_OPERATOR.test(operator)) return parent;
    if (BIT_OPERATOR.test(operator) || /^[<>]=?$/.test(operator)) return "tested";
    if (!isEquality(operator)) return "kept";
    const other = names.constantOf(parent.left === operand ? parent.right : parent.left);
    return other && kindOfValue(other.value) & ~NOT_NULLISH ? "inspected" : "tested";
  }
  if (ts.isPrefixUnaryExpression(parent) && !isIncrement(parent))
    return parent.operator === ts.SyntaxKind.TildeToken ? "tested" : parent;
  if (ts.isTemplateSpan(parent)) return useOf(cx, parent.parent) === "kept" ? "kept" : "inspected";
  if (ts.isTypeOfExpression(parent) || ts.isSwitchStatement(parent) || ts.isCaseClause(parent))
    return "inspected";
  if (!ts.isCallExpression(parent) || parent.expression === operand) return "kept";
  const referent = names.referentOf(parent.expression);
  const callee =
    referent?.kind === "library" ? referent.name : (names.libraryMemberOf(parent.expression) ?? "");
  if (/^Math\.(imul|clz32)$/.test(callee)) return "tested";
  return callee.startsWith("Math.") ? parent : NUMBER_TEST.test(callee) ? "inspected" : "kept";
}

const uses = new WeakMap<ts.Node, Use>();

/** A sum may be thousands of terms long, so this uses a loop, and caches its answers. */
export function useOf(cx: Context, node: ts.Node): Use {
  const path: ts.Node[] = [];
  let next: Use | ts.Node = node;
  while (typeof next !== "string") {
    path.push(next);
    next = uses.get(next) ?? nextUse(cx, next);
  }
  for (const each of path) uses.set(each, next);
  return next;
}

/** The use of `n++`, which is stored. Only `++n[key] || 1` throws a NaN away. */
export const useOfIncrement = (node: ts.Node): Use => (isLeftOfOr(wrapped(node)) ? "inspected" : "kept");

function isUnchecked({ names }: Context, node: ts.Node): boolean {
  const { checkJsDirective } = node.getSourceFile() as { checkJsDirective?: ts.CheckJsDirective };
  return names.isJavaScript(node) || checkJsDirective?.enabled === false;
}

/** The standard library takes what it is given as Node does. It checks only what it reads from its own tables. */
function isTableRead({ names }: Context, operand: ts.Expression): boolean {
  const referent = names.referentOf(operand);
  const declaration = referent?.kind === "variable" ? referent.declaration : undefined;
  const value = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : operand;
  return value !== undefined && ts.isElementAccessExpression(unwrap(value));
}

/** The kinds that an expression's type promises, or all of them if it promises nothing. */
function promisedKinds(cx: Context, node: ts.Expression): number {
  if (isUnchecked(cx, node)) return ANY_KIND;
  if (!cx.module.name.startsWith(STANDARD_LIBRARY)) return cx.types.promisedKindsOf(node);
  return isTableRead(cx, node) && cx.types.promisedKindsOf(node) === Kind.Number ? Kind.Number : ANY_KIND;
}

/** Whether syntax always gives a value, so that its type need not be asked for. */
function givesValue(node: ts.Expression): boolean {
  if (ts.isBinaryExpression(node))
    return ARITHMETIC_OPERATOR.test(operatorOf(node)) || BIT_OPERATOR.test(operatorOf(node));
  return ts.isLiteralExpression(node) || ts.isTemplateExpression(node) || ts.isPrefixUnaryExpression(node);
}

function becomesText({ types }: Context, user: ts.Node): boolean {
  if (!ts.isBinaryExpression(user)) return ts.isTemplateSpan(user);
  return (
    operatorOf(user).startsWith("+") &&
    [user.right, user.left].some((side) => types.kindsOf(side) === Kind.String)
  );
}

/** Panics if `value`, which is that of `node`, is missing although its type says otherwise. */
export function expectPresent(cx: Context, at: ts.Node, node: ts.Expression, value: Reg): void {
  const kinds = givesValue(unwrap(node)) ? ANY_KIND : promisedKinds(cx, node);
  if (kinds & Kind.Undefined) return;
  const isText = kinds !== Kind.Number || becomesText(cx, wrapped(node).parent);
  const message = `undefined was used as ${isText ? "text" : "a number"}`;
  cx.code.effect(at, { op: "expect", value, kinds: DEFINED, message, beforeArithmetic: !isText });
}

/**
 * `Math` and the "drupe" module do arithmetic on their numbers, and draw their text. Checking those in the caller
 * puts the panic on the program's own line.
 */
export function expectArguments(
  cx: Context,
  call: ts.CallExpression | ts.NewExpression,
  values: readonly Reg[],
): void {
  const isMath = cx.names.libraryMemberOf(call.expression)?.startsWith("Math.");
  const asksTypes = cx.module.role === "program" && !isUnchecked(cx, call);
  const callee = asksTypes && !isMath ? cx.checker.getResolvedSignature(call)?.declaration : undefined;
  if (!isMath && (!callee || cx.names.moduleOf(callee.getSourceFile()).role !== "runtime")) return;
  call.arguments?.forEach((argument, index) => {
    const wanted = isMath ? useOf(cx, argument) === "kept" && Kind.Number : cx.types.wantedKindsOf(argument);
    if (wanted === Kind.Number || wanted === Kind.String)
      expectPresent(cx, argument, argument, values[index]);
  });
}
