// `Object.defineProperty` and its companions.
import {
  constructorKind,
  defineField,
  guardWrites,
  mayHaveOwn,
  oneCopy,
  refuseIf,
  removeField,
} from "../core/intrinsics.ts";
import { panic } from "../core/panic.ts";
import { attributesOf, FIXED, READ_ONLY, UNLISTED } from "./attributes.ts";
import { Map } from "./collections.ts";
import { asObject, sameValue, toPropertyKey } from "./convert.ts";
import { throwTypeError } from "./errors.ts";
import { type Extensible, type Key } from "./extras.ts";
import { EVERY_KEY, keysOf, LISTED_WITH_SYMBOLS } from "./own-keys.ts";
import {
  asList,
  asRecord,
  DATA,
  defineProperty,
  findPresentField,
  getProperty,
  GETTER,
  hasOwnKey,
  isBuiltInOwn,
  isFrozen,
  keyOf,
  ownGetter,
  ownSetter,
  putAccessor,
  putValue,
  refuseChange,
  removeOwn,
  setProperty,
  SETTER,
} from "./properties.ts";
import { textOfSymbol } from "./symbols.ts";

interface Descriptor {
  value?: unknown;
  writable?: boolean;
  get?: unknown;
  set?: unknown;
  enumerable?: boolean;
  configurable?: boolean;
}

/** Stands for a getter that is given as undefined. */
const noGetter = (): undefined => undefined;

export function getOwnPropertyDescriptor<O, K>(object: O, anyKey: K): Descriptor | undefined {
  if (object === undefined || object === null) throwTypeError("Cannot convert undefined or null to object");
  const key = keyOf(anyKey);
  if (!hasOwnKey(object, key)) return undefined;
  const record = asRecord(object);
  const ofString = key === "length" ? UNLISTED | READ_ONLY | FIXED : READ_ONLY | FIXED;
  const attributes =
    record !== undefined ? attributesOf(record, key) : typeof object === "string" ? ofString : 0;
  const [enumerable, configurable] = [(attributes & UNLISTED) === 0, (attributes & FIXED) === 0];
  const get = record && ownGetter(record, key);
  const set = record && ownSetter(record, key);
  if (get !== undefined || set !== undefined)
    return { get: get === noGetter ? undefined : get, set, enumerable, configurable };
  return {
    value: getProperty(object, key),
    writable: (attributes & READ_ONLY) === 0,
    enumerable,
    configurable,
  };
}

export function getOwnPropertyDescriptors<O>(object: O): object {
  const all = {};
  for (const key of keysOf(object, EVERY_KEY))
    defineProperty(all, keyOf(key), getOwnPropertyDescriptor(object, key));
  return all;
}

/** Whether a property that is not configurable may be defined again in this way. */
function keepsFixed<D extends Descriptor>(old: Descriptor, given: D): boolean {
  if (given.configurable || ("enumerable" in given && !given.enumerable === old.enumerable)) return false;
  if (!("value" in old)) {
    return !(
      "value" in given ||
      "writable" in given ||
      ("get" in given && given.get !== old.get) ||
      ("set" in given && given.set !== old.set)
    );
  }
  if ("get" in given || "set" in given) return false;
  return (
    old.writable === true || (!given.writable && (!("value" in given) || sameValue(given.value, old.value)))
  );
}

function checkDescriptor<D extends Descriptor>(given: D): void {
  if (asObject(given) === undefined) throwTypeError("Property description must be an object");
  const { get, set } = given;
  if (get !== undefined && typeof get !== "function") throwTypeError("Getter must be a function");
  if (set !== undefined && typeof set !== "function") throwTypeError("Setter must be a function");
  if (("get" in given || "set" in given) && ("value" in given || "writable" in given))
    throwTypeError(
      "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute",
    );
}

function checkDefinition<O extends Extensible, K, D extends Descriptor>(record: O, key: K, given: D): void {
  const old = getOwnPropertyDescriptor(record, key);
  if (old === undefined ? !isExtensible(record) : !old.configurable && !keepsFixed(old, given))
    refuseChange(old === undefined ? "define" : "redefine", keyOf(key));
}

/** Whether a definition leaves an element, or an array's length, a plain value with the attributes that it had. */
function keepsAttributes<D extends Descriptor>(old: Descriptor | undefined, given: D): boolean {
  const { enumerable = old?.enumerable, configurable = old?.configurable, writable = old?.writable } = given;
  return (
    !("get" in given || "set" in given) &&
    !!enumerable === (old?.enumerable ?? true) &&
    !!configurable === (old?.configurable ?? true) &&
    !!writable === (old?.writable ?? true)
  );
}

function defineElement<O extends Extensible, D extends Descriptor>(list: O, key: Key, given: D): void {
  checkDefinition(list, key, given);
  const old = getOwnPropertyDescriptor(list, key);
  const isKept = keepsAttributes(old, given);
  if (!Array.isArray(list) && (old === undefined || !isKept)) refuseChange("redefine", key);
  // A helper that serves any object and any key comes here too, as far as flow can tell, so this cannot stop the build.
  if (!isKept) panic("the attributes of '" + key + "' cannot be changed");
  if (old === undefined || (old.writable && "value" in given)) setProperty(list, key, given.value);
}

const isElementKey = (key: Key): boolean => typeof key === "number" || key === "length" || "" + +key === key;

function setAttributes(record: Extensible, key: string, attributes: number): void {
  oneCopy();
  (record.$attributes ??= new Map()).set(key, attributes);
}

