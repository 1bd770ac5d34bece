// Gives values to names, places and destructuring patterns.
import ts from "typescript";
import { type Key, Kind, NOT_NULLISH, type Reg } from "../../analysis/hir/hir.ts";
import { ITERATOR, runtimeKey } from "../../analysis/hir/keys.ts";
import { callHook, type Context, invoke } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { lowerPropertyName, toKeyNow } from "./literals.ts";
import { closingOnExit, CURSOR } from "./loops.ts";
import {
  declarationNamedBy,
  elementsOf,
  isArrayPattern,
  isDiscarded,
  isPattern,
  pairedElements,
  type Pattern,
  type PatternElement,
  type Target,
} from "./pattern-syntax.ts";
import { isNumeric, keyed, lowerReference } from "./references.ts";
import { isVar } from "./scopes.ts";
import { bindingDeclaredBy, initialise, writeVariable } from "./variables.ts";

export function assign(cx: Context, target: Target, value: Reg): void {
  assignElement(cx, { target }, () => value);
}

/** Evaluates the target, then the value, and then the default if the value is undefined. */
export function assignElement(cx: Context, { target, fallback }: PatternElement, fetch: () => Reg): void {
  if (!target) return;
  const declaration = declarationNamedBy(target);
  const place = isPattern(target) || declaration ? undefined : lowerReference(cx, target as ts.Expression);
  const given = fetch();
  const value = fallback
    ? cx.code.choose(
        target,
        cx.code.is(target, given, Kind.Undefined),
        () => lowerExpression(cx, fallback),
        () => given,
      )
    : given;
  if (isPattern(target)) return destructure(cx, target, value);
  if (!declaration) return place!.write(value);
  const write = isVar(declaration) ? writeVariable : initialise;
  write(cx, target, bindingDeclaredBy(cx, declaration), value);
}

/** Gives the elements of an array pattern these values, which no array holds. */
export function assignEach(cx: Context, pattern: Pattern, values: readonly Reg[]): void {
  elementsOf(pattern).forEach((element, index) => assignElement(cx, element, () => values[index]));
}

export function assignFrom(cx: Context, target: Target, source: ts.Expression): void {
  const values = pairedElements(target, source)?.map((element) => lowerExpression(cx, element));
  if (values) assignEach(cx, target as Pattern, values);
  else assign(cx, target, lowerExpression(cx, source));
}

export function lowerDestructuringAssignment(
  cx: Context,
  node: ts.BinaryExpression,
  pattern: ts.AssignmentPattern,
): Reg {
  if (isDiscarded(node)) {
    assignFrom(cx, pattern, node.right);
    return cx.code.constant(node, undefined);
  }
  const value = lowerExpression(cx, node.right);
  destructure(cx, pattern, value);
  return value;
}

function destructure(cx: Context, pattern: Pattern, source: Reg): void {
  const elements = elementsOf(pattern);
  if (!isArrayPattern(pattern)) return destructureObject(cx, pattern, elements, source);
  const { code } = cx;
  const isList = code.emit(pattern, { op: "isList", value: source, method: ITERATOR });
  const fromList = (list: Reg, position: number): Reg => {
    const at = elements[position].target ?? pattern;
    const index = code.constant(at, position);
    return elements[position].rest
      ? callHook(cx, at, "itemsFrom", list, index)
      : keyed(cx, at, list, index).read();
  };
  // Initialising new variables has no side effects, so the iterator can be run before any of them.
  if (elements.every(declaresPlainly)) {
    const count = elements.at(-1)?.rest ? Infinity : elements.length;
    const take = (): Reg => callHook(cx, pattern, "takeItems", source, code.constant(pattern, count));
    const list = code.choose(pattern, isList, () => source, take);
    return elements.forEach((element, position) =>
      assignElement(cx, element, () => fromList(list, position)),
    );
  }

  const [list, items] = [code.constant(pattern, undefined), code.constant(pattern, undefined)];
  code.choose(
    pattern,
    isList,
    () => code.move(pattern, source, list),
    () => code.move(pattern, callHook(cx, pattern, "openItems", source), items),
  );
  const next = (position: number): Reg =>
    code.choose(
      pattern,
      items,
      () => invoke(cx, pattern, items, runtimeKey(elements[position].rest ? "$rest" : "$next")),
      () => fromList(list, position),
    );
  const assignAll = (): void =>
    elements.forEach((element, position) =>
      element.target ? assignElement(cx, element, () => next(position)) : next(position),
    );
  const close = (): void => code.when(pattern, items, () => invoke(cx, pattern, items, CURSOR.close));
  closingOnExit(cx, pattern, assignAll, close);
  close();
}

function declaresPlainly({ target, fallback }: PatternElement): boolean {
  const declaration = target && ts.isIdentifier(target) ? declarationNamedBy(target) : undefined;
  return !target || (!fallback && declaration !== undefined && !isVar(declaration));
}

function destructureObject(
  cx: Context,
  pattern: Pattern,
  elements: readonly PatternElement[],
  object: Reg,
): void {
  const { code } = cx;
  const omit: Key[] = [];
  const computed: Reg[] = [];
  if (elements.every(({ rest }) => rest)) {
    code.effect(pattern, {
      op: "expect",
      value: object,
      kinds: NOT_NULLISH,
      message: "Cannot destructure {}",
      error: "TypeError",
    });
  }
  const remainder = (): Reg => {
    const site = code.site(pattern);
    if (computed.length === 0)
      return code.emit(pattern, { op: "object", site, parts: [{ spread: object, omit }] });
    const rest = code.emit(pattern, { op: "object", site, parts: [] });
    const named = omit.map((key) => code.constant(pattern, key));
    callHook(cx, pattern, "copyProperties", rest, object, ...named, ...computed);
    return rest;
  };
  for (const element of elements) {
    if (element.rest) return assignElement(cx, element, remainder);
    const name = element.property!;
    const key = cx.names.keyOf(name);
    if (key !== undefined && !isNumeric(key)) {
      omit.push(key);
      assignElement(cx, element, () => code.emit(name, { op: "get", object, key }));
    } else {
      const index = ts.isNumericLiteral(name)
        ? code.constant(name, Number(key))
        : toKeyNow(cx, name, lowerPropertyName(cx, name));
      computed.push(index);
      assignElement(cx, element, keyed(cx, name, object, index, key).read);
    }
  }
}
