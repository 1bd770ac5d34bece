// Classes: a constructor that also defines the fields, a prototype of members, and then the statics in order.
import ts from "typescript";
import { CALLEE, FIRST_PARAMETER, type FunctionId, type Key, type Reg } from "../hir/hir.ts";
import { PARENT } from "../hir/keys.ts";
import { accessorsOf, storageKeyOf } from "./accessor-fields.ts";
import { callHook, type Context } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import {
  bindParameters,
  capturesOf,
  describeParameters,
  enterFunction,
  type Heading,
  idOf,
  lowerClosure,
  synthesise,
} from "./functions.ts";
import { keyOfMember } from "./literals.ts";
import { hasTag } from "./native.ts";
import { lowerBlock, lowerOrUndefined } from "./statements.ts";
import { baseClassOf, hasModifier, inferredName, isFunction, isStatic } from "./syntax.ts";
import {
  bindingDeclaredBy,
  enterClassExpression,
  initialise,
  readVariable,
  registerOf,
} from "./variables.ts";

function isField(member: ts.ClassElement): member is ts.PropertyDeclaration {
  const isErased =
    hasModifier(member, ts.SyntaxKind.DeclareKeyword) || hasModifier(member, ts.SyntaxKind.AbstractKeyword);
  return ts.isPropertyDeclaration(member) && !isErased;
}

function isMethod(member: ts.ClassElement): member is ts.MethodDeclaration | ts.AccessorDeclaration {
  return isFunction(member) && !ts.isConstructorDeclaration(member);
}

function constructorOf(node: ts.ClassLikeDeclaration): ts.ConstructorDeclaration | undefined {
  return node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
}

function parameterPropertiesOf(node: ts.ClassLikeDeclaration): ts.ParameterPropertyDeclaration[] {
  return (
    constructorOf(node)?.parameters.filter((each) => ts.isParameterPropertyDeclaration(each, each.parent)) ??
    []
  );
}

/** In the runtime, a field with the tag `@inherited` lies on the prototype, as an error's `name` does. */
function isInherited(cx: Context, field: ts.PropertyDeclaration): boolean {
  return cx.module.role === "runtime" && hasTag(field, "inherited");
}

function instanceFieldsOf(cx: Context, node: ts.ClassLikeDeclaration): ts.PropertyDeclaration[] {
  return node.members.filter(isField).filter((member) => !isStatic(member) && !isInherited(cx, member));
}

function checkName(cx: Context, name: ts.PropertyName): void {
  if (!ts.isComputedPropertyName(name)) return;
  const key = cx.names.declaredKeyOf(name);
  if (key === undefined) return;
  const { code } = cx;
  const left = callHook(cx, name, "toText", lowerExpression(cx, name.expression));
  const agrees = code.newLabel();
  code.leaveIf(name, code.emit(name, { op: "same", left, right: code.constant(name, key) }), agrees);
  code.panic(name, "this member's name is not what its type says");
  code.start(agrees);
}

export function lowerClass(cx: Context, node: ts.ClassLikeDeclaration): Reg {
  const { code } = cx;
  const keyOf = (member: ts.NamedDeclaration): Key => keyOfMember(cx, member as ts.ClassElement)!;
  if (ts.isClassExpression(node)) enterClassExpression(cx, node);
  const base = baseClassOf(node);
  const inherits = base ? { parent: lowerExpression(cx, base) } : {};
  for (const member of node.members) if (isField(member) || isMethod(member)) checkName(cx, member.name);
  const methods = node.members.filter(isMethod);
  const members = methods
    .filter((each) => !isStatic(each))
    .map((each) => ({ key: keyOf(each), value: lowerClosure(cx, each) }));
  const declared = node.members.filter(isField);
  for (const field of declared.filter((each) => !isStatic(each))) {
    members.push(...accessorsOf(cx, field));
    if (isInherited(cx, field))
      members.push({ key: keyOf(field), value: lowerExpression(cx, field.initializer!) });
  }
  const fields = [
    ...parameterPropertiesOf(node).map(keyOf),
    ...instanceFieldsOf(cx, node).map((field) => storageKeyOf(cx, field)),
  ];
  const fn = lowerConstructor(cx, node);
  const object = code.emit(node, {
    op: "class",
    fn,
    captures: capturesOf(cx, node),
    ...inherits,
    members,
    fields,
  });
  initialise(
    cx,
    node,
    ts.isClassExpression(node) ? cx.scopes.bindingOf(node) : bindingDeclaredBy(cx, node),
    object,
  );

  const define = (member: ts.ClassElement, key: Key, value: Reg): void =>
    code.effect(member, { op: "define", object, key, value });
  for (const method of methods.filter(isStatic)) define(method, keyOf(method), lowerClosure(cx, method));
  for (const field of declared.filter(isStatic))
    for (const { key, value } of accessorsOf(cx, field)) define(field, key, value);
  for (const member of node.members) {
    if (ts.isClassStaticBlockDeclaration(member)) lowerBlock(cx, member.body);
    else if (isField(member) && isStatic(member))
      define(member, storageKeyOf(cx, member), lowerOrUndefined(cx, member, member.initializer));
  }
  return object;
}

