// What compiled code calls.
export { allocate } from "../core/heap.ts";
export { panic } from "../core/panic.ts";
export { characterAt, compareStrings, concat, stringsEqual } from "../core/strings.ts";
export { captureTrace as noteThrow } from "../core/trace.ts";
export { remainder, toInt32 } from "./arithmetic.ts";
export { ArrayMethods } from "./array.ts";
export { appendAll, filledArray } from "./array-making.ts";
export { hasElement, makeRoom, newStore } from "./array-storage.ts";
export { addValues, compareValues, looseEquals, toNumber, toText, typeOf } from "./convert.ts";
export { uncaught } from "./errors.ts";
export { makeGenerator } from "./generator.ts";
export { currentItem, currentKey, openIterator, resultOf, sendTo } from "./iteration.ts";
export { power } from "./math/power.ts";
export { BooleanMethods, NumberMethods } from "./number.ts";
export { FunctionMethods, ObjectMethods } from "./object.ts";
export { copyProperties, ownKeys as keysForIn } from "./own-keys.ts";
export { deleteProperty, getProperty, hasProperty, setProperty } from "./properties.ts";
export { StringMethods } from "./string.ts";
