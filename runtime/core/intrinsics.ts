// What the compiler expands in place. Only the runtime may import this module, and nothing here is checked.

// Memory. Arguments wrap to int32 as with `| 0`. These may be merged, hoisted or dropped, and are taken to
// overlap typed arrays and each other, but never a field or an element of an ordinary object.
export declare function load8(address: number): number;
export declare function load16(address: number): number;
/** Signed, unlike the other two. */
export declare function load32(address: number): number;
export declare function loadFloat64(address: number): number;
export declare function store8(address: number, value: number): void;
export declare function store16(address: number, value: number): void;
export declare function store32(address: number, value: number): void;
export declare function storeFloat64(address: number, value: number): void;

// Device registers: each access happens once, in order.
/** Signed. */
export declare function readRegister(address: number): number;
export declare function writeRegister(address: number, value: number): void;

// The bits of a double, as int32s.
export declare function highWord(value: number): number;
export declare function lowWord(value: number): number;
export declare function fromWords(high: number, low: number): number;
/** Rounds towards zero, and stops at the ends of an int32 where `| 0` would wrap. NaN gives 0. */
export declare function truncate(value: number): number;
/** The upper 32 bits of the unsigned product, as an int32. */
export declare function multiplyHigh(left: number, right: number): number;

/** Marks the block that it stands in as rarely run. First in a function, it also stops inlining. */
export declare function unlikely(): void;
/** First in a small function that is not generic, spares it a copy for each mix of argument types. */
export declare function oneCopy(): void;
/** How many arguments the function was called with, which tells one that is left out from an undefined one. */
export declare function argumentCount(): number;
/** Gives `value`, which the caller knows to be an integer from `low` to `high`. Both are constants. */
export declare function assumeInteger(value: number, low: number, high: number): number;
/** Gives `value`, which the caller knows not to be undefined. */
export declare function assumeDefined<T>(value: T | undefined): T;
/** Keeps a value from being collected until here, for code that holds only an address inside it. */
export declare function keepAlive(value: unknown): void;
/** Lowering puts this before each statement of a debug build, with the variables that are in scope. */
export declare function debugPoint(statement: number, ...variables: unknown[]): void;
/** Whether a build option for tests is set: `"collectAlways"`. A constant. */
export declare function buildOption(name: string): boolean;
/** A constant: false if `text` is known to be a literal without `part`, which is one too. */
export declare function mayInclude(text: string, part: string): boolean;
/**
 * For a change to a property that compiled code relies on. The build stops if flow finds that the condition always
 * holds here, and otherwise the program panics when it does. The message is a constant.
 */
export declare function refuseIf(condition: boolean, message: string): void;
/** Says that closing an iterator can run the program's code, so even an uncaught throw must close it first. */
export declare function showCleanup(): void;

// The heap.
/** A constant of `compiler/contract/layout.ts`, by its name. */
export declare function layout(name: string): number;
/** The address of a string, array, function or object. Nothing moves, so this is also its identity. */
export declare function addressOf(value: unknown): number;
/** The string whose block is at this address. Call it once the block is filled in. */
export declare function stringAt(address: number): string;
/** The address of a string's first code unit. */
export declare function unitsOf(text: string): number;
/** The code unit at an index that is in range. Unlike `load16`, it is known never to change. */
export declare function unitAt(text: string, index: number): number;
/** A new block with this header and size (a multiple of 8), made as compiled code makes one. */
export declare function allocateBlock(header: number, size: number): number;
/** The table of free runs. All are empty at first. */
export declare function allocationRuns(): number;
/** The program's globals and static objects, which the collector scans as it does the stack. */
export declare function rootsStart(): number;
export declare function rootsEnd(): number;
/**
 * A table with a word for each shape number: the address of the offsets of the fields that hold tagged values.
 * They are words, in groups of a count and that many offsets. A count of 4 stands for three and another group.
 */
export declare function shapeTable(): number;

// Arrays. An array literal makes one; these are its header and its raw elements.
/** An array of a length from 0 to `maxLength`. The caller pokes every element before anything reads it. */
export declare function newArray<T>(length: number): T[];
export declare function denseOf(array: readonly unknown[]): number;
export declare function storeOf(array: readonly unknown[]): number;
export declare function capacityOf(array: readonly unknown[]): number;
export declare function presenceOf(array: readonly unknown[]): number;
/** A constant: whether `setSparseLength` can reach the array. */
export declare function mayHaveHoles(array: readonly unknown[]): boolean;
/** A constant: whether `setLength` can reach the array. */
export declare function mayShrink(array: readonly unknown[]): boolean;
/** Whether it is an array or a typed array with the library's own iterator, so that counting through it will do. */
export declare function isList(value: unknown): boolean;
/** Makes its capacity negative. From then on, any change to the array throws. */
export declare function freezeArray(array: readonly unknown[]): void;
/**
 * First in a function that serves every array, says that a call changes only the size and the store of its first
 * argument, as far as any code can tell that may be inlined.
 */
