// Namespaces, and modules seen as objects. Their members are mostly resolved where they are named.
import ts from "typescript";
import { FIRST_PARAMETER, type Key, type Reg } from "../../analysis/hir/hir.ts";
import { getterKey, setterKey } from "../../analysis/hir/keys.ts";
import type { Context } from "./context.ts";
import { readReferent } from "./expressions.ts";
import { synthesise } from "./functions.ts";
import { isReassignable } from "./names.ts";
import { lowerOnce } from "./once.ts";
import { enterHoistingScope, lowerStatement } from "./statements.ts";
import { readVariable, writeVariable } from "./variables.ts";

export function lowerNamespace(cx: Context, node: ts.ModuleDeclaration): void {
  const { body } = node;
  if (body && ts.isModuleDeclaration(body)) lowerNamespace(cx, body);
  if (!body || !ts.isModuleBlock(body)) return;
  enterHoistingScope(cx, body, body.statements);
  for (const statement of body.statements) lowerStatement(cx, statement);

  // A namespace that extends a class, a function or an enum also puts its members on that object.
  const symbol = cx.names.checker.getSymbolAtLocation(node.name)!;
  const merged = cx.names.describe(symbol);
  if (merged?.kind !== "variable" || symbol.declarations!.findLast(ts.isModuleDeclaration) !== node) return;
  const object = readVariable(cx, node.name, cx.scopes.bindingOf(merged.declaration));
  for (const { key, value } of membersOf(cx, node, symbol))
    cx.code.effect(node, { op: "define", object, key, value });
}

export function readNamespace(cx: Context, at: ts.Node, symbol: ts.Symbol): Reg {
  const declaration = symbol.valueDeclaration!;
  const name = `${cx.names.moduleOf(declaration.getSourceFile()).name}:namespace ${declaration.end}`;
  return lowerOnce(cx, at, ts.isSourceFile(declaration) ? `${name} of the file` : name, () =>
    cx.code.emit(at, { op: "object", site: cx.code.site({}), parts: membersOf(cx, at, symbol) }),
  );
}

/** A namespace's members as properties. Those that can change are accessors, which only read in a module. */
function membersOf(cx: Context, at: ts.Node, namespace: ts.Symbol): { key: Key; value: Reg }[] {
  const members = cx.names.checker.getExportsOfModule(namespace);
  const isModule = namespace.declarations?.some(ts.isSourceFile);
  // The checker lists functions first, where a namespace gets its members in the order that they are written.
  const placeOf = (member: ts.Symbol): number => member.declarations?.[0].pos ?? 0;
  members.sort((a, b) => (isModule ? (a.name < b.name ? -1 : 1) : placeOf(a) - placeOf(b)));
  return members.flatMap((member) => {
    const { name } = member;
    const referent = member.flags & ts.SymbolFlags.ClassMember ? undefined : cx.names.describe(member);
    if (referent?.kind === "namespace" || referent?.kind === "commonjs")
      return [{ key: name, value: readReferent(cx, at, referent) }];
    if (referent?.kind !== "variable" || referent.symbol.flags & ts.SymbolFlags.ConstEnum) return [];
    const { declaration } = referent;
    if (!isReassignable(declaration)) return [{ key: name, value: readReferent(cx, at, referent) }];
    const closure = (role: string, parameters: number, body: (inner: Context) => Reg | void): Reg => {
      const id = `${cx.names.globalName(declaration)} ${role} in ${cx.module.name}`;
      return cx.code.emit(at, {
        op: "closure",
        fn: synthesise(cx, at, { id, name, parameters }, body),
        captures: [],
      });
    };
    const getter = {
      key: getterKey(name),
      value: closure("getter", 0, (inner) => readReferent(inner, at, referent)),
    };
    if (isModule) return [getter];
    const write = (inner: Context): void =>
      writeVariable(inner, at, cx.scopes.bindingOf(declaration), FIRST_PARAMETER);
    return [getter, { key: setterKey(name), value: closure("setter", 1, write) }];
  });
}
