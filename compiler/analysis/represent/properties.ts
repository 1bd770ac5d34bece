// Named properties: fields, accessors and methods, on every shape that the object can have.
import type { Arguments } from "../flow/calls.ts";
import { namesToCopy } from "../flow/copying.ts";
import type { Field, Shape } from "../flow/heap.ts";
import { keyWrittenAt } from "../flow/keys.ts";
import { expectedMembers } from "../flow/library-members.ts";
import {
  accessorsMet,
  type Interception,
  lookUp,
  lookUpForWrite,
  type Lookup,
  type Assignment,
  type Holder,
} from "../flow/lookup.ts";
import { mayBeMissing } from "../flow/operators.ts";
import { presenceOf, readProperty as typeOfProperty, rivalsOf } from "../flow/properties.ts";
import { BUILT_IN_CHANGE, isBuiltInPrototype } from "../flow/prototypes.ts";
import { constantType, type Part, isNothing } from "../flow/types.ts";
import { type Failure, type Key, typeError, OBJECTS } from "../hir/hir.ts";
import { describeKey, isPrivateKey, ITERATOR, PARENT } from "../hir/keys.ts";
import type { OperationOf } from "../ssa/ssa.ts";
import { lengthOf } from "./arrays.ts";
import { callValue, callHook } from "./calls.ts";
import type { Code, Here } from "./context.ts";
import { impossible, when } from "./control.ts";
import { convert } from "./convert.ts";
import { byKinds, dispatch, known } from "./dispatch.ts";
import { reject } from "./failures.ts";
import { ancestorOf, checkNotFrozen, loadField, loadStamp, storeField, removeField } from "./fields.ts";
import { unit, VOID, type Value } from "./reps.ts";

const shapesAmong = (parts: readonly Part[]): Shape[] => parts.filter((part) => typeof part !== "string");

/** The same for two parts if one piece of code reaches this field from both. */
function routeTo({ program }: Code, part: Part, field: Field): string {
  if (field.owner === part) return program.shapes.slotOf(field).signature;
  const link =
    typeof part === "string" || program.statics.has(field.owner) ? undefined : part.fields.get(PARENT);
  return `${field.owner.id} ${field.key} ${link ? `${link.owner.parent?.id} ${program.shapes.slotOf(link).signature}` : ""}`;
}

function holderOf(code: Code, object: Value, parts: readonly Part[], field: Field): Value {
  return field.owner === parts[0] ? object : ancestorOf(code, object, shapesAmong(parts), field.owner);
}

const routesTo = (code: Code, part: Part, { field, accessor, conditions }: Holder): unknown => [
  accessor,
  ...[field, ...conditions].map((each) => routeTo(code, part, each)),
];

/** Runs `yes` if all of these optional fields are there, and otherwise `no`. */
function ifPresent(
  code: Code,
  object: Value,
  parts: readonly Part[],
  [field, ...others]: readonly Field[],
  yes: () => Value,
  no: () => Value,
): Value {
  const stamp = field && loadStamp(code, holderOf(code, object, parts, field), field);
  return stamp ? when(code, stamp, () => ifPresent(code, object, parts, others, yes, no), no) : yes();
}

const lacksPrivate = (verb: string, key: Key, preposition: string): Failure =>
  typeError(
    `Cannot ${verb} private member ${describeKey(key)} ${preposition} an object whose class did not declare it`,
  );

function readFrom(
  here: Here,
  object: Value,
  key: Key,
  lookups: readonly Lookup[],
  parts: readonly Part[],
  position = 0,
): Value {
  const { code } = here;
  const { holders, otherwise } = lookups[0];
  if (position === holders.length) {
    if (otherwise === "length") return lengthOf(code, object);
    if (otherwise === "error") return reject(here, lacksPrivate("read", key, "from"));
    if (typeof otherwise === "object") return unit(constantType(otherwise.constant));
    return otherwise === "undefined" ? VOID : impossible(code);
  }
  const { field, accessor, conditions } = holders[position];
  const present = (): Value => {
    const fields = lookups.map((lookup) => lookup.holders[position].field);
    const value = loadField(code, holderOf(code, object, parts, field), fields);
    return accessor ? callValue(here, value, object, { values: [] }) : value;
  };
  return ifPresent(code, object, parts, conditions, present, () =>
    readFrom(here, object, key, lookups, parts, position + 1),
  );
}

