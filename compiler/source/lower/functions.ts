// Functions and closures.
import ts from "typescript";
import {
  CALLEE,
  FIRST_PARAMETER,
  type FunctionId,
  type HirFunction,
  type Reg,
  THIS,
} from "../../analysis/hir/hir.ts";
import { captureKey, runtimeKey } from "../../analysis/hir/keys.ts";
import { bindArguments, parametersForArguments } from "./arguments.ts";
import { rejectingOnThrow } from "./async.ts";
import { Builder, positionOf, reachableBlocks } from "./builder.ts";
import { markPoint } from "./debug-points.ts";
import { type Context, type ModuleContext, invoke } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { assignedNameOf, nameOf, sourceTextOf } from "./function-names.ts";
import { lowerResumableBody, RESUME_PARAMETERS } from "./generators.ts";
import { lowerReturn } from "./jumps.ts";
import { isNative } from "./names.ts";
import { nativeSignatureOf } from "./native.ts";
import { assignElement } from "./patterns.ts";
import { convertArgument, convertReceiver } from "./standard-arguments.ts";
import { lowerBlock } from "./statements.ts";
import { hasModifier, isFunction, type Owner, parametersOf, runsAtOnce } from "./syntax.ts";
import { bindingDeclaredBy, enterScope, initialise, registerOf } from "./variables.ts";

/** What is known of a function before its body is lowered. */
export type Heading = Pick<HirFunction, "id" | "name"> &
  Partial<
    Pick<
      HirFunction,
      "traceName" | "text" | "hook" | "parameters" | "rest" | "restFrom" | "constructs" | "length" | "generic"
    >
  >;

export function idOf(cx: ModuleContext, node: ts.Node): FunctionId {
  const { line, column } = positionOf(node);
  return `${cx.module.name}:${line}:${column}`;
}

/** Adds a function that runs `body` and returns what it gives, unless it is there already. */
export function synthesise(
  module: ModuleContext,
  at: ts.Node,
  heading: Heading,
  body: (cx: Context) => Reg | void,
): FunctionId {
  const {
    id,
    name,
    traceName = name || "<anonymous>",
    parameters = 0,
    rest = false,
    generic = false,
  } = heading;
  if (module.functions.has(id)) return id;
  const code = new Builder(FIRST_PARAMETER + Math.max(parameters, RESUME_PARAMETERS));
  const fresh = { chainExit: undefined, generator: undefined, afterSuper: undefined, replacement: undefined };
  const cx: Context = {
    ...module,
    ...fresh,
    code,
    registers: new Map(),
    sites: new Map(),
    literalsGiven: new Map(),
    enclosures: [],
  };
  const value = body(cx) ?? code.constant(at, undefined);
  code.exit(at, { op: "return", value });
  const blocks = reachableBlocks(code.blocks, 0);
  const place = { file: module.module.name, ...positionOf(at) };
  module.functions.set(id, {
    id,
    name,
    traceName,
    ...place,
    text: heading.text,
    hook: heading.hook,
    parameters,
    rest,
    restFrom: heading.restFrom,
    length: heading.length,
    constructs: heading.constructs,
    untyped: module.module.javascript !== undefined,
    generic,
    registers: code.registers,
    blocks,
  });
  return id;
}

/** The registers, in the function that makes it, of what a closure captures. */
export function capturesOf(cx: Context, owner: Owner): Reg[] {
  return cx.scopes.capturesOf(owner).map((binding) => registerOf(cx, binding));
}

/** Puts `this`, the function itself and what it captured in reach. */
export function enterFunction(cx: Context, owner: Exclude<Owner, ts.SourceFile>): void {
  const { code, scopes } = cx;
  const self = scopes.selfBindingOf(owner);
  if (self) code.move(owner, CALLEE, registerOf(cx, self));
  const receiver = scopes.receiverOf(owner);
  if (receiver.references.length > 0 || ts.isClassLike(owner))
    code.move(owner, THIS, registerOf(cx, receiver));
  scopes.capturesOf(owner).forEach((binding, index) => {
    code.emit(owner, { op: "get", object: CALLEE, key: captureKey(index) }, registerOf(cx, binding));
  });
  enterScope(cx, owner);
}

