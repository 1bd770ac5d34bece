// Properties by a computed key.
//
// An object has the named fields that the compiler gave it. Any other key lives among its extras, under a
// number if it is an int32 and otherwise under its text.
import {
  allowUndefined,
  assumeDefined,
  callWith,
  fieldCount,
  fieldName,
  fieldOrder,
  fieldRole,
  fieldValue,
  parentOf,
  peek,
  removeField,
  setFieldValue,
  unitAt,
} from "../core/intrinsics.ts";
import { panic } from "../core/panic.ts";
import { hasElement, makeHole } from "./array-storage.ts";
import { asObject, toText } from "./convert.ts";
import { Error, throwTypeError } from "./errors.ts";
import { type Extensible, Extras, type Key, type OrderedMap } from "./extras.ts";
import { itemAt } from "./list.ts";
import { TypedArray } from "./typed-array.ts";

export const DATA = 0;
export const GETTER = 1;
export const SETTER = 2;
const MAX_INDEX = 0xffff_fffe;

/** The index that a key spells in the usual way, or -1. */
function indexIn(text: string): number {
  if (text.length === 0 || text.length > 10 || (text.length > 1 && unitAt(text, 0) === 48)) return -1;
  let index = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = unitAt(text, i) - 48;
    if (digit < 0 || digit > 9) return -1;
    index = index * 10 + digit;
  }
  return index <= MAX_INDEX ? index : -1;
}

/** Int32s are keys as they are, negative ones too, which spares turning them into text. */
function keyOf<K>(key: K): Key {
  if (typeof key === "number" && (key | 0) === key) return key | 0;
  const text = toText(key);
  return text.length === 0 || unitAt(text, 0) > 57 ? text : integerOrText(text);
}

function integerOrText(text: string): Key {
  const isNegative = unitAt(text, 0) === 45;
  const magnitude = indexIn(isNegative ? text.slice(1) : text);
  if (isNegative) return magnitude > 0 && magnitude <= 0x8000_0000 ? -magnitude | 0 : text;
  return magnitude >= 0 && magnitude <= 0x7fff_ffff ? magnitude | 0 : text;
}

/** The field of this name and role, present or not, or -1. */
function findField<O extends object>(object: O, key: Key, role: number): number {
  const count = fieldCount(object);
  if (count === 0) return -1;
  const name = toText(key);
  for (let i = 0; i < count; i++) {
    if (fieldRole(object, i) === role && fieldName(object, i) === name) return i;
  }
  return -1;
}

function findPresentField<O extends object>(object: O, key: Key, role: number): number {
  const field = findField(object, key, role);
  return field >= 0 && fieldOrder(object, field) >= 0 ? field : -1;
}

/** The value if it has numbered elements. */
export function asList<T>(value: T): ArrayLike<unknown> | undefined {
  if (Array.isArray(value)) return value;
  if (typeof value === "string") return value;
  return value instanceof TypedArray ? value : undefined;
}

/** The value if it has named fields instead. */
function asRecord<T, V>(value: T): Extensible<V> | undefined {
  return Array.isArray(value) || value instanceof TypedArray ? undefined : asObject(value);
}

export function getProperty<O, K, V>(object: O, anyKey: K): V | undefined {
  const key = keyOf(anyKey);
  const list = asList(object);
  if (list !== undefined)
    return (typeof key === "number" ? list[key] : key === "length" ? list.length : undefined) as V;
  const record = asRecord<O, V>(object);
  const extra = record?.$extras?.get(key);
  if (extra !== undefined) return extra;
  for (let holder: object | undefined = record; holder !== undefined; holder = parentOf(holder)) {
    const field = findPresentField(holder, key, DATA);
    if (field >= 0) return fieldValue(holder, field, DATA) as V;
    const getter = findPresentField(holder, key, GETTER);
    if (getter >= 0) return callWith(fieldValue(holder, getter, GETTER), record) as V;
  }
  return undefined;
}

function defineProperty<O extends object, V>(object: O & Extensible<V>, key: Key, value: V): void {
  const field = findField(object, key, DATA);
  if (field >= 0) setFieldValue(object, field, value);
  else (object.$extras ??= new Extras<V>()).set(key, value);
}

export function setProperty<O extends object, K, V>(object: O, anyKey: K, value: V): void {
  const key = keyOf(anyKey);
  const list = asList(object);
  if (list !== undefined) {
    if (typeof key !== "number" || typeof list === "string")
      panic("cannot set the property '" + key + "' of a list");
    (list as V[])[key] = value;
  }
  const record = asRecord<O, V>(object);
  if (record === undefined) return;
  for (let holder: object | undefined = record; holder !== undefined; holder = parentOf(holder)) {
    const setter = findPresentField(holder, key, SETTER);
    if (setter >= 0) {
      callWith(fieldValue(holder, setter, SETTER), record, value);
      return;
    }
    if (findPresentField(holder, key, GETTER) >= 0) {
      throwTypeError("Cannot set property " + key + " of #<Object> which has only a getter");
    }
  }
  defineProperty(record, key, value);
}

