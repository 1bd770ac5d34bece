// What happens to a throw that nothing catches.
import { unlikely } from "../core/intrinsics.ts";
import { panicWithSavedTrace } from "../core/panic.ts";
import { Error, describeError } from "./errors.ts";
import { show } from "./format.ts";

export function uncaught(value: unknown): never {
  unlikely();
  panicWithSavedTrace("uncaught " + (value instanceof Error ? describeError(value) : show(value)));
}
