// Arithmetic, text and assignment operators.
import ts from "typescript";
import { type BinaryOperator, type Reg, Kind } from "../../analysis/hir/hir.ts";
import { isTest, lowerTestValue } from "./conditions.ts";
import { callHook, type Context } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { expectPresent, useOf, useOfIncrement } from "./missing.ts";
import { isDiscarded } from "./pattern-syntax.ts";
import { lowerDestructuringAssignment } from "./patterns.ts";
import { lowerPropertyCopy } from "./property-copies.ts";
import { lowerReference } from "./references.ts";
import { isAssignment, isIncrement } from "./syntax.ts";
import { NULLISH } from "./types.ts";

export const operatorOf = (node: ts.BinaryExpression): string => ts.tokenToString(node.operatorToken.kind)!;
export const isLogical = (operator: string): boolean => ["&&", "||", "??"].includes(operator);

export function isArithmetic(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && /^([-+*/%&|^]|\*\*|<<|>>>?)$/.test(operatorOf(node));
}

/** The operations of `a + b + c + …` in the order that they run, so that a long sum needs no recursion. */
function arithmeticChainOf(last: ts.BinaryExpression): ts.BinaryExpression[] {
  const chain = [last];
  if (isArithmetic(last)) for (let link = last.left; isArithmetic(link); link = link.left) chain.push(link);
  return chain.reverse();
}

export function lowerTemplate(
  cx: Context,
  node: ts.TemplateExpression,
  textOf: (part: ts.TemplateLiteralLikeNode) => string,
): Reg {
  let text: Reg | undefined;
  const append = (at: ts.Node, part: Reg): void => {
    text = text === undefined ? part : callHook(cx, at, "concat", text, part);
  };
  const appendLiteral = (part: ts.TemplateLiteralLikeNode): void => {
    if (textOf(part) !== "") append(part, cx.code.constant(part, textOf(part)));
  };
  appendLiteral(node.head);
  for (const { expression, literal } of node.templateSpans) {
    const value = lowerExpression(cx, expression);
    if (useOf(cx, node) === "kept") expectPresent(cx, expression, expression, value);
    append(expression, cx.code.emit(expression, { op: "text", value }));
    appendLiteral(literal);
  }
  return text!;
}

