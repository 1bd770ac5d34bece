// The runtime's hidden properties that the compiler reads or writes. Their names are read from the runtime's own
// types, so to rename one there is a type error here.
import type { ArrayBuffer } from "../../runtime/std/array-buffer.ts";
import type { AsyncFrame } from "../../runtime/std/async/functions.ts";
import type { Error } from "../../runtime/std/errors.ts";
import type { Extensible } from "../../runtime/std/extras.ts";
import type { Cursor, Items, PairIterator } from "../../runtime/std/iteration.ts";
import type { Bound, FunctionMethods } from "../../runtime/std/functions.ts";
import type { SharedMethods } from "../../runtime/std/object.ts";
import type { SYMBOL_MARK, SymbolValue } from "../../runtime/std/symbols.ts";
import type { TypedArray } from "../../runtime/std/typed-array.ts";
import type { Wrapper } from "../../runtime/std/convert.ts";
import type { Marked } from "../../runtime/std/attributes.ts";

type KeysOf<Union> = Union extends unknown ? keyof Union : never;

export type RuntimeField = `$${string}` &
  KeysOf<
    | ArrayBuffer
    | Bound
    | Cursor<unknown>
    | Error
    | Extensible
    | AsyncFrame<unknown>
    | Items<unknown>
    | PairIterator<unknown, unknown>
    | Marked
    | SharedMethods
    | SymbolValue
    | FunctionMethods
    | TypedArray
    | Wrapper
  >;

/** The methods that a `for…of` loop calls in every iteration. */
export const CURSOR_METHODS: readonly string[] = ["$advance", "$current"] satisfies RuntimeField[];

export type SymbolMark = typeof SYMBOL_MARK;
