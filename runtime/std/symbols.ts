// Symbols. Each has a string that no other key can be, so a property under one is stored as any other is.
import { assumeDefined, computesSymbolKey, symbolKey, unitAt } from "../core/intrinsics.ts";
import { Map } from "./collections.ts";
import { toText } from "./convert.ts";
import { throwTypeError } from "./errors.ts";

/** After this come a symbol's family and then, if it has one, a space and its description. */
export const SYMBOL_MARK = "\u{10fffe}@";
const REGISTERED = SYMBOL_MARK + "for ";

export const isSymbolKey = (key: string): boolean =>
  key.length > 2 && unitAt(key, 0) === 0xdbff && unitAt(key, 1) === 0xdffe;

function descriptionIn(key: string): string | undefined {
  const space = key.indexOf(" ");
  return space < 0 ? undefined : key.slice(space + 1);
}

/** A key as a message shows it. */
export const describeKey = (key: string): string =>
  isSymbolKey(key) ? "Symbol(" + (descriptionIn(key) ?? "") + ")" : key;

/** The name of a function that is defined under a key. */
export function functionNameFor<K>(key: K, prefix: string): string {
  if (typeof key !== "symbol") return prefix + toText(key);
  return key.description === undefined ? prefix : prefix + "[" + key.description + "]";
}

/** To compiled code, an instance of this is a primitive. */
export class SymbolValue<K extends string = string> {
  readonly $key: K;

  constructor(key: K) {
    this.$key = key;
  }

  get ["constructor"](): unknown {
    return SymbolFunction;
  }

  get description(): string | undefined {
    return descriptionIn(this.$key);
  }

  toString(): string {
    return describeKey(this.$key);
  }

  valueOf<S>(this: S): S {
    return this;
  }
}

/** `Object(symbol)`. */
export class SymbolWrapper {
  constructor(readonly $primitive: symbol) {}

  get description(): string | undefined {
    return this.$primitive.description;
  }

  toString(): string {
    return this.$primitive.toString();
  }

  valueOf(): symbol {
    return this.$primitive;
  }

  [Symbol.toPrimitive](): symbol {
    return this.$primitive;
  }
}

const asValue = <T>(symbol: T): SymbolValue => symbol as SymbolValue;

/** The symbols that are registered, well known or made just once. Flow analysis can tell these apart by their keys. */
const known = new Map<string, SymbolValue>();
/** Any that has been a computed key. */
const used = new Map<string, SymbolValue>();
let made = 0;

function symbolWithKey<K extends string>(key: K): symbol {
  const found = known.get(key);
  // Comparing the keys shows flow analysis which symbol this is.
  if (found !== undefined && found.$key === key) return found as unknown as symbol;
  const symbol = new SymbolValue(key);
  known.set(key, symbol);
  return symbol as unknown as symbol;
}

/** The key of a symbol, for an access that is left until run time. */
export function keyOfSymbol<T>(symbol: T): string {
  computesSymbolKey();
  return textOfSymbol(symbol);
}

export function textOfSymbol<T>(symbol: T): string {
  used.set(asValue(symbol).$key, asValue(symbol));
  return asValue(symbol).$key;
}

const wellKnown = <N extends string>(name: N): symbol => symbolWithKey(symbolKey("", name) ?? "");

/** The symbol that one of an object's keys stands for. */
export function symbolOfKey(key: string): symbol {
  const { iterator, asyncIterator, hasInstance, toPrimitive, toStringTag } = SymbolFunction;
  const standard = [iterator, asyncIterator, hasInstance, toPrimitive, toStringTag].find(
    (each) => asValue(each).$key === key,
  );
  return standard ?? (assumeDefined(known.get(key) ?? used.get(key)) as unknown as symbol);
}

/** `Symbol(description)`. */
export function callSymbol<T>(given?: T): symbol {
  const description = given === undefined ? undefined : toText(given);
  const key = symbolKey("unique", description);
  if (key !== undefined) return symbolWithKey(key);
  const family = SYMBOL_MARK + "+" + made++;
  return new SymbolValue(
    description === undefined ? family : family + " " + description,
  ) as unknown as symbol;
}

export class SymbolFunction<T> {
  static readonly name = "Symbol";
  static readonly $methods = SymbolValue.prototype;

  constructor(description?: T) {
    if (this instanceof SymbolFunction) throwTypeError("Symbol is not a constructor");
    return callSymbol(description) as unknown as this;
  }

  static get iterator(): symbol {
    return wellKnown("Symbol.iterator");
  }

  static get asyncIterator(): symbol {
    return wellKnown("Symbol.asyncIterator");
  }

  static get hasInstance(): symbol {
    return wellKnown("Symbol.hasInstance");
  }

  static get toPrimitive(): symbol {
    return wellKnown("Symbol.toPrimitive");
  }

  static get toStringTag(): symbol {
    return wellKnown("Symbol.toStringTag");
  }

  static for<K extends string>(key: K): symbol {
    return symbolWithKey(symbolKey("for", key) ?? REGISTERED + key);
  }

  static keyFor<S>(symbol: S): string | undefined {
    if (typeof symbol !== "symbol") throwTypeError("Symbol.keyFor needs a symbol");
    return asValue(symbol).$key.startsWith(REGISTERED) ? symbol.description : undefined;
  }
}
