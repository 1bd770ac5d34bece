// The methods that all functions have, and `arguments`.
import { assumeDefined, peek } from "../core/intrinsics.ts";
import { append, checkedLength } from "./array-storage.ts";
import { asObject, toInteger, toNumber } from "./convert.ts";
import { EvalError, throwTypeError } from "./errors.ts";
import { SYMBOL_MARK } from "./symbols.ts";

export type Callable = (...args: unknown[]) => unknown;
export type Bound = Callable & { $target?: Callable; $first?: unknown[]; $resumes?: string; $text?: string };

/** What `apply` is given, as an array that the callee may keep. */
export function listOfArguments<T>(list: ArrayLike<T> | null | undefined): T[] {
  if (Array.isArray(list)) return [...list];
  const items: T[] = [];
  if (list === undefined || list === null) return items;
  if (asObject(list) === undefined) throwTypeError("CreateListFromArrayLike called on non-object");
  const length = checkedLength(Math.max(toInteger(toNumber(list.length)), 0));
  for (let i = 0; i < length; i++) append(items, list[i]);
  return items;
}

/** `arguments`, where an array will not do. */
export function makeArguments<T>(values: T[]): object {
  const object = {
    $unlisted: "[length][" + SYMBOL_MARK + " Symbol.iterator]",
    $kind: (): string => "Arguments",
    length: values.length,
    *[Symbol.iterator](this: ArrayLike<T>): Generator<T> {
      for (let i = 0; i < this.length; i++) yield this[i];
    },
  };
  for (let i = 0; i < values.length; i++) (object as unknown as T[])[i] = peek(values, i);
  return object;
}

function restricted(): never {
  throwTypeError(
    "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions",
  );
}

export class FunctionMethods {
  // Where a program calls one of these two by name, the compiler makes the call itself.
  call<F extends Callable>(this: F, self: unknown, ...args: unknown[]): unknown {
    return this.apply(self, args);
  }

  apply<F extends Callable>(this: F, self: unknown, args: unknown[]): unknown {
    return this.apply(self, args);
  }

  bind<F extends Callable>(this: F, self: unknown, ...first: unknown[]): Callable {
    if (typeof this !== "function") throwTypeError("Bind must be called on a function");
    const bound: Bound = (...rest) => this.apply(self, [...first, ...rest]);
    bound.$target = this;
    bound.$first = first;
    return bound;
  }

  bind$1<F extends Callable>(this: F, self: unknown): Callable {
    const bound: Bound = (...args) => this.apply(self, args);
    bound.$target = this;
    return bound;
  }

  /** `new`, on a bound function. */
  $construct<F extends Bound>(this: F, ...rest: unknown[]): unknown {
    const type = assumeDefined(this.$target) as unknown as new (...args: unknown[]) => unknown;
    return new type(...(this.$first ?? []), ...rest);
  }

  // The compiler knows the name and the length of every function but a bound one.
  get name(): string {
    const { $target } = this as Partial<Bound>;
    return $target === undefined ? "" : "bound " + $target.name;
  }

  get length(): number {
    const { $target, $first } = this as Partial<Bound>;
    return Math.max(($target?.length ?? 0) - ($first?.length ?? 0), 0);
  }

  get caller(): never {
    return restricted();
  }

  set caller(_: unknown) {
    restricted();
  }

  get arguments(): never {
    return restricted();
  }

  set arguments(_: unknown) {
    restricted();
  }

  get ["constructor"](): unknown {
    return classOfFunction(this);
  }

  toString<F extends Bound>(this: F): string {
    if (typeof this !== "function")
      throwTypeError("Function.prototype.toString requires that 'this' be a Function");
    return this.$text || "function " + (this.$target === undefined ? this.name : "") + "() { [native code] }";
  }
}

export const callMethod = FunctionMethods.prototype.call;
export const applyMethod = FunctionMethods.prototype.apply;

export class Function {
  static readonly $methods = FunctionMethods.prototype;

  constructor() {
    // As on any host that forbids it.
    throw new EvalError("Code generation from strings disallowed for this context");
  }
}

class GeneratorFunction {}
class AsyncFunction {}
class AsyncGeneratorFunction {}

export function classOfFunction<F>(fn: F): { readonly name: string } {
  const { $resumes } = fn as Partial<Bound>;
  if ($resumes === undefined) return Function;
  return $resumes === "generator"
    ? GeneratorFunction
    : $resumes === "async"
      ? AsyncFunction
      : AsyncGeneratorFunction;
}