function hasOwnKey<O>(object: O, key: Key): boolean {
  if (Array.isArray(object)) return typeof key === "number" ? hasElement(object, key) : key === "length";
  const list = asList(object);
  if (list !== undefined) return typeof key === "number" ? key >= 0 && key < list.length : key === "length";
  const record = asRecord(object);
  if (record === undefined) return false;
  if (record.$extras?.has(key) === true) return true;
  for (let role = DATA; role <= SETTER; role++) {
    if (findPresentField(record, key, role) >= 0) return true;
  }
  return false;
}

export function hasOwnProperty<O, K>(object: O, key: K): boolean {
  return hasOwnKey(object, keyOf(key));
}

export function hasProperty<O extends object, K>(object: O, anyKey: K): boolean {
  const key = keyOf(anyKey);
  if (hasOwnKey(object, key)) return true;
  if (Array.isArray(object) || typeof object === "string") return false;
  for (let holder = parentOf(object); holder !== undefined; holder = parentOf(holder)) {
    if (hasOwnKey(holder, key)) return true;
  }
  return typeof key === "string" && isInheritedByAll(key);
}

function isInheritedByAll(key: string): boolean {
  return key === "constructor" || key === "toString" || key === "valueOf" || key === "hasOwnProperty";
}

export function deleteProperty<O extends object, K>(object: O, anyKey: K): boolean {
  const key = keyOf(anyKey);
  if (Array.isArray(object)) {
    allowUndefined(object);
    if (typeof key === "number") makeHole(object, key);
  } else if (object instanceof TypedArray) {
    if (hasOwnKey(object, key)) throwTypeError("Cannot delete property '" + key + "' of a typed array");
  } else if ((object as Extensible).$extras?.delete(key) !== true) {
    for (let role = DATA; role <= SETTER; role++) {
      const field = findPresentField(object, key, role);
      if (field >= 0) removeField(object, field);
    }
  }
  return true;
}

/** The fields that the library's own classes have, and that Node's keep out of sight. */
function isBuiltIn(object: object, name: string): boolean {
  if (!(object instanceof Error)) return false;
  return (
    name === "message" ||
    name === "cause" ||
    name === "errors" ||
    (name === "name" && object.name === object.$kind)
  );
}

/** Indices come first, and then the other keys in the order they were added. */
function rankOf(name: string, order: number): number {
  const index = indexIn(name);
  return index >= 0 ? index : MAX_INDEX + 1 + order;
}

function inOrderOfRank(names: string[], ranks: number[]): string[] {
  if (ranks.every((rank, i) => i === 0 || ranks[i - 1] <= rank)) return names;
  const positions = names.map((_, i) => i);
  return positions.sort((left, right) => ranks[left] - ranks[right]).map((i) => names[i]);
}

function addExtraKeys<K, V>(map: OrderedMap<K, V> | undefined, names: string[], ranks: number[]): void {
  if (map === undefined) return;
  for (const cursor = map.keys(); cursor.$advance();) {
    const name = toText(cursor.$current());
    names.push(name);
    ranks.push(rankOf(name, peek(map.$orders, cursor.$entry)));
  }
}

function keysOfObject(object: object): string[] {
  const names: string[] = [];
  const ranks: number[] = [];
  for (let i = 0; i < fieldCount(object); i++) {
    const name = fieldName(object, i);
    if (fieldOrder(object, i) < 0 || isBuiltIn(object, name)) continue;
    if (fieldRole(object, i) === SETTER && findPresentField(object, name, GETTER) >= 0) continue;
    names.push(name);
    ranks.push(rankOf(name, fieldOrder(object, i)));
  }
  const extras = (object as Extensible).$extras;
  addExtraKeys(extras?.$integers, names, ranks);
  addExtraKeys(extras?.$names, names, ranks);
  return inOrderOfRank(names, ranks);
}

/** An object's own enumerable keys, in a new array. */
export function ownKeys<O>(object: O): string[] {
  const keys: string[] = [];
  const list = asList(object);
  for (let i = 0; list !== undefined && i < list.length; i++) {
    if (!Array.isArray(list) || hasElement(list, i)) keys.push(toText(i));
  }
  const record = asRecord(object);
  if (record !== undefined) for (const key of keysOfObject(record)) keys.push(key);
  return keys;
}

/** The value under a key that `ownKeys` has just given. */
export function ownValue<O, V>(object: O, key: string): V {
  const list = asList(object);
  if (list !== undefined) return itemAt(list, indexIn(key) | 0) as V;
  const own = assumeDefined(asRecord<O, V>(object));
  const field = findPresentField(own, key, DATA);
  if (field >= 0) return fieldValue(own, field, DATA) as V;
  const getter = findPresentField(own, key, GETTER);
  if (getter >= 0) return callWith(fieldValue(own, getter, GETTER), own) as V;
  const extraKey = keyOf(key);
  if (own.$extras?.has(extraKey) === true) return own.$extras.present(extraKey);
  if (findPresentField(own, key, SETTER) >= 0) return undefined as V;
  return panic("a property was deleted while its object was being copied");
}

/** `{ ...target, ...source }`, in place. */
export function copyProperties<T extends object, S>(target: T, source: S): void {
  if (source === undefined || source === null) return;
  for (const key of ownKeys(source)) defineProperty(target, keyOf(key), ownValue(source, key));
}
