// Going through an object's own properties.
import {
  assumeDefined,
  callWith,
  fieldCount,
  fieldName,
  fieldOrder,
  fieldRole,
  fieldValue,
  parentOf,
  peek,
  poke,
  unlikely,
} from "../core/intrinsics.ts";
import { hasElement } from "./array-storage.ts";
import { MAX_INDEX, straysOf } from "./array-strays.ts";
import { toText } from "./convert.ts";
import type { Extensible, Extras, OrderedMap } from "./extras.ts";
import {
  DATA,
  SETTER,
  asList,
  asRecord,
  defineProperty,
  findPresentField,
  hasOwnKey,
  indexIn,
  isBuiltInOwn,
  ownGetter,
  ownSetter,
  keyOf,
  positionIn,
} from "./properties.ts";
import { isUnlisted, UNLISTED } from "./attributes.ts";
import { Error, throwTypeError } from "./errors.ts";
import { isSymbolKey } from "./symbols.ts";

/** Which keys are wanted. A symbol is given as its key. */
export const LISTED = 0;
export const LISTED_WITH_SYMBOLS = 1;
export const EVERY_KEY = 2;

/** Is told of a key, and of when it was added. */
type KeyVisitor = (name: string, order: number) => void;

function eachKeyIn<K, V>(map: OrderedMap<K, V> | undefined, visit: KeyVisitor): void {
  if (map === undefined) return;
  for (const cursor = map.keys(); cursor.$advance();)
    visit(toText(cursor.$current()), peek(map.$orders, cursor.$entry));
}

function eachExtraKey<V>(extras: Extras<V> | undefined, visit: KeyVisitor): void {
  eachKeyIn(extras?.$integers, visit);
  eachKeyIn(extras?.$names, visit);
}

function eachKey<O extends Extensible>(object: O, which: number, visitAny: KeyVisitor): void {
  const visit: KeyVisitor = (name, order) => {
    const isListed = ((object.$attributes?.get(name) ?? 0) & UNLISTED) === 0;
    if (which === EVERY_KEY || (isListed && (which !== LISTED || !isSymbolKey(name)))) visitAny(name, order);
  };
  eachKeyIn(object.$extras?.$integers, visit);
  if (Array.isArray(object)) for (const stray of straysOf(object)) visit(toText(stray.$key), stray.$order);
  for (let i = 0; i < fieldCount(object); i++) {
    const name = fieldName(object, i);
    if ((which !== EVERY_KEY && isUnlisted(object, i, name)) || fieldOrder(object, i) < 0) continue;
    if (fieldRole(object, i) !== SETTER || ownGetter(object, name) === undefined)
      visit(name, fieldOrder(object, i));
  }
  eachKeyIn(object.$extras?.$names, visit);
  eachExtraKey(object.$getters, visit);
  eachExtraKey(object.$setters, (name, order) => {
    if (ownGetter(object, keyOf(name)) === undefined) visit(name, order);
  });
}

/** Indices come first, then names in the order they were added, and then symbols in theirs. */
function rankOf(name: string, order: number): number {
  const index = indexIn(name);
  return index >= 0 ? index : (isSymbolKey(name) ? 2 * MAX_INDEX : MAX_INDEX) + 1 + order;
}

function sortByRank(names: string[], ranks: number[]): void {
  unlikely();
  const positions = names.map((_, i) => i).sort((left, right) => peek(ranks, left) - peek(ranks, right));
  positions.map((position) => peek(names, position)).forEach((name, i) => poke(names, i, name));
}

/** An object's own keys, less those of a list's elements. */
export function namedKeys<O>(object: O, which: number): string[] {
  const keys: string[] = [];
  const record = asRecord(object);
  if (record === undefined) return keys;
  let lastRank = 0;
  eachKey(record, which, (name, order) => {
    const rank = rankOf(name, order);
    lastRank = rank >= lastRank ? rank : Infinity;
    keys.push(name);
  });
  if (lastRank === Infinity) {
    const ranks: number[] = [];
    eachKey(record, which, (name, order) => ranks.push(rankOf(name, order)));
    sortByRank(keys, ranks);
  }
  return keys;
}

/** Adds the own properties that the language gives to a function or an error. */
function withBuiltIns<O>(object: O, keys: string[]): string[] {
  if (typeof object !== "function" && !(object instanceof Error)) return keys;
  const builtIns = ["length", "name", "prototype", "stack"].filter((key) => isBuiltInOwn(object, key));
  return [
    ...keys.filter((key) => indexIn(key) >= 0),
    ...builtIns,
    ...keys.filter((key) => indexIn(key) < 0 && !builtIns.includes(key)),
  ];
}

export function keysOf<O>(object: O, which: number): string[] {
  if (object === undefined || object === null) throwTypeError("Cannot convert undefined or null to object");
  const list = asList(object);
  const named = namedKeys(object, which);
  if (list === undefined) return which === EVERY_KEY ? withBuiltIns(object, named) : named;
  const keys: string[] = [];
  for (let i = 0; i < list.length; i++) if (!Array.isArray(list) || hasElement(list, i)) keys.push(toText(i));
  if (which === EVERY_KEY && (Array.isArray(list) || typeof list === "string")) keys.push("length");
  return keys.concat(named);
}

/** An object's own enumerable names, in a new array. */
export function ownKeys<O>(object: O): string[] {
  return keysOf(object, LISTED);
}

function isHiddenBefore<O extends object>(object: O, holder: object, key: string): boolean {
  for (let heir: object | undefined = object; heir !== holder && heir !== undefined; heir = parentOf(heir)) {
    if (hasOwnKey(heir, keyOf(key))) return true;
  }
  return false;
}

/** The same, and then those that it inherits. */
export function keysForIn<O>(object: O): string[] {
  if (object === undefined || object === null) return [];
  const keys = ownKeys(object);
  const record = asRecord(object);
  for (let holder = record && parentOf(record); holder !== undefined; holder = parentOf(holder)) {
    for (const key of namedKeys(holder, LISTED)) if (!isHiddenBefore(record!, holder, key)) keys.push(key);
  }
  return keys;
}

/** Gives `use` the value under a key that `ownKeys` has given, unless a getter has since deleted it. */
export function withOwnValue<O, V>(object: O, key: string, use: (value: V) => void): void {
  const list = asList(object);
  const position = list === undefined ? undefined : positionIn(list, keyOf(key));
  if (list !== undefined && position !== undefined) return use(list[position] as V);
  const own = assumeDefined(asRecord<O, V>(object));
  const field = findPresentField(own, key, DATA);
  if (field >= 0) return use(fieldValue(own, field, DATA, key) as V);
  const extraKey = keyOf(key);
  const getter = ownGetter(own, extraKey);
  if (getter !== undefined) return use(callWith(getter, own) as V);
  if (own.$extras?.has(extraKey) === true) return use(own.$extras.present(extraKey));
  if (ownSetter(own, extraKey) !== undefined) use(undefined as V);
}

/** `{ ...target, ...source }`, in place. The rest of a pattern does not read the keys that it has `taken`. */
export function copyProperties<T extends object, S>(target: T, source: S, ...taken: PropertyKey[]): void {
  if (source === undefined || source === null) return;
  for (const key of keysOf(source, LISTED_WITH_SYMBOLS))
    if (!taken.some((each) => keyOf(each) === keyOf(key)))
      withOwnValue(source, key, (value) => defineProperty(target, keyOf(key), value));
}
