// The members of a class, by kind.
import ts from "typescript";
import type { Context } from "./context.ts";
import { hasTag } from "./native.ts";
import { hasModifier, isFunction, isStatic } from "./syntax.ts";

export function isField(member: ts.ClassElement): member is ts.PropertyDeclaration {
  const isErased =
    hasModifier(member, ts.SyntaxKind.DeclareKeyword) || hasModifier(member, ts.SyntaxKind.AbstractKeyword);
  return ts.isPropertyDeclaration(member) && !isErased;
}

export function isMethod(member: ts.ClassElement): member is ts.MethodDeclaration | ts.AccessorDeclaration {
  return isFunction(member) && !ts.isConstructorDeclaration(member);
}

export function constructorOf(node: ts.ClassLikeDeclaration): ts.ConstructorDeclaration | undefined {
  return node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
}

export function parameterPropertiesOf(node: ts.ClassLikeDeclaration): ts.ParameterPropertyDeclaration[] {
  return (
    constructorOf(node)?.parameters.filter((each) => ts.isParameterPropertyDeclaration(each, each.parent)) ??
    []
  );
}

/** In the runtime, a field with the tag `@inherited` lies on the prototype, as an error's `name` does. */
export function isInherited(cx: Context, field: ts.PropertyDeclaration): boolean {
  return cx.module.role === "runtime" && hasTag(field, "inherited");
}

export function instanceFieldsOf(cx: Context, node: ts.ClassLikeDeclaration): ts.PropertyDeclaration[] {
  return node.members.filter(isField).filter((member) => !isStatic(member) && !isInherited(cx, member));
}

/** Whether a member's name is known only once its class is made. */
export function hasVaryingName({ names }: Context, { name }: ts.ClassElement): boolean {
  return name !== undefined && names.keyOf(name) === undefined;
}

/** The fields that an instance has from the start. From the first whose name varies, each is added in its turn. */
export function shapedFieldsOf(cx: Context, node: ts.ClassLikeDeclaration): ts.PropertyDeclaration[] {
  const fields = instanceFieldsOf(cx, node);
  const varying = fields.findIndex((field) => hasVaryingName(cx, field));
  return varying < 0 ? fields : fields.slice(0, varying);
}
