// A class's constructor, which also defines the fields.
import ts from "typescript";
import { CALLEE, FIRST_PARAMETER, type FunctionId, type Key, type Reg } from "../../analysis/hir/hir.ts";
import { hiddenKey, PARENT, runtimeKey } from "../../analysis/hir/keys.ts";
import { storageKeyOf } from "./accessor-fields.ts";
import { usesArguments } from "./arguments.ts";
import { constructorOf, hasVaryingName, instanceFieldsOf, parameterPropertiesOf } from "./class-syntax.ts";
import { isContainer } from "./containers.ts";
import { type Context, invoke } from "./context.ts";
import { markPoint } from "./debug-points.ts";
import { nameAfterKey, nameOf, sourceTextOf } from "./function-names.ts";
import {
  bindParameters,
  describeParameters,
  enterFunction,
  type Heading,
  idOf,
  synthesise,
} from "./functions.ts";
import { startPrivateMembers } from "./private-names.ts";
import { lowerBlock, lowerOrUndefined } from "./statements.ts";
import { adoptReplacement, constructedObject } from "./super-calls.ts";
import { baseClassOf, isPrivate } from "./syntax.ts";
import { initialise, readVariable, registerOf } from "./variables.ts";

/** Where a class keeps the name of a field, if that name varies. */
export const nameKeyOf = (field: ts.ClassElement): Key => hiddenKey(`name of ${field.pos}`);

/** A derived class with no constructor passes on what its parent takes, and makes no array if that is known. */
function inheritedParameters(
  cx: Context,
  base: ts.Expression,
  seen = new Set<ts.Node>(),
): Omit<Heading, "id" | "name"> {
  const all = { parameters: 1, rest: true, generic: true };
  const parent = cx.names.classDeclarationOf(base);
  if (parent && !parent.getSourceFile().isDeclarationFile && !seen.has(parent)) {
    const [written, next] = [constructorOf(parent), baseClassOf(parent)];
    if (!written) return next ? inheritedParameters(cx, next, seen.add(parent)) : {};
    const { parameters, rest, generic } = describeParameters(cx, written);
    return rest || usesArguments(cx, written) ? all : { parameters, generic };
  }
  // Of the library's classes, these take a few arguments, and cannot tell one that is left out from undefined.
  const referent = cx.names.referentOf(base);
  return referent?.kind === "library" && /Error$|^(Weak)?(Map|Set)$|\dArray$/.test(referent.name)
    ? { parameters: 3, generic: true }
    : all;
}

export function lowerConstructor(outer: Context, node: ts.ClassLikeDeclaration): FunctionId {
  const written = constructorOf(node);
  const base = baseClassOf(node);
  const name = nameOf(outer, node);
  const parameters = written
    ? describeParameters(outer, written)
    : base
      ? { ...inheritedParameters(outer, base), length: 0 }
      : {};
  const generic =
    parameters.generic ||
    node.typeParameters !== undefined ||
    (outer.names.isJavaScript(node) && isContainer(node));
  const heading = {
    id: `${idOf(outer, node)} new`,
    name,
    traceName: `new ${name || "<anonymous>"}`,
    text: sourceTextOf(outer, node),
    ...parameters,
    generic,
    constructs: "class" as const,
    hook: outer.hookOf.get(node),
    ...outer.standard.get(node),
  };
  return synthesise(outer, written ?? node, heading, (cx) => {
    const stub = cx.stubs.get(node);
    if (stub !== undefined) return cx.code.fail(node, stub);
    enterFunction(cx, node);
    const receiver = registerOf(cx, cx.scopes.receiverOf(node));
    if (base) cx.replacement = cx.code.constant(node, undefined);
    const defineAll = (): void => {
      defineFields(cx, node, receiver);
      defineParameterProperties(cx, node, receiver);
    };
    if (written && base) {
      cx.afterSuper = defineAll;
      initialise(cx, written, cx.scopes.boundThisAt(written.body!), cx.code.constant(written, undefined));
      bindParameters(cx, written);
    } else if (written) {
      defineFields(cx, node, receiver);
      bindParameters(cx, written);
      defineParameterProperties(cx, node, receiver);
    } else {
      if (base) adoptReplacement(cx, node, receiver, callParent(cx, node, receiver, heading));
      defineAll();
    }
    if (written) lowerBlock(cx, written.body!);
    return written && base ? constructedObject(cx, written.body!) : cx.replacement;
  });
}

