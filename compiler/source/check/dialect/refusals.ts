// What lies outside the dialect: for each code, the reason and a rewrite. `docs/diagnostics.md` has them all.

export interface Fault {
  readonly code: keyof typeof HINTS;
  readonly message: string;
  /** A better rewrite than the code's usual one. */
  readonly hint?: string;
}

export const HINTS = {
  "bad-regexp": "Put a backslash before a character that should stand for itself.",
  "no-ambient": "Define it here, or import it. Only a function may be declared alone, to call assembly or C.",
  "no-bigint": "Use number, which holds integers exactly up to 2 ** 53, or an array of digits.",
  "no-commonjs": "Use import and export.",
  "no-computed-member": "Give the member a plain name, or a constant one; keep keys that vary in a Map.",
  "no-decorators": "Call the function yourself, or write the getter and setter out.",
  "no-dynamic-import": "Use an import declaration at the top of the file.",
  "no-eval": "Write the code as a function.",
  "no-function-text": "Call it, with brackets after it, or use its name property.",
  "no-library-member": "See docs/library.md for what the library has.",
  "no-locale": "Use toLocaleString and localeCompare, which work as in en-US.",
  "no-native-type":
    "Use number (or int, unsigned, float, double) and boolean. An argument may also be a typed array.",
  "no-prototypes": "Use a class and extends.",
  "no-reflection": "Use the object directly, or a class with getters and setters.",
  "no-shadowed-parameter": "Give the variable another name, or assign to the parameter without var.",
  "no-using": "Use try and finally.",
  "no-weak-references": "Keep the object in a variable, or use it as the key of a WeakMap.",
} as const;

type Code = Fault["code"];

/** The globals of ES2023 that are left out, other than for want of an implementation. */
export const GLOBALS: ReadonlyMap<string, Code> = new Map<string, Code>([
  ["BigInt", "no-bigint"],
  ["BigInt64Array", "no-bigint"],
  ["BigUint64Array", "no-bigint"],
  ["eval", "no-eval"],
  ["FinalizationRegistry", "no-weak-references"],
  ["Intl", "no-locale"],
  ["Proxy", "no-reflection"],
  ["Reflect", "no-reflection"],
  ["WeakRef", "no-weak-references"],
]);

/** Why the library lacks a member, by its name. */
export const MEMBERS: readonly (readonly [RegExp, Code])[] = [
  [/locale/i, "no-locale"],
  [/Big/, "no-bigint"],
];
