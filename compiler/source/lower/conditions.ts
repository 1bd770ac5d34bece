// Comparisons, and conditions as control flow, so that flow analysis sees each test that guards a branch.
import ts from "typescript";
import { type Comparison, DEFINED, Kind, kindOfValue, type Reg } from "../../analysis/hir/hir.ts";
import type { Label } from "./builder.ts";
import { type Context, callHook } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { isArithmetic, operatorOf } from "./operators.ts";
import { lowerIn } from "./references.ts";
import { unwrap, runsAtOnce } from "./syntax.ts";
import { NULLISH } from "./types.ts";

const ORDERINGS = ["<", "<=", ">", ">="];
const EQUALITIES = ["===", "!==", "==", "!="];

const KINDS_BY_TYPEOF = new Map<unknown, number>([
  ["undefined", Kind.Undefined],
  ["boolean", Kind.Boolean],
  ["number", Kind.Number],
  ["string", Kind.String],
  ["symbol", Kind.Symbol],
  ["function", Kind.Function],
  ["object", Kind.Null | Kind.Array | Kind.Object],
]);

const KINDS_BY_CLASS = new Map([
  ["Array", Kind.Array],
  ["Function", Kind.Function],
]);

export const isEquality = (operator: string): boolean => EQUALITIES.includes(operator);

export function isTest(node: ts.BinaryExpression): boolean {
  const operator = operatorOf(node);
  return (
    ORDERINGS.includes(operator) || isEquality(operator) || operator === "in" || operator === "instanceof"
  );
}

/** Ends the block, going to `then` if `expression` is truthy. */
export function lowerCondition(cx: Context, expression: ts.Expression, then: Label, otherwise: Label): void {
  const { code } = cx;
  if (cx.stubs.has(expression))
    return code.branch(expression, lowerExpression(cx, expression), then, otherwise);
  const node = unwrap(expression);
  const constant = cx.names.constantOf(node);
  if (constant) return code.jump(node, constant.value ? then : otherwise);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken) {
    return lowerCondition(cx, node.operand, otherwise, then);
  }
  if (!ts.isBinaryExpression(node)) return code.branch(node, lowerExpression(cx, node), then, otherwise);
  const operator = operatorOf(node);
  if (operator === "&&" || operator === "||") {
    const right = code.newLabel();
    lowerCondition(cx, node.left, operator === "&&" ? right : then, operator === "&&" ? otherwise : right);
    code.start(right);
    return lowerCondition(cx, node.right, then, otherwise);
  }
  if (!isEquality(operator)) return code.branch(node, lowerExpression(cx, node), then, otherwise);
  const [equal, unequal] = operator.startsWith("!") ? [otherwise, then] : [then, otherwise];
  code.branch(node, lowerEquality(cx, node, unequal), equal, unequal);
}

export function lowerTestValue(cx: Context, node: ts.BinaryExpression): Reg {
  const { code } = cx;
  const operator = operatorOf(node);
  if (operator === "in") return lowerIn(cx, node);
  if (operator === "instanceof") return lowerInstanceOf(cx, node);
  if (!isEquality(operator)) {
    const [left, right] = [lowerExpression(cx, node.left), lowerExpression(cx, node.right)];
    return code.emit(node.operatorToken, { op: "compare", operator: operator as Comparison, left, right });
  }
  const equal =
    standInsOf(cx, node).length > 0
      ? code.either(
          node,
          (unequal) => lowerEquality(cx, node, unequal),
          () => code.constant(node, false),
        )
      : lowerEquality(cx, node);
  return operator.startsWith("!") ? code.emit(node, { op: "not", value: equal }) : equal;
}

/** Whether `typeof value` is `name`. */
export function hasTypeOf(cx: Context, at: ts.Node, value: Reg, name: unknown): Reg {
  const kinds = KINDS_BY_TYPEOF.get(name);
  return kinds ? cx.code.is(at, value, kinds) : cx.code.constant(at, false);
}

/** The operands of an equality whose NaN may be represented as undefined, where the other operand could equal undefined. */
function standInsOf({ names }: Context, node: ts.BinaryExpression): ts.Expression[] {
  const sides = [node.left, node.right];
  if (sides.some((side) => names.constantOf(side))) return [];
  return sides.filter((side) => {
    const value = unwrap(side);
    if (ts.isCallExpression(value)) return names.libraryMemberOf(value.expression)?.startsWith("Math.");
    return isArithmetic(value) || ts.isPrefixUnaryExpression(value);
  });
}

/** Whether the operands are equal, whichever of the four operators joins them. An undefined that represents NaN jumps to `unequal`. */
function lowerEquality(cx: Context, node: ts.BinaryExpression, unequal?: Label): Reg {
  const { code } = cx;
  const at = node.operatorToken;
  const loose = operatorOf(node).length === 2;
  for (const [subject, other] of [
    [node.left, node.right],
    [node.right, node.left],
  ]) {
    const constant = cx.names.constantOf(other);
    const tested = unwrap(subject);
    if (!constant) continue;
    if (ts.isTypeOfExpression(tested) && !cx.names.constantOf(tested))
      return hasTypeOf(cx, at, lowerExpression(cx, tested.expression), constant.value);
    const kind = kindOfValue(constant.value);
    if (kind & NULLISH) return code.is(at, lowerExpression(cx, subject), loose ? NULLISH : kind);
  }
  const [left, right] = [lowerExpression(cx, node.left), lowerExpression(cx, node.right)];
  for (const side of standInsOf(cx, node))
    code.guard(at, code.is(at, side === node.left ? left : right, DEFINED), unequal!);
  return code.emit(at, { op: "same", left, right, loose });
}

function lowerInstanceOf(cx: Context, node: ts.BinaryExpression): Reg {
  const at = node.operatorToken;
  const value = lowerExpression(cx, node.left);
  const referent = cx.names.referentOf(node.right);
  const kinds = referent?.kind === "library" ? KINDS_BY_CLASS.get(referent.name) : undefined;
  if (kinds) return cx.code.is(at, value, kinds);
  const { code } = cx;
  const type = lowerExpression(cx, node.right);
  const isGenerator =
    referent?.kind === "variable" &&
    ts.isFunctionLike(referent.declaration) &&
    !runsAtOnce(referent.declaration);
  if ((cx.scopes.mayOverrideInstanceOf && cx.module.role === "program") || isGenerator)
    return callHook(cx, at, "isInstance", value, type);
  const message = "Right-hand side of 'instanceof' is not callable";
  code.effect(at, { op: "expect", value: type, kinds: Kind.Function, message, error: "TypeError" });
  return code.emit(at, { op: "instanceOf", value, type });
}
