// Finds where a named property can be. Flow analysis and code generation both go by this.
import type { Hook } from "../../contract/hooks.ts";
import type { Key } from "../hir/hir.ts";
import {
  BARE,
  getterKey,
  isPrivateKey,
  isSymbolKey,
  PARENT,
  parseKey,
  PROTOTYPE,
  runtimeKey,
  setterKey,
} from "../hir/keys.ts";
import type { OperationOf } from "../ssa/ssa.ts";
import type { Field, Shape } from "./heap.ts";
import type { Point } from "./instance.ts";
import { giveDefaultPrototype, isBuiltInPrototype } from "./prototypes.ts";
import { type Part, STRINGS } from "./types.ts";

/** Where the library keeps an object's computed keys. */
export const EXTRAS = runtimeKey("$extras");
const EXTRA_GETTERS = runtimeKey("$getters");
const EXTRA_SETTERS = runtimeKey("$setters");

/** Present once `Object.freeze` has been called on an object. */
export const FROZEN = runtimeKey("$frozen");
export const INEXTENSIBLE = runtimeKey("$inextensible");

/** Present on the functions that `bind` makes. */
export const BOUND_TARGET = runtimeKey("$target");

const SOURCE_TEXT = runtimeKey("$text");

/** What a class of the library shows as its `prototype`, if its instances have none. */
const SHARED_METHODS = runtimeKey("$methods");

/** These are about one object, and nothing inherits them. */
const OWN_ONLY = new Set([
  EXTRAS,
  EXTRA_GETTERS,
  EXTRA_SETTERS,
  FROZEN,
  INEXTENSIBLE,
  PARENT,
  PROTOTYPE,
  runtimeKey("$unlisted"),
  runtimeKey("$attributes"),
  runtimeKey("$hasReadOnly"),
  runtimeKey("$sealed"),
  runtimeKey("$endsSearch"),
]);

/** A field that may answer for a property. */
export interface Holder {
  readonly field: Field;
  readonly accessor: boolean;
  /** The optional fields that must be there for it to do so: itself, and links to parents. If any is not, the search goes on. */
  readonly conditions: readonly Field[];
}

export interface Lookup {
  readonly holders: readonly Holder[];
  /**
   * What answers when no holder does. `pending` means that the library's prototypes are not known yet, and `error` that
   * the name is private.
   */
  readonly otherwise:
    "undefined" | "error" | "length" | "pending" | { readonly constant: string | number } | undefined;
}

const ROOTS: Readonly<Record<string, readonly Hook[]>> = {
  boolean: ["BooleanMethods", "ObjectMethods"],
  number: ["NumberMethods", "ObjectMethods"],
  string: ["StringMethods", "ObjectMethods"],
  array: ["ArrayMethods", "ObjectMethods"],
  function: ["FunctionMethods", "ObjectMethods"],
  object: ["ObjectMethods"],
  symbol: ["ObjectMethods"],
};

/** The objects that a property is sought in, in order. Undefined stands for one that is not known yet. */
function* chainOf(point: Point, part: Part, key: Key): Generator<Shape | undefined> {
  if (part === "undefined" || part === "null") return;
  const isOwnOnly = OWN_ONLY.has(key) || isPrivateKey(key);
  for (let shape = typeof part === "string" ? undefined : part; shape; shape = shape.parent) {
    yield shape;
    if (isOwnOnly || shape.fields.has(BARE)) return;
  }
  for (const root of isOwnOnly ? [] : ROOTS[typeof part === "string" ? part : part.kind]) {
    const methods = point.analysis.hook(root).read(point).shapes.at(0);
    let prototype = methods?.fields.get(PROTOTYPE)?.type.shapes.at(0);
    do yield prototype;
    while ((prototype = prototype?.parent));
  }
}

function holderOf(point: Point, part: Part, field: Field, accessor: boolean): Holder {
  const conditions = field.optional.value ? [field] : [];
  const heirs = typeof part === "string" || part === field.owner ? [] : part.ancestry();
  for (const { fields } of heirs.slice(0, Math.max(heirs.indexOf(field.owner), 0)).reverse()) {
    const link = fields.get(PARENT)!;
    if (link.isAdded) link.watch(point);
    if (link.optional.value) conditions.unshift(link);
  }
  return { field, accessor, conditions };
}

