// Reads and writes variables, wherever `scopes.ts` put them.
import ts from "typescript";
import { type GlobalName, type ObjectPart, referenceError, type Reg } from "../../analysis/hir/hir.ts";
import { hiddenKey } from "../../analysis/hir/keys.ts";
import { readModuleThis } from "./commonjs.ts";
import type { Context } from "./context.ts";
import { type Binding, isVar } from "./scopes.ts";
import { mayPrecedeSuperCall } from "./syntax.ts";

const VALUE = hiddenKey("value");
const READY = hiddenKey("ready");

const globalOf = (cx: Context, binding: Binding): GlobalName =>
  cx.names.globalName(binding.declaration as ts.Declaration);

/** The register that holds a variable's value, or its cell. */
export function registerOf(cx: Context, binding: Binding): Reg {
  if (!cx.registers.has(binding)) cx.registers.set(binding, cx.code.newRegister());
  return cx.registers.get(binding)!;
}

export function bindingDeclaredBy(cx: Context, declaration: ts.NamedDeclaration): Binding {
  return cx.scopes.bindingOf(cx.names.canonical(declaration));
}

/** A function has its value before any code that names it can run. So has a class expression, but for its own `extends`. */
function mayBeUninitialised({ storage, declaration, references }: Binding): boolean {
  if (storage !== "earlyCell" || ts.isFunctionDeclaration(declaration)) return false;
  return !ts.isClassExpression(declaration) || references.some(({ pos }) => pos < declaration.members.pos);
}

function makeCell(cx: Context, at: ts.Node, binding: Binding, value?: Reg): void {
  const parts: ObjectPart[] = [value === undefined ? { key: VALUE, blank: true } : { key: VALUE, value }];
  if (mayBeUninitialised(binding))
    parts.push({ key: READY, value: cx.code.constant(at, value !== undefined) });
  cx.code.emit(at, { op: "object", site: cx.code.site(binding), parts }, registerOf(cx, binding));
}

function cellOf(cx: Context, at: ts.Node, binding: Binding): Reg {
  const object = registerOf(cx, binding);
  if (mayBeUninitialised(binding)) {
    const isReady = cx.code.emit(at, { op: "get", object, key: READY });
    cx.code.failUnless(at, isReady, referenceError(`Cannot access '${at.getText()}' before initialization`));
  }
  return object;
}

/** Gives a `var` the value that it has from the start. A cell starts empty, which reads as undefined. */
export function hoist(cx: Context, at: ts.Node, binding: Binding, value: Reg): void {
  const { code } = cx;
  if (binding.storage === "global")
    code.effect(at, { op: "initGlobal", name: globalOf(cx, binding), value, hoisted: true });
  else if (binding.storage === "register") initialise(cx, at, binding, value);
  else code.emit(at, { op: "object", site: code.site(binding), parts: [] }, registerOf(cx, binding));
}

/** Makes the variables of a scope that exist before their declarations are reached. */
export function enterScope(
  cx: Context,
  scope: ts.Node,
  wanted: (binding: Binding) => boolean = () => true,
): void {
  for (const binding of cx.scopes.declaredIn(scope).filter(wanted)) {
    const at = binding.declaration;
    if (isVar(at)) hoist(cx, at, binding, cx.code.constant(at, undefined));
    else if (binding.storage === "earlyCell" && at !== scope) makeCell(cx, at, binding);
  }
}

/** The same for the name by which a class expression knows itself. */
export function enterClassExpression(cx: Context, node: ts.ClassExpression): void {
  const binding = cx.scopes.bindingOf(node);
  if (binding.storage === "earlyCell") makeCell(cx, node, binding);
}

/** Gives the next turn of a `for` loop its own copies of the variables that closures share. */
export function renewCells(cx: Context, loop: ts.ForStatement): void {
  for (const binding of cx.scopes.declaredIn(loop)) {
    const at = binding.declaration;
    if (binding.storage !== "register") makeCell(cx, at, binding, readVariable(cx, at, binding));
  }
}

export function initialise(cx: Context, at: ts.Node, binding: Binding, value: Reg): void {
  switch (binding.storage) {
    case "global":
      return cx.code.effect(at, { op: "initGlobal", name: globalOf(cx, binding), value });
    case "register":
      return void cx.code.move(at, value, registerOf(cx, binding));
    case "cell":
      return makeCell(cx, at, binding, value);
    case "earlyCell": {
      const object = registerOf(cx, binding);
      cx.code.effect(at, { op: "set", object, key: VALUE, value });
      if (!mayBeUninitialised(binding)) return;
      cx.code.effect(at, { op: "set", object, key: READY, value: cx.code.constant(at, true) });
    }
  }
}

export function readVariable(cx: Context, at: ts.Node, binding: Binding): Reg {
  if (binding.storage === "global") return cx.code.emit(at, { op: "getGlobal", name: globalOf(cx, binding) });
  if (binding.storage !== "register")
    return cx.code.emit(at, { op: "get", object: cellOf(cx, at, binding), key: VALUE });
  // The copy keeps its value if the variable changes before it is used, as in `f(i, i++)`.
  const register = registerOf(cx, binding);
  return binding.lastAssigned >= 0 || binding.stepped ? cx.code.move(at, register) : register;
}

export function writeVariable(cx: Context, at: ts.Node, binding: Binding, value: Reg): void {
  if (binding.storage === "global")
    cx.code.effect(at, { op: "setGlobal", name: globalOf(cx, binding), value });
  else if (binding.storage === "register") cx.code.move(at, value, registerOf(cx, binding));
  else cx.code.effect(at, { op: "set", object: cellOf(cx, at, binding), key: VALUE, value });
}

export function readThis(cx: Context, at: ts.Node): Reg {
  return mayPrecedeSuperCall(at) ? readBoundThis(cx, at) : readReceiver(cx, at);
}

/** `this` in a derived class's constructor, which throws until `super(…)` has returned. */
export function readBoundThis(cx: Context, at: ts.Node): Reg {
  const value = readVariable(cx, at, cx.scopes.boundThisAt(at));
  const message =
    "Must call super constructor in derived class before accessing 'this' or returning from derived constructor";
  cx.code.failUnless(at, value, referenceError(message));
  return value;
}

/** The object that a function was called on, or that a constructor is making. */
export function readReceiver(cx: Context, at: ts.Node): Reg {
  const binding = cx.scopes.thisAt(at);
  return binding ? readVariable(cx, at, binding) : readModuleThis(cx, at);
}
