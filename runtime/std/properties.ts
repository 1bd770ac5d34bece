// Properties by a computed key.
//
// An object has the named fields that the compiler gave it. Any other key lives among its extras, under a
// number if it is an int32 and otherwise under its text.
import {
  callWith,
  capacityOf,
  constructorKind,
  fieldCount,
  fieldName,
  fieldOrder,
  fieldRole,
  fieldValue,
  freezeArray,
  libraryMember,
  parentOf,
  peek,
  refuseIf,
  removeField,
  setFieldValue,
  unitAt,
  unlikely,
} from "../core/intrinsics.ts";
import { panic } from "../core/panic.ts";
import { hashString } from "../core/strings.ts";
import { ArrayMethods } from "./array.ts";
import { hasElement, makeHole } from "./array-storage.ts";
import { findStray, isArrayIndex, MAX_INDEX, straysOf } from "./array-strays.ts";
import { attributesOf, FIXED, READ_ONLY } from "./attributes.ts";
import { asObject, toPropertyKey, toNumber, toText } from "./convert.ts";
import { Error, throwTypeError } from "./errors.ts";
import { type Extensible, Extras, type Key } from "./extras.ts";
import { type Callable, FunctionMethods } from "./functions.ts";
import { NumberMethods } from "./number.ts";
import { ObjectMethods } from "./object.ts";
import { StringMethods } from "./string.ts";
import { describeKey, keyOfSymbol } from "./symbols.ts";
import { TypedArray } from "./typed-array.ts";

export const DATA = 0;
export const GETTER = 1;
export const SETTER = 2;

type Class = { readonly $prototype?: object };