/** A derived class with no constructor passes on what its parent takes, and makes no array if that is known. */
function inheritedParameters(cx: Context, base: ts.Expression): Omit<Heading, "id" | "name"> {
  const signatures = cx.types.typeOf(base).getConstructSignatures();
  const isOpen = ({ declaration }: ts.Signature): boolean =>
    declaration !== undefined && ts.hasRestParameter(declaration);
  const isNamedClass = cx.names.referentOf(base)?.kind === "library" || isClassDeclaration(cx, base);
  if (!isNamedClass || signatures.length === 0 || signatures.some(isOpen))
    return { parameters: 1, rest: true, generic: true };
  const generic = signatures.some(
    ({ declaration }) =>
      declaration && describeParameters(cx, declaration as ts.SignatureDeclaration).generic,
  );
  return { parameters: Math.max(...signatures.map(({ parameters }) => parameters.length)), generic };
}

function isClassDeclaration(cx: Context, node: ts.Expression): boolean {
  const referent = cx.names.referentOf(node);
  return referent?.kind === "variable" && ts.isClassDeclaration(referent.declaration);
}

function lowerConstructor(outer: Context, node: ts.ClassLikeDeclaration): FunctionId {
  const written = constructorOf(node);
  const base = baseClassOf(node);
  const name = inferredName(node);
  const parameters = written
    ? describeParameters(outer, written)
    : base
      ? { ...inheritedParameters(outer, base), length: 0 }
      : {};
  const generic = parameters.generic || node.typeParameters !== undefined;
  const heading = {
    id: `${idOf(outer, node)} new`,
    name,
    traceName: `new ${name || "<anonymous>"}`,
    ...parameters,
    generic,
  };
  return synthesise(outer, written ?? node, heading, (cx) => {
    const stub = cx.stubs.get(node);
    if (stub !== undefined) return cx.code.panic(node, stub);
    enterFunction(cx, node);
    const receiver = registerOf(cx, cx.scopes.receiverOf(node));
    const defineAll = (): void => {
      defineFields(cx, node, receiver);
      defineParameterProperties(cx, node, receiver);
    };
    if (written && base) {
      cx.afterSuper = defineAll;
      bindParameters(cx, written);
    } else if (written) {
      defineFields(cx, node, receiver);
      bindParameters(cx, written);
      defineParameterProperties(cx, node, receiver);
    } else {
      if (base) callParent(cx, node, receiver, heading);
      defineAll();
    }
    if (written) lowerBlock(cx, written.body!);
  });
}

function callParent(cx: Context, at: ts.Node, receiver: Reg, { parameters = 0, rest }: Heading): void {
  const callee = cx.code.emit(at, { op: "get", object: CALLEE, key: PARENT });
  const args = Array.from({ length: parameters }, (_, index) => FIRST_PARAMETER + index);
  cx.code.effect(at, { op: "call", callee, receiver, args, ...(rest ? { spread: true } : {}) });
}

/** Declaring a field again, with no initialiser, wipes what the parent's constructor put there. */
function redeclares(cx: Context, node: ts.ClassLikeDeclaration, key: Key): boolean {
  const base = baseClassOf(node);
  const inherited = base && cx.types.typeOf(base.parent).getProperty(key)?.valueDeclaration;
  return inherited !== undefined && !hasModifier(inherited, ts.SyntaxKind.AbstractKeyword);
}

function defineFields(cx: Context, node: ts.ClassLikeDeclaration, object: Reg): void {
  for (const field of instanceFieldsOf(cx, node)) {
    const key = storageKeyOf(cx, field);
    if (!field.initializer && !redeclares(cx, node, key)) continue;
    cx.code.effect(field.name, {
      op: "define",
      object,
      key,
      value: lowerOrUndefined(cx, field, field.initializer),
    });
  }
}

function defineParameterProperties(cx: Context, node: ts.ClassLikeDeclaration, object: Reg): void {
  for (const parameter of parameterPropertiesOf(node)) {
    const value = readVariable(cx, parameter.name, cx.scopes.bindingOf(parameter));
    cx.code.effect(parameter.name, { op: "define", object, key: cx.names.keyOf(parameter.name)!, value });
  }
}
