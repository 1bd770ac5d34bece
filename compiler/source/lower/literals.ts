// Array and object literals.
import ts from "typescript";
import { type Key, OBJECTS, type ObjectPart, type Reg } from "../../analysis/hir/hir.ts";
import { getterKey, setterKey, BARE } from "../../analysis/hir/keys.ts";
import { callHook, type Context, invoke } from "./context.ts";
import { mayWrite } from "./effects.ts";
import { lowerExpression } from "./expressions.ts";
import { nameAfterKey } from "./function-names.ts";
import { lowerClosure } from "./functions.ts";
import { lowerInheritance, prototypeIn } from "./prototypes.ts";
import { wrapped } from "./syntax.ts";

/** A literal of more constants than this is copied from the image, and not built by code. */
const MAX_BUILT_CONSTANTS = 8;
/** An object with more keys than this is a table. If its type allows any key, it is a dictionary, and not a shape. */
const MAX_RECORD_FIELDS = 32;
/** A function that passes more literals than this to one place is filling a table. */
const MAX_SITES_FOR_ONE_PLACE = 16;

type Literal = ts.ArrayLiteralExpression | ts.ObjectLiteralExpression;

const isTable = (node: ts.ObjectLiteralExpression): boolean => node.properties.length > MAX_RECORD_FIELDS;

/** What a literal is put into, if others that go there are likely to be used in the same way. */
function destinationOf(cx: Context, node: Literal): unknown[] | undefined {
  const value = wrapped(node);
  const holder = value.parent;
  if (ts.isArrayLiteralExpression(holder)) return [cx.sites.get(holder)];
  if (ts.isPropertyAssignment(holder)) {
    const outer = cx.sites.get(holder.parent);
    if (!isTable(holder.parent)) return [outer, cx.names.keyOf(holder.name) ?? holder.pos];
    // Only its type says what an empty one is for.
    const isEmpty = (ts.isArrayLiteralExpression(node) ? node.elements : node.properties).length === 0;
    const type = isEmpty ? cx.checker.getContextualType(node) : undefined;
    return [outer, type && cx.checker.typeToString(type)];
  }
  const place = placeOf(value);
  if (place === undefined) return undefined;
  const count = cx.literalsGiven.get(place) ?? 0;
  cx.literalsGiven.set(place, count + 1);
  return count < MAX_SITES_FOR_ONE_PLACE ? undefined : [place];
}

/** Names the parameter that a value is passed to, or the object that it is stored in by key. */
function placeOf(value: ts.Node): string | undefined {
  const holder = value.parent;
  if (ts.isCallExpression(holder) || ts.isNewExpression(holder))
    return `${holder.expression.getText()}(${holder.arguments?.findIndex((each) => each === value)})`;
  const isStored =
    ts.isBinaryExpression(holder) &&
    holder.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    ts.isElementAccessExpression(holder.left);
  return isStored ? `${holder.left.expression.getText()}[]` : undefined;
}

/**
 * Literals with the same keys and destination share a site, and so on inwards: the rows of an array, or the values of
 * a table. With a shape for each, all code that reads the table would have a case for each.
 */
function siteOf(cx: Context, node: Literal): number {
  const keys = ts.isArrayLiteralExpression(node) ? [] : node.properties.map((each) => keyOfMember(cx, each));
  const destination = keys.includes(undefined) ? undefined : destinationOf(cx, node);
  return cx.code.site(destination ? JSON.stringify([destination, node.kind, keys]) : node);
}

/** Notes the site too, for the literals inside this one. */
function enterLiteral(cx: Context, node: Literal): number {
  cx.sites.set(node, siteOf(cx, node));
  return cx.sites.get(node)!;
}

export function lowerArrayLiteral(cx: Context, node: ts.ArrayLiteralExpression): Reg {
  const site = enterLiteral(cx, node);
  const constants = node.elements.map((element) => cx.names.constantOf(element));
  if (constants.length > MAX_BUILT_CONSTANTS && constants.every((constant) => constant !== undefined)) {
    return cx.code.emit(node, { op: "table", site, values: constants.map(({ value }) => value) });
  }
  return lowerElements(cx, node, node.elements, site);
}

/** A new array of these elements, which may be spreads and holes. */
export function lowerElements(
  cx: Context,
  at: ts.Node,
  elements: readonly ts.Expression[],
  site: number,
): Reg {
  const { code } = cx;
  const irregular = elements.findIndex(
    (element) => ts.isSpreadElement(element) || ts.isOmittedExpression(element),
  );
  const leading = irregular < 0 ? elements : elements.slice(0, irregular);
  const object = code.emit(at, {
    op: "array",
    site,
    values: leading.map((element) => lowerExpression(cx, element)),
  });
  for (const element of elements.slice(leading.length)) {
    if (ts.isSpreadElement(element)) {
      callHook(cx, element, "appendAll", object, lowerExpression(cx, element.expression));
    } else if (ts.isOmittedExpression(element)) {
      const length = code.emit(at, { op: "get", object, key: "length" });
      const value = code.emit(at, { op: "arith", operator: "+", left: length, right: code.constant(at, 1) });
      code.effect(at, { op: "set", object, key: "length", value });
    } else {
      invoke(cx, element, object, "push", lowerExpression(cx, element));
    }
  }
  return object;
}

