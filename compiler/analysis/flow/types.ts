// What flow analysis knows of a value: the set of things that it can be. Types only ever grow.
import { Kind, type Constant } from "../hir/hir.ts";
import type { Shape } from "./heap.ts";
import {
  ANY_RANGE,
  covers,
  exactly,
  union,
  INT32,
  integers,
  isEmpty,
  onlyValue,
  type Range,
} from "../ranges/range.ts";

export const Atom = {
  Undefined: 1,
  Null: 2,
  False: 4,
  True: 8,
  /** A string from the image. Each is there once, so two are equal only if their addresses are. */
  Literal: 16,
  /** A string made as the program runs. */
  Built: 32,
  /** Not a value: it marks a type that must stay tagged because narrowing is switched off. */
  Tagged: 64,
} as const;
export const NULLISH = Atom.Undefined | Atom.Null;
export const BOOLEANS = Atom.False | Atom.True;
export const STRINGS = Atom.Literal | Atom.Built;

export interface Type {
  readonly atoms: number;
  readonly number: Range | undefined;
  /** The strings that it can be, if they are few and known. */
  readonly texts: readonly string[] | undefined;
  /** In order of their ids. */
  readonly shapes: readonly Shape[];
}

const NO_SHAPES: readonly Shape[] = [];

/** Enough for the kinds of a union or the states of a game. */
const MOST_TEXTS = 16;

export function makeType(atoms: number, number?: Range, texts?: readonly string[], shapes = NO_SHAPES): Type {
  const hasStrings = (atoms & STRINGS) !== 0 && texts?.length !== 0;
  return {
    atoms: hasStrings ? atoms : atoms & ~STRINGS,
    number: number && isEmpty(number) ? undefined : number,
    texts: hasStrings ? texts : undefined,
    shapes,
  };
}

/** The one string that it can be, if there is just one. It may still be something other than a string. */
export const textOf = ({ texts }: Type): string | undefined => (texts?.length === 1 ? texts[0] : undefined);

export const numberType = (range: Range): Type => makeType(0, range);
export const integerType = (low: number, high: number): Type => numberType(integers(low, high));
export const shapesType = (shapes: readonly Shape[]): Type => makeType(0, undefined, undefined, shapes);

/** The type of what never happens. */
export const NOTHING = makeType(0);
export const UNDEFINED = makeType(Atom.Undefined);
export const BOOLEAN = makeType(BOOLEANS);
export const NUMBER = numberType(ANY_RANGE);
export const INT = numberType(INT32);
export const STRING = makeType(STRINGS);
export const LITERAL = makeType(Atom.Literal);

/** Most constants are among these, in every copy of every function. */
const SMALL_INTEGERS = Array.from({ length: 256 }, (_, value) => numberType(exactly(value)));
const BOOLEAN_TYPES = [NOTHING, makeType(Atom.False), makeType(Atom.True), BOOLEAN];

export const booleanType = (canBeTrue: boolean, canBeFalse: boolean): Type =>
  BOOLEAN_TYPES[2 * Number(canBeTrue) + Number(canBeFalse)];

export function constantType(value: Constant): Type {
  if (typeof value === "number")
    return (!Object.is(value, -0) && SMALL_INTEGERS[value]) || numberType(exactly(value));
  if (typeof value === "string") return makeType(Atom.Literal, undefined, [value]);
  if (typeof value === "boolean") return booleanType(value, !value);
  return value === null ? makeType(Atom.Null) : UNDEFINED;
}

export const isNothing = (type: Type): boolean =>
  (type.atoms & ~Atom.Tagged) === 0 && !type.number && type.shapes.length === 0;
export const isNumeric = (type: Type): boolean =>
  (type.atoms & ~Atom.Tagged) === 0 && type.shapes.length === 0;

/** The one primitive that a type holds, boxed so that undefined can be told from none. */
export function constantOf(type: Type): { readonly value: Constant } | undefined {
  if (type.shapes.length > 0) return undefined;
  if (type.number) {
    const value = type.atoms === 0 ? onlyValue(type.number) : undefined;
    return value === undefined ? undefined : { value };
  }
  if (type.atoms === Atom.Literal) return type.texts?.length === 1 ? { value: type.texts[0] } : undefined;
  if (type.atoms === Atom.True || type.atoms === Atom.False) return { value: type.atoms === Atom.True };
  if (type.atoms === Atom.Null) return { value: null };
  return type.atoms === Atom.Undefined ? { value: undefined } : undefined;
}

