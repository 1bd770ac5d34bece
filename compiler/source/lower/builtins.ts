// Calls that become operations of the IR instead of calls.
import ts from "typescript";
import type { Intrinsic } from "../../contract/intrinsics.ts";
import { layout } from "../../contract/layout.ts";
import { type BinaryOperator, Kind, type Reg, type UnaryOperator } from "../../analysis/hir/hir.ts";
import { ITERATOR } from "../../analysis/hir/keys.ts";
import { libraryVariant, lowerArguments } from "./calls.ts";
import { lowerRequire } from "./commonjs.ts";
import { callHook, type Context, LoweringError } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { givesGlobalObject, readGlobalObject } from "./global-object.ts";
import { importedFile } from "./imports.ts";
import { useOf } from "./missing.ts";
import { nativeSignatureOf } from "./native.ts";
import { power } from "./operators.ts";
import { lowerObjectBuiltin } from "./prototypes.ts";
import { lowerObjectOf, isSuper } from "./references.ts";
import { unwrap, type Access } from "./syntax.ts";

const UNARY = new Set(
  ["floor", "ceil", "trunc", "abs", "sqrt", "fround", "clz32"].map((name) => `Math.${name}`),
);
const FOLDING = new Set(["Math.min", "Math.max", "Math.imul"]);

export function lowerBuiltinCall(cx: Context, node: ts.CallExpression): Reg | undefined {
  const { code, names } = cx;
  const callee = unwrap(node.expression);
  const values = (): Reg[] => node.arguments.map((argument) => lowerExpression(cx, argument));
  const required = importedFile(names, names.importOf(node));
  if (required) return lowerRequire(cx, node, required);
  if (givesGlobalObject(cx, callee)) return readGlobalObject(cx, node);
  const referent = names.referentOf(callee);
  if (referent?.kind === "intrinsic") return lowerIntrinsic(cx, node, referent.name);
  const method =
    ts.isPropertyAccessExpression(callee) && !referent && !isSuper(callee.expression)
      ? callee.name.text
      : undefined;
  // The library's types say which of its calls are of functions.
  if (cx.module.role === "runtime" && (method === "call" || method === "apply")) {
    const member = cx.checker.getSymbolAtLocation(callee);
    if (member && !names.isDeclaredByLibrary(member)) return undefined;
  }
  if (method === "call" && cx.module.role === "runtime")
    return lowerCallWithReceiver(cx, node, lowerObjectOf(cx, callee as Access), node.arguments);
  if (node.arguments.some(ts.isSpreadElement)) return undefined;
  if (
    (method === "call" || method === "apply") &&
    !node.questionDotToken &&
    !(ts.isOptionalChain(callee) && callee !== node.expression)
  )
    return lowerCallOrApply(cx, node, callee as ts.PropertyAccessExpression);
  const native = names.nativeOf(callee);
  if (native)
    return code.emit(node, { op: "native", signature: nativeSignatureOf(cx, native)!, args: values() });
  if (!ts.isPropertyAccessExpression(callee)) return undefined;
  return (
    lowerMath(cx, node, callee) ?? lowerObjectBuiltin(cx, node, callee) ?? lowerArrayBuiltin(cx, node, callee)
  );
}

function lowerIntrinsic(cx: Context, node: ts.CallExpression, name: Intrinsic): Reg {
  const [first, ...rest] = node.arguments;
  if (name === "callWith") return lowerCallWithReceiver(cx, node, lowerExpression(cx, first), rest);
  if (name === "isList")
    return cx.code.emit(node, { op: "isList", value: lowerExpression(cx, first), method: ITERATOR });
  if (name === "blob") {
    return cx.code.emit(node, {
      op: "blob",
      bytes: cx.module.blobs![Number(cx.names.constantOf(first)?.value)],
    });
  }
  if (name === "layout" && !Object.hasOwn(layout, String(cx.names.constantOf(first)?.value)))
    throw new LoweringError(node, `the layout has no ${first.getText()}`);
  const args = node.arguments.map((each) => lowerExpression(cx, each));
  // A cast can hand the library anything, and an intrinsic reads its argument's memory as it finds it.
  const [subject] = cx.types.typeOf(node.expression).getCallSignatures()[0].parameters;
  const type = subject && cx.checker.getTypeOfSymbol(subject);
  const kinds = type && cx.checker.isArrayType(type) ? Kind.Array : type && cx.types.kindsOfType(type);
  if ((kinds === Kind.Array || kinds === Kind.String) && !cx.names.constantOf(first)) {
    const message = `a value was used as ${kinds === Kind.Array ? "an array" : "a string"}, but is not one`;
    cx.code.effect(node, { op: "expect", value: args[0], kinds, message, error: "TypeError" });
  }
  return cx.code.emit(node, { op: "intrinsic", name, args });
}