function lowerIncrement(cx: Context, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Reg {
  const { code } = cx;
  const place = lowerReference(cx, node.operand);
  const value = place.read();
  if (useOfIncrement(node) === "kept") expectPresent(cx, node, node.operand, value);
  const one = code.constant(node, 1);
  // Subtraction converts its operand to a number, but addition would join strings.
  const isPlus = node.operator === ts.SyntaxKind.PlusPlusToken;
  const givesOld = ts.isPostfixUnaryExpression(node) && !isDiscarded(node);
  const before = isPlus || givesOld ? code.emit(node, { op: "unary", operator: "plus", value }) : value;
  const after = code.emit(node, { op: "arith", operator: isPlus ? "+" : "-", left: before, right: one });
  place.write(after);
  return givesOld ? before : after;
}

export function lowerUnary(cx: Context, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Reg {
  if (isIncrement(node)) return lowerIncrement(cx, node);
  const value = lowerExpression(cx, node.operand);
  if (node.operator === ts.SyntaxKind.ExclamationToken) return cx.code.emit(node, { op: "not", value });
  if (node.operator === ts.SyntaxKind.TildeToken)
    return cx.code.emit(node, { op: "unary", operator: "~", value });
  const use = useOf(cx, node);
  if (use === "kept") expectPresent(cx, node, node.operand, value);
  const operator = node.operator === ts.SyntaxKind.MinusToken ? "neg" : "plus";
  return cx.code.emit(node, { op: "unary", operator, value, propagates: use === "tested" });
}

export function lowerBinary(cx: Context, node: ts.BinaryExpression): Reg {
  if (isAssignment(node)) return lowerAssignment(cx, node);
  if (isTest(node)) return lowerTestValue(cx, node);
  const operator = operatorOf(node);
  if (operator === ",") {
    lowerExpression(cx, node.left);
    return lowerExpression(cx, node.right);
  }
  if (!isLogical(operator)) {
    const chain = arithmeticChainOf(node);
    // A string is passed through unchanged, so that flow analysis still knows it if it is then used as a key.
    if (operator === "+" && chain.length === 1 && ts.isStringLiteral(node.right) && node.right.text === "") {
      const left = lowerExpression(cx, node.left);
      return cx.code.choose(
        node,
        cx.code.is(node, left, Kind.String),
        () => left,
        () => combine(cx, node, operator, left),
      );
    }
    return chain.reduce(
      (left, link) => combine(cx, link, operatorOf(link), left),
      lowerExpression(cx, chain[0].left),
    );
  }
  // Taken as `a && (b && c)`, so that what each test shows holds for all that follow it.
  const operands = [node.right];
  let link = node;
  for (; ts.isBinaryExpression(link.left) && operatorOf(link.left) === operator; link = link.left)
    operands.unshift(link.left.right);
  const from = (left: Reg, index: number): Reg =>
    index === operands.length
      ? left
      : shortCircuit(cx, operands[index].parent, operator, left, () =>
          from(lowerExpression(cx, operands[index]), index + 1),
        );
  return from(lowerExpression(cx, link.left), 0);
}

function shortCircuit(cx: Context, at: ts.Node, operator: string, left: Reg, right: () => Reg): Reg {
  if (operator === "||") return cx.code.choose(at, left, () => left, right);
  return cx.code.choose(at, operator === "??" ? cx.code.is(at, left, NULLISH) : left, right, () => left);
}

function lowerAssignment(cx: Context, node: ts.BinaryExpression): Reg {
  if (ts.isArrayLiteralExpression(node.left) || ts.isObjectLiteralExpression(node.left)) {
    return lowerDestructuringAssignment(cx, node, node.left);
  }
  const copy = lowerPropertyCopy(cx, node);
  if (copy !== undefined) return copy;
  const operator = operatorOf(node).slice(0, -1);
  const place = lowerReference(cx, node.left);
  const store = (value: Reg): Reg => {
    place.write(value);
    return value;
  };
  const storeRight = (): Reg => store(lowerExpression(cx, node.right));
  if (operator === "") return storeRight();
  if (isLogical(operator)) return shortCircuit(cx, node, operator, place.read(), storeRight);
  return store(combine(cx, node, operator, place.read()));
}

/** Applies an arithmetic operator to `left`, which has been evaluated, and to the right side of `node`. */
function combine(cx: Context, node: ts.BinaryExpression, operator: string, left: Reg): Reg {
  const at = node.operatorToken;
  const right = lowerExpression(cx, node.right);
  if (/^[&|^<>]/.test(operator))
    return cx.code.emit(at, { op: "arith", operator: operator as BinaryOperator, left, right });
  const use = isAssignment(node) ? "kept" : useOf(cx, node);
  if (use === "kept") {
    expectPresent(cx, at, node.left, left);
    expectPresent(cx, at, node.right, right);
  }
  if (operator === "**") return power(cx, at, left, right, node.right);
  return cx.code.emit(at, {
    op: "arith",
    operator: operator as BinaryOperator,
    left,
    right,
    propagates: use === "tested",
  });
}

export function power(cx: Context, at: ts.Node, base: Reg, exponent: Reg, written: ts.Expression): Reg {
  const [left, right] = [base, exponent].map((value) =>
    cx.code.emit(at, { op: "unary", operator: "plus", value }),
  );
  if (cx.names.constantOf(written)?.value !== 2) return callHook(cx, at, "power", left, right);
  return cx.code.emit(at, { op: "arith", operator: "*", left, right: left });
}