/** What answers for a property that the language itself gives a value. */
function builtIn(part: Part, key: Key): Lookup["otherwise"] {
  if (key === "length" && (part === "string" || (typeof part !== "string" && part.kind === "array")))
    return "length";
  // The library answers for a bound function, from its target.
  if (typeof part === "string" || !part.code || part.fields.has(BOUND_TARGET)) return undefined;
  const { name, length, parameters, rest, text } = part.code;
  if (key === "length") return { constant: length ?? parameters - (rest ? 1 : 0) };
  if (key === SOURCE_TEXT) return { constant: text ?? "" };
  return key === "name" ? { constant: name } : undefined;
}

const isPrototypeOf = (part: Part, key: Key): part is Shape =>
  key === "prototype" && typeof part !== "string" && !!part.code?.constructs;

/** Once an object has computed keys, any name may be one of them, so it needs a field for the library to find. */
function allowForComputedKeys(point: Point, shape: Shape, key: Key): void {
  const { fields } = shape;
  if (!hasComputedKeys(shape)) return;
  const { hidden, role } = parseKey(key);
  if (hidden || role !== "data" || (isSymbolKey(key) && !point.analysis.computesSymbolKeys.read(point)))
    return;
  if (fields.has(EXTRAS)) shape.field(key, true);
  if (fields.has(EXTRA_GETTERS)) shape.field(getterKey(key), true);
  if (fields.has(EXTRA_SETTERS)) shape.field(setterKey(key), true);
}

export const hasComputedKeys = ({ fields }: Shape): boolean =>
  fields.has(EXTRAS) || fields.has(EXTRA_GETTERS) || fields.has(EXTRA_SETTERS);

/** With `argumentCount`, the runtime's `name$N` methods count too. */
export function lookUp(point: Point, part: Part, key: Key, argumentCount?: number): Lookup {
  if (isPrototypeOf(part, key)) {
    if (!part.fields.has(PROTOTYPE)) giveDefaultPrototype(part);
    return lookUp(point, part, part.fields.has(SHARED_METHODS) ? SHARED_METHODS : PROTOTYPE);
  }
  const holders: Holder[] = [];
  const special = builtIn(part, key);
  if (special === "length") return { holders, otherwise: special };
  for (const shape of chainOf(point, part, key)) {
    if (special && (shape as Part) !== part) break;
    if (!shape) return { holders, otherwise: "pending" };
    shape.layout.watch(point);
    allowForComputedKeys(point, shape, key);
    const { fields } = shape;
    const fixedArity = argumentCount !== undefined && shape.origin.instance.inRuntime;
    const getter = fields.get(getterKey(key));
    const data = (fixedArity ? fields.get(`${key}$${argumentCount}`) : undefined) ?? fields.get(key);
    for (const field of [getter, data]) {
      if (field) holders.push(holderOf(point, part, field, field === getter));
      if (field && holders[holders.length - 1].conditions.length === 0)
        return { holders, otherwise: undefined };
    }
    // A setter with no getter hides what lies behind it.
    if (fields.get(setterKey(key))?.optional.value === false) break;
  }
  return { holders, otherwise: special ?? (isPrivateKey(key) ? "error" : "undefined") };
}

/** One thing that an assignment may meet. */
export interface Interception extends Holder {
  readonly action: "call" | "reject" | "store";
}

export interface Assignment {
  /** The first of these that is there decides what happens. */
  readonly interceptions: readonly Interception[];
  /** The object's own field, where it is stored. With none, it is rejected. */
  readonly target: Field | undefined;
  /** The library must first say whether the property may be written. */
  readonly isGuarded: boolean;
  /** The object is one of the library's prototypes, so the program panics. */
  readonly isBuiltIn?: true;
}

const REJECTED: Assignment = { interceptions: [], target: undefined, isGuarded: false };

function guardsWrites({ guardedKeys: type, fields }: Shape, key: Key, own: Part): boolean {
  const isNamed = (type.atoms & STRINGS) !== 0 && (type.texts?.includes(key) ?? true);
  const field = fields.get(key);
  if (typeof own === "string" || own.fields !== fields)
    return isNamed || (fields.has(FROZEN) && field !== undefined);
  return isNamed || (fields.has(INEXTENSIBLE) && (!field || field.isAdded || field.optional.value));
}

