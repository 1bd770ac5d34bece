// `Object`, and the methods that all objects have.
import { copyByName, mayHaveSymbols, parentOf, peek } from "../core/intrinsics.ts";
import { attributesOf, UNLISTED } from "./attributes.ts";
import { asObject, sameValue } from "./convert.ts";
import {
  defineOwnProperty,
  defineProperties,
  getOwnPropertyDescriptor,
  getOwnPropertyDescriptors,
  isExtensible,
  isSealed,
  isWhollyFrozen,
  preventExtensions,
  seal,
} from "./descriptors.ts";
import { throwTypeError } from "./errors.ts";
import { Boolean, Number } from "./number.ts";
import { EVERY_KEY, keysOf, LISTED_WITH_SYMBOLS, ownKeys, withOwnValue } from "./own-keys.ts";
import { asRecord, defineProperty, freeze, hasOwnProperty, keyOf, setProperty } from "./properties.ts";
import { create, getPrototypeOf, isPrototypeOf, setPrototypeOf } from "./prototypes.ts";
import { String } from "./string-function.ts";
import { isSymbolKey, symbolOfKey, SymbolWrapper } from "./symbols.ts";
import { tagOf } from "./tags.ts";

/** A class whose instances go by their kind shows this as its `prototype`. */
export interface SharedMethods {
  readonly $methods: object;
}

function findDescriptor<O, K>(object: O, anyKey: K): { get?: unknown; set?: unknown } | undefined {
  if (object === undefined || object === null) throwTypeError("Cannot convert undefined or null to object");
  const key = keyOf(anyKey);
  for (let holder = asObject(object); holder !== undefined; holder = parentOf(holder)) {
    if (hasOwnProperty(holder, key)) return getOwnPropertyDescriptor(holder, key);
  }
  return undefined;
}

export class ObjectMethods {
  /** @inherited */
  readonly $endsSearch = true;

  get ["constructor"](): unknown {
    return Object;
  }

  toString<O>(this: O): string {
    return "[object " + tagOf(this) + "]";
  }

  toLocaleString<O extends object>(this: O): string {
    return this.toString();
  }

  valueOf<O>(this: O): object {
    return toObject(this);
  }

  hasOwnProperty<O, K>(this: O, key: K): boolean {
    return hasOwnProperty(this, key);
  }

  propertyIsEnumerable<O, K>(this: O, anyKey: K): boolean {
    const [key, record] = [keyOf(anyKey), asRecord(this)];
    if (!hasOwnProperty(this, key)) return false;
    return record === undefined ? key !== "length" : (attributesOf(record, key) & UNLISTED) === 0;
  }

  isPrototypeOf<O, V>(this: O, value: V): boolean {
    return isPrototypeOf(this, value);
  }

  __defineGetter__<O, K>(this: O, key: K, get: () => unknown): void {
    defineOwnProperty(this, key, { get, enumerable: true, configurable: true });
  }

  __defineSetter__<O, K>(this: O, key: K, set: (value: unknown) => void): void {
    defineOwnProperty(this, key, { set, enumerable: true, configurable: true });
  }

  __lookupGetter__<O, K>(this: O, key: K): unknown {
    return findDescriptor(this, key)?.get;
  }

  __lookupSetter__<O, K>(this: O, key: K): unknown {
    return findDescriptor(this, key)?.set;
  }

  get ["__proto__"](): unknown {
    return getPrototypeOf(this);
  }

  set ["__proto__"](prototype: unknown) {
    if (prototype === null || asObject(prototype) !== undefined) setPrototypeOf(this, prototype);
  }
}

function assignFrom<T, S>(given: T, source: S): object {
  const target = toObject(given);
  if (source === undefined || source === null) return target;
  for (const key of keysOf(source, LISTED_WITH_SYMBOLS)) {
    if (!hasOwnProperty(source, key) || copyByName(target, source, key)) continue;
    withOwnValue(source, key, (value) => setProperty(target, key, value));
  }
  return target;
}

export function toObject<T>(value: T): object {
  if (value === undefined || value === null) throwTypeError("Cannot convert undefined or null to object");
  if (typeof value === "string") return new String(value);
  if (typeof value === "number") return new Number(value);
  if (typeof value === "boolean") return new Boolean(value);
  return typeof value === "symbol" ? new SymbolWrapper(value) : value;
}

/** `Object(value)`, with or without `new`. */
export function newObject<T>(value?: T): object {
  return value === undefined || value === null ? {} : toObject(value);
}

function extendsObject(prototype: object): boolean {
  const parent = parentOf(prototype);
  return parent !== undefined && (parent === Object.$prototype || extendsObject(parent));
}

export class Object<T> {
  static readonly keys = ownKeys;
  static readonly hasOwn = hasOwnProperty;
  static readonly assign$2 = assignFrom;
  static readonly freeze = freeze;
  static readonly isFrozen = isWhollyFrozen;
  static readonly seal = seal;
  static readonly isSealed = isSealed;
  static readonly preventExtensions = preventExtensions;
  static readonly isExtensible = isExtensible;
  static readonly create = create;
  static readonly getPrototypeOf = getPrototypeOf;
  static readonly setPrototypeOf = setPrototypeOf;
  static readonly defineProperty = defineOwnProperty;
  static readonly defineProperties = defineProperties;
  static readonly getOwnPropertyDescriptor = getOwnPropertyDescriptor;
  static readonly getOwnPropertyDescriptors = getOwnPropertyDescriptors;
  static readonly $methods = ObjectMethods.prototype;
  declare static readonly $prototype: object;

  constructor(value?: T) {
    // An instance of a subclass stays as it is.
    const parent = typeof this === "object" && this !== null ? parentOf(this) : undefined;
    if (parent === undefined || !extendsObject(parent)) return newObject(value);
  }

  static getOwnPropertyNames<O>(object: O): string[] {
    return keysOf(object, EVERY_KEY).filter((key) => !isSymbolKey(key));
  }

  static getOwnPropertySymbols<O>(object: O): symbol[] {
    if (object !== undefined && object !== null && !mayHaveSymbols(object)) return [];
    return keysOf(object, EVERY_KEY)
      .filter((key) => isSymbolKey(key))
      .map((key) => symbolOfKey(key));
  }

  static values<O, V>(object: O): V[] {
    const values: V[] = [];
    for (const key of ownKeys(object)) withOwnValue<O, V>(object, key, (value) => values.push(value));
    return values;
  }

  static entries<O, V>(object: O): [string, V][] {
    const entries: [string, V][] = [];
    for (const key of ownKeys(object)) withOwnValue<O, V>(object, key, (value) => entries.push([key, value]));
    return entries;
  }

  static assign<T, S>(given: T, ...sources: S[]): object {
    const target = toObject(given);
    for (let i = 0; i < sources.length; i++) assignFrom(target, peek(sources, i));
    return target;
  }

  static fromEntries<K, V>(entries: Iterable<readonly [K, V]>): object {
    const object = {};
    for (const entry of entries) {
      if (asObject(entry) === undefined) throwTypeError("Iterator value is not an entry object");
      const key = entry[0];
      const value = entry[1];
      defineProperty(object, keyOf(key), value);
    }
    return object;
  }

  static is<T>(left: T, right: T): boolean {
    return sameValue(left, right);
  }
}
