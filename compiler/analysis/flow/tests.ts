// What tests on values can give, and what is left of a value that passes or fails one.
import { ANY_KIND, type Comparison, type Key, Kind } from "../hir/hir.ts";
import { layout } from "../../contract/layout.ts";
import { PARENT } from "../hir/keys.ts";
import { originOf, type Fact, type Step } from "../ssa/ssa.ts";
import { isIndexed, MISSING_KEY, NAMING, strayKeysOf } from "./elements.ts";
import type { Shape } from "./heap.ts";
import type { Point } from "./instance.ts";
import { plainProperty, presenceOf, readProperty } from "./properties.ts";
import {
  clip,
  compared,
  INT32,
  isEmpty,
  isWholeIn,
  onlyValue,
  without,
  type Range,
} from "../ranges/range.ts";
import { lookUp } from "./lookup.ts";
import { CONVERTED, isNumberOrMissing, isOnly, mayBeMissing, needsNoConversion } from "./operators.ts";
import { isBuiltInPrototype, prototypesOf } from "./prototypes.ts";
import { answering } from "./answers.ts";
import {
  Atom,
  BOOLEANS,
  booleanType,
  constantOf,
  isNothing,
  isNumeric,
  join,
  joinAll,
  makeType,
  NOTHING,
  NULLISH,
  numberType,
  ofKinds,
  partsOf,
  shapesType,
  STRINGS,
  type Type,
} from "./types.ts";

export function truthyPart(type: Type): Type {
  const number = type.number && clip(without(type.number, 0), -Infinity, Infinity);
  const texts = type.texts?.filter((text) => text !== "");
  return makeType(type.atoms & ~(NULLISH | Atom.False), number, texts, type.shapes);
}

export function falsyPart(type: Type): Type {
  const texts = type.texts?.includes("") === false ? [] : [""];
  return makeType(type.atoms & ~Atom.True, type.number && clip(type.number, 0, 0, true), texts);
}

/** The values of `a` that can be `===` to one of `b`. */
export function overlap(a: Type, b: Type): Type {
  const texts = a.texts && b.texts ? a.texts.filter((text) => b.texts?.includes(text)) : (a.texts ?? b.texts);
  const atoms =
    a.atoms & ((b.atoms & (NULLISH | BOOLEANS)) | (b.atoms & STRINGS ? STRINGS : 0) | Atom.Tagged);
  const number =
    a.number &&
    b.number &&
    clip(a.number, b.number.low, b.number.high, false, a.number.fraction && b.number.fraction);
  const others = new Set(a.shapes.length > 0 ? b.shapes : []);
  return makeType(
    atoms,
    number,
    texts,
    a.shapes.filter((shape) => others.has(shape)),
  );
}

/** The values of `a` that can differ from one of `b`. */
function apartFrom(point: Point, a: Type, b: Type): Type {
  const other =
    b.number && b.number.low === b.number.high && isNothing({ ...b, number: undefined })
      ? b.number
      : undefined;
  if (other)
    return other.nan || !a.number ? a : makeType(a.atoms, without(a.number, other.low), a.texts, a.shapes);
  const [shape] = b.shapes;
  if (
    b.shapes.length === 1 &&
    shape.kind === "function" &&
    isMadeOnce(point, shape) &&
    isNothing({ ...b, shapes: [] })
  )
    return { ...a, shapes: a.shapes.filter((each) => each !== shape) };
  const constant = constantOf({ ...b, atoms: b.atoms & ~Atom.Tagged });
  if (!constant || typeof constant.value === "number") return a;
  if (typeof constant.value !== "string")
    return makeType(a.atoms & ~(b.atoms & ~Atom.Tagged), a.number, a.texts, a.shapes);
  const texts = a.texts?.filter((text) => text !== constant.value);
  return makeType(a.atoms, a.number, texts, a.shapes);
}

/** Whether a step is `x === x` or `(x | 0) === x`, the usual tests for NaN and for an int32, on what passes them. */
export function surelySame({ step, args }: Point): boolean {
  const [left, right] = step.args.map(originOf);
  if (left === right) return !args[0].number?.nan;
  const isInt32 = (type: Type): boolean => isNumeric(type) && !!type.number && isWholeIn(type.number, INT32);
  return args.every(isInt32) && (isTruncationOf(left, right) || isTruncationOf(right, left));
}

function isTruncationOf({ operation, args }: Step, value: Step): boolean {
  if (operation.op !== "arith" || operation.operator !== "|" || originOf(args[0]) !== value) return false;
  const other = originOf(args[1]).operation;
  return other.op === "const" && other.value === 0;
}

export function sameResult(point: Point, a: Type, b: Type): Type {
  return booleanType(!isNothing(overlap(a, b)), !isNothing(apartFrom(point, a, b)));
}

export function comparisonResult(a: Range, operator: Comparison, b: Range): Type {
  if (b.low > b.high) return booleanType(false, true);
  return booleanType(!isEmpty(compared(a, operator, b, true)), !isEmpty(compared(a, operator, b, false)));
}

export function kindResult(type: Type, kinds: number): Type {
  return booleanType(!isNothing(ofKinds(type, kinds)), !isNothing(ofKinds(type, ANY_KIND & ~kinds)));
}

/** The objects that the `prototype` of any of these functions can be. */
export function prototypesAmong(point: Point, classes: Type): Shape[] {
  return classes.shapes.flatMap((type) => (type.code?.constructs ? prototypesOf(point, type).shapes : []));
}

