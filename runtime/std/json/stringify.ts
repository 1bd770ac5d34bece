// Values to JSON text.
import { peek, unitAt, unlikely } from "../../core/intrinsics.ts";
import { characterOf, sliceString } from "../../core/strings.ts";
import { codePointAt } from "../code-points.ts";
import { asObject, toNumber, toText, type Wrapper } from "../convert.ts";
import { throwTypeError } from "../errors.ts";
import { hexDigits } from "../inspect-primitives.ts";
import { ownKeys, withOwnValue } from "../own-keys.ts";
import { getProperty } from "../properties.ts";

type Key = string | number;
export type Replacer = (this: object, key: string, value: unknown) => unknown;

const MOST_INDENT = 10;

function escape(unit: number): string {
  unlikely();
  const simple = '"\\\b\f\n\r\t'.indexOf(characterOf(unit));
  return (
    "\\" +
    (simple >= 0 ? characterOf(unitAt('"\\bfnrt', simple)) : "u" + hexDigits(unit, 4, "0123456789abcdef"))
  );
}

function quote(text: string): string {
  let quoted = '"';
  let done = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = unitAt(text, i);
    if (unit >= 32 && unit !== 0x22 && unit !== 0x5c && unit >> 11 !== 0xd800 >> 11) continue;
    if (codePointAt(text, i) > 0xffff) {
      i++;
    } else {
      quoted += sliceString(text, done, i) + escape(unit);
      done = i + 1;
    }
  }
  return quoted + sliceString(text, done, text.length) + '"';
}

const hasText = (value: unknown): boolean =>
  value !== undefined && typeof value !== "function" && typeof value !== "symbol";

/** A wrapper is written as its primitive. */
function withoutWrapper<T>(value: T): unknown {
  const $primitive = (asObject(value) as Wrapper | undefined)?.$primitive;
  if (typeof $primitive === "number") return toNumber(value);
  if (typeof $primitive === "string") return toText(value);
  return typeof $primitive === "boolean" ? $primitive : value;
}

const describeKey = (key: Key): string =>
  typeof key === "number" ? "index " + key : key === "" ? "<anonymous>" : "property '" + key + "'";
const describeObject = (object: object): string =>
  "object with constructor '" + (object.constructor?.name ?? "Object") + "'";

class Writer {
  text = "";
  /** The objects that are being written, outermost first, and the key of each in the one before. */
  private readonly path: object[] = [];
  private readonly pathKeys: Key[] = [];

  constructor(
    private readonly replacer: Replacer | undefined,
    private readonly onlyKeys: readonly string[] | undefined,
    private readonly gap: string,
  ) {}

  /** What is written in place of a value. */
  convert(holder: object, key: Key, value: unknown): unknown {
    const toJSON = (asObject(value) as { toJSON?: unknown } | undefined)?.toJSON;
    const own: unknown = typeof toJSON === "function" ? toJSON.call(value, toText(key)) : value;
    return withoutWrapper(this.replacer === undefined ? own : this.replacer.call(holder, toText(key), own));
  }

  /** `margin` starts each of the value's further lines. */
  write(key: Key, value: unknown, margin: string): void {
    if (typeof value === "string") this.text += quote(value);
    else if (typeof value === "number") this.text += Math.abs(value) < Infinity ? toText(value) : "null";
    else if (typeof value === "boolean") this.text += value ? "true" : "false";
    else if (typeof value !== "object" || value === null) this.text += "null";
    else {
      if (this.path.includes(value)) this.rejectCycle(key, value);
      this.path.push(value);
      this.pathKeys.push(key);
      if (Array.isArray(value)) this.array(value, margin);
      else this.object(value, margin);
      this.path.pop();
      this.pathKeys.pop();
    }
  }

  private array(array: readonly unknown[], margin: string): void {
    const inner = margin + this.gap;
    const { length } = array;
    for (let i = 0; i < length; i++) {
      this.text += (i === 0 ? "[" : ",") + inner;
      this.write(i, this.convert(array, i, array[i]), inner);
    }
    this.text += length === 0 ? "[]" : margin + "]";
  }

  private object(object: object, margin: string): void {
    const { onlyKeys } = this;
    const inner = margin + this.gap;
    let isEmpty = true;
    const writeProperty = (key: string, given: unknown): void => {
      const value = this.convert(object, key, given);
      if (!hasText(value)) return;
      this.text += (isEmpty ? "{" : ",") + inner + quote(key) + (this.gap === "" ? ":" : ": ");
      this.write(key, value, inner);
      isEmpty = false;
    };
    // Only a list of keys can name what is inherited, which would bring in every getter of every class.
    if (onlyKeys !== undefined) for (const key of onlyKeys) writeProperty(key, getProperty(object, key));
    else for (const key of ownKeys(object)) withOwnValue(object, key, (value) => writeProperty(key, value));
    this.text += isEmpty ? "{}" : margin + "}";
  }

  private rejectCycle(key: Key, object: object): never {
    unlikely();
    const { path, pathKeys } = this;
    const start = path.indexOf(object);
    let message = "Converting circular structure to JSON\n    --> starting at " + describeObject(object);
    for (let i = start + 1; i < path.length; i++) {
      if (i <= start + 2 || i === path.length - 1)
        message += "\n    |     " + describeKey(peek(pathKeys, i)) + " -> " + describeObject(peek(path, i));
      else if (i === start + 3) message += "\n    |     ...";
    }
    throwTypeError(message + "\n    --- " + describeKey(key) + " closes the circle");
  }
}

function keysIn(list: readonly unknown[]): string[] {
  const keys = new Set<string>();
  for (const given of list) {
    const item = withoutWrapper(given);
    if (typeof item === "string" || typeof item === "number") keys.add(toText(item));
  }
  return [...keys];
}

function gapOf<S>(space: S): string {
  if (typeof space === "number") return space >= 1 ? " ".repeat(Math.min(space, MOST_INDENT)) : "";
  return typeof space === "string" ? space.slice(0, MOST_INDENT) : "";
}

export function stringify<V, R, S>(value: V, replacer?: R, space?: S): string | undefined {
  const onlyKeys = Array.isArray(replacer) ? keysIn(replacer) : undefined;
  const gap = gapOf(withoutWrapper(space));
  const writer = new Writer(
    typeof replacer === "function" ? (replacer as Replacer) : undefined,
    onlyKeys,
    gap,
  );
  const root = writer.convert({ "": value }, "", value);
  if (!hasText(root)) return undefined;
  writer.write("", root, gap === "" ? "" : "\n");
  return writer.text;
}