export function bindParameters(cx: Context, node: ts.SignatureDeclaration): void {
  if (cx.standard.has(node) || (cx.module.role === "runtime" && ts.isGetAccessor(node)))
    convertReceiver(cx, node);
  const all = bindArguments(cx, node);
  parametersOf(node).forEach((parameter, index) => {
    const fetch = (): Reg => {
      if (all !== undefined && parameter.dotDotDotToken)
        return invoke(cx, parameter, all, "slice", cx.code.constant(parameter, index));
      return cx.standard.has(node)
        ? convertArgument(cx, parameter, FIRST_PARAMETER + index)
        : FIRST_PARAMETER + index;
    };
    assignElement(cx, { target: parameter.name, fallback: parameter.initializer }, fetch);
  });
}

export function describeParameters(cx: Context, node: ts.SignatureDeclaration): Omit<Heading, "id" | "name"> {
  const parameters = parametersOf(node);
  const holder = ts.isPropertyDeclaration(node.parent) ? node.parent.parent : node.parent;
  const generic =
    node.typeParameters !== undefined ||
    (ts.isClassLike(holder) && holder.typeParameters !== undefined) ||
    parameters.some((parameter) => cx.types.isCallable(cx.types.typeOf(parameter)));
  const firstDefault = parameters.findIndex(({ initializer }) => initializer);
  const rest = parameters.at(-1)?.dotDotDotToken !== undefined;
  const length = firstDefault < 0 ? parameters.length - Number(rest) : firstDefault;
  return { parameters: parameters.length, rest, length, generic, ...parametersForArguments(cx, node) };
}

function headingOf(cx: Context, node: ts.FunctionLikeDeclaration): Heading {
  const name = nameOf(cx, node);
  const holder = ts.isPropertyDeclaration(node.parent) ? node.parent.parent : node.parent;
  const className = ts.isClassLike(holder) ? nameOf(cx, holder) : "";
  const isConstructible =
    (ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node)) && runsAtOnce(node);
  const traceName = (className ? `${className}.${name}` : name) || assignedNameOf(node);
  return {
    id: idOf(cx, node),
    name,
    traceName,
    text: sourceTextOf(cx, node),
    constructs: isConstructible && cx.module.role === "program" ? "function" : undefined,
    hook: cx.hookOf.get(node),
    ...describeParameters(cx, node),
    ...cx.standard.get(node),
  };
}

export function lowerClosure(outer: Context, node: ts.FunctionLikeDeclaration): Reg {
  const heading = headingOf(outer, node);
  const isAsync = hasModifier(node, ts.SyntaxKind.AsyncKeyword);
  const kind = node.asteriskToken
    ? isAsync
      ? "asyncGenerator"
      : "generator"
    : isAsync
      ? "async"
      : undefined;
  const fn = synthesise(outer, node, heading, (cx) => {
    const stub = cx.stubs.get(node);
    if (stub !== undefined) return cx.code.fail(node, stub);
    if (!isFunction(node)) return lowerNativeBody(cx, node as ts.FunctionDeclaration);
    enterFunction(cx, node);
    if (kind === "async") rejectingOnThrow(cx, node, () => bindParameters(cx, node));
    else bindParameters(cx, node);
    const body = (): void => {
      if (ts.isBlock(node.body)) return lowerBlock(cx, node.body);
      markPoint(cx, node.body);
      lowerReturn(cx, node.body, lowerExpression(cx, node.body));
    };
    return kind ? lowerResumableBody(cx, node, heading, kind, body) : body();
  });
  const { code } = outer;
  const object = code.emit(node, { op: "closure", fn, captures: capturesOf(outer, node) });
  if (kind)
    code.effect(node, {
      op: "define",
      object,
      key: runtimeKey("$resumes"),
      value: code.constant(node, kind),
    });
  return object;
}

/** An assembly or C function needs a body of its own when it is used as a value. */
function lowerNativeBody(cx: Context, node: ts.FunctionDeclaration): Reg {
  const signature = nativeSignatureOf(cx, node);
  if (!signature) return cx.code.fail(node, `"${nameOf(cx, node)}" cannot be called as a native function`);
  return cx.code.emit(node, {
    op: "native",
    signature,
    args: node.parameters.map((_, index) => FIRST_PARAMETER + index),
  });
}

export function declareFunction(cx: Context, node: ts.FunctionDeclaration): void {
  initialise(cx, node, bindingDeclaredBy(cx, node), lowerClosure(cx, node));
}

/** Whether a statement of a module defines a function before any module runs. */
export function definesFunction(node: ts.Statement): node is ts.FunctionDeclaration {
  return ts.isFunctionDeclaration(node) && (node.body !== undefined || isNative(node));
}
