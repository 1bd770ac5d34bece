// `accessor x = 1` is a private field, with a getter and a setter.
import ts from "typescript";
import { FIRST_PARAMETER, type Key, type Reg, THIS } from "../../analysis/hir/hir.ts";
import { getterKey, hiddenKey, setterKey } from "../../analysis/hir/keys.ts";
import type { Context } from "./context.ts";
import { idOf, synthesise } from "./functions.ts";
import { isPrivate } from "./syntax.ts";

/** An `accessor` field with a private name behaves as a plain field, and is lowered as one. */
const hasAccessors = (field: ts.PropertyDeclaration): boolean =>
  ts.isAutoAccessorPropertyDeclaration(field) && !isPrivate(field);

/** Where a field of any kind keeps its value. */
export function storageKeyOf(cx: Context, field: ts.PropertyDeclaration): Key {
  return hasAccessors(field) ? hiddenKey(`accessor ${idOf(cx, field)}`) : cx.names.keyOf(field.name)!;
}

export function accessorsOf(cx: Context, field: ts.PropertyDeclaration): { key: Key; value: Reg }[] {
  if (!hasAccessors(field)) return [];
  const place = { object: THIS, key: storageKeyOf(cx, field) };
  const closure = (role: string, parameters: number, body: (inner: Context) => Reg | void): Reg => {
    const heading = { id: `${idOf(cx, field)} ${role}`, name: field.name.getText(), parameters };
    return cx.code.emit(field, { op: "closure", fn: synthesise(cx, field, heading, body), captures: [] });
  };
  const getter = closure("get", 0, ({ code }) => code.emit(field, { op: "get", ...place }));
  const setter = closure("set", 1, ({ code }) =>
    code.effect(field, { op: "set", ...place, value: FIRST_PARAMETER }),
  );
  const key = cx.names.keyOf(field.name)!;
  return [
    { key: getterKey(key), value: getter },
    { key: setterKey(key), value: setter },
  ];
}
