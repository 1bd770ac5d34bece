// Types flowing through the functions of `runtime/core/intrinsics.ts`.
import type { AnalysedIntrinsic } from "../../contract/intrinsics.ts";
import { DEFINED } from "../hir/hir.ts";
import { PARENT, parseKey, FIELD_ROLES, isSymbolKey } from "../hir/keys.ts";
import { layout } from "../../contract/layout.ts";
import { callHook, callValue } from "./calls.ts";
import { literalShape, inheritFrom } from "./creation.ts";
import { elementType } from "./elements.ts";
import type { Elements, Field } from "./heap.ts";
import type { Point } from "./instance.ts";
import { visibleFields } from "./literals.ts";
import { rejectIfFrozen, writeField, defineField, mayHaveOwn, readProperty } from "./properties.ts";
import { clip } from "../ranges/range.ts";
import { copyByName, mayHaveSymbols } from "./copying.ts";
import { knownKeyOf, mayFind, symbolKeyAt } from "./keys.ts";
import { libraryMember } from "./library-members.ts";
import { refuseIf } from "./refusals.ts";
import { setParent } from "./prototypes.ts";
import {
  BOOLEAN,
  constantOf,
  constantType,
  INT,
  integerType,
  isNothing,
  joinAll,
  makeType,
  NOTHING,
  NUMBER,
  numberType,
  ofKinds,
  partsOf,
  textOf,
  Atom,
  UNDEFINED,
  type Type,
  join,
  STRING,
} from "./types.ts";

type Rule = Type | ((point: Point, ...args: Type[]) => Type);

export const ADDRESS = integerType(0, 2 ** 30);
const ORDER = integerType(1, 2 ** 31 - 1);

const arraysOf = (type: Type): Elements[] => type.shapes.flatMap((shape) => shape.elements ?? []);

function wholeBetween(type: Type, low: number, high: number): Type {
  return type.number
    ? numberType({ ...clip(type.number, low, high, false, false), negativeZero: false })
    : NOTHING;
}

function changeArrays(type: Type, change: (elements: Elements) => void): Type {
  arraysOf(type).forEach(change);
  return UNDEFINED;
}

/** Compiled code checks first that the array is not frozen. */
function alterArrays(point: Point, type: Type, change: (elements: Elements) => void): Type {
  rejectIfFrozen(point, type);
  return changeArrays(type, change);
}

function setLength(point: Point, array: Type, length: Type): Type {
  return alterArrays(point, array, (elements) => {
    elements.addLength(wholeBetween(length, 0, layout.maxLength));
    elements.resized = true;
  });
}

/** One call serves many arrays, so it is not asked how short each can get. `setLength` and `disturbDense` say that. */
function setSparseLength(point: Point, array: Type, length: Type): Type {
  return alterArrays(point, array, (elements) => {
    elements.length.add(constantType(Math.min(length.number?.high ?? 0, layout.maxLength)));
    elements.holey.raise();
    elements.resized = true;
  });
}

/** The fields that reflection shows. The point runs again if there come to be more. */
function reflect(point: Point, object: Type): Field[] {
  for (const shape of object.shapes) {
    shape.layout.watch(point);
    shape.reflectors.add(point);
  }
  return object.shapes.flatMap(visibleFields);
}

function constantArgument(type: Type): string {
  return String(constantOf(type)?.value);
}

export function mayInclude(text: Type, part: Type): boolean {
  return constantOf(text) === undefined || constantArgument(text).includes(constantArgument(part));
}