/** Runs `use` on the property's value, once for each way of finding it. */
function withProperty(
  here: Here,
  object: Value,
  key: Key,
  count: number | undefined,
  use: (value: Value, object: Value) => Value,
): Value {
  const keyOf = (part: Part): string => {
    const { holders, otherwise } = lookUp(here.point, part, key, count);
    const routes = holders.map((holder) => routesTo(here.code, part, holder));
    return JSON.stringify([routes, otherwise, otherwise === "length" && part === "string"]);
  };
  return dispatch(here.code, object, keyOf, (narrow, parts) => {
    const lookups = parts.map((part) => lookUp(here.point, part, key, count));
    return use(readFrom(here, narrow, key, lookups, parts), narrow);
  });
}

export function readProperty(here: Here, object: Value, key: Key): Value {
  return withProperty(here, object, key, undefined, (value) => value);
}

export function invokeMethod(here: Here, object: Value, key: Key, args: Arguments<Value>): Value {
  const count = args.spread ? undefined : args.values.length;
  const message = key === ITERATOR ? "this value is not iterable" : `'${describeKey(key)}' is not a function`;
  return withProperty(here, object, key, count, (method, receiver) =>
    callValue(here, method, receiver, args, message),
  );
}

export function findAccessor(
  { code, point }: Here,
  object: Value,
  operation: OperationOf<"getterOf" | "setterOf">,
): Value {
  const metBy = (part: Part): Interception[] => accessorsMet(point, part, operation) as Interception[];
  const keyOf = (part: Part): string =>
    JSON.stringify(metBy(part).map((each) => [each.action, routesTo(code, part, each)]));
  return dispatch(code, object, keyOf, (narrow, parts) => {
    const met = parts.map(metBy);
    const from = (position: number): Value => {
      if (position === met[0].length) return VOID;
      const { field, action, conditions } = met[0][position];
      const found = (): Value =>
        action === "call"
          ? loadField(
              code,
              holderOf(code, narrow, parts, field),
              met.map((each) => each[position].field),
            )
          : unit(constantType(action === "reject" ? null : undefined));
      return ifPresent(code, narrow, parts, conditions, found, () => from(position + 1));
    };
    return from(0);
  });
}

function assign(
  here: Here,
  object: Value,
  parts: readonly Part[],
  assignments: readonly Assignment[],
  key: Key,
  value?: Value,
): Value {
  const { code } = here;
  const [{ interceptions, target, isBuiltIn }] = assignments;
  if (isBuiltIn) return reject(here, BUILT_IN_CHANGE);
  const fail = (): Value =>
    reject(
      here,
      isPrivateKey(key)
        ? lacksPrivate("write", key, "to")
        : typeError(`Cannot set property '${describeKey(key)}' of this value`),
    );
  const store = (): Value => {
    if (!target) return fail();
    checkNotFrozen(here, object, target);
    const fields = assignments.map((each) => each.target!);
    return storeField(
      code,
      object,
      fields,
      value ?? (fields.some(({ type }) => mayBeMissing(type)) ? VOID : undefined),
    );
  };
  const from = (position: number): Value => {
    if (position === interceptions.length) return store();
    const { field, action, conditions } = interceptions[position];
    const call = (): Value => {
      const fields = assignments.map((each) => each.interceptions[position].field);
      callValue(here, loadField(code, holderOf(code, object, parts, field), fields), object, {
        values: [value ?? VOID],
      });
      return VOID;
    };
    return ifPresent(code, object, parts, conditions, { call, store, reject: fail }[action], () =>
      from(position + 1),
    );
  };
  return from(0);
}

