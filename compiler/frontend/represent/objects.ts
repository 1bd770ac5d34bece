// Makes objects: literals, closures, classes and instances.
import type { Arguments } from "../flow/calls.ts";
import { prototypeOf } from "../flow/creation.ts";
import type { Field, Shape } from "../flow/heap.ts";
import { alwaysHas, fillParts, providersOf, type Filled } from "../flow/literals.ts";
import { constantType, type Part } from "../flow/types.ts";
import type { Key } from "../hir/hir.ts";
import { captureKey, PARENT, PROTOTYPE } from "../hir/keys.ts";
import type { Node, Region } from "../lir/lir.ts";
import type { OperationOf } from "../ssa/ssa.ts";
import { callHook, callValue } from "./calls.ts";
import type { Code, Here } from "./context.ts";
import { fail, impossible, when } from "./control.ts";
import { convert } from "./convert.ts";
import { dispatch } from "./dispatch.ts";
import { FIRST_STAMP, loadField, loadStamp, regionOfFields, storeField } from "./fields.ts";
import { unit, VOID, widthOf, type Value } from "./reps.ts";

/** A key with no value is present, and is written before it is read or else reads as undefined. */
type Contents = ReadonlyMap<Key, Value | undefined>;

export function makeObject(code: Code, shape: Shape, contents: Contents): Value {
  const { shapes, regions, statics, constants, data } = code.program;
  const { size, slots } = shapes.layoutOf(shape);
  const isStatic = statics.has(shape);
  const words: { region: Region; offset: number; node: Node }[] = [];
  for (const [field, { rep, offset, stamp }] of slots) {
    const value = contents.get(field.key) ?? (rep === "tagged" && !isStatic ? VOID : undefined);
    if (value && rep !== "unit")
      words.push({ region: regionOfFields(code, [field]), offset, node: convert(code, value, rep) });
    if (stamp !== undefined)
      words.push({
        region: regions.presence,
        offset: stamp,
        node: code.constant(contents.has(field.key) ? FIRST_STAMP : 0),
      });
  }
  const store = (object: Node, { region, offset, node }: (typeof words)[number]): void =>
    code.store(region, object, offset, node, widthOf(node.type === "f64" ? "double" : "int"), !isStatic);
  if (isStatic) {
    for (const word of words) {
      if (word.node.op === "const") data.preset(constants.object(shape), word.offset, word.node);
      else store(code.addressOf(constants.object(shape)), word);
    }
    return unit(shape.type);
  }
  const node = code.emit({ op: "allocate", size }, "ref");
  for (const word of [
    { region: regions.header, offset: 0, node: code.constant(shapes.headerOf(shape)) },
    ...words,
  ])
    store(node, word);
  return { type: shape.type, rep: "tagged", node };
}

export const capturesOf = (values: readonly Value[]): [Key, Value][] =>
  values.map((value, index) => [captureKey(index), value]);

const fieldsOf = (shape: Shape, key: Key): Field[] => [shape.fields.get(key) ?? []].flat();

export function makeClass(
  { code, point }: Here,
  operation: OperationOf<"class">,
  args: readonly Value[],
): Value {
  const make = (parent: Value | undefined): Value => {
    const parentShape = parent?.type.shapes.at(0);
    const shape = parent && !parentShape ? undefined : point.made.get(parentShape);
    const prototypeShape = shape && prototypeOf(shape);
    if (!shape || !prototypeShape) return fail(code, "a class can only extend another class");
    const members = new Map(
      operation.members.map(({ key }, index) => [key, args[operation.captures.length + index]]),
    );
    const own = new Map(capturesOf(args.slice(0, operation.captures.length)));
    if (parent && parentShape) {
      members.set(PARENT, loadField(code, parent, fieldsOf(parentShape, PROTOTYPE)));
      own.set(PARENT, parent);
    }
    const prototype = makeObject(code, prototypeShape, members);
    const type = makeObject(code, shape, own.set(PROTOTYPE, prototype));
    storeField(code, prototype, fieldsOf(prototypeShape, "constructor"), type);
    return type;
  };
  return operation.parent === undefined
    ? make(undefined)
    : dispatch(code, args[args.length - 1], (part) => part, make);
}

export function construct(here: Here, callee: Value, args: Arguments<Value>): Value {
  const { code, point } = here;
  return dispatch(
    code,
    callee,
    (part) => part,
    (type, [part]) => {
      const prototype = typeof part === "string" ? undefined : prototypeOf(part);
      const shape = prototype && point.made.get(prototype);
      if (!shape || typeof part === "string")
        return fail(code, "`new` was used on a function that is not a class");
      const contents = new Map<Key, Value | undefined>(
        prototype.instanceFields.map((key) => [key, undefined]),
      );
      const object = makeObject(
        code,
        shape,
        contents.set(PARENT, loadField(code, type, fieldsOf(part, PROTOTYPE))),
      );
      callValue(here, type, object, args);
      return object;
    },
  );
}

/** Runs `use` on the value that a spread gives for a key, if it gives one. */
function withSpreadValue(code: Code, source: Value, key: Key, use: (value: Value) => Value): Value {
  const fieldsIn = (part: Part): Field[] => (typeof part === "string" ? [] : fieldsOf(part, key));
  const keyOf = (part: Part): string =>
    fieldsIn(part)
      .map((field) => code.program.shapes.slotOf(field).signature)
      .join();
  return dispatch(code, source, keyOf, (narrow, parts) => {
    const fields = parts.flatMap(fieldsIn);
    if (fields.length === 0) return VOID;
    const present = (): Value => use(loadField(code, narrow, fields));
    const stamp = loadStamp(code, narrow, fields[0]);
    return stamp ? when(code, stamp, present, () => VOID) : present();
  });
}

function spreadThroughLibrary(here: Here, shape: Shape, parts: readonly Filled<Value>[]): Value {
  const object = makeObject(here.code, shape, new Map());
  for (const { part, value = VOID } of parts) {
    if (!("spread" in part)) {
      storeField(here.code, object, fieldsOf(shape, part.key), value);
      continue;
    }
    callHook(here, "copyProperties", object, value);
    for (const key of part.omit) callHook(here, "deleteProperty", object, unit(constantType(key)));
  }
  return object;
}

export function makeLiteral(here: Here, operation: OperationOf<"object">, args: readonly Value[]): Value {
  const { code, point } = here;
  const shape = point.made.get(undefined);
  if (!shape) return impossible(code);
  const parts = fillParts(operation, args);
  if (shape.spreadsDynamically.value) return spreadThroughLibrary(here, shape, parts);

  const contents = new Map<Key, Value | undefined>();
  const overrides: [Key, Value][] = [];
  for (const [key, providers] of providersOf(parts, (value) => value.type)) {
    for (const { part, value } of providers) {
      if (!("spread" in part) || !value) contents.set(key, value);
      else if (alwaysHas(value.type, key))
        contents.set(
          key,
          withSpreadValue(code, value, key, (found) => found),
        );
      else overrides.push([key, value]);
    }
  }
  const object = makeObject(code, shape, contents);
  for (const [key, source] of overrides)
    withSpreadValue(code, source, key, (found) => storeField(code, object, fieldsOf(shape, key), found));
  return object;
}
