// Places that can be read and written: variables, properties and elements.
import ts from "typescript";
import {
  type Key,
  Kind,
  NOT_NULLISH,
  OBJECTS,
  referenceError,
  type Reg,
  typeError,
} from "../../analysis/hir/hir.ts";
import { describeKey, isSymbolKey, PARENT, PROTOTYPE } from "../../analysis/hir/keys.ts";
import { type Analysis, callHook, type Context, LoweringError } from "./context.ts";
import { lowerChain, lowerExpression, skipIfNullish } from "./expressions.ts";
import { hasPrivateName, privateMember } from "./private-names.ts";
import {
  type Access,
  baseClassOf,
  isAccess,
  isPrivate,
  isStatic,
  thisContainerOf,
  unwrap,
} from "./syntax.ts";
import { readThis, readVariable, writeVariable } from "./variables.ts";

/** With a field for each of a long table's entries, all code that reads it by key would have a case for each. */
const MAX_ASSIGNED_FIELDS = 32;

/** Its object and its key have been evaluated, once. */
export interface Reference {
  read(): Reg;
  write(value: Reg): void;
}

export const isSuper = (node: ts.Node): boolean => node.kind === ts.SyntaxKind.SuperKeyword;

/** Where an access is said to be: at the property's name, or at the bracket. */
export function placeOf(node: Access): ts.Node {
  return ts.isPropertyAccessExpression(node) ? node.name : node.argumentExpression;
}

