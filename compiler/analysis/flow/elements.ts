// Types flowing through `object[index]`.
import { DEFINED, Kind } from "../hir/hir.ts";
import { layout } from "../../contract/layout.ts";
import { callHook, reject } from "./calls.ts";
import type { Elements, Shape } from "./heap.ts";
import type { Point } from "./instance.ts";
import { lengthOf, readProperty, rejectIfFrozen, shareOf, writeProperty } from "./properties.ts";
import { clip, integers, isWholeIn, onlyValue } from "../ranges/range.ts";
import type { OperationOf } from "../ssa/ssa.ts";
import { keyOfAccess } from "./keys.ts";
import { mayBeMissing, toNumber } from "./operators.ts";
import { TYPED_ADDRESS } from "./typed-arrays.ts";
import {
  INT,
  integerType,
  isNothing,
  join,
  joinAll,
  NOTHING,
  numberType,
  ofKinds,
  partsOf,
  UNDEFINED,
  type Part,
  type Type,
} from "./types.ts";

export const INDEX = integerType(0, layout.maxLength - 1);

/** The prototype of a class of typed arrays knows their kind, but is not one. */
const isTypedArray = ({ typed, origin }: Shape): boolean => !!typed && origin.step.operation.op !== "class";

/** Whether numbers index it directly. */
export const isIndexed = (part: Part): boolean =>
  part === "string" || (typeof part !== "string" && (part.kind === "array" || isTypedArray(part)));

/** The kinds of key that go to the library even on a list. */
export const NAMING = DEFINED & ~Kind.Number;

/** On a list, a missing index is this name. Flow can seldom rule that out, so it does not go through the library. */
export const MISSING_KEY = "undefined";

/** What lowering knows of an access. */
export type Hints = Pick<OperationOf<"getKeyed">, "name" | "inRange">;

/** Whether every index of this type is below every length of that one. */
export function isWithin(index: Type, length: Type): boolean {
  return !!index.number && !!length.number && isWholeIn(index.number, integers(0, length.number.low - 1));
}

export function isSurelyDense(point: Point, elements: Elements, index: Type, inRange = false): boolean {
  return (inRange && !elements.holey.read(point)) || isWithin(index, elements.plainLength.read(point));
}

export function elementType(point: Point, elements: Elements, index: Type): Type {
  const position = index.number && !index.number.fraction ? onlyValue(index.number) : undefined;
  return joinAll(elements.cellsAt(position, point).map((cell) => cell.read(point)));
}

/** The library's functions that give the address of an element. Those for any number also know of strays. */
export type SlotHook = "findSlot" | "findAnySlot" | "makeSlot" | "makeAnySlot";
export const takesAnyNumber = (hook: SlotHook): boolean => hook === "findAnySlot" || hook === "makeAnySlot";

const ARRAY_INDEX = integers(0, Infinity);

/** The numbers of this type that are no index. A store at an index that is too large runs out of memory. */
function strayPart({ number }: Type): Type {
  if (!number || isWholeIn(number, ARRAY_INDEX)) return NOTHING;
  return numberType(number.fraction ? number : clip(number, -Infinity, -1, true));
}

export const slotMaker = (index: Type): SlotHook =>
  isNothing(strayPart(index)) ? "makeSlot" : "makeAnySlot";

export function strayKeysOf(point: Point, arrays: Type): Type {
  return joinAll(arrays.shapes.map(({ elements }) => elements?.strayKeys.read(point) ?? NOTHING));
}

/** Undefined if only the dense elements can be there. */
export function slotFinder(point: Point, arrays: Type, index: Type): SlotHook | undefined {
  if (!isNothing(strayPart(index)) && !isNothing(strayKeysOf(point, arrays))) return "findAnySlot";
  return arrays.shapes.some(({ elements }) => elements?.holey.read(point)) ? "findSlot" : undefined;
}