function callParent(cx: Context, at: ts.Node, receiver: Reg, { parameters = 0, rest }: Heading): Reg {
  const callee = cx.code.emit(at, { op: "get", object: CALLEE, key: PARENT });
  const args = Array.from({ length: parameters }, (_, index) => FIRST_PARAMETER + index);
  return cx.code.emit(at, {
    op: "call",
    callee,
    receiver,
    constructs: true,
    args,
    ...(rest ? { spread: true } : {}),
  });
}

function inheritedProperty(cx: Context, node: ts.ClassLikeDeclaration, key: Key): ts.Symbol | undefined {
  const base = baseClassOf(node);
  return base && cx.types.typeOf(base.parent).getProperty(key);
}

function define(cx: Context, name: ts.PropertyName, object: Reg, key: Key, value?: Reg): void {
  const given =
    value === undefined ? { value: cx.code.constant(name, undefined), blank: true as const } : { value };
  cx.code.effect(name, { op: "define", object, key, ...given });
  // As fields, an error's `message` and `cause` are enumerable.
  const holder = ts.findAncestor(name, ts.isClassLike)!;
  if (
    (key === "message" || key === "cause") &&
    cx.names.isDeclaredByLibrary(inheritedProperty(cx, holder, key))
  )
    invoke(cx, name, object, runtimeKey("$list"), cx.code.constant(name, key));
}

/** Gives `object` a field that the class `type` declares. */
export function defineField(cx: Context, field: ts.PropertyDeclaration, type: Reg, object: Reg): void {
  const value = lowerOrUndefined(cx, field, field.initializer);
  if (!hasVaryingName(cx, field))
    return define(cx, field.name, object, storageKeyOf(cx, field), field.initializer && value);
  const index = cx.code.emit(field, { op: "get", object: type, key: nameKeyOf(field) });
  nameAfterKey(cx, field.initializer, value, index);
  cx.code.effect(field, { op: "setKeyed", object, index, value });
}

function defineFields(cx: Context, node: ts.ClassLikeDeclaration, object: Reg): void {
  const holder = startPrivateMembers(cx, node, object);
  for (const { name } of parameterPropertiesOf(node)) define(cx, name, object, cx.names.keyOf(name)!);
  for (const field of instanceFieldsOf(cx, node)) {
    if (field.initializer) markPoint(cx, field.initializer);
    defineField(cx, field, CALLEE, isPrivate(field) ? holder : object);
  }
}

/** For `super(…)` in an arrow function: a function that is given the class, and defines its fields on `this`. */
export function lowerFieldDefiner(outer: Context, node: ts.ClassLikeDeclaration): Reg {
  const heading = { id: `${idOf(outer, node)} fields`, name: "", parameters: 1 };
  const fn = synthesise(outer, node, heading, (cx) => {
    // The class holds what the initialisers capture.
    cx.code.move(node, FIRST_PARAMETER, CALLEE);
    enterFunction(cx, node);
    cx.replacement = registerOf(cx, cx.scopes.receiverOf(node));
    defineFields(cx, node, cx.replacement);
  });
  return outer.code.emit(node, { op: "closure", fn, captures: [] });
}

function defineParameterProperties(cx: Context, node: ts.ClassLikeDeclaration, object: Reg): void {
  for (const parameter of parameterPropertiesOf(node)) {
    const value = readVariable(cx, parameter.name, cx.scopes.bindingOf(parameter));
    define(cx, parameter.name, object, cx.names.keyOf(parameter.name)!, value);
  }
}
