// What the library's objects are called in text, as by `Symbol.toStringTag`.
import { ArrayBuffer } from "./array-buffer.ts";
import { Map, Set, asCollectionIterator } from "./collections.ts";
import { DataView } from "./data-view.ts";
import { Generator } from "./generator.ts";
import { BuiltinIterator } from "./iteration.ts";
import { StringIterator } from "./string.ts";

export function tagOf<O>(object: O): string {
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
