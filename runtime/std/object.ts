// `Object`, and the methods that all objects and all functions have.
import { highWord, peek } from "../core/intrinsics.ts";
import { panic } from "../core/panic.ts";
import { Map, Set } from "./collections.ts";
import { ownKeys, ownValue } from "./own-keys.ts";
import { hasOwnProperty, setProperty, freeze, isFrozen } from "./properties.ts";

type Callable = (...args: unknown[]) => unknown;
type Bound = Callable & { $target?: Callable; $given?: number };

export class ObjectMethods {
  get ["constructor"](): unknown {
    return Object;
  }

  toString<O>(this: O): string {
    return this instanceof Map ? "[object Map]" : this instanceof Set ? "[object Set]" : "[object Object]";
  }

  valueOf<O>(this: O): O {
    return this;
  }

  hasOwnProperty<O, K>(this: O, key: K): boolean {
    return hasOwnProperty(this, key);
  }

  propertyIsEnumerable<O>(this: O, key: string): boolean {
    return ownKeys(this).includes(key);
  }
}

export class FunctionMethods {
  // The compiler does these two itself, unless the function's type is `any`.
  call<F extends Callable>(this: F, self: unknown, ...args: unknown[]): unknown {
    return this.apply(self, args);
  }

  apply<F extends Callable>(this: F, self: unknown, args?: unknown[]): unknown {
    return this.apply(self, args ?? []);
  }

  bind<F extends Callable>(this: F, self: unknown, ...first: unknown[]): Callable {
    const bound: Bound = (...rest) => this.apply(self, [...first, ...rest]);
    bound.$target = this;
    bound.$given = first.length;
    return bound;
  }

  bind$1<F extends Callable>(this: F, self: unknown): Callable {
    const bound: Bound = (...args) => this.apply(self, args);
    bound.$target = this;
    return bound;
  }

  /** The compiler knows the length of the program's own functions. */
  get length(): number {
    const { $target, $given = 0 } = this as Partial<Bound>;
    if ($target === undefined) panic("a function of the library has no length");
    return Math.max($target.length - $given, 0);
  }

  toString<F extends Callable>(this: F): string {
    return "function " + this.name + "() { [native code] }";
  }
}

function assignFrom<T extends object, S>(target: T, source: S): T {
  if (source === undefined || source === null) return target;
  for (const key of ownKeys(source)) setProperty(target, key, ownValue(source, key));
  return target;
}

export const Object = {
  name: "Object",
  keys: ownKeys,
  getOwnPropertyNames: <O>(object: O): string[] => {
    const keys = ownKeys(object);
    if (Array.isArray(object) || typeof object === "string") keys.push("length");
    return keys;
  },
  values: <O, V>(object: O): V[] => ownKeys(object).map((key) => ownValue<O, V>(object, key)),
  entries: <O, V>(object: O): [string, V][] =>
    ownKeys(object).map((key) => [key, ownValue<O, V>(object, key)]),
  hasOwn: hasOwnProperty,

  assign<T extends object, S>(target: T, ...sources: S[]): T {
    for (let i = 0; i < sources.length; i++) assignFrom(target, peek(sources, i));
    return target;
  },
  assign$2: assignFrom,

  fromEntries<K, V>(entries: Iterable<readonly [K, V]>): object {
    const object = {};
    for (const [key, value] of entries) setProperty(object, key, value);
    return object;
  },

  is<T>(left: T, right: T): boolean {
    if (typeof left !== "number" || typeof right !== "number") return left === right;
    return left === right ? highWord(left) === highWord(right) : left !== left && right !== right;
  },

  freeze,
  isFrozen,
};
