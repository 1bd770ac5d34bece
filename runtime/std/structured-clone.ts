// `structuredClone`, as the HTML standard has it.
import { argumentCount } from "../core/intrinsics.ts";
import { ArrayBuffer } from "./array-buffer.ts";
import { hasElement } from "./array-storage.ts";
import { Map, Set } from "./collections.ts";
import { toText, type Wrapper } from "./convert.ts";
import { DataView } from "./data-view.ts";
import { Date } from "./date/index.ts";
import {
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  throwTypeError,
  TypeError,
  URIError,
} from "./errors.ts";
import { BuiltinIterator } from "./iteration.ts";
import { toObject } from "./object.ts";
import { LISTED, namedKeys, withOwnValue } from "./own-keys.ts";
import { defineProperty, hasOwnProperty, keyOf } from "./properties.ts";
import { RegExp } from "./regexp/index.ts";
import { tagOf } from "./tags.ts";
import { TypedArray } from "./typed-array.ts";

/** The copy of each object met so far, so that cycles and sharing are kept. */
type Copies = Map<object, object>;

class DOMException extends Error {
  /** @inherited */
  override name = "DataCloneError";
  /** @inherited */
  code = 25;
}

function reject(what: string): never {
  throw new DOMException(what + " could not be cloned.");
}

function copyError(error: Error): Error {
  const message =
    hasOwnProperty(error, "message") && error.message !== "" ? toText(error.message) : undefined;
  const { name } = error;
  if (name === "TypeError") return new TypeError(message);
  if (name === "RangeError") return new RangeError(message);
  if (name === "SyntaxError") return new SyntaxError(message);
  if (name === "ReferenceError") return new ReferenceError(message);
  if (name === "EvalError") return new EvalError(message);
  return name === "URIError" ? new URIError(message) : new Error(message);
}

function copyBuffer(buffer: ArrayBuffer, copies: Copies): ArrayBuffer {
  const known = copies.get(buffer);
  return known instanceof ArrayBuffer ? known : note(buffer, buffer.slice(), copies);
}

function note<T extends object>(object: object, copy: T, copies: Copies): T {
  copies.set(object, copy);
  return copy;
}

function copyProperties<T extends object>(object: object, copy: T, copies: Copies): T {
  for (const key of namedKeys(object, LISTED))
    withOwnValue(object, key, (value) => defineProperty(copy, keyOf(key), clone(value, copies)));
  return copy;
}

function copyObject(object: object, copies: Copies): object {
  if (Array.isArray(object)) {
    const array = note<unknown[]>(object, [], copies);
    for (let i = 0; i < object.length; i++) {
      if (hasElement(object, i)) array.push(clone(object[i], copies));
      else array.length++;
    }
    return copyProperties(object, array, copies);
  }
  if (object instanceof Map) {
    const map = note(object, new Map<unknown, unknown>(), copies);
    for (const [key, value] of object.$eachEntry()) map.set(clone(key, copies), clone(value, copies));
    return map;
  }
  if (object instanceof Set) {
    const set = note(object, new Set<unknown>(), copies);
    for (const value of object.$eachKey()) set.add(clone(value, copies));
    return set;
  }
  if (object instanceof Error) {
    const error = note(object, copyError(object), copies);
    error.stack = object.stack;
    error.$hidesCause = "cause" in object;
    if (error.$hidesCause) error.cause = clone(object.cause, copies);
    return error;
  }
  if (object instanceof ArrayBuffer) return copyBuffer(object, copies);
  if (object instanceof TypedArray)
    return note(
      object,
      new (object.$standard())(copyBuffer(object.$buffer, copies), object.byteOffset, object.length),
      copies,
    );
  if (object instanceof DataView)
    return note(
      object,
      new DataView(copyBuffer(object.$buffer, copies), object.$offset, object.$size),
      copies,
    );
  const { $primitive } = object as Wrapper;
  if ($primitive !== undefined) return note(object, toObject(clone($primitive, copies)), copies);
  if (object instanceof Date) return note(object, new Date(object), copies);
  if (object instanceof RegExp) return note(object, new RegExp(object), copies);
  if (object instanceof BuiltinIterator || (object as { $kind?: unknown }).$kind !== undefined)
    reject("#<" + tagOf(object) + ">");
  return copyProperties(object, note(object, {}, copies), copies);
}

function clone(value: unknown, copies: Copies): unknown {
  if (typeof value === "function") reject("function " + value.name);
  if (typeof value === "symbol") reject(value.toString());
  if (typeof value !== "object" || value === null) return value;
  return copies.get(value) ?? copyObject(value, copies);
}

export function structuredClone<T>(value: T): T {
  if (argumentCount() === 0) throwTypeError("The value argument must be specified");
  return clone(value, new Map()) as T;
}
