// The intrinsics through which the library sees an object's fields by number.
import type { Intrinsic } from "../../contract/intrinsics.ts";
import type { Field } from "../flow/heap.ts";
import { mayFind } from "../flow/keys.ts";
import { visibleFields } from "../flow/literals.ts";
import { constantType, integerType, isNothing, LITERAL, type Part } from "../flow/types.ts";
import { FIELD_ROLES, parseKey } from "../hir/keys.ts";
import { int, offsetBy } from "./arrays.ts";
import type { Code } from "./context.ts";
import { impossible, switchOn } from "./control.ts";
import { convert } from "./convert.ts";
import { dispatch, known } from "./dispatch.ts";
import { loadField, loadStamp, removeField, storeField } from "./fields.ts";
import { unit, VOID, type Value } from "./reps.ts";

const constant = (value: number | string): Value => unit(constantType(value));

/** Runs `emit` on the field that an index names. Fields with one `describe` can share that code. */
function onField(
  code: Code,
  object: Value,
  index: Value,
  describe: (field: Field) => unknown,
  emit: (fields: Field[], object: Value) => Value,
): Value {
  const keyOf = (part: Part): string => JSON.stringify(visibleFields(part).map(describe));
  return dispatch(code, object, keyOf, (narrow, parts) => {
    const lists = parts.map(visibleFields);
    const descriptions = lists[0].map(describe);
    const cases = new Map<unknown, { readonly number: number; readonly fields: Field[] }>();
    const table = descriptions.map((description, position) => {
      const found = cases.get(description) ?? { number: cases.size, fields: [] };
      for (const list of lists) found.fields.push(list[position]);
      cases.set(description, found);
      return found.number;
    });
    if (cases.size === 0) return impossible(code);
    return switchOn(
      code,
      convert(code, index, "wrapped"),
      table,
      [...cases.values()].map(
        ({ fields }) =>
          () =>
            emit(fields, narrow),
      ),
    );
  });
}

const slotName =
  (code: Code) =>
  (field: Field): string =>
    `${field.key} ${code.program.shapes.slotOf(field).signature}`;

function fieldName(code: Code, object: Value, index: Value): Value {
  const namesOf = (part: Part): string[] => visibleFields(part).map((field) => parseKey(field.key).name);
  const table = dispatch(
    code,
    object,
    (part) => JSON.stringify(namesOf(part)),
    (_, [part]) => int(code.addressOf(code.program.constants.strings(namesOf(part)))),
  );
  const address = offsetBy(code, convert(code, table, "int"), convert(code, index, "wrapped"), 2);
  return { type: LITERAL, rep: "tagged", node: code.load("ref", code.program.regions.raw, address, 0) };
}

function fieldOrder(code: Code, object: Value, index: Value): Value {
  const stampOf = (field: Field): number => code.program.shapes.slotOf(field).stamp ?? -1;
  return onField(code, object, index, stampOf, ([field], narrow) => {
    const stamp = loadStamp(code, narrow, field);
    return stamp
      ? int(code.select(stamp, stamp, code.constant(-1)), integerType(-1, 2 ** 31 - 1))
      : constant(0);
  });
}

const roleOf = (field: Field): number => FIELD_ROLES[parseKey(field.key).role];

export const REFLECTION = {
  fieldCount: (code, object) =>
    dispatch(
      code,
      object,
      (part) => visibleFields(part).length,
      (_, [part]) => constant(visibleFields(part).length),
    ),
  fieldName,
  fieldRole: (code, object, index) =>
    onField(code, object, index, roleOf, ([field]) => constant(roleOf(field))),
  isFieldListed: (code, object, index) =>
    onField(
      code,
      object,
      index,
      (field) => field.isListed,
      ([field]) => known(field.isListed),
    ),
  fieldOrder,
  fieldValue: (code, object, index, role, key) =>
    onField(code, object, index, slotName(code), (fields, narrow) => {
      if (!mayFind(fields[0].key, role.type, key.type)) return impossible(code);
      const value = loadField(code, narrow, fields);
      return isNothing(value.type) ? impossible(code) : value;
    }),
  setFieldValue: (code, object, index, role, key, value) =>
    onField(code, object, index, slotName(code), (fields, narrow) =>
      mayFind(fields[0].key, role.type, key.type) ? storeField(code, narrow, fields, value) : VOID,
    ),
  removeField: (code, object, index) =>
    onField(code, object, index, slotName(code), (fields, narrow) => removeField(code, narrow, fields)),
} satisfies Partial<Record<Intrinsic, (code: Code, ...args: Value[]) => Value>>;