export declare function changesOnlyStorage(): void;
/** Whether the bytes of an element of `source` are also right for `target`. A constant, but not to flow analysis. */
export declare function haveSameForm(target: readonly unknown[], source: readonly unknown[]): boolean;
/** log2 of an element's size: 0, 2 or 3. */
export declare function elementShift(array: readonly unknown[]): number;
/** Sets the length, and the dense count to the same. The collector reads every element below the length. */
export declare function setLength(array: unknown[], length: number): void;
/** `setLength`, for a length that is no shorter. */
export declare function lengthen(array: unknown[], length: number): void;
/** Makes a hole of every element of an array from `newArray`. */
export declare function startWithHoles(array: unknown[]): void;
/** Says that a hole may come to lie below a length that `setLength` has given the array. */
export declare function disturbDense(array: unknown[]): void;
/**
 * An array that this can never reach is known to have no holes, and `denseOf` is then its length. Code that
 * shortens an array this way must also be able to do so by `setLength`.
 */
export declare function setSparseLength(
  array: unknown[],
  length: number,
  dense: number,
  presence: number,
): void;
/** Moving elements within one array, or to its next store, may be done on the bytes before calling this. */
export declare function setStore(array: unknown[], store: number, capacity: number): void;
export declare function peek<T>(array: readonly T[], index: number): T;
export declare function poke<T>(array: T[], index: number, value: T): void;

// Reflection over an object's own named fields, hidden ones aside. An index is below `fieldCount`.
export declare function fieldCount(object: object): number;
export declare function fieldName(object: object, index: number): string;
/** 0 for data, 1 for a getter, 2 for a setter. The value of the last two is their function. */
export declare function fieldRole(object: object, index: number): number;
/** -1 if it is absent. Otherwise fields were added in order of this number, and then of their index. */
export declare function fieldOrder(object: object, index: number): number;
/** `role` is a constant, and must be the field's. `key` is what found the field, which rules out those of other names. */
export declare function fieldValue(object: object, index: number, role: number, key: unknown): unknown;
/** Whether it is enumerable unless the library says otherwise. A class's methods are not. */
export declare function isFieldListed(object: object, index: number): boolean;
/** Also makes it present. */
export declare function setFieldValue(
  object: object,
  index: number,
  role: number,
  key: unknown,
  value: unknown,
): void;
export declare function removeField(object: object, index: number): void;
/** The next number in the series that `fieldOrder` gives, for keys that the library keeps itself. */
export declare function nextOrder(): number;
/** If the key is a constant, gives the object a field of that name and role and says so. Otherwise it does nothing. */
export declare function defineField(object: object, key: unknown, role: number, value: unknown): boolean;
/** A constant: false if only the caller's own `defineField` can ever give the object this property. */
export declare function mayHaveOwn(object: object, key: unknown): boolean;
/**
 * `target[key] = source[key]`, for an enumerable key of the source, if flow analysis knows all of those by name. It
 * says whether it did, which is a constant.
 */
export declare function copyByName(target: unknown, source: unknown, key: string): boolean;
/**
 * `object[key]`, if that is one of the library's members and flow analysis expects the key to name it. Otherwise it
 * gives undefined.
 */
export declare function libraryMember(object: unknown, key: string): unknown;
/** A constant: false if none of the object's own keys can be a symbol. */
export declare function mayHaveSymbols(object: unknown): boolean;
/** Says that a property may be read-only, so that compiled code calls `checkAssignment` before it assigns to it. */
export declare function guardWrites(object: object, key: unknown): void;

// Prototypes, functions and symbols.
/** What the object inherits from. Undefined for a literal, which has only what its kind of value has. */
export declare function parentOf(object: object): object | undefined;
/** A new, empty object with this prototype, which may be null. */
export declare function inheritFrom(prototype: unknown): object;
/** Gives a parent to a function or a prototype that has none. The compiler refuses any other change. */
export declare function setParent(object: object, parent: unknown): void;
/** Undefined for a function that `new` cannot be used on. */
export declare function constructorKind(fn: unknown): "class" | "function" | undefined;
/** A symbol's key as a constant, if the description is one and, for a unique symbol, if the call runs only once. */
export declare function symbolKey(
  family: "" | "for" | "unique",
  description: string | undefined,
): string | undefined;
/** Says that a property may be stored under a symbol that flow analysis does not see. */
export declare function computesSymbolKey(): void;
/** Calls `fn` with `this` set. */
export declare function callWith(fn: unknown, receiver: unknown, ...args: unknown[]): unknown;

/** Only in an asset's generated module: the address of the converter's blob of that index. */
export declare function blob(index: number): number;
