// `super(…)`, which gives a derived class's constructor its `this`.
import type ts from "typescript";
import { Kind, OBJECTS, referenceError, type Reg } from "../../analysis/hir/hir.ts";
import { ITERATOR, PARENT } from "../../analysis/hir/keys.ts";
import type { Arguments } from "./calls.ts";
import { lowerFieldDefiner } from "./constructors.ts";
import type { Context } from "./context.ts";
import { lowerInheritance } from "./prototypes.ts";
import { readParentClass } from "./references.ts";
import { mayPrecedeSuperCall, thisContainerOf } from "./syntax.ts";
import { readBoundThis, readReceiver, readVariable, writeVariable } from "./variables.ts";

export function lowerSuperCall(cx: Context, node: ts.CallExpression, lowerArgs: () => Arguments): Reg {
  const { code, scopes } = cx;
  const callee = readParentClass(cx, node.expression);
  const args = lowerArgs();
  const own = readReceiver(cx, node.expression);
  const bound = scopes.boundThisAt(node);
  const construct = (receiver: Reg): Reg =>
    code.emit(node, { op: "call", callee, receiver, constructs: true, ...args });
  if (bound.references.length > 0) {
    // A second call runs the parent's constructor on another object, and only then throws.
    code.when(node, readVariable(cx, node, bound), () => {
      const isList = code.choose(
        node,
        code.is(node, own, Kind.Array),
        () => code.constant(node, true),
        () => code.emit(node, { op: "isList", value: own, method: ITERATOR }),
      );
      // Only `new` can make a list.
      code.choose(
        node,
        isList,
        () => code.emit(node, { op: "new", callee, ...args }),
        () => construct(lowerInheritance(cx, node, code.emit(node, { op: "get", object: own, key: PARENT }))),
      );
      code.fail(node, referenceError("Super constructor may only be called once"));
    });
  }
  const result = construct(own);
  const made =
    cx.replacement === undefined
      ? code.choose(
          node,
          code.is(node, result, OBJECTS),
          () => result,
          () => own,
        )
      : adoptReplacement(cx, node, own, result);
  writeVariable(cx, node, bound, made);
  if (cx.afterSuper) {
    cx.afterSuper();
  } else {
    const definer = lowerFieldDefiner(cx, thisContainerOf(node).parent as ts.ClassLikeDeclaration);
    const type = readVariable(cx, node, scopes.homeAt(node)!);
    code.emit(node, { op: "call", callee: definer, receiver: made, args: [type] });
  }
  return made;
}

/** Makes `this` whatever object the parent's constructor returned. */
export function adoptReplacement(
  { code, replacement }: Context,
  at: ts.Node,
  receiver: Reg,
  result: Reg,
): Reg {
  code.when(at, code.is(at, result, OBJECTS), () =>
    code.move(at, code.move(at, result, replacement), receiver),
  );
  return receiver;
}

/** What a derived class's constructor gives if it ends with no value. `at` is a return statement, or the body. */
export function constructedObject(cx: Context, at: ts.Node): Reg {
  if (!mayPrecedeSuperCall(at)) return cx.replacement!;
  const object = readBoundThis(cx, at);
  // An arrow function that calls `super` cannot reach the register.
  return cx.scopes.boundThisAt(at).storage === "register" ? cx.replacement! : object;
}

/** What it gives when it returns `value`. The constructor has ended, so it cannot catch what this throws. */
export function resultOfConstructor(cx: Context, at: ts.Node, value: Reg): Reg {
  const { code } = cx;
  // `Number` and its like are also called without `new`, and then give a primitive.
  if (cx.module.role === "runtime") return value;
  code.handler = undefined;
  code.enter(at);
  const message = "Derived constructors may only return object or undefined";
  code.effect(at, { op: "expect", value, kinds: OBJECTS | Kind.Undefined, message, error: "TypeError" });
  return code.choose(
    at,
    code.is(at, value, OBJECTS),
    () => value,
    () => constructedObject(cx, at),
  );
}
