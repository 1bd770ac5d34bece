// JavaScript's conversions, and the operators that apply them to values of any kind.
import { assumeInteger, highWord } from "../core/intrinsics.ts";
import { compareStrings } from "../core/strings.ts";
import { throwTypeError } from "./errors.ts";
import { numberToText } from "./number-format.ts";
import { textToNumber } from "./number-parse.ts";

type Primitive = string | number | boolean | symbol | null | undefined;

/** The value if it is an object or a function. Flow analysis narrows this, where it would not narrow a test with `||`. */
export function asObject<T>(value: T): object | undefined {
  if (typeof value === "function") return value;
  return typeof value === "object" && value !== null ? value : undefined;
}

/** What `Object(1)` or `new Number(1)` makes. */
export interface Wrapper {
  readonly $primitive?: Primitive;
}

/** The primitive in a wrapper. Any other value is left as it is. */
export function unwrapped<T>(value: T): unknown {
  return (asObject(value) as Wrapper | undefined)?.$primitive ?? value;
}

export type Hint = "default" | "number" | "string";

interface Convertible {
  readonly toString?: unknown;
  readonly valueOf?: unknown;
  readonly [Symbol.toPrimitive]?: (hint: Hint) => unknown;
}

function checkedPrimitive<T>(value: T): Primitive {
  if (typeof value === "function" || (typeof value === "object" && value !== null))
    throwTypeError("Cannot convert object to primitive value");
  return value as Primitive;
}

/** Tries `toString` and `valueOf`, in the order that suits. */
export function ordinaryPrimitive<O extends Convertible>(object: O, wantsText: boolean): Primitive {
  const first = wantsText ? object.toString : object.valueOf;
  const result: unknown = typeof first === "function" ? first.call(object) : object;
  if (result === null) return null;
  if (typeof result !== "object" && typeof result !== "function") return result as Primitive;
  const second = wantsText ? object.valueOf : object.toString;
  return checkedPrimitive(typeof second === "function" ? second.call(object) : object);
}

function objectToPrimitive<O extends Convertible>(object: O, hint: Hint): Primitive {
  const own = object[Symbol.toPrimitive];
  return own === undefined || own === null
    ? ordinaryPrimitive(object, hint === "string")
    : checkedPrimitive(own.call(object, hint));
}

function primitiveToText<T extends Primitive>(value: T): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToText(value);
  if (typeof value === "symbol") throwTypeError("Cannot convert a Symbol value to a string");
  if (typeof value === "boolean") return value ? "true" : "false";
  return value === null ? "null" : "undefined";
}

export function toText<T>(value: T): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToText(value);
  return primitiveToText(toPrimitive(value, "string"));
}

export function toPrimitive<T>(value: T, hint: Hint = "default"): Primitive {
  if (typeof value === "function") return objectToPrimitive(value, hint);
  return typeof value === "object" && value !== null ? objectToPrimitive(value, hint) : (value as Primitive);
}

export function toPropertyKey<T>(value: T): string | symbol {
  const primitive = toPrimitive(value, "string");
  return typeof primitive === "symbol" ? primitive : primitiveToText(primitive);
}

export function toNumber<T>(value: T): number {
  if (typeof value === "number") return value;
  const primitive = toPrimitive(value, "number");
  if (typeof primitive === "symbol") throwTypeError("Cannot convert a Symbol value to a number");
  if (typeof primitive === "number") return primitive;
  if (typeof primitive === "string") return textToNumber(primitive);
  if (primitive === undefined) return NaN;
  return primitive ? 1 : 0;
}

export function addValues<L, R>(left: L, right: R): string | number {
  const first = toPrimitive(left);
  const second = toPrimitive(right);
  if (typeof first === "string") return first + primitiveToText(second);
  if (typeof second === "string") return primitiveToText(first) + second;
  return toNumber(first) + toNumber(second);
}

/** Negative, zero or positive, or NaN if the two have no order. */
export function compareValues<L, R>(left: L, right: R): number {
  const first = toPrimitive(left, "number");
  const second = toPrimitive(right, "number");
  if (typeof first === "string" && typeof second === "string") return compareStrings(first, second);
  const x = toNumber(first);
  const y = toNumber(second);
  return x === y ? 0 : x < y ? -1 : x > y ? 1 : NaN;
}

export function looseEquals(left: unknown, right: unknown): boolean {
  if (left === null || left === undefined) return right === null || right === undefined;
  if (right === null || right === undefined) return false;
  if (asObject(left) !== undefined && asObject(right) !== undefined) return left === right;
  const [first, second] = [toPrimitive(left), toPrimitive(right)];
  return typeof first === "symbol" || typeof second === "symbol"
    ? first === second
    : compareValues(first, second) === 0;
}

/** The equality of `Object.is`. */
export function sameValue<T>(left: T, right: T): boolean {
  if (typeof left !== "number" || typeof right !== "number") return left === right;
  return left === right ? highWord(left) === highWord(right) : left !== left && right !== right;
}

/** The equality of `includes`, `Map` and `Set`, under which NaN is itself. */
export function sameValueZero<T>(left: T, right: T): boolean {
  return (
    left === right ||
    (typeof left === "number" && typeof right === "number" && left !== left && right !== right)
  );
}

export function typeOf<T>(value: T): string {
  if (typeof value === "number") return "number";
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "function") return "function";
  if (typeof value === "symbol") return "symbol";
  return value === undefined ? "undefined" : "object";
}

/** A position as an integer from 0 to `length`. */
export function clampIndex(position: number, length: number): number {
  return assumeInteger(position >= length ? length : position > 0 ? position | 0 : 0, 0, 0x1000_0000);
}

/** The same, for a position that counts from the end if it is negative. */
export function relativeIndex(position: number, length: number): number {
  return clampIndex(position <= -1 ? length + Math.ceil(position) : position, length);
}

/** Whether a position, once it is cut to an integer by `| 0`, is that of an element. */
export function isIndex(position: number, length: number): boolean {
  return position >= 0 ? position < length : !(position <= -1) && length > 0;
}

/** Cuts off the fraction, and takes NaN as 0. */
export function toInteger(value: number): number {
  return Math.trunc(value) || 0;
}
