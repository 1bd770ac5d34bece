// Which code a program can reach, judged by names alone: a function is reached if reached code names it.
import ts from "typescript";
import type { Analysis } from "../../lower/index.ts";
import {
  forEachRunningChild,
  isAccess,
  isFunction,
  isReference,
  isStatic,
  unwrap,
} from "../../lower/syntax.ts";
import { isNativeExport } from "../../lower/native.ts";

/** Methods that the language or the library calls without the program naming them. */
const IMPLICIT = ["toString", "valueOf", "next", "return", "throw", "message", "name"];

/** The outermost parts that are not reached, each with the function or statement that it belongs to. */
export function findUnreached(
  { names, checker, types }: Analysis,
  files: readonly ts.SourceFile[],
): Map<ts.Node, ts.Node> {
  const unreached = new Map<ts.Node, ts.Node>();
  /** A declaration, or the name of a member. */
  type Trigger = ts.Node | string;
  const fired = new Set<Trigger>(IMPLICIT);
  const waiting = new Map<Trigger, ts.Node[]>();
  const pending: ts.Node[] = [...files];

  const fire = (trigger: Trigger): void => {
    fired.add(trigger);
    pending.push(...(waiting.get(trigger) ?? []));
    waiting.delete(trigger);
  };
  const fireSymbol = (symbol: ts.Symbol): void => {
    const referent = names.describe(symbol);
    if (referent?.kind === "variable") fire(referent.declaration);
  };
  const noteNames = (node: ts.Node): void => {
    if (ts.isMemberName(node) || ts.isStringLiteralLike(node)) {
      if (!isFunction(node.parent)) fire(node.text);
    }
    const isName = (ts.isIdentifier(node) && isReference(node)) || isAccess(node);
    const referent = isName ? names.referentOf(node as ts.Expression) : undefined;
    if (referent?.kind === "variable") fire(referent.declaration);
    if (referent?.kind === "namespace" && !ts.isPropertyAccessExpression(node.parent)) {
      checker.getExportsOfModule(referent.symbol).forEach(fireSymbol);
    }
    if (ts.isElementAccessExpression(node)) {
      for (const key of types.literalsOf(types.typeOf(node.argumentExpression))) fire(String(key));
    }
  };

  /** All must have fired for the node to run. */
  const triggersOf = (node: ts.Node): Trigger[] => {
    const { parent } = node;
    if (ts.isFunctionDeclaration(node)) return isNativeExport(node) ? [] : [names.canonical(node)];
    if (isFunction(node) && ts.isVariableDeclaration(parent)) return [names.canonical(parent)];
    if (!ts.isClassElement(node) || ts.isClassStaticBlockDeclaration(node)) return [];
    if (ts.isPropertyDeclaration(node) && (isStatic(node) || !node.initializer)) return [];
    const holder = ts.isClassDeclaration(parent) && !isStatic(node) ? [names.canonical(parent)] : [];
    return isFunction(node) && node.name && ts.isMemberName(node.name) ? [...holder, node.name.text] : holder;
  };
  const isRuledOut = (node: ts.Node): boolean => {
    const { parent } = node;
    if (!ts.isIfStatement(parent) || node === parent.expression) return false;
    const test = unwrap(parent.expression);
    const isNegated = ts.isPrefixUnaryExpression(test) && test.operator === ts.SyntaxKind.ExclamationToken;
    const constant = names.settledValueOf(isNegated ? test.operand : test);
    return (
      constant !== undefined && (Boolean(constant.value) !== isNegated) !== (node === parent.thenStatement)
    );
  };

  const visit = (node: ts.Node): void => {
    const awaited = node.parent && triggersOf(node).find((trigger) => !fired.has(trigger));
    if (awaited !== undefined) waiting.set(awaited, [...(waiting.get(awaited) ?? []), node]);
    if (awaited !== undefined || (node.parent && isRuledOut(node))) {
      const isPartOfConstructor = ts.isConstructorDeclaration(node) || ts.isPropertyDeclaration(node);
      unreached.set(node, isPartOfConstructor ? node.parent : node);
      return;
    }
    unreached.delete(node);
    noteNames(node);
    forEachRunningChild(node, visit);
  };
  for (const node of pending) visit(node);
  return unreached;
}