function askForSlot(point: Point, hook: SlotHook, arrays: Type, index: Type): void {
  callHook(point, hook, arrays, takesAnyNumber(hook) ? ofKinds(index, Kind.Number) : INT);
}

function typedLength(point: Point, shape: Shape): Type {
  return isNothing(readProperty(point, shape.type, TYPED_ADDRESS))
    ? NOTHING
    : readProperty(point, shape.type, "length");
}

function readIndexed(point: Point, object: Type, part: Part, index: Type, { inRange }: Hints): Type {
  if (typeof part === "string") {
    const character = callHook(point, "characterAt", shareOf(object, part), INDEX);
    return isWithin(index, lengthOf(point, object, part)) ? character : join(character, UNDEFINED);
  }
  if (part.typed) {
    const length = typedLength(point, part);
    if (isNothing(length)) return NOTHING;
    return join(numberType(part.typed.range), inRange || isWithin(index, length) ? NOTHING : UNDEFINED);
  }
  if (!part.elements) return NOTHING;
  return join(
    elementType(point, part.elements, index),
    isSurelyDense(point, part.elements, index, inRange) ? NOTHING : UNDEFINED,
  );
}

export function readElement(point: Point, object: Type, index: Type, hints: Hints = {}): Type {
  const key = keyOfAccess(point, index);
  if (key !== undefined) return readProperty(point, object, key);
  const arrays = ofKinds(object, Kind.Array);
  const finder = index.number && slotFinder(point, arrays, index);
  if (finder) askForSlot(point, finder, arrays, index);
  // Code is made for each element form apart, and the arrays of some forms may need only `findSlot`.
  if (finder === "findAnySlot" && arrays.shapes.length > 1) askForSlot(point, "findSlot", arrays, index);
  const results = partsOf(object).flatMap((part) => {
    const share = shareOf(object, part);
    if (!isIndexed(part) && hints.name !== undefined) return readProperty(point, share, hints.name);
    if (!isIndexed(part)) return callHook(point, "getProperty", share, index);
    const names = ofKinds(index, NAMING);
    return [
      index.number ? readIndexed(point, object, part, ofKinds(index, Kind.Number), hints) : NOTHING,
      mayBeMissing(index) ? readProperty(point, share, MISSING_KEY) : NOTHING,
      isNothing(names) ? NOTHING : callHook(point, "getProperty", share, names),
    ];
  });
  return joinAll(results);
}

function writeIndexed(point: Point, shape: Shape, index: Type, value: Type): Type {
  if (!shape.elements) return isNothing(typedLength(point, shape)) ? NOTHING : toNumber(point, value);
  rejectIfFrozen(point, shape.type);
  shape.elements.write(value);
  shape.elements.strayKeys.add(strayPart(index));
  return UNDEFINED;
}

export function writeElement(point: Point, object: Type, index: Type, value: Type, { name }: Hints): Type {
  const key = keyOfAccess(point, index);
  if (key !== undefined) return writeProperty(point, object, key, value, false);
  const arrays = ofKinds(object, Kind.Array);
  if (
    index.number &&
    !arrays.shapes.every(({ elements }) => elements && isSurelyDense(point, elements, index))
  )
    askForSlot(point, slotMaker(index), arrays, index);
  const outcomes = partsOf(object).flatMap((part) => {
    if (typeof part === "string") return reject(point, "TypeError");
    if (!isIndexed(part) && name !== undefined) return writeProperty(point, part.type, name, value, false);
    if (!isIndexed(part)) return callHook(point, "setProperty", part.type, index, value);
    const names = ofKinds(index, NAMING);
    return [
      index.number ? writeIndexed(point, part, index, value) : NOTHING,
      mayBeMissing(index) ? writeProperty(point, part.type, MISSING_KEY, value, false) : NOTHING,
      isNothing(names) ? NOTHING : callHook(point, "setProperty", part.type, names, value),
    ];
  });
  return outcomes.every(isNothing) ? NOTHING : UNDEFINED;
}