/** With no `value`, it defines a class's field as blank. */
export function writeProperty(
  here: Here,
  object: Value,
  key: Key,
  value: Value | undefined,
  define: boolean,
): Value {
  const { code, point } = here;
  const assignmentTo = (part: Part): Assignment => lookUpForWrite(point, part, key, define) as Assignment;
  const keyOf = (part: Part): string => {
    const { interceptions, target, isBuiltIn } = assignmentTo(part);
    return JSON.stringify([
      isBuiltIn,
      interceptions.map((each) => [each.action, routesTo(code, part, each)]),
      target && routeTo(code, part, target),
    ]);
  };
  const check = (record: Value): Value => (
    callHook(here, "checkAssignment", record, unit(constantType(key))),
    VOID
  );
  if (object.type.shapes.some((shape) => assignmentTo(shape).isGuarded))
    byKinds(code, object, OBJECTS, check, () => VOID);
  return dispatch(code, object, keyOf, (narrow, parts) =>
    assign(here, narrow, parts, parts.map(assignmentTo), key, value),
  );
}

/** The intrinsic of this name. */
export function copyByName(here: Here, target: Value, source: Value, key: Value): Value {
  const { code, point } = here;
  const names = namesToCopy(point, target.type, source.type);
  for (const [name, owners] of names ?? []) {
    const onlyThrows = isNothing(typeOfProperty(point, owners, name));
    const copy = (owner: Value): Value => {
      const value = readProperty(here, owner, name);
      if (!onlyThrows) writeProperty(here, target, name, value, false);
      return VOID;
    };
    const mayHave = (part: Part): boolean => typeof part !== "string" && owners.shapes.includes(part);
    const copyFromOwner = (): Value =>
      dispatch(code, source, mayHave, (owner, [part]) => (mayHave(part) ? copy(owner) : VOID));
    const isWanted = callHook(here, "stringsEqual", key, unit(constantType(name)));
    when(code, convert(code, isWanted, "boolean"), copyFromOwner, () => VOID);
  }
  return known(names !== undefined);
}

/** The intrinsic of this name. */
export function libraryMember(here: Here, object: Value, key: Value): Value {
  const { code, point } = here;
  const search = ([name, ...others]: Key[]): Value => {
    if (name === undefined) return VOID;
    const isWanted = callHook(here, "stringsEqual", key, unit(constantType(name)));
    return when(
      code,
      convert(code, isWanted, "boolean"),
      () => readProperty(here, object, name),
      () => search(others),
    );
  };
  return search(expectedMembers(point, object.type, key.type));
}

/** The intrinsic `defineField`. */
export function defineField(here: Here, object: Value, value: Value): Value {
  const { code, point } = here;
  const key = keyWrittenAt(point);
  if (key === undefined) return known(false);
  const fieldsIn = (shape: Shape): Field[] => [shape.fields.get(key)!, ...rivalsOf(shape.fields.get(key)!)];
  const keyOf = (shape: Shape): unknown =>
    isBuiltInPrototype(shape) ||
    fieldsIn(shape)
      .map((field) => routeTo(code, shape, field))
      .join();
  return dispatch<Shape>(code, object, keyOf, (narrow, shapes) => {
    if (isBuiltInPrototype(shapes[0])) return reject(here, BUILT_IN_CHANGE);
    const [fields, ...rivals] = fieldsIn(shapes[0]).map((_, index) =>
      shapes.map((shape) => fieldsIn(shape)[index]),
    );
    for (const each of rivals) removeField(code, narrow, each);
    storeField(code, narrow, fields, value);
    return known(true);
  });
}

export function hasProperty({ code, point }: Here, object: Value, key: Key): Value {
  const keyOf = (part: Part): string => {
    const presence = presenceOf(point, part, key);
    return JSON.stringify(
      typeof presence === "object" ? presence.map((holder) => routesTo(code, part, holder)) : presence,
    );
  };
  return dispatch(code, object, keyOf, (narrow, parts) => {
    const presence = presenceOf(point, parts[0], key);
    if (typeof presence !== "object") return known(presence === true);
    const among = ([holder, ...others]: readonly Holder[]): Value =>
      holder
        ? ifPresent(
            code,
            narrow,
            parts,
            holder.conditions,
            () => known(true),
            () => among(others),
          )
        : known(false);
    return among(presence);
  });
}
