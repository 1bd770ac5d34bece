// What the compiler knows by name: the functions that compiled code calls, and those that it treats specially.
export { appendUnit, concat, concat3, copyText, extendText } from "../core/concat.ts";
export { allocate } from "../core/heap.ts";
export { panic } from "../core/panic.ts";
export { characterAt, compareStrings, fromCharCode, stringsEqual } from "../core/strings.ts";
export { captureTrace as noteThrow } from "../core/trace.ts";
export { remainder, toInt32 } from "./arithmetic.ts";
export { ArrayMethods } from "./array.ts";
export { ArrayClass } from "./array-class.ts";
export { appendAll, filledArray, itemsFrom } from "./array-making.ts";
export { findSlot, makeSlot, newStore } from "./array-storage.ts";
export { findAnySlot, makeAnySlot } from "./array-strays.ts";
export { addValues, compareValues, looseEquals, toNumber, toPropertyKey, toText, typeOf } from "./convert.ts";
export { defineOwnProperty } from "./descriptors.ts";
export { awaitInMain, outcomeOf, rejectedWith, startAsyncFunction, toPromise } from "./async/functions.ts";
export { makeAsyncGenerator } from "./async/generator.ts";
export { checkedIteratorResult, lacksThrowMethod, methodFor, openAsyncIterator } from "./async/iteration.ts";
export { awaitModulesInMain, scheduleModule } from "./async/modules.ts";
export { throwReferenceError, throwTypeError } from "./errors.ts";
export {
  applyMethod,
  callMethod,
  Function,
  FunctionMethods,
  listOfArguments,
  makeArguments,
} from "./functions.ts";
export { makeGenerator } from "./generator.ts";
export { openItems, openIterator, resultOf, sendTo, takeItems } from "./iteration.ts";
export { power } from "./math/power.ts";
export { BooleanMethods, NumberMethods } from "./number.ts";
export { Object, ObjectMethods, toObject } from "./object.ts";
export { copyProperties, keysForIn } from "./own-keys.ts";
export {
  checkAssignment,
  deleteProperty,
  getProperty,
  hasProperty,
  putEntries,
  setProperty,
} from "./properties.ts";
export { isInstance } from "./prototypes.ts";
export { makePattern, makeRegExp } from "./regexp/literal.ts";
export { StringMethods } from "./string.ts";
export { functionNameFor, SymbolValue } from "./symbols.ts";
export { templateStrings } from "./templates.ts";
export * from "./typed-array-classes.ts";
export { uncaught } from "./uncaught.ts";