export function instancesOf(point: Point, type: Type, classes: Type): Type {
  const prototypes = prototypesAmong(point, classes);
  for (const { parent } of type.shapes) {
    for (let shape = parent; shape && !isBuiltInPrototype(shape); shape = shape.parent) {
      // It may yet be given a parent.
      const link = shape.fields.get(PARENT);
      if (!link || link.isAdded) (link ?? shape.writeRules).watch(point);
    }
  }
  return shapesType(type.shapes.filter((shape) => prototypes.some((prototype) => shape.inherits(prototype))));
}

/** A class made inside a function is a new class each time, so its shape alone does not settle a test. */
function isMadeOnce(point: Point, shape: Shape): boolean {
  if (shape.isPrototype) shape.layout.watch(point);
  return shape.creators.size === 1 && !shape.origin.repeats(point);
}

export function nonInstancesOf(point: Point, type: Type, classes: Type): Type {
  const [prototype, ...others] = classes.shapes.length === 1 ? prototypesAmong(point, classes) : [];
  if (!prototype || others.length > 0 || !isMadeOnce(point, prototype)) return type;
  const instances = new Set(instancesOf(point, type, classes).shapes);
  return { ...type, shapes: type.shapes.filter((shape) => !instances.has(shape)) };
}

/** The lists that have the library's own `method`. */
export function listsOf(point: Point, type: Type, method: Key): Type {
  const isPlain = (shape: Shape): boolean => {
    const [first, ...others] = isIndexed(shape) ? lookUp(point, shape, method).holders : [];
    return (
      !!first &&
      others.length === 0 &&
      first.field.owner !== shape &&
      first.field.owner.origin.instance.inRuntime
    );
  };
  return shapesType(type.shapes.filter(isPlain));
}

export function nonListsOf(point: Point, type: Type, method: Key): Type {
  const lists = new Set(listsOf(point, type, method).shapes);
  const isKnown = (shape: Shape): boolean =>
    !isIndexed(shape) || lookUp(point, shape, method).otherwise !== "pending";
  return keepParts(type, (shape) => !lists.has(shape) && isKnown(shape));
}

/** The part of an index that can have found an element, or can have been written under. */
function indexOfElement(point: Point, index: Type, object: Type): Type {
  if (!partsOf(object).every(isIndexed)) return index;
  const mayFindByName =
    mayBeMissing(index) && !isOnly(readProperty(point, object, MISSING_KEY), Kind.Undefined);
  const names = ofKinds(index, mayFindByName ? NAMING | Kind.Undefined : NAMING);
  if (!index.number) return names;
  const longest = Math.min(readProperty(point, object, "length").number?.high ?? 0, layout.maxLength * 4);
  const strays = strayKeysOf(point, object).number;
  const stray =
    strays &&
    clip(index.number, strays.low, strays.high, strays.nan, strays.fraction && index.number.fraction);
  return joinAll([
    names,
    numberType(clip(index.number, 0, longest - 1, false, false)),
    stray ? numberType(stray) : NOTHING,
  ]);
}

/** The values of `type` for which an ordering against one of `other` can come out so. */
function ordered(type: Type, { operator, holds }: Fact & { test: "compare" }, other: Type): Type {
  const rest = ofKinds(type, holds ? CONVERTED : ANY_KIND & ~Kind.Number);
  if (!isNumberOrMissing(other) || (!holds && mayBeMissing(other)))
    return join(rest, ofKinds(type, Kind.Number));
  if (!type.number || !other.number) return rest;
  if (Number.isNaN(onlyValue(other.number))) return holds ? NOTHING : type;
  return join(rest, numberType(compared(type.number, operator, other.number, holds)));
}

/** Only shapes are ruled out, as the tests of a property tell little of anything else. */
function keepParts(type: Type, mayPass: (shape: Shape) => boolean): Type {
  return type.shapes.every(mayPass) ? type : { ...type, shapes: type.shapes.filter(mayPass) };
}

/** Gives `type` itself if the fact says nothing new, which most do not. */
export function refine(point: Point, fact: Fact, type: Type, other: Type = NOTHING): Type {
  const part = partWhere(point, fact, type, other);
  return join(part, type) === part ? type : part;
}

function partWhere(point: Point, fact: Fact, type: Type, other: Type): Type {
  switch (fact.test) {
    case "kinds":
      return ofKinds(type, fact.kinds);
    case "truthy":
      return fact.holds ? truthyPart(type) : falsyPart(type);
    case "isList":
      return (fact.holds ? listsOf : nonListsOf)(point, type, fact.method);
    case "same":
      if (fact.loose && !needsNoConversion(type, other)) return type;
      return fact.holds ? overlap(type, other) : apartFrom(point, type, other);
    case "instanceOf":
      return fact.holds ? instancesOf(point, type, other) : nonInstancesOf(point, type, other);
    case "property":
      return keepParts(type, (part) => {
        const value = plainProperty(point, type, part, fact.key);
        return !value || !isNothing(refine(point, fact.fact, value, other));
      });
    case "has":
      return keepParts(type, (part) => {
        const presence = presenceOf(point, part, fact.key);
        return presence !== "pending" && presence !== !fact.holds;
      });
    case "indexes":
      // A typed array ignores a write that is out of range.
      if (fact.written && !partsOf(other).every((part) => typeof part !== "string" && part.elements))
        return type;
      return join(indexOfElement(point, type, other), fact.written ? ofKinds(type, Kind.Undefined) : NOTHING);
    case "answers":
      return answering(point, type, fact.register, fact.holds);
    case "exceeds":
      if (!isNumeric(type) || !isNumeric(other) || !type.number || !other.number) return type;
      return makeType(
        type.atoms,
        clip(type.number, other.number.low + fact.by, other.number.high + fact.by, other.number.nan),
      );
    case "compare":
      return ordered(type, fact, other);
  }
}