/** The index that a key spells in the usual way, or -1. */
export function indexIn(text: string): number {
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
export function keyOf<K>(key: K): Key {
  if (typeof key === "number" && (key | 0) === key) return key | 0;
  const text = toPropertyKey(key);
  if (typeof text === "symbol") return keyOfSymbol(text);
  return text.length === 0 || unitAt(text, 0) > 57 ? text : integerOrText(text);
}

function integerOrText(text: string): Key {
  const isNegative = unitAt(text, 0) === 45;
  const magnitude = indexIn(isNegative ? text.slice(1) : text);
  if (isNegative) return magnitude > 0 && magnitude <= 0x8000_0000 ? -magnitude | 0 : text;
  return magnitude >= 0 && magnitude <= 0x7fff_ffff ? magnitude | 0 : text;
}

/** Where names were last found, by their hash, so that a table with many fields is seldom searched. */
const lastFound = new Uint16Array(512);
const FEW_FIELDS = 3;

/** The field of this name and role, present or not, or -1. */
function findField<O extends object>(object: O, key: Key, role: number): number {
  const count = fieldCount(object);
  if (count === 0) return -1;
  const name = toText(key);
  const slot = count > FEW_FIELDS ? (hashString(name) + (count << 5)) & 511 : 0;
  // The search starts at the likeliest field, and goes round.
  let field = count > FEW_FIELDS && lastFound[slot] < count ? lastFound[slot] : 0;
  for (let left = count; left > 0; left--) {
    if (fieldName(object, field) === name && fieldRole(object, field) === role) {
      if (count > FEW_FIELDS) lastFound[slot] = field;
      return field;
    }
    field = field + 1 < count ? field + 1 : 0;
  }
  return -1;
}

export function findPresentField<O extends object>(object: O, key: Key, role: number): number {
  const field = findField(object, key, role);
  return field >= 0 && fieldOrder(object, field) >= 0 ? field : -1;
}

/** The value if it has numbered elements. */
export function asList<T>(value: T): ArrayLike<unknown> | undefined {
  if (Array.isArray(value)) return value;
  if (typeof value === "string") return value;
  return value instanceof TypedArray ? value : undefined;
}

/** The value if it can have named properties. */
export function asRecord<T, V>(value: T): Extensible<V> | undefined {
  return asObject(value);
}

/** The number that a list holds a key under, if it is one. */
export function positionIn(list: ArrayLike<unknown>, key: Key): number | undefined {
  if (typeof key === "number") return key;
  return Array.isArray(list) ? straysOf(list).find((stray) => toText(stray.$key) === key)?.$key : undefined;
}

/** The class whose methods a value has by its kind, beside those of every object. */
function methodsOfKind<O>(value: O): unknown {
  if (Array.isArray(value)) return ArrayMethods;
  if (typeof value === "string") return StringMethods;
  if (typeof value === "number") return NumberMethods;
  return typeof value === "function" ? FunctionMethods : undefined;
}

function hasMethod(type: unknown, name: string): boolean {
  for (
    let holder = (type as Class | undefined)?.$prototype;
    holder !== undefined;
    holder = parentOf(holder)
  ) {
    for (let field = fieldCount(holder) - 1; field >= 0; field--) {
      if (fieldName(holder, field) === name && fieldRole(holder, field) !== SETTER) return true;
    }
  }
  return false;
}

/** No method of `Object.prototype` has a shorter name, which spares most keys that miss a search. */
const SHORTEST_INHERITED = "valueOf".length;

/** Whether the library gives a value a method of this name. */
function isLibraryMethod<O>(object: O, key: Key): boolean {
  if (typeof key !== "string" || asRecord(object)?.$bare === true) return false;
  if (hasMethod(methodsOfKind(object), key)) return true;
  return key.length >= SHORTEST_INHERITED && hasMethod(ObjectMethods, key);
}

/** Node would give a function. There is no room for one, as flow analysis did not expect this key. */
function rejectInherited(key: Key): never {
  unlikely();
  panic("the key '" + key + "' names an inherited method, not an entry (a Map inherits none)");
}

export function ownGetter<O extends Extensible>(holder: O, key: Key): unknown {
  const field = findPresentField(holder, key, GETTER);
  return field >= 0 ? fieldValue(holder, field, GETTER, key) : holder.$getters?.get(key);
}

export function ownSetter<O extends Extensible>(holder: O, key: Key): unknown {
  const field = findPresentField(holder, key, SETTER);
  return field >= 0 ? fieldValue(holder, field, SETTER, key) : holder.$setters?.get(key);
}

/** Whether it is an own property that takes no field. */
export function isBuiltInOwn<O, K>(object: O, key: K): boolean {
  if (typeof object !== "function")
    return (
      object instanceof Error &&
      key === "stack" &&
      (object.$lacksStack !== true || object.$stack !== undefined)
    );
  return key === "name" || key === "length" || (key === "prototype" && constructorKind(object) !== undefined);
}

function builtInOf<F extends Callable>(fn: F, key: Key): unknown {
  return key === "name" ? fn.name : key === "length" ? fn.length : fn.prototype;
}

export function getProperty<O, K, V>(object: O, key: K): V | undefined {
  const known = asRecord<O, V>(object)?.$extras?.mapFor(key)?.get(key);
  return known !== undefined ? known : searchFor(object, key);
}

function parentToSearch<V>(object: Extensible<V>): Extensible<V> | undefined {
  const parent: Extensible<V> | undefined = parentOf(object);
  return parent === undefined || parent.$endsSearch === true ? undefined : parent;
}

function searchFor<O, K, V>(object: O, anyKey: K): V | undefined {
  const key = keyOf(anyKey);
  const list = asList(object);
  if (list !== undefined) {
    const position = key === "length" ? undefined : positionIn(list, key);
    if (position !== undefined) return list[position] as V;
    if (key === "length") return list.length as V;
  }
  const record = asRecord<O, V>(object);
  for (
    let holder = record;
    holder !== undefined;
    holder = holder instanceof TypedArray ? undefined : parentToSearch(holder)
  ) {
    const extra = holder.$extras?.get(key);
    if (extra !== undefined) return extra;
    const field = findPresentField(holder, key, DATA);
    if (field >= 0) return fieldValue(holder, field, DATA, anyKey) as V;
    const getter = ownGetter(holder, key);
    if (getter !== undefined) return callWith(getter, record) as V;
    if (typeof holder === "function" && isBuiltInOwn(holder, key)) return builtInOf(holder, key) as V;
    if (parentOf(holder) !== undefined && hasNamed(holder, key)) return undefined;
  }
  if (typeof anyKey === "number" || typeof key !== "string" || record?.$extras?.has(key) === true)
    return undefined;
  const member = libraryMember(object, typeof anyKey === "string" ? anyKey : key);
  if (member === undefined && inherits(object, key)) rejectInherited(key);
  return member as V;
}

/** Compiled code checks these marks before it changes a field or an element. */
export function freeze<O>(value: O): O {
  if (Array.isArray(value)) freezeArray(value);
  if (value instanceof TypedArray && value.length > 0)
    throwTypeError("Cannot freeze array buffer views with elements");
  const record = Array.isArray(value) ? undefined : asRecord(value);
  if (record !== undefined) record.$frozen = true;
  return value;
}

export function isFrozen<O>(value: O): boolean {
  if (Array.isArray(value)) return capacityOf(value) < 0;
  return asObject(value) === undefined || asRecord(value)?.$frozen === true;
}

export function refuseChange<K extends Key>(verb: string, key: K): never {
  throwTypeError("Cannot " + verb + " property '" + (typeof key === "string" ? describeKey(key) : key) + "'");
}

/** Whether anything about an object's own properties may forbid a change. */
function isRestricted<O extends Extensible>(record: O): boolean {
  return record.$hasReadOnly === true || record.$inextensible === true || isFrozen(record);
}

function inheritsRestriction<O extends Extensible>(record: O): boolean {
  for (let holder: Extensible | undefined = record; holder !== undefined; holder = parentOf(holder)) {
    if (isRestricted(holder)) return true;
  }
  return false;
}

/** Throws if a property is read-only, or would have to be added to an object that takes no more. */
export function checkAssignment<O extends Extensible>(record: O, key: Key): void {
  if (!inheritsRestriction(record) || (Array.isArray(record) && key === "length")) return;
  unlikely();
  for (let holder: Extensible | undefined = record; holder !== undefined; holder = parentOf(holder)) {
    if (!hasNamed(holder, key)) continue;
    if ((ownGetter(holder, key) ?? ownSetter(holder, key)) !== undefined) return;
    if ((attributesOf(holder, key) & READ_ONLY) !== 0) refuseChange("assign to read only", key);
    if (holder === record) return;
    break;
  }
  if (record.$inextensible === true || isFrozen(record)) refuseChange("add", key);
}

export function putValue<O extends Extensible<V>, V>(object: O, key: Key, value: V): void {
  const field = findField(object, key, DATA);
  if (field >= 0) setFieldValue(object, field, DATA, key, value);
  else (object.$extras ??= new Extras<V>()).set(key, value);
}

/** Gives a large literal its properties. */
export function putEntries<O extends Extensible<V>, K, V>(
  object: O,
  keys: readonly K[],
  values: readonly V[],
): void {
  for (let i = 0; i < keys.length; i++) putValue(object, keyOf(peek(keys, i)), peek(values, i));
}

export function putAccessor<O extends Extensible, F>(object: O, key: Key, role: number, fn: F): void {
  const value = findPresentField(object, key, DATA);
  if (value >= 0) removeField(object, value);
  object.$extras?.delete(key);
  const field = findField(object, key, role);
  if (role === GETTER) {
    if (field >= 0) setFieldValue(object, field, GETTER, key, fn);
    else (object.$getters ??= new Extras<F>()).set(key, fn);
  } else if (field >= 0) {
    setFieldValue(object, field, SETTER, key, fn);
  } else {
    (object.$setters ??= new Extras<F>()).set(key, fn);
  }
}

/** Defines a plain property, as a literal or a class does. */
export function defineProperty<O extends object, V>(object: O & Extensible<V>, key: Key, value: V): void {
  if (isFrozen(object)) refuseChange("define", key);
  putValue(object, key, value);
}

/** Stores under a key that spells a number, or under `length`. Says whether the key was one of those. */
function setInList<V>(list: V[], key: Key, value: V): boolean {
  const position = typeof key === "number" ? key : toNumber(key);
  const isNumber = typeof key === "number" || toText(position) === key;
  if (isNumber) list[position] = value;
  else if (key === "length" && !Array.isArray(list)) refuseChange("set the getter-only", key);
  else if (key === "length") list.length = toNumber(value);
  return isNumber || key === "length";
}

export function setProperty<O extends object, K, V>(object: O, key: K, value: V): void {
  const record = asRecord<O, V>(object);
  const map = record?.$extras?.mapFor(key);
  if (map === undefined || isRestricted(record!) || !map.replace(key, value)) assign(object, key, value);
}

function assign<O extends object, K, V>(object: O, anyKey: K, value: V): void {
  refuseIf(
    typeof object === "function" && anyKey === "prototype" && constructorKind(object) === "function",
    "A prototype cannot be assigned by a computed key",
  );
  const key = keyOf(anyKey);
  if (asList(object) !== undefined && setInList(object as V[], key, value)) return;
  const record = asRecord<O, V>(object);
  if (record === undefined) refuseChange("create", key);
  checkAssignment(record, key);
  for (let holder: Extensible | undefined = record; holder !== undefined; holder = parentToSearch(holder)) {
    const setter = ownSetter(holder, key);
    if (setter !== undefined) return void callWith(setter, record, value);
    if (ownGetter(holder, key) !== undefined) refuseChange("set the getter-only", key);
    if (parentOf(holder) !== undefined && hasNamed(holder, key)) break;
  }
  if (typeof record === "function" && isBuiltInOwn(record, key) && !hasField(record, key)) {
    refuseChange("assign to read only", key);
  }
  // As `putValue` does, but flow knows more of the key as it was given.
  const field = findField(record, key, DATA);
  if (field >= 0) setFieldValue(record, field, DATA, anyKey, value);
  else (record.$extras ??= new Extras<V>()).set(key, value);
}

function hasPosition(list: ArrayLike<unknown>, position: number): boolean {
  if (!Array.isArray(list)) return position >= 0 && position < list.length;
  return isArrayIndex(position) ? hasElement(list, position | 0) : findStray(list, position) !== undefined;
}

export function hasOwnKey<O>(object: O, key: Key): boolean {
  const list = asList(object);
  if (list !== undefined) {
    const position = positionIn(list, key);
    if (position !== undefined) return hasPosition(list, position);
    if (key === "length") return !(list instanceof TypedArray);
  }
  const record = asRecord(object);
  return record !== undefined && hasNamed(record, key);
}

function hasNamed<O extends Extensible>(record: O, key: Key): boolean {
  if (record.$extras?.has(key) === true || isBuiltInOwn(record, key)) return true;
  return record.$getters?.has(key) === true || record.$setters?.has(key) === true || hasField(record, key);
}

function hasField<O extends Extensible>(record: O, key: Key): boolean {
  for (let role = DATA; role <= SETTER; role++) {
    if (findPresentField(record, key, role) >= 0) return true;
  }
  return false;
}

export function hasOwnProperty<O, K>(object: O, key: K): boolean {
  const own = keyOf(key);
  if (object === undefined || object === null) throwTypeError("Cannot convert undefined or null to object");
  return hasOwnKey(object, own);
}

export function hasProperty<O extends object, K>(object: O, anyKey: K): boolean {
  const key = keyOf(anyKey);
  return hasOwnKey(object, key) || inherits(object, key);
}

function inherits<O>(object: O, key: Key): boolean {
  const record = asRecord(object);
  for (let holder = record && parentOf(record); holder !== undefined; holder = parentOf(holder)) {
    if (hasNamed(holder, key)) return true;
  }
  return isLibraryMethod(object, key) || (object instanceof TypedArray && key === "length");
}

function deleteElement(array: unknown[], position: number): void {
  if (isArrayIndex(position)) return makeHole(array, position | 0);
  const stray = findStray(array, position);
  if (stray !== undefined) stray.$order = 0;
}

export function deleteProperty<O extends object, K>(object: O, anyKey: K): boolean {
  refuseIf(
    typeof object === "function" && (anyKey === "name" || anyKey === "length"),
    "A function's name and length cannot be deleted",
  );
  const key = keyOf(anyKey);
  const record: Extensible = object;
  const mayBeFixed =
    record.$attributes !== undefined ||
    record.$sealed === true ||
    isFrozen(record) ||
    typeof record === "function" ||
    (Array.isArray(record) && key === "length");
  if (mayBeFixed && hasOwnKey(record, key) && (attributesOf(record, key) & FIXED) !== 0)
    refuseChange("delete", key);
  if (record instanceof Error && key === "stack") {
    record.$lacksStack = true;
    record.$stack = undefined;
  }
  const position = Array.isArray(object) ? positionIn(object, key) : undefined;
  if (Array.isArray(object) && position !== undefined) {
    deleteElement(object, position);
  } else if (object instanceof TypedArray && typeof key === "number") {
    if (hasOwnKey(object, key)) throwTypeError("Cannot delete property '" + key + "' of a typed array");
  } else {
    removeOwn(record, key);
    record.$attributes?.set("" + key, 0);
  }
  return true;
}

export function removeOwn<O extends Extensible>(record: O, key: Key): void {
  if (record.$extras?.delete(key) === true) return;
  record.$getters?.delete(key);
  record.$setters?.delete(key);
  for (let role = DATA; role <= SETTER; role++) {
    const field = findPresentField(record, key, role);
    if (field >= 0) removeField(record, field);
  }
}
