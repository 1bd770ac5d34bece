// The Error classes.
import { unlikely } from "../core/intrinsics.ts";
import { asObject, toText } from "./convert.ts";

export class Error {
  /** @inherited */
  name = "Error";
  /** @inherited */
  message = "";
  declare cause: unknown;
  /** Whether `message` and `cause` came from the constructor, which does not make them enumerable. */
  $hidesMessage = false;
  $hidesCause = false;
  $stack: string | undefined;
  /** It has been deleted. */
  declare $lacksStack?: true;

  constructor(message?: string, options?: ErrorOptions) {
    if (message !== undefined) {
      this.message = toText(message);
      this.$hidesMessage = true;
    }
    if (options !== undefined && asObject(options) !== undefined && "cause" in options) {
      this.cause = options.cause;
      this.$hidesCause = true;
    }
  }

  /** The compiler calls this when a subclass declares one of the two as a field. */
  $list(key: string): void {
    if (key === "message") this.$hidesMessage = false;
    else this.$hidesCause = false;
  }

  $unlistedKeys(): string[] {
    const keys = ["stack"];
    if (this.$hidesMessage) keys.push("message");
    if (this.$hidesCause) keys.push("cause");
    return keys;
  }

  /** Only a panic prints the frames. */
  get stack(): string | undefined {
    if (this.$lacksStack === true) return this.$stack;
    return this.$stack ?? describeError(this) + "\n    at <anonymous>";
  }

  set stack(text: string | undefined) {
    this.$stack = text;
  }

  toString(): string {
    if (asObject(this) === undefined)
      throwTypeError("Method Error.prototype.toString called on incompatible receiver");
    return describeError(this);
  }
}

export class TypeError extends Error {
  /** @inherited */
  override name = "TypeError";
}

export class RangeError extends Error {
  /** @inherited */
  override name = "RangeError";
}

export class SyntaxError extends Error {
  /** @inherited */
  override name = "SyntaxError";
}

export class ReferenceError extends Error {
  /** @inherited */
  override name = "ReferenceError";
}

export class EvalError extends Error {
  /** @inherited */
  override name = "EvalError";
}

export class URIError extends Error {
  /** @inherited */
  override name = "URIError";
}

export class AggregateError extends Error {
  /** @inherited */
  override name = "AggregateError";
  errors: unknown[];

  constructor(errors: Iterable<unknown>, message?: string, options?: ErrorOptions) {
    super(message, options);
    this.errors = [...errors];
  }

  override $unlistedKeys(): string[] {
    return [...super.$unlistedKeys(), "errors"];
  }
}

export function describeError(error: Error): string {
  const { name: givenName = "Error", message: givenMessage = "" } = error;
  const [name, message] = [toText(givenName), toText(givenMessage)];
  return name === "" || message === "" ? name + message : name + ": " + message;
}

export function throwTypeError(message: string): never {
  unlikely();
  throw new TypeError(message);
}

export function throwRangeError(message: string): never {
  unlikely();
  throw new RangeError(message);
}

export function throwReferenceError(message: string): never {
  unlikely();
  throw new ReferenceError(message);
}
