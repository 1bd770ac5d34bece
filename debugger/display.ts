// Shows values as Node's `console.log` does, by giving Node's own formatter a copy of each object.
import { inspect } from "node:util";
import { Reference } from "./reference.ts";

const MOST_ELEMENTS = 100;

/** The host's object of the same kind, with up to `limit` of its elements and none of its properties. */
export function hostObjectOf(
  object: Reference,
  limit: number,
  copy = (value: unknown): unknown => value,
): object {
  const { length, typedArray, size } = object;
  if (length !== undefined) {
    const list = typedArray ? new typedArray(length) : new Array<unknown>(length);
    return Object.assign(list, object.elements(0, Math.min(length, limit)).map(copy));
  }
  if (size !== undefined) {
    const entries = object
      .entries(0, limit)
      .map(([key, value]): [unknown, unknown] => [copy(key), copy(value)]);
    // The rest are only counted.
    while (entries.length < size) entries.push([{}, undefined]);
    return object.is("Map") ? new Map(entries) : new Set(entries.map(([key]) => key));
  }
  if (object.is("Date")) return new Date(object.hidden("$time") as number);
  if (object.is("RegExp")) {
    const pattern = object.hidden("$pattern") as Reference;
    return new RegExp(String(pattern.get("source")), String(pattern.get("flags")));
  }
  if (object.is("Error"))
    return Object.assign(new Error(), { stack: `${object.get("name")}: ${object.get("message")}` });
  return {};
}

/** Makes copies as the formatter comes to them, and one of each object, by which it finds cycles. */
class Copier {
  private readonly copies = new Map<Reference, object | string>();

  readonly copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(this.copy);
    return value instanceof Reference ? { [inspect.custom]: () => this.copyOf(value) } : value;
  };

  private copyOf(object: Reference): object | string {
    if (!this.copies.has(object)) this.copies.set(object, this.make(object));
    return this.copies.get(object)!;
  }

  private make(object: Reference): object | string {
    const { code } = object.shape;
    if (object.symbol) return object.symbol;
    if (code)
      return object.hidden("prototype")
        ? `[class ${code.name}]`
        : `[Function${code.name ? `: ${code.name}` : " (anonymous)"}]`;
    // The formatter looks one past the last that it shows.
    const copy = hostObjectOf(object, MOST_ELEMENTS + 1, this.copy);
    const [type] = object.classes;
    if (type?.name && type.name !== copy.constructor.name && !(copy instanceof Error)) {
      const base = copy.constructor as ObjectConstructor;
      Object.setPrototypeOf(copy, { [type.name]: class extends base {} }[type.name].prototype);
    }
    for (const [key, value] of object.properties) {
      // Such as an error's message, which shows already.
      if (!(key in copy) || key in Object.prototype)
        Object.defineProperty(copy, key, { value: this.copy(value), enumerable: true });
    }
    return copy;
  }
}

/** `brief` is for a list of variables: one line, and one level. */
export function display(value: unknown, style: "full" | "brief" = "full"): string {
  const brief = { depth: 0, breakLength: Infinity, compact: true, maxArrayLength: 10, maxStringLength: 200 };
  return inspect(new Copier().copy(value), style === "full" ? { maxArrayLength: MOST_ELEMENTS } : brief);
}
