// What objects inherit from. An object of the language's own making has no link to its prototype, which goes by its kind.
import { inheritFrom, parentOf, refuseIf, setParent } from "../core/intrinsics.ts";
import { ArrayClass } from "./array-class.ts";
import { ArrayMethods } from "./array.ts";
import { asObject } from "./convert.ts";
import { defineProperties, isExtensible } from "./descriptors.ts";
import { throwTypeError } from "./errors.ts";
import type { Extensible } from "./extras.ts";
import { FunctionMethods } from "./functions.ts";
import type { Generator } from "./generator.ts";
import { Boolean, BooleanMethods, Number, NumberMethods } from "./number.ts";
import { Object, ObjectMethods } from "./object.ts";
import { String } from "./string-function.ts";
import { StringMethods } from "./string.ts";
import { SymbolValue } from "./symbols.ts";

const isOwnPrototypeOf = (type: object, prototype: object): boolean =>
  prototype === (type as { $prototype?: object }).$prototype;

/** A class such as `Array` has a prototype for the instances that `new` makes, but shows the one that all of its kind share. */
function shownPrototype(prototype: object): object {
  if (isOwnPrototypeOf(ArrayClass, prototype)) return ArrayMethods.prototype;
  if (isOwnPrototypeOf(Number, prototype)) return NumberMethods.prototype;
  if (isOwnPrototypeOf(Boolean, prototype)) return BooleanMethods.prototype;
  if (isOwnPrototypeOf(String, prototype)) return StringMethods.prototype;
  return isOwnPrototypeOf(Object, prototype) ? ObjectMethods.prototype : prototype;
}

export function getPrototypeOf<O>(value: O): object | null {
  if (value === undefined || value === null) throwTypeError("Cannot convert undefined or null to object");
  if (typeof value === "string") return StringMethods.prototype;
  if (typeof value === "number") return NumberMethods.prototype;
  if (typeof value === "boolean") return BooleanMethods.prototype;
  if (typeof value === "symbol") return SymbolValue.prototype;
  const object: Extensible = value;
  if (object === ArrayMethods.prototype) return ObjectMethods.prototype;
  const parent = parentOf(object);
  if (parent !== undefined) return shownPrototype(parent);
  if (typeof object === "function") return FunctionMethods.prototype;
  if (Array.isArray(object)) return ArrayMethods.prototype;
  return object.$bare === true || object === ObjectMethods.prototype ? null : ObjectMethods.prototype;
}

export function setPrototypeOf<O, P>(value: O, prototype: P): O {
  if (value === undefined || value === null)
    throwTypeError("Object.setPrototypeOf called on null or undefined");
  const [object, parent] = [asObject(value), asObject(prototype)];
  if (parent === undefined && prototype !== null)
    throwTypeError("Object prototype may only be an Object or null");
  if (object === undefined) return value;
  if (!isExtensible(object) && getPrototypeOf(object) !== prototype)
    throwTypeError("#<Object> is not extensible");
  setParent(object, prototype);
  refuseIf(parentOf(object) !== parent, "An object's prototype cannot be changed once it is in use");
  return value;
}

export function create<P, D>(prototype: P, descriptors?: D): object {
  const object = inheritFrom(prototype);
  return descriptors === undefined ? object : defineProperties(object, descriptors);
}

export function isPrototypeOf<P, O>(prototype: P, value: O): boolean {
  for (let object: object | null | undefined = asObject(value); object !== undefined && object !== null;) {
    if (prototype === undefined || prototype === null)
      throwTypeError("Cannot convert undefined or null to object");
    object = getPrototypeOf(object);
    if (object === prototype) return true;
  }
  return false;
}

/** `instanceof`, where the right side may be a generator function or have a test of its own. */
export function isInstance<V, T>(value: V, type: T): boolean {
  const object: { [Symbol.hasInstance]?: (value: unknown) => unknown } | undefined = asObject(type);
  if (object === undefined) throwTypeError("Right-hand side of 'instanceof' is not an object");
  const test = object[Symbol.hasInstance];
  if (test !== undefined && test !== null) return !!test.call(object, value);
  return (
    (asObject(value) as Partial<Generator<unknown>> | undefined)?.$frame?.$maker === type ||
    value instanceof (type as typeof ArrayClass)
  );
}
