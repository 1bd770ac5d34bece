// `globalThis`: an object with a getter for each global of the library, so that only those read are in the image.
import ts from "typescript";
import { type ObjectPart, type Reg, THIS } from "../../analysis/hir/hir.ts";
import { getterKey } from "../../analysis/hir/keys.ts";
import type { Context } from "./context.ts";
import { readLibrary } from "./expressions.ts";
import { leaveUnlisted } from "./function-names.ts";
import { synthesise } from "./functions.ts";
import { GLOBAL_OBJECT } from "./names.ts";
import { lowerAtStart } from "./once.ts";

/** Whether it is `Function("return this")`, which packages older than `globalThis` call to find that. */
export function givesGlobalObject({ names }: Context, node: ts.Node): boolean {
  if (!ts.isCallOrNewExpression(node) || !names.isLibrary(node.expression, "Function")) return false;
  return node.arguments?.length === 1 && names.constantOf(node.arguments[0])?.value === "return this";
}

export function readGlobalObject(outer: Context, at: ts.Node): Reg {
  return lowerAtStart(outer, at, `:${GLOBAL_OBJECT}`, (cx) => {
    const names = [...cx.runtime.globals.keys(), GLOBAL_OBJECT].filter(
      (name) => !/^(call|new)[A-Z]/.test(name),
    );
    const parts = names.map((name): ObjectPart => {
      const fn = synthesise(cx, at, { id: `${GLOBAL_OBJECT}.${name}`, name }, (inner) =>
        name === GLOBAL_OBJECT ? THIS : readLibrary(inner, at, name),
      );
      return { key: getterKey(name), value: cx.code.emit(at, { op: "closure", fn, captures: [] }) };
    });
    const object = cx.code.emit(at, { op: "object", site: cx.code.site(at), parts });
    leaveUnlisted(cx, at, object, names);
    return object;
  });
}
