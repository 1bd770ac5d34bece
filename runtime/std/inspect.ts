// Objects, arrays and functions as `console.log` shows them.
import { constructorKind, load8, parentOf, peek } from "../core/intrinsics.ts";
import { ArrayBuffer, startOf } from "./array-buffer.ts";
import { hasElement } from "./array-storage.ts";
import { Collection, CollectionEntries, Map, asCollectionIterator } from "./collections.ts";
import { toText, type Wrapper } from "./convert.ts";
import { DataView } from "./data-view.ts";
import { Error, describeError } from "./errors.ts";
import { LINE_WIDTH, type Listing, layOut } from "./inspect-layout.ts";
import { hexDigits, quote, showKey, showNumber } from "./inspect-primitives.ts";
import { BuiltinIterator } from "./iteration.ts";
import { LISTED_WITH_SYMBOLS, namedKeys } from "./own-keys.ts";
import { asList, getProperty, keyOf, ownGetter, ownSetter } from "./properties.ts";
import type { Extensible } from "./extras.ts";
import { type Described, tagOf } from "./tags.ts";
import { TypedArray } from "./typed-array.ts";

const MAX_ENTRIES = 100;
const NO_PROTOTYPE = "[Object: null prototype]";

function counted(count: number, noun: string): string {
  return count + " " + noun + (count > 1 ? "s" : "");
}

function shownKeys(object: Wrapper): string[] {
  const keys = namedKeys(object, LISTED_WITH_SYMBOLS);
  return typeof object.$primitive === "string" ? keys.slice(object.$primitive.length) : keys;
}

/** The name of the nearest constructor that an object is an instance of. */
function className(object: object): string {
  for (let holder = parentOf(object); holder !== undefined; holder = parentOf(holder)) {
    const type: unknown = holder.constructor;
    if (typeof type === "function" && type.name !== "" && object instanceof type) return type.name;
  }
  if ((object as Extensible).$bare !== true) return Array.isArray(object) ? "Array" : "Object";
  return parentOf(object) === undefined ? NO_PROTOTYPE : "Object <" + NO_PROTOTYPE + " {}>";
}

function functionTitle(fn: { readonly name: string }): string {
  const parent = parentOf(fn) as typeof fn | undefined;
  if (constructorKind(fn) !== "class")
    return "[" + tagOf(fn) + (fn.name === "" ? " (anonymous)" : ": " + fn.name) + "]";
  return (
    "[class " + (fn.name || "(anonymous)") + (parent === undefined ? "" : " extends " + parent.name) + "]"
  );
}

/** "Getter", "Setter", both or neither. */
function accessorsOf(object: object, name: string): string {
  const [getter, setter] = [ownGetter(object, keyOf(name)), ownSetter(object, keyOf(name))];
  if (getter === undefined) return setter === undefined ? "" : "[Setter]";
  return setter === undefined ? "[Getter]" : "[Getter/Setter]";
}

function bufferContents(buffer: ArrayBuffer): string {
  const bytes: string[] = [];
  for (let i = 0; i < buffer.$size && i < MAX_ENTRIES; i++) {
    bytes.push(hexDigits(load8(startOf(buffer) + i), 2, "0123456789abcdef"));
  }
  const more = buffer.$size - bytes.length;
  return "<" + bytes.join(" ") + (more > 0 ? " ... " + counted(more, "more byte") : "") + ">";
}

class Inspector {
  /** The objects that are being shown, outermost first. */
  private readonly path: object[] = [];
  /** Those that turned out to hold themselves. */
  private readonly circular: object[] = [];
  private indent = 0;
  /** The depth of the object that was opened last. */
  private lastDepth = 0;

  constructor(private readonly maxDepth: number) {}

  /** A value that stands inside another. */
  private inner(value: unknown): string {
    if (typeof value === "number") return showNumber(value);
    this.indent += 2;
    let text: string;
    if (typeof value === "string") text = this.string(value);
    else if (typeof value === "function") text = this.object(value);
    else if (typeof value === "symbol") text = value.toString();
    else if (value === null) text = "null";
    else text = typeof value === "object" ? this.object(value) : toText(value);
    this.indent -= 2;
    return text;
  }

  /** A long string is broken after each of its lines. */
  private string(text: string): string {
    if (text.length <= 16 || text.length <= LINE_WIDTH - this.indent - 4) return quote(text);
    const lines: string[] = [];
    for (let start = 0; start < text.length;) {
      const end = text.indexOf("\n", start) + 1 || text.length;
      lines.push(quote(text.slice(start, end)));
      start = end;
    }
    return lines.join(" +\n" + " ".repeat(this.indent + 2));
  }

  object(object: object): string {
    if (this.path.includes(object)) {
      if (!this.circular.includes(object)) this.circular.push(object);
      return "[Circular *" + (this.circular.indexOf(object) + 1) + "]";
    }
    const depth = this.path.length;
    const isEmpty = this.isEmpty(object);
    if (depth > this.maxDepth && !isEmpty) {
      const name = typeof object === "function" ? "Function" : className(object);
      return name === NO_PROTOTYPE ? name : "[" + name + "]";
    }
    if (!isEmpty) this.lastDepth = depth;
    this.path.push(object);
    const listing = this.listingOf(object);
    this.path.pop();
    const number = this.circular.indexOf(object) + 1;
    const opening = (number === 0 ? "" : "<ref *" + number + "> ") + listing.opening;
    return layOut({ ...listing, opening }, this.indent, this.lastDepth - depth < 3);
  }

