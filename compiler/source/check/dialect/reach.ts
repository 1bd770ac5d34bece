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
  wrapped,
} from "../../lower/syntax.ts";
import { isNativeExport } from "../../lower/native.ts";
import { alwaysLeaves, isRuledOut } from "./ruled-out.ts";

/** Methods that the language or the library calls without the program naming them. */
const IMPLICIT = [
  "toString",
  "valueOf",
  "next",
  "return",
  "throw",
  "then",
  "toJSON",
  "exec",
  "message",
  "name",
];

/** The object literal that a variable is given. */
function tableOf(declaration: ts.Node): ts.ObjectLiteralExpression | undefined {
  const value =
    ts.isVariableDeclaration(declaration) && ts.isIdentifier(declaration.name) && declaration.initializer;
  const literal = value && unwrap(value);
  return literal && ts.isObjectLiteralExpression(literal) ? literal : undefined;
}

/** The name under which a class's field, or a variable's object literal, holds a function. */
function memberHolding(fn: ts.FunctionLikeDeclaration): ts.MemberName | undefined {
  const member = ts.isExpression(fn) ? fn.parent : fn;
  const isOfTable =
    ts.isObjectLiteralElementLike(member) && tableOf(wrapped(member.parent).parent) === member.parent;
  const name = isOfTable || ts.isPropertyDeclaration(member) ? member.name : undefined;
  return name && ts.isMemberName(name) ? name : undefined;
}

/** Whether a name only says what a function is called, and so does not use it. */
function namesFunction(name: ts.Node): boolean {
  const { parent } = name;
  if (!ts.isPropertyAssignment(parent) && !ts.isPropertyDeclaration(parent)) return isFunction(parent);
  return parent.name === name && parent.initializer !== undefined && isFunction(parent.initializer);
}

/** The outermost parts that are not reached, each with the function, statement or expression that it belongs to. */
export function findUnreached(
  { names, types }: Analysis,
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
  const fireMembers = (declaration: ts.Declaration): void => {
    for (const { name } of tableOf(declaration)?.properties ?? [])
      if (name && ts.isMemberName(name)) fire(name.text);
  };
  const fireSymbol = (symbol: ts.Symbol): void => {
    const referent = names.describe(symbol);
    if (referent?.kind !== "variable") return;
    fire(referent.declaration);
    fireMembers(referent.declaration);
  };
  const noteNames = (node: ts.Node): void => {
    if (ts.isMemberName(node) || ts.isStringLiteralLike(node)) {
      if (!namesFunction(node)) fire(node.text);
    }
    const isName = (ts.isIdentifier(node) && isReference(node)) || isAccess(node);
    const referent = isName ? names.referentOf(node as ts.Expression) : undefined;
    if (referent?.kind === "variable") fire(referent.declaration);
    // What is used as a whole may have any of its members called.
    const isWhole = isName && !ts.isPropertyAccessExpression(node.parent);
    if (referent?.kind === "variable" && isWhole) fireMembers(referent.declaration);
    if (referent?.kind === "namespace" && isWhole)
      names.checker.getExportsOfModule(referent.symbol).forEach(fireSymbol);
    if (ts.isElementAccessExpression(node)) {
      for (const key of types.literalsOf(types.typeOf(node.argumentExpression))) fire(String(key));
    }
  };

  /** The node runs only once all of these are reached. */
  const triggersOf = (node: ts.Node): Trigger[] => {
    const { parent } = node;
    if (ts.isFunctionDeclaration(node)) return isNativeExport(node) ? [] : [names.canonical(node)];
    if (isFunction(node) && ts.isVariableDeclaration(parent)) return [names.canonical(parent)];
    const member = isFunction(node) ? memberHolding(node) : undefined;
    if (member) return [member.text];
    if (!ts.isClassLike(parent) || !ts.isClassElement(node) || ts.isClassStaticBlockDeclaration(node))
      return [];
    if (ts.isPropertyDeclaration(node) && (isStatic(node) || !node.initializer)) return [];
    const holder = ts.isClassDeclaration(parent) && !isStatic(node) ? [names.canonical(parent)] : [];
    return isFunction(node) && node.name && ts.isMemberName(node.name) ? [...holder, node.name.text] : holder;
  };
  const visit = (node: ts.Node): void => {
    const awaited = node.parent && triggersOf(node).find((trigger) => !fired.has(trigger));
    if (awaited !== undefined) waiting.set(awaited, [...(waiting.get(awaited) ?? []), node]);
    if (awaited !== undefined || (node.parent && isRuledOut(names, node))) {
      const isPartOfConstructor = ts.isConstructorDeclaration(node) || ts.isPropertyDeclaration(node);
      unreached.set(node, isPartOfConstructor ? node.parent : node);
      return;
    }
    unreached.delete(node);
    noteNames(node);
    let hasLeft = false;
    forEachRunningChild(node, (child) => {
      // Functions and classes are reached through their names.
      if (hasLeft && !ts.isFunctionDeclaration(child) && !ts.isClassDeclaration(child))
        unreached.set(child, child);
      else visit(child);
      hasLeft ||= ts.isBlock(node) && alwaysLeaves(names, child);
    });
  };
  for (const node of pending) visit(node);
  return unreached;
}
