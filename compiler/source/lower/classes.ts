// Classes: a constructor, a prototype of members, and then the statics in order.
import ts from "typescript";
import { type Key, type Reg, typeError } from "../../analysis/hir/hir.ts";
import { PROTOTYPE } from "../../analysis/hir/keys.ts";
import { accessorsOf, storageKeyOf } from "./accessor-fields.ts";
import {
  hasVaryingName,
  isField,
  isInherited,
  isMethod,
  parameterPropertiesOf,
  shapedFieldsOf,
} from "./class-syntax.ts";
import { defineField, lowerConstructor, nameKeyOf } from "./constructors.ts";
import { callHook, type Context } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { leaveUnlisted, nameAfterKey } from "./function-names.ts";
import { capturesOf, lowerClosure } from "./functions.ts";
import { defineVaryingAccessor, keyOfMember } from "./literals.ts";
import { originalKeyOf, privateKeyOf, privateMethodsOf } from "./private-names.ts";
import { lowerBlock } from "./statements.ts";
import { baseClassOf, isPrivate, isStatic, mayRepeat } from "./syntax.ts";
import { bindingDeclaredBy, enterClassExpression, initialise } from "./variables.ts";

/** Evaluates the computed names in order. It gives those that vary, and checks those that were inferred from a literal type. */
function lowerNames(cx: Context, node: ts.ClassLikeDeclaration): Map<ts.ClassElement, Reg> {
  const { code } = cx;
  const varying = new Map<ts.ClassElement, Reg>();
  for (const member of node.members.filter((each) => isField(each) || isMethod(each))) {
    const { name } = member;
    if (!ts.isComputedPropertyName(name) || cx.names.constantKeyOf(name.expression) !== undefined) continue;
    const left = callHook(cx, name, "toPropertyKey", lowerExpression(cx, name.expression));
    if (hasVaryingName(cx, member)) {
      varying.set(member, left);
      continue;
    }
    const [right, agrees] = [code.constant(name, cx.names.keyOf(name)), code.newLabel()];
    code.leaveIf(name, code.emit(name, { op: "same", left, right }), agrees);
    code.fail(name, "this member's name is not what its type says");
    code.start(agrees);
  }
  return varying;
}

/** A method goes among the computed keys of its holder. A field's name is kept on the class until it is needed. */
function defineVaryingMember(cx: Context, type: Reg, member: ts.ClassElement, index: Reg): void {
  const { code } = cx;
  if (!isMethod(member))
    return code.effect(member, { op: "define", object: type, key: nameKeyOf(member), value: index });
  const object = isStatic(member) ? type : code.emit(member, { op: "get", object: type, key: PROTOTYPE });
  if (ts.isAccessor(member)) return defineVaryingAccessor(cx, member, object, index);
  const value = lowerClosure(cx, member);
  nameAfterKey(cx, member, value, index);
  code.effect(member, { op: "setKeyed", object, index, value });
}

export function lowerClass(cx: Context, node: ts.ClassLikeDeclaration): Reg {
  const { code } = cx;
  const keyOf = (member: ts.NamedDeclaration): Key =>
    (isPrivate(member) ? privateKeyOf : keyOfMember)(cx, member as ts.ClassElement)!;
  if (ts.isClassExpression(node)) enterClassExpression(cx, node);
  const base = baseClassOf(node);
  const inherits = base ? { parent: lowerExpression(cx, base) } : {};
  const varying = lowerNames(cx, node);
  if (node.members.some((each) => each.name && isStatic(each) && cx.names.keyOf(each.name) === "prototype"))
    code.fail(node, typeError("Classes may not have a static property named 'prototype'"));
  const methods = node.members.filter(isMethod).filter((each) => !varying.has(each));
  const members = methods
    .filter((each) => !isStatic(each))
    .map((each) => ({
      key: isPrivate(each) ? originalKeyOf(cx, each) : keyOf(each),
      value: lowerClosure(cx, each),
    }));
  const declared = node.members.filter(isField);
  for (const field of declared.filter((each) => !isStatic(each))) {
    members.push(...accessorsOf(cx, field));
    if (isInherited(cx, field))
      members.push({ key: keyOf(field), value: lowerExpression(cx, field.initializer!) });
  }
  const isOnInstance = (member: ts.ClassElement): boolean => !isPrivate(member) || !mayRepeat(node);
  const fields = [
    ...privateMethodsOf(node).filter(isOnInstance).map(keyOf),
    ...parameterPropertiesOf(node).map(keyOf),
    ...shapedFieldsOf(cx, node)
      .filter(isOnInstance)
      .map((field) => storageKeyOf(cx, field)),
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
  for (const [member, name] of varying) defineVaryingMember(cx, object, member, name);
  // Of the library's classes, no static is enumerable.
  const isUnlisted = (field: ts.PropertyDeclaration): boolean =>
    cx.standard.has(node) || ts.isAutoAccessorPropertyDeclaration(field);
  const unlisted = [...methods, ...declared.filter(isUnlisted)].filter(isStatic);
  if (unlisted.length > 0)
    leaveUnlisted(
      cx,
      node,
      object,
      unlisted.map(({ name }) => cx.names.keyOf(name)!),
    );
  for (const member of node.members) {
    if (ts.isClassStaticBlockDeclaration(member)) lowerBlock(cx, member.body);
    else if (isField(member) && isStatic(member)) defineField(cx, member, object, object);
  }
  return object;
}
