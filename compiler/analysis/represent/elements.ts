// `object[index]`, with its checks.
import {
  elementType,
  type Hints,
  INDEX,
  isIndexed,
  isSurelyDense,
  isWithin,
  MISSING_KEY,
} from "../flow/elements.ts";
import { INT32, integers, isWholeIn, UINT32 } from "../ranges/range.ts";
import { TYPED_ADDRESS, type TypedKind } from "../flow/typed-arrays.ts";
import { joinAll, numberType, ofKinds, type Part, type Type } from "../flow/types.ts";
import { DEFINED, type Key, Kind, typeError } from "../hir/hir.ts";
import type { Node, Region } from "../../optimise/lir/lir.ts";
import { mayBeMissing } from "../flow/operators.ts";
import { keyOfAccess } from "../flow/keys.ts";
import {
  checkArrayNotFrozen,
  elementNode,
  lengthOf,
  loadElement,
  offsetBy,
  quickLimitOf,
  slotAt,
  storeElement,
} from "./arrays.ts";
import { callHook } from "./calls.ts";
import type { Code, Here } from "./context.ts";
import { impossible, when } from "./control.ts";
import { convert, isPresent, narrowed, withRange } from "./convert.ts";
import { byKinds, dispatch } from "./dispatch.ts";
import { reject } from "./failures.ts";
import { loadField } from "./fields.ts";
import { madeSlot, findElement } from "./holes.ts";
import { toNumber } from "./operators.ts";
import { readProperty, writeProperty } from "./properties.ts";
import { storedRep, VOID, type Value } from "./reps.ts";
import { unitAt } from "./tests.ts";

/** A number as an unsigned word, which is past every length unless the number is an index. */
function indexNode(code: Code, index: Value): Node {
  const range = index.type.number ?? INT32;
  if (isWholeIn(range, INT32) || isWholeIn(range, UINT32)) return convert(code, index, "wrapped");
  return code.emit({ op: "toIndex", integral: !range.fraction }, "i32", convert(code, index, "double"));
}

/** A number that is used as an index, and that may also be missing. */
interface Index {
  readonly value: Value;
  readonly position: Node;
  /** Only then is its position sure to be in the range of its type. */
  readonly isSurelyThere: boolean;
  /** Runs `access` for a position that is past the quick limit, unless the index is missing. */
  outside(access: () => Value): Value;
}

const isBelow = (code: Code, position: Node, length: Value): Node =>
  code.op("i32.lt_u", position, convert(code, length, "int"));

function typedField(code: Code, array: Value, key: string): Value {
  return loadField(
    code,
    array,
    array.type.shapes.flatMap((shape) => shape.fields.get(key) ?? []),
    key === TYPED_ADDRESS,
  );
}

export const typedAddress = (code: Code, array: Value): Node =>
  convert(code, typedField(code, array, TYPED_ADDRESS), "wrapped");

function typedRegion({ program: { regions, shapes } }: Code, { type }: Value): Region {
  const addresses = type.shapes.map(({ fields }) => shapes.groups.of(fields.get(TYPED_ADDRESS)!));
  return regions.typedElements(type.shapes, addresses);
}

/** The same for two parts if one piece of code can index both. */
export function indexingOf({ program }: Code, part: Part): string {
  if (typeof part === "string" || !isIndexed(part)) return part === "string" ? part : "object";
  if (!part.typed) return program.shapes.elementForm(part).name;
  const slots = ["length", TYPED_ADDRESS]
    .flatMap((key) => part.fields.get(key) ?? [])
    .map((field) => program.shapes.slotOf(field).signature);
  return JSON.stringify([part.typed, slots]);
}

/** Runs `access` if the index is in range, and gives undefined if not. */
function ifWithin(
  code: Code,
  index: Index,
  length: Value,
  access: (position: Node) => Value,
  inRange = false,
): Value {
  const { value, position } = index;
  if (index.isSurelyThere && (inRange || isWithin(value.type, length.type))) return access(position);
  return when(
    code,
    isBelow(code, position, length),
    () => access(position),
    () => index.outside(() => VOID),
    false,
  );
}

