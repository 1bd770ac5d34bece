// Object literals. A spread is copied field by field, unless the library has to do it at run time.
import type { Key, ObjectPart } from "../hir/hir.ts";
import { parseKey, runtimeKey } from "../hir/keys.ts";
import type { OperationOf } from "../ssa/ssa.ts";
import { callHook } from "./calls.ts";
import { literalShape } from "./creation.ts";
import type { Field, Shape } from "./heap.ts";
import type { Point } from "./instance.ts";
import { writeField } from "./properties.ts";
import { constantType, isNothing, NOTHING, partsOf, type Part, type Type } from "./types.ts";

/** An object with one of these has properties that are not fields, or fields that are not enumerable, as an error's are. */
const LIBRARY_MARKS = (
  ["$extras", "$getters", "$setters", "$attributes", "$unlisted", "$stack"] as const
).map(runtimeKey);

/** A part of a literal with its operand, which a blank field lacks. */
export interface Filled<T> {
  readonly part: ObjectPart;
  readonly value: T | undefined;
}

export function fillParts<T>(operation: OperationOf<"object">, args: readonly T[]): Filled<T>[] {
  let next = 0;
  return operation.parts.map((part) => ({ part, value: "blank" in part ? undefined : args[next++] }));
}

export function visibleFields(part: Part): Field[] {
  if (typeof part === "string") return [];
  // A typed array's length stands for a getter of its prototype.
  return [...part.fields.values()].filter(
    ({ key }) => !parseKey(key).hidden && !(part.typed && key === "length"),
  );
}

/** Whether a spread of any value of this type gives the key. */
export function alwaysHas(type: Type, key: Key): boolean {
  return partsOf(type).every(
    (part) => typeof part !== "string" && part.fields.get(key)?.optional.value === false,
  );
}

/** For each key, the parts that can give its final value: the last that surely gives one, and all after it. */
export function providersOf<T>(
  parts: readonly Filled<T>[],
  typeOf: (value: T) => Type,
): Map<Key, Filled<T>[]> {
  const providers = new Map<Key, Filled<T>[]>();
  for (const filled of parts) {
    const { part, value } = filled;
    if (!("spread" in part)) providers.set(part.key, [filled]);
    if (!("spread" in part) || value === undefined) continue;
    const keys = new Set(
      partsOf(typeOf(value)).flatMap((source) => visibleFields(source).map((field) => field.key)),
    );
    for (const key of keys) {
      if (part.omit.includes(key)) continue;
      providers.set(key, alwaysHas(typeOf(value), key) ? [filled] : [...(providers.get(key) ?? []), filled]);
    }
  }
  return providers;
}

function needsLibrary(source: Part): boolean {
  if (typeof source === "string") return source === "string";
  const hasAccessor = visibleFields(source).some(
    (field) => parseKey(field.key).role !== "data" || !field.isListed,
  );
  return (
    source.kind === "array" ||
    source.typed !== undefined ||
    LIBRARY_MARKS.some((key) => source.fields.has(key)) ||
    hasAccessor
  );
}

/** Whether every value of the type has the same keys in the same order. */
function hasFixedOrder(type: Type): boolean {
  const lists = partsOf(type).map(visibleFields);
  const matches = (field: Field, index: number): boolean =>
    !field.hasStamp && (field.isDeclared || !field.isAdded) && field.key === lists[0][index].key;
  return lists.every((fields) => fields.length === lists[0].length && fields.every(matches));
}

function spreadThroughLibrary(point: Point, shape: Shape, parts: readonly Filled<Type>[]): Type {
  for (const field of shape.fields.values()) shape.makeOptional(field);
  for (const { part, value = NOTHING } of parts) {
    if (!("spread" in part)) {
      writeField(point, shape.field(part.key, true), value);
      continue;
    }
    const omitted = part.omit.map(constantType);
    if (isNothing(callHook(point, "copyProperties", shape.type, value, ...omitted))) return NOTHING;
  }
  return shape.type;
}

export function makeObject(point: Point, operation: OperationOf<"object">): Type {
  const parts = fillParts(operation, point.args);
  const sources = parts.flatMap(({ part, value }) => ("spread" in part && value ? [value] : []));
  // Literals that share a site have the same written keys, but what they spread may differ.
  const shape = literalShape(point, "object", sources.length > 0 ? `at ${point.step.index}` : operation.site);
  for (const source of sources) for (const from of source.shapes) from.layout.watch(point);
  const disordered = sources.length > 0 && shape.enumerated.read(point) && !sources.every(hasFixedOrder);
  if (disordered || sources.some((source) => partsOf(source).some(needsLibrary)))
    shape.spreadsDynamically.raise();
  if (shape.spreadsDynamically.read(point)) return spreadThroughLibrary(point, shape, parts);

  const given = providersOf(parts, (type) => type);
  for (const [key, providers] of given) {
    const { part: first, value: firstValue = NOTHING } = providers[0];
    const certain = !("spread" in first) || alwaysHas(firstValue, key);
    const field = shape.field(key, !certain);
    if (!certain) shape.makeOptional(field);
    if (!certain || providers.length > 1) field.writers.add(point);
    for (const { part, value = NOTHING } of providers) {
      if (!("spread" in part)) field.add(value);
      else for (const from of value.shapes) field.add(from.fields.get(key)?.read(point) ?? NOTHING);
    }
  }
  // Copies of a function can share this shape, and a key that another gives may be one that this does not.
  if (sources.length > 0) {
    shape.layout.watch(point);
    for (const field of shape.fields.values()) if (!given.has(field.key)) shape.makeOptional(field);
  }
  return shape.type;
}