/** Each call has its own copy of this, in which flow analysis folds away what the descriptor does not ask for. */
export function defineOwnProperty<O, K, D extends Descriptor>(object: O, anyKey: K, given: D): O {
  const record: Extensible | undefined = asObject(object);
  if (record === undefined) throwTypeError("Object.defineProperty called on non-object");
  const key =
    typeof anyKey === "string" ? anyKey : typeof anyKey === "symbol" ? anyKey : toPropertyKey(anyKey);
  checkDescriptor(given);
  const isPrototype = key === "prototype" && isBuiltInOwn(record, key);
  const isReplaced = isPrototype && ("value" in given || "get" in given || "set" in given);
  if (isReplaced && constructorKind(record) === "class") refuseChange("redefine", "prototype");
  refuseIf(isReplaced && constructorKind(record) === "function", "A prototype must be set by assignment");
  // Babel makes every class's prototype read-only. Here it stays as it was.
  if (isPrototype) return object;
  const isElement = asList(record) !== undefined && (typeof anyKey === "number" || isElementKey(keyOf(key)));
  refuseIf(
    isElement &&
      Array.isArray(record) &&
      ("get" in given || "set" in given || (!isFrozen(record) && given.writable === false)),
    "An array's elements and length cannot be accessors, or be made read-only one by one",
  );
  if (isElement) {
    defineElement(record, keyOf(key), given);
    return object;
  }
  const exists = mayHaveOwn(record, key) && hasOwnKey(record, keyOf(key));
  if (exists || !isExtensible(record)) checkDefinition(record, key, given);
  const wasAccessor =
    exists && (ownGetter(record, keyOf(key)) ?? ownSetter(record, keyOf(key))) !== undefined;
  const old = exists ? attributesOf(record, keyOf(key)) : UNLISTED | READ_ONLY | FIXED;
  const isListed = "enumerable" in given ? !!given.enumerable : exists && (old & UNLISTED) === 0;
  const isConfigurable = "configurable" in given ? !!given.configurable : exists && (old & FIXED) === 0;
  let isWritable = true;

  if ("get" in given || "set" in given) {
    const { get, set } = given;
    if (
      get !== undefined ||
      (wasAccessor
        ? "get" in given || (set === undefined && ownGetter(record, keyOf(key)) === undefined)
        : set === undefined)
    ) {
      if (!defineField(record, key, GETTER, get ?? noGetter))
        putAccessor(record, keyOf(key), GETTER, get ?? noGetter);
    }
    if (set !== undefined) {
      if (!defineField(record, key, SETTER, set)) putAccessor(record, keyOf(key), SETTER, set);
    } else if (wasAccessor && "set" in given) {
      const field = findPresentField(record, keyOf(key), SETTER);
      if (field >= 0) removeField(record, field);
      record.$setters?.delete(keyOf(key));
    }
  } else if (!wasAccessor || "value" in given || "writable" in given) {
    isWritable = "writable" in given ? !!given.writable : exists && !wasAccessor && (old & READ_ONLY) === 0;
    if (wasAccessor) removeOwn(record, keyOf(key));
    if ("value" in given || !exists || wasAccessor) {
      if (!defineField(record, key, DATA, given.value)) putValue(record, keyOf(key), given.value);
    }
  }

  if (!isWritable) {
    guardWrites(record, key);
    record.$hasReadOnly = true;
  }
  if (isListed && isConfigurable && isWritable && (!exists || old === 0)) return object;
  const attributes = (isListed ? 0 : UNLISTED) | (isWritable ? 0 : READ_ONLY) | (isConfigurable ? 0 : FIXED);
  setAttributes(record, typeof key === "symbol" ? textOfSymbol(key) : key, attributes);
  return object;
}

export function defineProperties<O, D>(object: O, descriptors: D): O {
  if (asObject(object) === undefined) throwTypeError("Object.defineProperties called on non-object");
  if (descriptors === undefined || descriptors === null)
    throwTypeError("Cannot convert undefined or null to object");
  const keys = keysOf(descriptors, LISTED_WITH_SYMBOLS);
  const all = keys.map((key) => getProperty<D, string, Descriptor>(descriptors, key) as Descriptor);
  for (const given of all) checkDescriptor(given);
  for (let i = 0; i < keys.length; i++) defineOwnProperty(object, keys[i], all[i]);
  return object;
}

export function isExtensible<O>(object: O): boolean {
  const record: Extensible | undefined = asObject(object);
  return (
    record !== undefined &&
    record.$inextensible !== true &&
    record.$frozen !== true &&
    !(Array.isArray(record) && isFrozen(record))
  );
}

export function preventExtensions<O>(object: O): O {
  const record: Extensible | undefined = asObject(object);
  if (record === undefined || !isExtensible(record)) return object;
  record.$inextensible = true;
  return object;
}

export function seal<O>(object: O): O {
  const record: Extensible | undefined = asObject(preventExtensions(object));
  if (record !== undefined) record.$sealed = true;
  return object;
}

/** Whether nothing can be added to an object, and all that it has are marked in these ways. */
function isClosed<O>(object: O, marks: number): boolean {
  const record: Extensible | undefined = asObject(object);
  if (record === undefined || isFrozen(record)) return true;
  if (record.$inextensible !== true) return false;
  return keysOf(record, EVERY_KEY).every((name) => {
    const key = keyOf(name);
    const isAccessor = (ownGetter(record, key) ?? ownSetter(record, key)) !== undefined;
    return ((attributesOf(record, key) | (isAccessor ? READ_ONLY : 0)) & marks) === marks;
  });
}

export const isSealed = <O>(object: O): boolean => isClosed(object, FIXED);
export const isWhollyFrozen = <O>(object: O): boolean => isClosed(object, FIXED | READ_ONLY);