const RULES: Readonly<Record<AnalysedIntrinsic, Rule>> = {
  load8: integerType(0, 255),
  load16: integerType(0, 65535),
  load32: INT,
  loadFloat64: NUMBER,
  store8: UNDEFINED,
  store16: UNDEFINED,
  store32: UNDEFINED,
  storeFloat64: UNDEFINED,
  readRegister: INT,
  writeRegister: UNDEFINED,
  highWord: INT,
  lowWord: INT,
  fromWords: NUMBER,
  truncate: INT,
  multiplyHigh: INT,
  unlikely: UNDEFINED,
  oneCopy: UNDEFINED,
  changesOnlyStorage: UNDEFINED,
  keepAlive: UNDEFINED,
  debugPoint: UNDEFINED,
  showCleanup: ({ analysis }) => (analysis.showCleanup(), UNDEFINED),
  assumeInteger: (_, value, low, high) => wholeBetween(value, low.number?.low ?? 0, high.number?.high ?? 0),
  assumeDefined: (_, value) => ofKinds(value, DEFINED),
  buildOption: (point, name) =>
    constantType(constantArgument(name) === "collectAlways" && point.analysis.options.collectAlways),

  mayInclude: (_, text, part) => constantType(mayInclude(text, part)),

  layout: (_, name) => constantType(layout[constantArgument(name) as keyof typeof layout]),
  addressOf(_, value) {
    for (const shape of value.shapes) shape.hasIdentity = true;
    return ADDRESS;
  },
  stringAt: makeType(Atom.Built),
  unitsOf: ADDRESS,
  unitAt(_, text, index) {
    const at = constantOf(index)?.value;
    const unit = typeof at === "number" ? textOf(text)?.charCodeAt(at) : undefined;
    return unit === undefined || Number.isNaN(unit) ? integerType(0, 65535) : constantType(unit);
  },
  allocateBlock: ADDRESS,
  allocationRuns: ADDRESS,
  rootsStart: ADDRESS,
  rootsEnd: ADDRESS,
  shapeTable: ADDRESS,

  newArray(point, length) {
    const { type } = literalShape(point, "array", `at ${point.step.index}`);
    for (const elements of arraysOf(type)) elements.addLength(wholeBetween(length, 0, layout.maxLength));
    return isNothing(callHook(point, "newStore", integerType(0, 2 ** 31 - 1), BOOLEAN)) ? NOTHING : type;
  },
  denseOf(point, array) {
    const counts = arraysOf(array).map((elements) => {
      const length = elements.length.read(point);
      const least = elements.surelyDense(point);
      return elements.holey.read(point) ? integerType(least, length.number?.high ?? least) : length;
    });
    return joinAll(counts);
  },
  storeOf: ADDRESS,
  capacityOf: (point, array) =>
    integerType(
      arraysOf(array).some((elements) => elements.freezable.read(point)) ? -1 : 0,
      layout.maxLength,
    ),
  presenceOf: (point, array) =>
    arraysOf(array).some((elements) => elements.holey.read(point)) ? ADDRESS : constantType(0),
  mayHaveHoles: (point, array) =>
    constantType(arraysOf(array).some((elements) => elements.holey.read(point))),
  mayShrink: (point, array) => constantType(arraysOf(array).some((elements) => elements.shrinks.read(point))),
  freezeArray: (_, array) => changeArrays(array, (elements) => elements.freezable.raise()),
  haveSameForm: BOOLEAN,
  elementShift: integerType(0, 3),
  lengthen: setLength,
  setLength(point, array, length) {
    changeArrays(array, (elements) => elements.shrinks.raise());
    return setLength(point, array, length);
  },
  setSparseLength,
  disturbDense: (_, array) => changeArrays(array, (elements) => elements.plainLength.add(constantType(0))),
  startWithHoles: (_, array) =>
    changeArrays(array, (elements) => {
      elements.plainLength.add(constantType(0));
      elements.holey.raise();
      elements.resized = elements.startsWithHoles = true;
    }),
  setStore: (point, array) => alterArrays(point, array, (elements) => elements.shuffled.raise()),
  peek: (point, array, index) =>
    joinAll(arraysOf(array).map((elements) => elementType(point, elements, index))),
  poke: (point, array, _, value) => alterArrays(point, array, (elements) => elements.write(value)),

  fieldCount(point, object) {
    reflect(point, object);
    return joinAll(partsOf(object).map((part) => constantType(visibleFields(part).length)));
  },
  fieldName(point, object) {
    const fields = reflect(point, object);
    // The library may copy the property to another object.
    if (fields.some(({ key, isListed }) => isListed && isSymbolKey(key)))
      point.analysis.computesSymbolKeys.raise();
    return joinAll(fields.map((field) => constantType(parseKey(field.key).name)));
  },
  isFieldListed: (point, object) =>
    joinAll(reflect(point, object).map((field) => constantType(field.isListed))),
  fieldRole: (point, object) =>
    joinAll(reflect(point, object).map((field) => constantType(FIELD_ROLES[parseKey(field.key).role]))),
  fieldOrder(point, object) {
    for (const shape of object.shapes) shape.enumerated.raise();
    const anyOptional = reflect(point, object).some((field) => field.hasStamp);
    return anyOptional ? integerType(-1, 2 ** 31 - 1) : constantType(0);
  },
  fieldValue(point, object, _, role, key) {
    return joinAll(
      reflect(point, object)
        .filter((field) => mayFind(field.key, role, key))
        .map((field) => field.read(point)),
    );
  },
  setFieldValue(point, object, _, role, key, value) {
    for (const field of reflect(point, object))
      if (mayFind(field.key, role, key)) writeField(point, field, value);
    return UNDEFINED;
  },
  removeField(point, object) {
    for (const field of reflect(point, object)) {
      field.owner.makeOptional(field);
      field.writers.add(point);
    }
    return UNDEFINED;
  },
  nextOrder: ORDER,
  defineField: (point, object, _, __, value) => defineField(point, object, value),
  mayHaveOwn,
  mayHaveSymbols,
  copyByName,
  libraryMember,
  refuseIf,
  guardWrites(point, object, key) {
    const name = knownKeyOf(point, key);
    for (const shape of object.shapes) {
      const keys = join(shape.guardedKeys, name === undefined ? STRING : constantType(name));
      if (keys !== shape.guardedKeys) shape.writeRules.notify();
      shape.guardedKeys = keys;
    }
    return UNDEFINED;
  },
  parentOf: (point, object) => readProperty(point, object, PARENT),
  inheritFrom,
  setParent,
  constructorKind: (_, fn) => joinAll(fn.shapes.map((shape) => constantType(shape.code?.constructs))),
  symbolKey: symbolKeyAt,
  computesSymbolKey: ({ analysis }) => (analysis.computesSymbolKeys.raise(), UNDEFINED),
  callWith: (point, callee, receiver, ...values) => callValue(point, callee, receiver, { values }),
};

export function intrinsicType(point: Point, name: AnalysedIntrinsic): Type {
  const rule = RULES[name];
  return typeof rule === "function" ? rule(point, ...point.args) : rule;
}
