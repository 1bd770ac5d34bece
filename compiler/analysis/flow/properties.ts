// Types flowing through named properties.
import { type Key, Kind, OBJECTS } from "../hir/hir.ts";
import { parseKey, setterKey, getterKey } from "../hir/keys.ts";
import type { OperationOf } from "../ssa/ssa.ts";
import { layout } from "../../contract/layout.ts";
import { type Arguments, callValue, reject, callHook } from "./calls.ts";
import type { Field, Shape } from "./heap.ts";
import type { Point } from "./instance.ts";
import { definedKeyOf, keyWrittenAt } from "./keys.ts";
import { assign } from "./forwarding.ts";
import {
  accessorsMet,
  FROZEN,
  hasComputedKeys,
  lookUp,
  type Lookup,
  lookUpForWrite,
  type Holder,
} from "./lookup.ts";
import { isOnly } from "./operators.ts";
import { isBuiltInPrototype, refuseBuiltInChange } from "./prototypes.ts";
import {
  booleanType,
  constantType,
  integerType,
  join,
  joinAll,
  NOTHING,
  ofParts,
  partsOf,
  UNDEFINED,
  type Part,
  type Type,
  ofKinds,
} from "./types.ts";

export function lengthOf(point: Point, type: Type, part: Part): Type {
  if (typeof part !== "string") return part.elements?.length.read(point) ?? NOTHING;
  return type.texts
    ? joinAll(type.texts.map((text) => constantType(text.length)))
    : integerType(0, layout.maxLength);
}

function fallback(point: Point, type: Type, part: Part, otherwise: Lookup["otherwise"]): Type {
  if (otherwise === "length") return lengthOf(point, type, part);
  if (otherwise === "error") return reject(point, "TypeError");
  if (typeof otherwise === "object") return constantType(otherwise.constant);
  return otherwise === "undefined" ? UNDEFINED : NOTHING;
}

export const shareOf = (type: Type, part: Part): Type =>
  typeof part === "string" ? ofParts(type, [part]) : part.type;

function readPart(point: Point, type: Type, part: Part, key: Key, argumentCount?: number): Type {
  const { holders, otherwise } = lookUp(point, part, key, argumentCount);
  let result = fallback(point, type, part, otherwise);
  for (const { field, accessor } of holders) {
    const value = field.read(point);
    result = join(result, accessor ? callValue(point, value, shareOf(type, part), { values: [] }) : value);
  }
  return result;
}

/** What a property of these values can ever be, unless reading it may run a getter or throw. */
export function plainProperty(point: Point, type: Type, part: Part, key: Key): Type | undefined {
  const { holders, otherwise } = lookUp(point, part, key);
  return otherwise === "error" || holders.some(({ accessor }) => accessor)
    ? undefined
    : joinAll([readPart(point, type, part, key), ...holders.map(({ field }) => field.type)]);
}

export function readProperty(point: Point, object: Type, key: Key): Type {
  return joinAll(partsOf(object).map((part) => readPart(point, object, part, key)));
}

export function findAccessor(
  point: Point,
  object: Type,
  operation: OperationOf<"getterOf" | "setterOf">,
): Type {
  const answers = partsOf(object).flatMap((part) => {
    const met = accessorsMet(point, part, operation);
    if (met === "pending") return NOTHING;
    const found = met.map(({ action, field }) =>
      action === "call" ? field.read(point) : constantType(action === "reject" ? null : undefined),
    );
    return met.at(-1)?.conditions.length === 0 ? found : [...found, UNDEFINED];
  });
  return joinAll(answers);
}

export function writeField(point: Point, field: Field, value: Type): void {
  if (field.writers.size < 2 && !field.writers.has(point)) field.owner.writeRules.notify();
  field.writers.add(point);
  assign(point, field, value);
}

export function rejectIfFrozen(point: Point, { shapes }: Type): void {
  for (const shape of point.isCaught ? shapes : []) {
    shape.layout.watch(point);
    if (shape.fields.has(FROZEN) || shape.elements?.freezable.read(point)) reject(point, "TypeError");
  }
}

/** With no `value`, it defines a class's field as blank. */
function store(point: Point, field: Field, value: Type | undefined): Type {
  if (!parseKey(field.key).hidden) rejectIfFrozen(point, field.owner.type);
  field.startsBlank ||= !value && field.isDeclared;
  writeField(point, field, value ?? (field.isDeclared ? NOTHING : UNDEFINED));
  return UNDEFINED;
}