function lowerMath(
  cx: Context,
  node: ts.CallExpression,
  callee: ts.PropertyAccessExpression,
): Reg | undefined {
  const member = cx.names.libraryMemberOf(callee) ?? "";
  const at = callee.name;
  const count = node.arguments.length;
  const values = (): readonly Reg[] => lowerArguments(cx, node, node.arguments).args;
  const propagates = (): boolean => !/imul|clz32/.test(member) && useOf(cx, node) === "tested";
  if (UNARY.has(member) && count === 1)
    return cx.code.emit(at, {
      op: "unary",
      operator: at.text as UnaryOperator,
      value: values()[0],
      propagates: propagates(),
    });
  if (FOLDING.has(member) && (member === "Math.imul" ? count === 2 : count >= 2)) {
    const operator = at.text as BinaryOperator;
    return values().reduce((left, right) =>
      cx.code.emit(at, { op: "arith", operator, left, right, propagates: propagates() }),
    );
  }
  if (member !== "Math.pow" || count !== 2) return undefined;
  const [base, exponent] = values();
  return power(cx, at, base, exponent, node.arguments[1]);
}

function lowerArrayBuiltin(
  cx: Context,
  node: ts.CallExpression,
  callee: ts.PropertyAccessExpression,
): Reg | undefined {
  if (node.arguments.length !== 1) return undefined;
  const [argument] = node.arguments;
  if (cx.names.libraryMemberOf(callee) === "Array.isArray") {
    // In the standard, that prototype is an empty array.
    if (cx.names.libraryMemberOf(argument) === "Array.prototype") return cx.code.constant(node, true);
    return cx.code.is(callee.name, lowerExpression(cx, argument), Kind.Array);
  }
  // `new Array(n).fill(v)` is made in one step, so that the array is never seen to have holes.
  const made = unwrap(callee.expression);
  if (callee.name.text !== "fill" || !(ts.isNewExpression(made) || ts.isCallExpression(made)))
    return undefined;
  if (!cx.names.isLibrary(made.expression, "Array") || made.arguments?.length !== 1) return undefined;
  const [length] = made.arguments;
  if (ts.isSpreadElement(length)) return undefined;
  return callHook(cx, made, "filledArray", lowerExpression(cx, length), lowerExpression(cx, argument));
}

/** `callee.call(…nodes)`. */
function lowerCallWithReceiver(
  cx: Context,
  at: ts.Node,
  callee: Reg,
  [first, ...rest]: readonly ts.Expression[],
): Reg {
  const receiver = lowerExpression(cx, first);
  return cx.code.emit(at, { op: "call", callee, receiver, ...lowerArguments(cx, at, rest) });
}

/** `f.call(…)` and `f.apply(…)` are calls of `f`, wherever flow finds that they are the library's methods. */
function lowerCallOrApply(cx: Context, node: ts.CallExpression, method: ts.PropertyAccessExpression): Reg {
  const { code } = cx;
  const at = method.name;
  const callee = libraryVariant(cx, method.expression, "call") ?? lowerObjectOf(cx, method);
  const found =
    cx.module.role === "program" ? code.emit(at, { op: "get", object: callee, key: at.text }) : undefined;
  const values = node.arguments.map((argument) => lowerExpression(cx, argument));
  // Passing `arguments` on as it is keeps what flow knows of each of its elements.
  const isArguments =
    node.arguments.length > 1 && cx.names.referentOf(node.arguments[1])?.kind === "arguments";
  const listOf = (list: Reg): Reg => {
    const copy = (): Reg => callHook(cx, at, "listOfArguments", list);
    return isArguments ? code.choose(at, code.is(at, list, Kind.Array), () => list, copy) : copy();
  };
  const direct = (): Reg => {
    const [receiver, ...args] = values;
    if (at.text === "call" || args.length === 0) return code.emit(at, { op: "call", callee, receiver, args });
    return code.emit(at, {
      op: "call",
      callee,
      receiver,
      args: [listOf(args[0])],
      spread: true,
    });
  };
  if (found === undefined) return direct();
  const standard = code.emit(at, {
    op: "getGlobal",
    name: cx.runtime.hooks.get(at.text === "call" ? "callMethod" : "applyMethod")!,
  });
  return code.choose(at, code.emit(at, { op: "same", left: found, right: standard }), direct, () =>
    code.emit(at, { op: "call", callee: found, receiver: callee, args: values }),
  );
}
