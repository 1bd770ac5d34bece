// The text and the `name` of a function or a class. The name is its own, or that of what it initialises.
import ts from "typescript";
import type { Reg } from "../../analysis/hir/hir.ts";
import { isSymbolKey, runtimeKey } from "../../analysis/hir/keys.ts";
import { callHook, type Context } from "./context.ts";
import { isAssignment, isFunction, unwrap, wrapped } from "./syntax.ts";

type Nameable = ts.FunctionLikeDeclaration | ts.ClassLikeDeclaration;

function textOf({ names }: Context, name: ts.PropertyName): string {
  if (!ts.isComputedPropertyName(name)) return name.text;
  const key = names.keyOf(name) ?? "";
  return isSymbolKey(key) ? `[${key.slice(key.indexOf(" ") + 1)}]` : key;
}

const prefixOf = (node: ts.Node): string =>
  ts.isGetAccessor(node) ? "get " : ts.isSetAccessor(node) ? "set " : "";

export function nameOf(cx: Context, node: Nameable): string {
  if (node.name) return prefixOf(node) + textOf(cx, node.name);
  const value = wrapped(node);
  const parent = value.parent as ts.Node & { name?: ts.Node; initializer?: ts.Node };
  if (ts.isExportAssignment(parent) || ts.isSourceFile(parent)) return "default";
  if (isAssignment(parent)) return ts.isIdentifier(parent.left) ? parent.left.text : "";
  const name = parent.initializer === value ? parent.name : undefined;
  return name && ts.isPropertyName(name) ? textOf(cx, name) : "";
}

/** What Node's stack traces call a function that has no name, as in `Stack.prototype.push = function () {}`. */
export function assignedNameOf(node: ts.Node): string | undefined {
  const { parent } = wrapped(node);
  const target = isAssignment(parent) ? parent.left.getText().replace(".prototype.", ".") : "";
  return /^[\w$.]+$/.test(target) ? target : undefined;
}

export function sourceTextOf({ module }: Context, node: Nameable): string | undefined {
  return module.role === "program"
    ? node.getText().replace(/^((export|default|static)\s+(?!\())*/, "")
    : undefined;
}

/** Keeps these properties of a function out of `Object.keys` and the like. */
export function leaveUnlisted({ code }: Context, at: ts.Node, object: Reg, keys: readonly string[]): void {
  const value = code.constant(at, keys.map((key) => `[${key}]`).join(""));
  code.effect(at, { op: "define", object, key: runtimeKey("$unlisted"), value });
}

/** Names `value` after a key that was computed, if it is a method or a function that has no name. */
export function nameAfterKey(cx: Context, source: ts.Node | undefined, value: Reg, key: Reg): void {
  const node = source && ts.isExpression(source) ? unwrap(source) : source;
  if (!node || !isFunction(node) || (ts.isFunctionExpression(node) && node.name)) return;
  const name = callHook(cx, node, "functionNameFor", key, cx.code.constant(node, prefixOf(node)));
  cx.code.effect(node, { op: "define", object: value, key: "name", value: name });
  leaveUnlisted(cx, node, value, ["name"]);
}
