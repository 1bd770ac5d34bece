// `Array` as a class, which a program may extend. An array that a literal makes has `ArrayMethods` alone.
import { argumentCount, mayHaveHoles, peek } from "../core/intrinsics.ts";
import { ArrayMethods } from "./array.ts";
import { appendAll, arrayFrom, type Convert } from "./array-making.ts";
import { checkedLength, isPresent, resize } from "./array-storage.ts";
import type { Visitor } from "./list.ts";

type AnyVisitor = Visitor<unknown, unknown>;
type Species = new <T>(length?: number) => T[];

/** Gives the items to an array that a subclass's constructor has made. */
function fill<T>(made: T[], items: T[]): T[] {
  for (let i = 0; i < items.length; i++) if (isPresent(items, i)) made[i] = peek(items, i);
  if (mayHaveHoles(items) && made.length < items.length) resize(made, items.length);
  return made;
}

function fillExactly<T>(made: T[], items: T[]): T[] {
  fill(made, items).length = items.length;
  return made;
}

const speciesOf = (array: object): Species => array.constructor as Species;
const elementsOf = <T>(array: object): T[] => array as T[];

/** The methods that make an array make one of the subclass. */
export class ArrayClass<Item> extends ArrayMethods {
  /** @inherited */
  override readonly $endsSearch = true;
  static readonly name = "Array";
  static readonly $methods = ArrayMethods.prototype;

  constructor(...items: Item[]) {
    super();
    const array = elementsOf<Item>(this);
    const length = items.length === 1 ? peek(items, 0) : undefined;
    if (typeof length === "number") {
      resize(array, checkedLength(length));
    } else {
      appendAll(array, items);
    }
  }

  static isArray(value: unknown): boolean {
    return Array.isArray(value);
  }

  static from<T, R>(
    this: unknown,
    source: Iterable<T> | ArrayLike<T>,
    convert?: Convert<T, R>,
    self?: unknown,
  ): (T | R)[] {
    if (this === ArrayClass || typeof this !== "function") return arrayFrom(source, convert, self);
    const isIterable = typeof source === "string" || Symbol.iterator in source;
    const made = isIterable ? new (this as Species)<T | R>() : new (this as Species)<T | R>(source.length);
    return fillExactly(made, arrayFrom(source, convert, self));
  }

  static of<T>(this: unknown, ...items: T[]): T[] {
    if (this === ArrayClass || typeof this !== "function") return items;
    return fillExactly(new (this as Species)<T>(items.length), items);
  }

  override map<T, R>(this: T[], convert: Visitor<T, R>, self?: unknown): R[] {
    return fill(
      new (speciesOf(this))<R>(this.length),
      super.map.call(this, convert as AnyVisitor, self) as R[],
    );
  }

  override filter<T>(this: T[], test: Visitor<T, unknown>, self?: unknown): T[] {
    return fill(new (speciesOf(this))<T>(0), super.filter.call(this, test as AnyVisitor, self) as T[]);
  }

  override flatMap<T, R>(this: T[], convert: Visitor<T, R | R[]>, self?: unknown): R[] {
    return fill(new (speciesOf(this))<R>(0), super.flatMap.call(this, convert as AnyVisitor, self) as R[]);
  }

  override flat(this: unknown[], depth?: number): unknown[] {
    return fill(new (speciesOf(this))(0), super.flat.call(this, depth));
  }

  override concat<T>(this: T[], ...items: (T | T[])[]): T[] {
    return fillExactly(new (speciesOf(this))<T>(0), super.concat.apply(this, items) as T[]);
  }

  override slice<T>(this: T[], start?: number, end?: number): T[] {
    const items = super.slice.call(this, start, end) as T[];
    return fillExactly(new (speciesOf(this))<T>(items.length), items);
  }

  override splice<T>(this: T[], start: number = 0, count: number = 0, ...items: T[]): T[] {
    const removed = super.splice.call(
      this,
      start,
      argumentCount() === 1 ? this.length : count,
      ...items,
    ) as T[];
    return fillExactly(new (speciesOf(this))<T>(removed.length), removed);
  }
}