export function writeProperty(
  point: Point,
  object: Type,
  key: Key,
  value: Type | undefined,
  define: boolean,
): Type {
  const outcomes = partsOf(object).flatMap((part) => {
    const assignment = lookUpForWrite(point, part, key, define);
    if (assignment === "pending") return NOTHING;
    const { interceptions, target, isGuarded, isBuiltIn } = assignment;
    if (isBuiltIn) return refuseBuiltInChange(point, object);
    if (isGuarded) callHook(point, "checkAssignment", ofKinds(object, OBJECTS), constantType(key));
    const accessed = interceptions.map(({ action, field }) => {
      if (action !== "call") return action === "reject" ? reject(point, "TypeError") : NOTHING;
      return callValue(point, field.read(point), shareOf(object, part), { values: [value ?? UNDEFINED] });
    });
    const fallsThrough = interceptions.every(({ conditions }) => conditions.length > 0);
    return [
      ...accessed,
      target ? store(point, target, value) : fallsThrough ? reject(point, "TypeError") : NOTHING,
    ];
  });
  return outcomes.some((outcome) => outcome !== NOTHING) ? UNDEFINED : NOTHING;
}

/** The other fields that cannot stand beside this one: a property has a value or accessors, and never both. */
export function rivalsOf({ owner, key }: Field): Field[] {
  const { name, role } = parseKey(key);
  return (role === "data" ? [getterKey(name), setterKey(name)] : [name]).flatMap(
    (each) => owner.fields.get(each) ?? [],
  );
}

/** The intrinsic `defineField`. */
export function defineField(point: Point, object: Type, value: Type): Type {
  const key = keyWrittenAt(point);
  if (key === undefined) return constantType(false);
  if (object.shapes.some(isBuiltInPrototype)) refuseBuiltInChange(point, object);
  for (const shape of object.shapes.filter((each) => !isBuiltInPrototype(each))) {
    const field = shape.addField(key, true);
    writeField(point, field, value);
    shape.layout.watch(point);
    for (const rival of rivalsOf(field)) {
      rival.writers.add(point);
      [rival, field].forEach((each) => shape.makeOptional(each));
    }
  }
  return constantType(true);
}

/** The intrinsic of this name. */
export function mayHaveOwn(point: Point, object: Type, key: Type): Type {
  const name = definedKeyOf(point, object, key);
  if (name === undefined || point.repeats()) return constantType(true);
  const isFromElsewhere = ({ isAdded, writers }: Field): boolean =>
    !isAdded || [...writers].some(({ instance }) => instance !== point.instance);
  const mayHave = (shape: Shape): boolean => {
    shape.layout.watch(point);
    shape.writeRules.watch(point);
    const fields = [name, getterKey(name), setterKey(name)].flatMap((each) => shape.fields.get(each) ?? []);
    return (
      hasComputedKeys(shape) || (!!shape.code && /^(name|length)$/.test(name)) || fields.some(isFromElsewhere)
    );
  };
  return constantType(object.shapes.some(mayHave));
}

/** Each method gets only the receivers that it belongs to. */
export function invokeMethod(point: Point, object: Type, key: Key, args: Arguments<Type>): Type {
  const argumentCount = args.spread ? undefined : args.values.length;
  const receivers = new Map<Shape, Part[]>();
  for (const part of partsOf(object)) {
    const methods = readPart(point, object, part, key, argumentCount);
    if (!isOnly(methods, Kind.Function)) reject(point, "TypeError");
    for (const method of methods.shapes) {
      const parts = receivers.get(method) ?? [];
      receivers.set(method, parts);
      parts.push(part);
    }
  }
  return joinAll(
    [...receivers].map(([method, parts]) => callValue(point, method.type, ofParts(object, parts), args)),
  );
}

/** The operation of this name. */
export function varies(point: Point, object: Type, key: Key): boolean {
  return partsOf(object).some((part) =>
    lookUp(point, part, key).holders.some(({ field, accessor, conditions }) => {
      field.owner.writeRules.watch(point);
      if (field.isAdded) field.watch(point);
      // One assignment to a prototype, as old JavaScript makes its methods, is a definition.
      const isDefinedOnce = field.isAdded && field.owner !== part && field.writers.size === 1;
      const changes = [...field.writers].some(
        (writer) => writer.step.operation.op !== "define" && (!isDefinedOnce || writer.repeats()),
      );
      return accessor || conditions.length > 0 || changes;
    }),
  );
}

/** The holders that decide `key in object`, or the answer if none does. */
export function presenceOf(point: Point, part: Part, key: Key): readonly Holder[] | boolean | "pending" {
  const lookups = [lookUp(point, part, key), lookUp(point, part, setterKey(key))];
  const holders = lookups.flatMap((lookup) => lookup.holders);
  for (const { field } of holders) if (field.isAdded || field.optional.value) field.watch(point);
  if (lookups.some(({ otherwise }) => otherwise === "pending")) return "pending";
  return (
    lookups.some(({ otherwise }) => otherwise !== "undefined" && otherwise !== "error") ||
    (holders.length > 0 && holders)
  );
}

export function hasProperty(point: Point, object: Type, key: Key): Type {
  const answers = partsOf(object).map((part) => {
    const presence = presenceOf(point, part, key);
    return presence === "pending" ? NOTHING : booleanType(presence !== false, presence !== true);
  });
  return joinAll(answers);
}