/** Where a shape is among these, or belongs. */
function placeAmong(shapes: readonly Shape[], { id }: Shape): number {
  let [low, high] = [0, shapes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (shapes[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

function mergeShapes(a: readonly Shape[], b: readonly Shape[]): readonly Shape[] {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  // A function that serves a whole program is passed its thousands of shapes one at a time.
  if (b.length === 1) {
    const place = placeAmong(a, b[0]);
    return a[place] === b[0] ? a : a.toSpliced(place, 0, b[0]);
  }
  const merged: Shape[] = [];
  let next = 0;
  for (const shape of a) {
    while (next < b.length && b[next].id < shape.id) merged.push(b[next++]);
    if (b[next] === shape) next++;
    merged.push(shape);
  }
  while (next < b.length) merged.push(b[next++]);
  return merged.length === a.length ? a : merged.length === b.length ? b : merged;
}

function mergeTexts(a: Type["texts"], b: Type["texts"]): Type["texts"] {
  if (!a || !b) return undefined;
  const added = a === b ? [] : b.filter((text) => !a.includes(text));
  return added.length === 0 ? a : a.length + added.length > MOST_TEXTS ? undefined : [...a, ...added];
}

/** Gives `a` itself if it already holds `b`. */
export function join(a: Type, b: Type): Type {
  if (a === b || b === NOTHING) return a;
  if (a === NOTHING) return isNothing(b) ? a : b;
  const atoms = a.atoms | b.atoms;
  const number =
    !b.number || (a.number && covers(a.number, b.number)) ? a.number : union(a.number ?? b.number, b.number);
  const texts = !(b.atoms & STRINGS)
    ? a.texts
    : !(a.atoms & STRINGS)
      ? b.texts
      : mergeTexts(a.texts, b.texts);
  const shapes = mergeShapes(a.shapes, b.shapes);
  const same = atoms === a.atoms && number === a.number && texts === a.texts && shapes === a.shapes;
  return same ? a : { atoms, number, texts, shapes };
}

export const joinAll = (types: readonly Type[]): Type => types.reduce(join, NOTHING);

export const SHAPE_KINDS = {
  object: Kind.Object,
  function: Kind.Function,
  array: Kind.Array,
  symbol: Kind.Symbol,
} as const;

/** The part of a type that is of these `Kind`s. */
export function ofKinds(type: Type, kinds: number): Type {
  const atoms =
    Atom.Tagged |
    (kinds & NULLISH) |
    (kinds & Kind.Boolean ? BOOLEANS : 0) |
    (kinds & Kind.String ? STRINGS : 0);
  const keeps = (shape: Shape): boolean => (SHAPE_KINDS[shape.kind] & kinds) !== 0;
  const shapes = type.shapes.every(keeps) ? type.shapes : type.shapes.filter(keeps);
  if ((type.atoms & ~atoms) === 0 && shapes === type.shapes && (kinds & Kind.Number || !type.number))
    return type;
  return makeType(type.atoms & atoms, kinds & Kind.Number ? type.number : undefined, type.texts, shapes);
}

/** A share of a type whose values all answer a property in one way. */
export type Part = "undefined" | "null" | "boolean" | "number" | "string" | Shape;

const PRIMITIVE_KINDS = {
  undefined: Kind.Undefined,
  null: Kind.Null,
  boolean: Kind.Boolean,
  number: Kind.Number,
  string: Kind.String,
} as const;

export function partsOf(type: Type): readonly Part[] {
  if ((type.atoms & ~Atom.Tagged) === 0 && !type.number) return type.shapes;
  const parts: Part[] = [];
  if (type.atoms & Atom.Undefined) parts.push("undefined");
  if (type.atoms & Atom.Null) parts.push("null");
  if (type.atoms & BOOLEANS) parts.push("boolean");
  if (type.number) parts.push("number");
  if (type.atoms & STRINGS) parts.push("string");
  return [...parts, ...type.shapes];
}

/** The share of `type` that these parts of it make up. They are in the order of `partsOf`. */
export function ofParts(type: Type, parts: readonly Part[]): Type {
  const kinds = parts.reduce(
    (all, part) => (typeof part === "string" ? all | PRIMITIVE_KINDS[part] : all),
    0,
  );
  const shapes = parts.filter((part) => typeof part !== "string");
  return { ...ofKinds({ ...type, shapes: NO_SHAPES }, kinds), shapes };
}

/** A type's parts, gathered by what `keyOf` gives for them. */
export function groupParts<K>(type: Type, keyOf: (part: Part) => K): Map<K, Part[]> {
  const groups = new Map<K, Part[]>();
  for (const part of partsOf(type)) {
    const key = keyOf(part);
    const group = groups.get(key);
    if (group) group.push(part);
    else groups.set(key, [part]);
  }
  return groups;
}