  private isEmpty(object: Described): boolean {
    const list = asList(object);
    if (list !== undefined) return list.length === 0 && shownKeys(object).length === 0;
    if (object instanceof Collection) return object.size === 0;
    if (object instanceof ArrayBuffer || object instanceof DataView) return false;
    return object.$contents === undefined && shownKeys(object).length === 0;
  }

  private listingOf(object: Described): Listing {
    if (Array.isArray(object)) return this.elements(object, "Array");
    if (object instanceof TypedArray) return this.elements(object, object.$kind());
    const entries: string[] = [];
    let title = "";
    if (typeof object === "function") {
      title = functionTitle(object);
    } else if (object instanceof Error) {
      title = describeError(object);
      if (this.path.length > 1) title = "[" + title + "]";
    } else if (object.$primitive !== undefined) {
      title = "[" + tagOf(object) + ": " + this.inner(object.$primitive) + "]";
    } else if (object.$title !== undefined) {
      title = (className(object) === tagOf(object) ? "" : className(object) + " ") + object.$title();
    }
    const name = title === "" ? this.contents(object, entries) : title + " ";
    this.properties(object, entries);
    if (object instanceof Error && object.$hidesCause) entries.push("[cause]: " + this.inner(object.cause));
    const isBare = title !== "" && entries.length === 0;
    return {
      opening: isBare ? title : name + "{",
      closing: isBare ? "" : "}",
      entries,
      elements: 0,
      isNumeric: false,
    };
  }

  private properties(object: object, entries: string[]): void {
    for (const key of shownKeys(object))
      entries.push(showKey(key) + ": " + (accessorsOf(object, key) || this.inner(getProperty(object, key))));
  }

  /** Adds what a built-in object holds to the entries, and gives what stands before its brace. */
  private contents(object: Described, entries: string[]): string {
    const name = className(object);
    if (object instanceof Collection) {
      for (const cursor = object.$eachKey(); entries.length < MAX_ENTRIES && cursor.$advance();) {
        const key = this.inner(cursor.$current());
        entries.push(
          object instanceof Map ? key + " => " + this.inner(peek(object.$values, cursor.$entry)) : key,
        );
      }
      if (object.size > MAX_ENTRIES) entries.push("... " + counted(object.size - MAX_ENTRIES, "more item"));
      const kind = object instanceof Map ? "Map" : "Set";
      return name + "(" + object.size + ") " + (name === kind ? "" : "[" + kind + "] ");
    }
    const iterator = asCollectionIterator(object);
    if (iterator !== undefined) {
      // Showing an iterator must not use it up.
      const { $table, $entry } = iterator;
      while (entries.length < MAX_ENTRIES && iterator.$advance())
        entries.push(this.inner(iterator.$current()));
      iterator.$table = $table;
      iterator.$entry = $entry;
      return (
        (iterator.$owner instanceof Map ? "[Map" : "[Set") +
        (iterator instanceof CollectionEntries ? " Entries] " : " Iterator] ")
      );
    }
    if (object instanceof BuiltinIterator || tagOf(object) === "AsyncGenerator")
      return "Object [" + tagOf(object) + "] ";
    if (object instanceof DataView) {
      entries.push("byteLength: " + object.byteLength, "byteOffset: " + object.byteOffset);
      entries.push("buffer: " + this.inner(object.buffer));
    }
    if (object instanceof ArrayBuffer) {
      entries.push("[Uint8Contents]: " + bufferContents(object), "byteLength: " + object.byteLength);
    }
    if (object.$contents !== undefined) entries.push(...object.$contents((value) => this.inner(value)));
    const tag = tagOf(object);
    if (tag !== "Object" && tag !== name) return name + " [" + tag + "] ";
    return name === "Object" ? "" : name + " ";
  }

  private elements(list: ArrayLike<unknown>, kind: string): Listing {
    const entries: string[] = [];
    let isNumeric = true;
    let index = 0;
    while (index < list.length && entries.length < MAX_ENTRIES) {
      const start = index;
      while (Array.isArray(list) && index < list.length && !hasElement(list, index)) index++;
      isNumeric &&= index === start && typeof list[index] === "number";
      entries.push(
        index > start ? "<" + counted(index - start, "empty item") + ">" : this.inner(list[index++]),
      );
    }
    if (index < list.length) entries.push("... " + counted(list.length - index, "more item"));
    const shown = entries.length;
    this.properties(list, entries);
    const name = className(list);
    const title =
      name + "(" + list.length + ") " + (name === kind || kind === "Array" ? "" : "[" + kind + "] ");
    return {
      opening: name === "Array" ? "[" : title + "[",
      closing: "]",
      entries,
      elements: entries.length > MAX_ENTRIES ? entries.length - 1 : entries.length,
      isNumeric: isNumeric && shown === entries.length,
    };
  }
}

/** Objects nested more deeply than `maxDepth` are shown by their class alone. */
export function inspect(object: object, maxDepth: number): string {
  return new Inspector(maxDepth).object(object);
}
