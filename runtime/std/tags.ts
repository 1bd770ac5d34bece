// What `Object.prototype.toString` calls a value.
import { ArrayBuffer } from "./array-buffer.ts";
import { Map, Set, asCollectionIterator } from "./collections.ts";
import { unwrapped, type Wrapper } from "./convert.ts";
import { DataView } from "./data-view.ts";
import { Error } from "./errors.ts";
import { classOfFunction } from "./functions.ts";
import { Generator } from "./generator.ts";
import { BuiltinIterator } from "./iteration.ts";
import { StringIterator } from "./string.ts";

/** What a class of the library may say of its instances, so that this module and `inspect` need not name it. */
export interface Described extends Wrapper {
  $kind?(): string;
  /** What `console.log` shows before any properties, such as a date's time. */
  $title?(): string;
  /** What it shows between the braces. `show` gives the text of a value there. */
  $contents?(show: (value: unknown) => string): string[];
}

export function tagOf<O>(object: O): string {
  const own = (object as { [Symbol.toStringTag]?: unknown } | null | undefined)?.[Symbol.toStringTag];
  if (typeof own === "string") return own;
  if (typeof object === "function") return classOfFunction(object).name;
  const primitive = unwrapped(object);
  if (typeof primitive === "symbol") return "Symbol";
  if (typeof primitive === "number") return "Number";
  if (typeof primitive === "string") return "String";
  if (typeof primitive === "boolean") return "Boolean";
  if (object === undefined || object === null) return object === null ? "Null" : "Undefined";
  if (Array.isArray(object)) return "Array";
  if (object instanceof Error) return "Error";
  const kind = (object as Described).$kind?.();
  if (kind !== undefined) return kind;
  if (object instanceof Map) return "Map";
  if (object instanceof Set) return "Set";
  if (object instanceof ArrayBuffer) return "ArrayBuffer";
  if (object instanceof DataView) return "DataView";
  if (object instanceof Generator) return "Generator";
  if (object instanceof StringIterator) return "String Iterator";
  const owner = asCollectionIterator(object)?.$owner;
  if (owner !== undefined) return owner instanceof Map ? "Map Iterator" : "Set Iterator";
  if (object instanceof BuiltinIterator) return "Array Iterator";
  return (object as { $tag?: string }).$tag ?? "Object";
}
