// The Error classes, and what happens to a throw that nothing catches.
import { unlikely } from "../core/intrinsics.ts";
import { panicWithSavedTrace } from "../core/panic.ts";
import { toText } from "./convert.ts";

export class Error {
  name: string;
  message: string;
  cause: unknown;
  /** The name of the standard class. `name` counts as the object's own property only when it differs. */
  $kind: string;
  $stack: string | undefined;

  constructor(message?: string, options?: ErrorOptions) {
    this.name = this.$kind = "Error";
    this.message = message === undefined ? "" : toText(message);
    if (options !== undefined) this.cause = options.cause;
  }

  /** Only a panic prints the frames. */
  get stack(): string {
    return this.$stack ?? describeError(this) + "\n    at <anonymous>";
  }

  set stack(text: string | undefined) {
    this.$stack = text;
  }

  toString(): string {
    return describeError(this);
  }
}

export class TypeError extends Error {
  override name = (this.$kind = "TypeError");
}

export class RangeError extends Error {
  override name = (this.$kind = "RangeError");
}

export class SyntaxError extends Error {
  override name = (this.$kind = "SyntaxError");
}

export class ReferenceError extends Error {
  override name = (this.$kind = "ReferenceError");
}

export class EvalError extends Error {
  override name = (this.$kind = "EvalError");
}

export class URIError extends Error {
  override name = (this.$kind = "URIError");
}

export class AggregateError extends Error {
  override name = (this.$kind = "AggregateError");
  errors: unknown[];

  constructor(errors: Iterable<unknown>, message?: string, options?: ErrorOptions) {
    super(message, options);
    this.errors = [...errors];
  }
}

export function callError(message?: string, options?: ErrorOptions): Error {
  return new Error(message, options);
}

export function callTypeError(message?: string, options?: ErrorOptions): Error {
  return new TypeError(message, options);
}

export function callRangeError(message?: string, options?: ErrorOptions): Error {
  return new RangeError(message, options);
}

export function callSyntaxError(message?: string, options?: ErrorOptions): Error {
  return new SyntaxError(message, options);
}

export function callReferenceError(message?: string, options?: ErrorOptions): Error {
  return new ReferenceError(message, options);
}

export function callEvalError(message?: string, options?: ErrorOptions): Error {
  return new EvalError(message, options);
}

export function callURIError(message?: string, options?: ErrorOptions): Error {
  return new URIError(message, options);
}

export function describeError(error: Error): string {
  if (error.message === "") return error.name;
  return error.name === "" ? error.message : error.name + ": " + error.message;
}

export function throwTypeError(message: string): never {
  unlikely();
  throw new TypeError(message);
}

export function throwRangeError(message: string): never {
  unlikely();
  throw new RangeError(message);
}

export function uncaught(value: unknown): never {
  unlikely();
  panicWithSavedTrace("uncaught " + (value instanceof Error ? describeError(value) : toText(value)));
}
