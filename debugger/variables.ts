// Variables as a list shows them: a line for each, which opens to show what the value holds.
import { display } from "./display.ts";
import { DebuggerError } from "./heap.ts";
import { Reference } from "./reference.ts";

export interface Child {
  readonly name: string;
  read(): unknown;
}

/** In place of a value that cannot be read, it says why. */
export function briefly(read: () => unknown): { value?: unknown; text: string } {
  try {
    const value = read();
    return { value, text: display(value, "brief") };
  } catch (error) {
    if (!(error instanceof DebuggerError)) throw error;
    return { text: `(${error.message})` };
  }
}

/** How many numbered children it has, or undefined if it cannot be opened. */
export function elementCountOf(value: unknown): number | undefined {
  if (Array.isArray(value)) return value.length;
  return value instanceof Reference ? (value.length ?? value.size ?? 0) : undefined;
}

export function elementsOf(value: unknown, start: number, end: number): Child[] {
  const indices = Array.from({ length: Math.max(end - start, 0) }, (_, index) => start + index);
  if (!(value instanceof Reference))
    return indices.map((index) => ({ name: `${index}`, read: () => (value as unknown[])[index] }));
  if (value.size === undefined)
    return indices.map((index) => ({ name: `${index}`, read: () => value.get(`${index}`) }));
  return value.entries(start, end).map((entry, offset) => {
    const [[key], index] = [entry, start + offset];
    if (!value.is("Map")) return { name: `${index}`, read: () => key };
    // Two keys that are objects may look alike, so such an entry opens to its key and its value.
    if (key instanceof Reference) return { name: `${index}`, read: () => entry };
    // A watch reads it again later, when it may have moved.
    const among = (entries: [unknown, unknown][]) => entries.find(([other]) => Object.is(other, key));
    return {
      name: display(key, "brief"),
      read: () => (among(value.entries(index, index + 1)) ?? among(value.entries()))?.[1],
    };
  });
}

export function propertiesOf(value: unknown): Child[] {
  return value instanceof Reference
    ? value.properties.map(([name]) => ({ name, read: () => value.get(name) }))
    : [];
}
