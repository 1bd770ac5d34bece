// Reading one of the library's members by a computed key, as in `list[isFirst ? "unshift" : "push"]`.
//
// If every unknown key could do so, every record could give a function, and none could hold raw numbers. So an unknown
// key is taken to be the name of a member only if the program's own strings have that word in them.
import type { Key } from "../hir/hir.ts";
import { callHook } from "./calls.ts";
import type { Point } from "./instance.ts";
import { lookUp } from "./lookup.ts";
import { readProperty } from "./properties.ts";
import { isBuiltInPrototype } from "./prototypes.ts";
import { joinAll, partsOf, STRING, type Type, UNDEFINED } from "./types.ts";

/** The methods of `Object.prototype` that change nothing. */
const COMMON_METHODS = [
  "constructor",
  "hasOwnProperty",
  "isPrototypeOf",
  "propertyIsEnumerable",
  "toLocaleString",
  "toString",
  "valueOf",
];

export function expectedMembers(point: Point, object: Type, key: Type): Key[] {
  const names = key.texts ?? COMMON_METHODS.filter((name) => point.analysis.program.mentions(name));
  return names.filter((name) =>
    partsOf(object).some((part) =>
      lookUp(point, part, name).holders.some(
        ({ field }) => isBuiltInPrototype(field.owner) || field.owner.typed,
      ),
    ),
  );
}

/** The intrinsic of this name. */
export function libraryMember(point: Point, object: Type, key: Type): Type {
  const names = expectedMembers(point, object, key);
  if (names.length > 0) callHook(point, "stringsEqual", STRING, STRING);
  return joinAll([UNDEFINED, ...names.map((name) => readProperty(point, object, name))]);
}