function readTyped(code: Code, array: Value, kind: TypedKind, index: Index, { inRange }: Hints): Value {
  const load = (position: Node): Value => {
    const type = numberType(kind.range);
    const rep = storedRep(type);
    const address = offsetBy(code, typedAddress(code, array), position, kind.shift);
    const loaded = kind.width === "f32" || kind.width === "f64" ? kind.width : "i32";
    const node = code.load(loaded, typedRegion(code, array), address, 0, kind.width);
    return {
      type,
      rep,
      node: withRange(loaded === "f32" ? code.op("f64.promote_f32", node) : node, rep, type),
    };
  };
  return ifWithin(code, index, typedField(code, array, "length"), load, inRange);
}

function clampToByte(code: Code, value: Value): Node {
  if (value.type.number && isWholeIn(value.type.number, INT32)) {
    const word = convert(code, value, "int");
    if (isWholeIn(value.type.number, integers(0, 255))) return word;
    const capped = code.select(code.op("i32.gt_s", word, 255), code.constant(255), word);
    return code.select(code.op("i32.lt_s", word, 0), code.constant(0), capped);
  }
  const double = convert(code, value, "double");
  const [least, most] = [code.constant(0, "f64"), code.constant(255, "f64")];
  const clamped = code.select(
    code.op("f64.gt", double, least),
    code.select(code.op("f64.lt", double, most), double, most),
    least,
  );
  // Adding 2^52 rounds to the nearest whole number, or to the even one, and leaves it in the low word.
  return code.emit({ op: "lowWord" }, "i32", code.op("f64.add", clamped, code.constant(2 ** 52, "f64")));
}

function writeTyped(here: Here, array: Value, kind: TypedKind, index: Index, given: Value): Value {
  const { code } = here;
  const isFloat = kind.width === "f32" || kind.width === "f64";
  const value = toNumber(here, given, isFloat || kind.clamps ? NaN : 0);
  const node = kind.clamps ? clampToByte(code, value) : convert(code, value, isFloat ? "double" : "wrapped");
  return ifWithin(code, index, typedField(code, array, "length"), (position) => {
    const address = offsetBy(code, typedAddress(code, array), position, kind.shift);
    const stored = kind.width === "f32" ? code.op("f32.demote_f64", node) : node;
    code.store(typedRegion(code, array), address, 0, stored, kind.width);
    return VOID;
  });
}

const surelyDense = ({ point }: Here, array: Value, index: Value, inRange = false): boolean =>
  array.type.shapes.every(({ elements }) => elements && isSurelyDense(point, elements, index.type, inRange));

function elementsAt({ point }: Here, array: Value, index: Value): Type {
  return joinAll(
    array.type.shapes.flatMap(({ elements }) => (elements ? elementType(point, elements, index.type) : [])),
  );
}

export const peekElement = (here: Here, array: Value, index: Value, position: Node): Value =>
  loadElement(here.code, array, slotAt(here.code, array, position), elementsAt(here, array, index));

function readArray(
  here: Here,
  array: Value,
  { value: index, position, isSurelyThere, outside }: Index,
  { inRange }: Hints,
): Value {
  const { code } = here;
  const dense = (): Value => peekElement(here, array, index, position);
  const isDense = surelyDense(here, array, index, inRange);
  if (isDense && isSurelyThere) return dense();
  const elsewhere = (): Value =>
    isDense
      ? impossible(code)
      : findElement(here, { array, index, position }, elementsAt(here, array, index));
  return when(
    code,
    isBelow(code, position, quickLimitOf(code, array)),
    dense,
    () => outside(elsewhere),
    false,
  );
}

