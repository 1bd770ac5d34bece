// The computed keys that flow can see. A property under one is a field like any other.
import { type Key, Kind } from "../hir/hir.ts";
import { FIELD_ROLES, keyInRole, PARENT, parseKey, PROTOTYPE, runtimeKey, SYMBOL_MARK } from "../hir/keys.ts";
import { originOf } from "../ssa/ssa.ts";
import type { Point } from "./instance.ts";
import { isOnly } from "./operators.ts";
import {
  Atom,
  BOOLEANS,
  constantOf,
  constantType,
  joinAll,
  NOTHING,
  NULLISH,
  STRINGS,
  textOf,
  type Type,
  UNDEFINED,
} from "./types.ts";

/** The one string or symbol of a type, unless that is a string that spells a number. */
export function knownKeyOf(point: Point, type: Type): Key | undefined {
  const isSymbol = isOnly(type, Kind.Symbol);
  if (!isSymbol && !isOnly(type, Kind.String)) return undefined;
  const text = textOf(
    isSymbol
      ? joinAll(type.shapes.map(({ fields }) => fields.get(runtimeKey("$key"))?.read(point) ?? NOTHING))
      : type,
  );
  return text === undefined || String(Number(text)) === text ? undefined : text;
}

/**
 * The key of a keyed access, if it is a symbol, or is a string that JavaScript gives to a helper. Any other string is
 * likely just the first of many that flow will find.
 */
export function keyOfAccess(point: Point, index: Type): Key | undefined {
  if (index.number) return undefined;
  const isGiven = point.instance.fn.hir.untyped && originOf(point.step.args[1]).operation.op === "parameter";
  return isGiven || isOnly(index, Kind.Symbol) ? knownKeyOf(point, index) : undefined;
}

const roleOf = (role: Type): keyof typeof FIELD_ROLES =>
  (["data", "getter", "setter"] as const).find((name) => FIELD_ROLES[name] === constantOf(role)?.value)!;

/** Whether a search for a `key` of this type can end at this field. */
export function mayFind(field: Key, role: Type, { atoms, number, texts, shapes }: Type): boolean {
  const { name, role: own } = parseKey(field);
  if (own !== roleOf(role)) return false;
  if (shapes.length > 0 || (atoms & STRINGS && (texts?.includes(name) ?? true))) return true;
  if (number && String(Number(name)) === name) return true;
  return (atoms & (NULLISH | BOOLEANS)) !== 0 && /^(undefined|null|true|false)$/.test(name);
}

/** The field that a step writes in its first operand, if it always writes the same one. */
export function keyWrittenAt(point: Point): Key | undefined {
  const { operation } = point.step;
  const [object, key, role] = ["set", "define", "setKeyed", "intrinsic"].includes(operation.op)
    ? point.args
    : [];
  if (operation.op === "set" || operation.op === "define")
    return operation.key === "prototype" && object.shapes.every(({ code }) => code?.constructs)
      ? PROTOTYPE
      : operation.key;
  if (operation.op === "setKeyed") return operation.name ?? keyOfAccess(point, key);
  if (operation.op !== "intrinsic") return undefined;
  if (operation.name === "setParent") return PARENT;
  const name = operation.name === "defineField" ? definedKeyOf(point, object, key) : undefined;
  return name === undefined ? undefined : keyInRole(name, roleOf(role));
}

/** The key under which `defineField` defines a property, unless it leaves that to the library. */
export function definedKeyOf(point: Point, object: Type, key: Type): Key | undefined {
  const name = knownKeyOf(point, key);
  const isBuiltIn = object.shapes.some(
    ({ typed, elements, code }) =>
      typed || (elements && name === "length") || (code?.constructs && name === "prototype"),
  );
  return isBuiltIn ? undefined : name;
}

/** The intrinsic `symbolKey`. */
export function symbolKeyAt(point: Point, family: Type, description: Type): Type {
  const [name, text] = [
    constantOf(family)?.value,
    constantOf({ ...description, atoms: description.atoms & ~Atom.Tagged }),
  ];
  if (!text || (name === "unique" && point.repeats())) return UNDEFINED;
  const { uniqueSymbols } = point.analysis;
  if (name === "unique" && !uniqueSymbols.has(point)) uniqueSymbols.set(point, uniqueSymbols.size);
  const prefix = name === "unique" ? `#${uniqueSymbols.get(point)}` : name;
  return constantType(`${SYMBOL_MARK}${prefix}${text.value === undefined ? "" : ` ${text.value}`}`);
}