/** Whether assigning to a name must throw: a constant, an import, or a function or a class as it sees itself. */
function isConstant({ names }: Context, name: ts.Expression, declaration: ts.Declaration): boolean {
  if (ts.isFunctionExpression(declaration) || ts.isClassExpression(declaration)) return true;
  if (ts.isClassDeclaration(declaration) && ts.findAncestor(name, (node) => node === declaration))
    return true;
  const isImported =
    ts.isIdentifier(name) && ((names.localSymbolOf(name)?.flags ?? 0) & ts.SymbolFlags.Alias) !== 0;
  return isImported || (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
}

export function lowerReference(cx: Context, target: ts.Expression): Reference {
  const node = unwrap(target);
  const referent = cx.names.referentOf(node);
  if (referent?.kind === "variable") {
    const binding = cx.scopes.bindingOf(referent.declaration);
    const read = (): Reg => readVariable(cx, node, cx.scopes.seenFrom(node, binding));
    if (!isConstant(cx, node, referent.declaration))
      return { read, write: (value) => writeVariable(cx, node, binding, value) };
    // Before its declaration has run, the read fails first.
    return {
      read,
      write: () => (read(), void cx.code.fail(node, typeError("Assignment to constant variable."))),
    };
  }
  if (referent || ts.isIdentifier(node)) {
    const read = (): Reg => lowerExpression(cx, node);
    return {
      read,
      write: () => (read(), void cx.code.fail(node, typeError(`Cannot assign to ${node.getText()}`))),
    };
  }
  if (!isAccess(node)) throw new LoweringError(node, `cannot assign to "${node.getText()}"`);
  return memberOf(cx, node, lowerObjectOf(cx, node));
}

/** The object before the dot, which is also the `this` of a call. */
export function lowerObjectOf(cx: Context, node: Access): Reg {
  if (isSuper(node.expression)) return readThis(cx, node.expression);
  return skipIfNullish(cx, node, lowerExpression(cx, node.expression));
}

export const isNumeric = (key: Key): boolean => String(Number(key)) === key;

/** The public field that an access names, if that is known before it runs. */
export function fieldOf(cx: Analysis, node: Access): Key | undefined {
  if (ts.isPropertyAccessExpression(node)) return isPrivate(node) ? undefined : cx.names.keyOf(node.name);
  const key = cx.names.constantKeyOf(node.argumentExpression);
  return key !== undefined && !isNumeric(key) ? key : undefined;
}

export function memberOf(cx: Context, node: Access, object: Reg): Reference {
  if (ts.isPropertyAccessExpression(node) && ts.isPrivateIdentifier(node.name))
    return privateMember(cx, node.name, object);
  const key = fieldOf(cx, node);
  if (isSuper(node.expression)) return superMember(cx, node, object, key!);
  if (key === undefined) return element(cx, node as ts.ElementAccessExpression, object);
  return (fillsDictionary(cx, node, key) ? entry : field)(cx, placeOf(node), object, key);
}

/** Whether this is a late one of many assignments to an object whose type allows any key. */
function fillsDictionary(cx: Context, node: Access, key: Key): boolean {
  const { parent } = node;
  const isAssigned =
    ts.isBinaryExpression(parent) &&
    parent.left === node &&
    parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  if (!isAssigned || !ts.isIdentifier(node.expression) || isSymbolKey(key)) return false;
  const place = `${node.expression.text} =`;
  const count = cx.literalsGiven.get(place) ?? 0;
  cx.literalsGiven.set(place, count + 1);
  return count >= MAX_ASSIGNED_FIELDS && cx.types.hasIndexSignature(cx.types.typeOf(node.expression));
}

/** A property that is written as if its key were computed, and so needs no field. */
function entry(cx: Context, at: ts.Node, object: Reg, key: Key): Reference {
  const { code } = cx;
  const { read, write } = field(cx, at, object, key);
  const put = (value: Reg): Reg => callHook(cx, at, "setProperty", object, code.constant(at, key), value);
  return {
    read,
    write: (value) =>
      void code.choose(
        at,
        code.is(at, object, Kind.Object),
        () => (put(value), value),
        () => (write(value), value),
      ),
  };
}

function field(cx: Context, at: ts.Node, object: Reg, key: Key): Reference {
  return {
    read: () => cx.code.emit(at, { op: "get", object, key }),
    write: (value) => cx.code.effect(at, { op: "set", object, key, value }),
  };
}

/** `object[index]`, where `name` is the index as text if that is a known number. */
export function keyed(cx: Context, at: ts.Node, object: Reg, index: Reg, name?: Key): Reference {
  return {
    read: () => cx.code.emit(at, { op: "getKeyed", object, index, name }),
    write: (value) => cx.code.effect(at, { op: "setKeyed", object, index, value, name }),
  };
}

function element(cx: Context, node: ts.ElementAccessExpression, object: Reg): Reference {
  const { code, types } = cx;
  const at = placeOf(node);
  const index = lowerExpression(cx, node.argumentExpression);
  const name = cx.names.constantKeyOf(node.argumentExpression);
  const isIndex =
    types.isIndexed(types.typeOf(node.expression)) && types.kindsOf(node.argumentExpression) !== Kind.String;
  if (name !== undefined || isIndex) return keyed(cx, at, object, index, name);

  // A key whose type has few values is first compared with each, so that the fields keep their own representations.
  const choices = types.literalsOf(types.typeOf(node.argumentExpression));
  const pick = (use: (place: Reference) => Reg, next = 0): Reg => {
    if (next === choices.length) return use(keyed(cx, at, object, index));
    const key = String(choices[next]);
    const place = isNumeric(key) ? keyed(cx, at, object, index, key) : field(cx, at, object, key);
    const matches = code.emit(at, { op: "same", left: index, right: code.constant(at, choices[next]) });
    return code.choose(
      at,
      matches,
      () => use(place),
      () => pick(use, next + 1),
    );
  };
  return {
    read: () => pick((place) => place.read()),
    write: (value) => void pick((place) => (place.write(value), value)),
  };
}

/** The parent class, as seen from a member of a class. */
export function readParentClass(cx: Context, at: ts.Node): Reg {
  return cx.code.emit(at, { op: "get", object: readVariable(cx, at, cx.scopes.homeAt(at)!), key: PARENT });
}

/** Where the search for `super.name` starts. */
function superObjectOf(cx: Context, node: Access): Reg {
  const member = thisContainerOf(node);
  // A plain object inherits what the prototype of a class with no parent does.
  if (!baseClassOf(member.parent as ts.ClassLikeDeclaration))
    return cx.code.emit(node, { op: "object", site: cx.code.site(node), parts: [] });
  const parent = readParentClass(cx, node.expression);
  const onClass = isStatic(member) || ts.isClassStaticBlockDeclaration(member);
  return onClass ? parent : cx.code.emit(placeOf(node), { op: "get", object: parent, key: PROTOTYPE });
}

/** An accessor that the parent has runs on `receiver`. Any other assignment goes to `receiver` itself. */
function superMember(cx: Context, node: Access, receiver: Reg, key: Key): Reference {
  const { code } = cx;
  const at = placeOf(node);
  const object = superObjectOf(cx, node);
  const access = (op: "getterOf" | "setterOf", args: Reg[], plainly: () => Reg): Reg => {
    const callee = code.emit(at, { op, object, key });
    return code.choose(at, code.is(at, callee, Kind.Undefined), plainly, () => {
      if (op === "setterOf")
        code.failUnless(
          at,
          callee,
          typeError(`Cannot set property '${describeKey(key)}', which has only a getter`),
        );
      return code.emit(at, { op: "call", callee, receiver, args });
    });
  };
  const define = (value: Reg): Reg => {
    callHook(cx, at, "checkAssignment", receiver, code.constant(at, key));
    code.effect(at, { op: "define", object: receiver, key, value });
    return value;
  };
  return {
    read: () => access("getterOf", [], field(cx, at, object, key).read),
    write: (value) => void access("setterOf", [value], () => define(value)),
  };
}

export function lowerDelete(cx: Context, node: ts.DeleteExpression): Reg {
  const target = unwrap(node.expression);
  if (!isAccess(target)) return (lowerExpression(cx, target), cx.code.constant(node, true));
  if (isSuper(target.expression))
    return cx.code.fail(node, referenceError("Unsupported reference to 'super'"));
  const remove = (): Reg => {
    const object = lowerObjectOf(cx, target);
    const key = ts.isPropertyAccessExpression(target)
      ? cx.code.constant(target, target.name.text)
      : lowerExpression(cx, target.argumentExpression);
    const message = "Cannot convert undefined or null to object";
    cx.code.effect(node, { op: "expect", value: object, kinds: NOT_NULLISH, message, error: "TypeError" });
    return callHook(cx, node, "deleteProperty", object, key);
  };
  return ts.isOptionalChain(target) ? lowerChain(cx, node, true, remove) : remove();
}

/** `key in object`. */
export function lowerIn(cx: Context, node: ts.BinaryExpression): Reg {
  const key = ts.isPrivateIdentifier(node.left)
    ? cx.names.keyOf(node.left)
    : cx.names.constantKeyOf(node.left);
  const at = node.operatorToken;
  const name = key === undefined || isNumeric(key) ? lowerExpression(cx, node.left) : undefined;
  const object = lowerExpression(cx, node.right);
  const message = "Cannot use 'in' operator to search in {}";
  cx.code.effect(at, { op: "expect", value: object, kinds: OBJECTS, message, error: "TypeError" });
  if (ts.isPrivateIdentifier(node.left)) return hasPrivateName(cx, node.left, object);
  return name === undefined
    ? cx.code.emit(at, { op: "has", object, key: key! })
    : callHook(cx, at, "hasProperty", object, name);
}