function writeArray(
  here: Here,
  array: Value,
  { value: index, position, isSurelyThere, outside }: Index,
  value: Value,
): Value {
  const { code } = here;
  const element = elementNode(code, array, value);
  checkArrayNotFrozen(here, array);
  const dense = (): Value => storeElement(code, array, slotAt(code, array, position), element);
  const isDense = surelyDense(here, array, index);
  if (isDense && isSurelyThere) return dense();
  const elsewhere = (): Value =>
    isDense
      ? impossible(code)
      : storeElement(code, array, madeSlot(here, { array, index, position }), element);
  return when(
    code,
    isBelow(code, position, quickLimitOf(code, array)),
    dense,
    () => outside(elsewhere),
    false,
  );
}

interface Access {
  numbered(index: Index): Value;
  missing(): Value;
  named(key: Value): Value;
}

function byIndexKind(code: Code, index: Value, { numbered, missing, named }: Access): Value {
  const { rep, node, type } = index;
  if (rep === "optionalInt" && node && type.number && mayBeMissing(type)) {
    // A missing int is past every length, so the test for the one waits behind the test for the other.
    const value = narrowed(code, index, ofKinds(type, Kind.Number));
    const outside = (access: () => Value): Value => when(code, isPresent(code, rep, node), access, missing);
    return numbered({ value, position: node, isSurelyThere: false, outside });
  }
  const present = (value: Value): Value =>
    numbered({ value, position: indexNode(code, value), isSurelyThere: true, outside: (access) => access() });
  return byKinds(
    code,
    index,
    DEFINED,
    (key) => byKinds(code, key, Kind.Number, present, named),
    missing,
    false,
  );
}

/** The call that makes the string is put off, as a character that is only compared need not be made. */
function characterAt(here: Here, text: Value, position: Node): Value {
  const unit = unitAt(here.code, text, position);
  unit.range = integers(0, 0xffff);
  const made = callHook(here, "characterAt", text, { type: INDEX, rep: "int", node: position });
  if (made.node?.op === "call")
    Object.assign(made.node, { op: "character", args: [unit, ...made.node.args] });
  return made;
}

export function readElement(here: Here, object: Value, key: Value, hints: Hints = {}): Value {
  const { code } = here;
  const known = keyOfAccess(here.point, key.type);
  if (known !== undefined) return readProperty(here, object, known);
  return dispatch(
    code,
    object,
    (part) => indexingOf(code, part),
    (narrow, [part]) => {
      const named = (name: Value): Value => callHook(here, "getProperty", narrow, name);
      if (!isIndexed(part))
        return hints.name === undefined ? named(key) : readProperty(here, narrow, hints.name);
      const numbered = (index: Index): Value => {
        if (typeof part !== "string")
          return part.typed
            ? readTyped(code, narrow, part.typed, index, hints)
            : readArray(here, narrow, index, hints);
        const character = (position: Node): Value => characterAt(here, narrow, position);
        return ifWithin(code, index, lengthOf(code, narrow), character);
      };
      return byIndexKind(code, key, {
        numbered,
        named,
        missing: () => readProperty(here, narrow, MISSING_KEY),
      });
    },
  );
}

export function writeElement(here: Here, object: Value, key: Value, value: Value, hints: Hints): Value {
  const { code } = here;
  const known = keyOfAccess(here.point, key.type);
  if (known !== undefined) return writeProperty(here, object, known, value, false);
  const keyOf = (part: Part): string => (typeof part === "string" ? "primitive" : indexingOf(code, part));
  return dispatch(code, object, keyOf, (narrow, [part]) => {
    if (typeof part === "string")
      return reject(here, typeError("Cannot set a property of a primitive value"));
    const named = (name: Value): Value => (callHook(here, "setProperty", narrow, name, value), VOID);
    const field = (name: Key): Value => writeProperty(here, narrow, name, value, false);
    if (!isIndexed(part)) return hints.name === undefined ? named(key) : field(hints.name);
    const numbered = (index: Index): Value =>
      part.typed
        ? writeTyped(here, narrow, part.typed, index, value)
        : writeArray(here, narrow, index, value);
    return byIndexKind(code, key, { numbered, named, missing: () => field(MISSING_KEY) });
  });
}