/** The key under which a member of a class or of a literal is stored. */
export function keyOfMember(
  cx: Context,
  member: ts.ObjectLiteralElementLike | ts.ClassElement,
): Key | undefined {
  const key = member.name && cx.names.keyOf(member.name);
  if (key === undefined) return undefined;
  return ts.isGetAccessor(member) ? getterKey(key) : ts.isSetAccessor(member) ? setterKey(key) : key;
}

function valueOf(member: ts.ObjectLiteralElementLike): ts.Expression | ts.FunctionLikeDeclaration {
  if (ts.isPropertyAssignment(member)) return member.initializer;
  if (ts.isShorthandPropertyAssignment(member)) return member.name;
  return ts.isSpreadAssignment(member) ? member.expression : member;
}

function lowerValueOf(cx: Context, member: ts.ObjectLiteralElementLike): Reg {
  const value = valueOf(member);
  return ts.isExpression(value) ? lowerExpression(cx, value) : lowerClosure(cx, value);
}

function isDictionary(cx: Context, node: ts.ObjectLiteralExpression): boolean {
  if (!isTable(node) || !node.properties.every(ts.isPropertyAssignment)) return false;
  const type = cx.checker.getContextualType(node);
  return type !== undefined && cx.types.hasIndexSignature(type);
}

/** One call adds all the entries, from two arrays that can lie among the image's constants. */
function fillDictionary(
  cx: Context,
  node: ts.Node,
  object: Reg,
  members: readonly ts.ObjectLiteralElementLike[],
): void {
  const entries = members.map((member) => [lowerPropertyName(cx, member.name!), lowerValueOf(cx, member)]);
  const column = (index: number): Reg =>
    cx.code.emit(node, { op: "array", site: cx.code.site({}), values: entries.map((entry) => entry[index]) });
  callHook(cx, node, "putEntries", object, column(0), column(1));
}

export function lowerObjectLiteral(cx: Context, node: ts.ObjectLiteralExpression): Reg {
  const { code } = cx;
  const site = enterLiteral(cx, node);
  const parent = prototypeIn(node);
  const members = node.properties.slice(parent ? 1 : 0);
  // One that inherits gets its members afterwards.
  const heir =
    parent && cx.names.constantOf(parent)?.value !== null
      ? lowerInheritance(cx, parent, lowerExpression(cx, parent))
      : undefined;
  const asDictionary = isDictionary(cx, node);
  const isComputed = (member: ts.ObjectLiteralElementLike): boolean =>
    asDictionary || (!ts.isSpreadAssignment(member) && keyOfMember(cx, member) === undefined);
  const shaped =
    heir !== undefined
      ? []
      : members.some(isComputed)
        ? members.slice(0, members.findIndex(isComputed))
        : members;

  const parts = shaped.map((member, index): ObjectPart => {
    const value = lowerValueOf(cx, member);
    if (!ts.isSpreadAssignment(member)) return { key: keyOfMember(cx, member)!, value };
    const part = { spread: value, omit: [] };
    if (!shaped.slice(index + 1).some((later) => mayWrite(cx, later))) return part;
    return { spread: code.emit(member, { op: "object", site: code.site(member), parts: [part] }), omit: [] };
  });
  if (parent) parts.push({ key: BARE, value: code.constant(node, true) });
  const object = heir ?? code.emit(node, { op: "object", site, parts });

  if (asDictionary) {
    fillDictionary(cx, node, object, members);
    return object;
  }
  for (const member of members.slice(shaped.length)) {
    if (ts.isSpreadAssignment(member)) {
      callHook(cx, member, "copyProperties", object, lowerValueOf(cx, member));
    } else if (isComputed(member)) {
      const given = lowerPropertyName(cx, member.name);
      const isInert = ts.isPropertyAssignment(member) && ts.isIdentifier(member.initializer);
      const index = isInert ? given : toKeyNow(cx, member, given);
      if (ts.isAccessor(member)) {
        defineVaryingAccessor(cx, member, object, index);
        continue;
      }
      const value = lowerValueOf(cx, member);
      nameAfterKey(cx, valueOf(member), value, index);
      code.effect(member, { op: "setKeyed", object, index, value });
    } else {
      code.effect(member, {
        op: "define",
        object,
        key: keyOfMember(cx, member)!,
        value: lowerValueOf(cx, member),
      });
    }
  }
  return object;
}

/** A getter or a setter, of a literal or of a class, whose name is known only as the program runs. */
export function defineVaryingAccessor(
  cx: Context,
  member: ts.AccessorDeclaration,
  object: Reg,
  key: Reg,
): void {
  const { code } = cx;
  const value = lowerClosure(cx, member);
  nameAfterKey(cx, member, value, key);
  const parts = [
    { key: ts.isGetAccessor(member) ? "get" : "set", value },
    { key: "enumerable", value: code.constant(member, !ts.isClassLike(member.parent)) },
    { key: "configurable", value: code.constant(member, true) },
  ];
  const descriptor = code.emit(member, { op: "object", site: code.site(member), parts });
  callHook(cx, member, "defineOwnProperty", object, key, descriptor);
}

/** Converts a key that is an object, since that runs its code, which must come before what is written after it. */
export function toKeyNow(cx: Context, at: ts.Node, key: Reg): Reg {
  const convert = (): Reg => callHook(cx, at, "toPropertyKey", key);
  return cx.code.choose(at, cx.code.is(at, key, OBJECTS), convert, () => key);
}

export function lowerPropertyName(cx: Context, name: ts.PropertyName): Reg {
  return ts.isComputedPropertyName(name)
    ? lowerExpression(cx, name.expression)
    : cx.code.constant(name, name.text);
}