/** The accessors that an assignment may meet, and the values that may hide those. */
function interceptionsOf(point: Point, part: Part, key: Key): Interception[] | "pending" {
  const found: Interception[] = [];
  for (const shape of chainOf(point, part, key)) {
    if (!shape) return "pending";
    if (shape.fields.has(EXTRA_GETTERS) || shape.fields.has(EXTRA_SETTERS))
      allowForComputedKeys(point, shape, key);
    // The library's getters for this stand for plain values.
    const isPlain = key === "constructor" && shape.origin.instance.inRuntime;
    const choices = isPlain
      ? []
      : ([
          [setterKey(key), "call"],
          [getterKey(key), "reject"],
          [key, "store"],
        ] as const);
    for (const [each, action] of choices) {
      const field = shape.fields.get(each);
      if (field) found.push({ field, accessor: action !== "store", conditions: [], action });
    }
  }
  const met = found.slice(0, found.findLastIndex(({ accessor }) => accessor) + 1);
  const interceptions: Interception[] = [];
  // A field that is added later may hide an accessor.
  if (met.length > 0) for (const shape of chainOf(point, part, key)) shape?.layout.watch(point);
  for (const { field, accessor, action } of met) {
    if (field.isAdded) field.watch(point);
    interceptions.push({ ...holderOf(point, part, field, accessor), action });
    if (interceptions[interceptions.length - 1].conditions.length === 0) break;
  }
  return interceptions;
}

/** What a read or an assignment may meet, up to the last accessor. */
export function accessorsMet(
  point: Point,
  part: Part,
  { op, key }: OperationOf<"getterOf" | "setterOf">,
): Interception[] | "pending" {
  const { holders, otherwise } = lookUp(point, part, key);
  if (otherwise === "pending") return otherwise;
  if (op === "setterOf") {
    for (const shape of chainOf(point, part, key)) shape?.layout.watch(point);
    return interceptionsOf(point, part, key);
  }
  const met = holders.slice(0, holders.findLastIndex(({ accessor }) => accessor) + 1);
  for (const { field } of met) if (field.isAdded) field.watch(point);
  return met.map((holder) => ({ ...holder, action: holder.accessor ? "call" : "store" }));
}

/** An assignment cannot add a private field. */
function privateAssignment(point: Point, own: Shape | undefined, key: Key): Assignment {
  own?.layout.watch(point);
  const field = own?.fields.get(key);
  if (!field) return REJECTED;
  field.testers.add(point);
  const ifPresent: Interception = { field, accessor: false, conditions: [field], action: "store" };
  const interceptions: Interception[] = field.optional.value
    ? [ifPresent, { ...ifPresent, conditions: [], action: "reject" }]
    : [];
  return { interceptions, target: field, isGuarded: false };
}

/** What an assignment does. With `define`, it ignores accessors. */
export function lookUpForWrite(point: Point, part: Part, key: Key, define: boolean): Assignment | "pending" {
  const { inRuntime } = point.instance;
  const own = typeof part === "string" || (part.kind === "symbol" && !inRuntime) ? undefined : part;
  if (own && !inRuntime && isBuiltInPrototype(own)) return { ...REJECTED, isBuiltIn: true };
  if (!define && isPrivateKey(key)) return privateAssignment(point, own, key);
  // Compiled code trusts a typed array's length, so only the library may write it.
  if (own?.typed && key === "length" && !inRuntime) return REJECTED;
  if (isPrototypeOf(part, key))
    return part.code?.constructs === "class"
      ? REJECTED
      : { ...REJECTED, target: part.addField(PROTOTYPE, true) };
  let [interceptions, isGuarded]: [Interception[] | "pending", boolean] = [[], false];
  if (!define && !parseKey(key).hidden) {
    for (const shape of own?.ancestry() ?? []) {
      shape.writeRules.watch(point);
      isGuarded ||= guardsWrites(shape, key, part);
    }
    const known = own?.fields.get(key);
    if (!known || known.isAdded || known.optional.value) interceptions = interceptionsOf(point, part, key);
  }
  if (interceptions === "pending") return interceptions;
  const mayStore =
    interceptions.at(-1)?.conditions.length !== 0 || interceptions.some(({ action }) => action === "store");
  return { interceptions, isGuarded, target: mayStore ? own?.addField(key, !inRuntime) : undefined };
}
