// CommonJS modules. One is lowered as an ES module whose body runs when it is first required.
import type ts from "typescript";
import { type GlobalName, type Reg, type FunctionId } from "../../analysis/hir/hir.ts";
import { wrapperOf } from "./commonjs-syntax.ts";
import type { Context } from "./context.ts";
import { readReferent, lowerExpression } from "./expressions.ts";
import type { Binding } from "./scopes.ts";
import { NULLISH } from "./types.ts";
import { bindingDeclaredBy, hoist, readVariable } from "./variables.ts";

/** The globals that hold a module's body, as a function, and whether that has been called. */
function loaderOf({ names }: Context, file: ts.SourceFile): Record<"body" | "started", GlobalName> {
  const { name } = names.moduleOf(file);
  return { body: `${name}:module body`, started: `${name}:module started` };
}

/** Gives `exports` and the rest their first values, and says which variables those are. */
export function defineWrapper(cx: Context, file: ts.SourceFile, fn: FunctionId): Binding[] {
  const { code } = cx;
  const { body, started } = loaderOf(cx, file);
  code.effect(file, {
    op: "initGlobal",
    name: body,
    value: code.emit(file, { op: "closure", fn, captures: [] }),
  });
  code.effect(file, { op: "initGlobal", name: started, value: code.constant(file, false), hoisted: true });
  return wrapperOf(file).declarationList.declarations.map((declaration) => {
    const binding = bindingDeclaredBy(cx, declaration);
    hoist(cx, declaration, binding, lowerExpression(cx, declaration.initializer!));
    return binding;
  });
}

/** What `this` is at the top of a module. */
export function readModuleThis(cx: Context, at: ts.Node): Reg {
  if (cx.module.javascript !== "commonjs") return cx.code.constant(at, undefined);
  const [exports] = wrapperOf(at.getSourceFile()).declarationList.declarations;
  return readVariable(cx, at, bindingDeclaredBy(cx, exports));
}

/** Runs a module's body on the first `require`. Flow analysis recognises this pattern, and knows that it runs once. */
export function runOnce(cx: Context, at: ts.Node, file: ts.SourceFile): void {
  const { code } = cx;
  const [{ body, started }, end] = [loaderOf(cx, file), code.newLabel()];
  code.leaveIf(at, code.emit(at, { op: "getGlobal", name: started }), end);
  code.effect(at, { op: "setGlobal", name: started, value: code.constant(at, true) });
  code.effect(at, { op: "call", callee: code.emit(at, { op: "getGlobal", name: body }), args: [] });
  code.enter(at, end);
}

function readExports(cx: Context, at: ts.Node, file: ts.SourceFile): Reg {
  return readReferent(cx, at, cx.names.requiredFrom(file));
}

export function lowerRequire(cx: Context, at: ts.Node, file: ts.SourceFile): Reg {
  if (cx.names.moduleOf(file).javascript === "commonjs") runOnce(cx, at, file);
  return readExports(cx, at, file);
}

/** What an `import` takes from a CommonJS module: one of its exports, or all of them. */
export function readCommonJsImport(cx: Context, at: ts.Node, file: ts.SourceFile, name?: string): Reg {
  const { code } = cx;
  const object = readExports(cx, at, file);
  const read = (key: string): Reg => code.emit(at, { op: "get", object, key });
  if (name !== "default") return name === undefined ? object : read(name);
  // A module that was compiled from an ES module has a default export of its own.
  const marked = (unmarked: number): Reg => {
    code.leaveIf(at, code.is(at, object, NULLISH), unmarked);
    code.guard(at, read("__esModule"), unmarked);
    code.leaveIf(
      at,
      code.emit(at, { op: "not", value: code.emit(at, { op: "has", object, key: name }) }),
      unmarked,
    );
    return read(name);
  };
  return code.either(at, marked, () => object);
}
