// Map and Set. Keys and values lie in arrays of their own, so that each keeps its narrowest form.
import { addressOf, peek, poke, setLength, unlikely } from "../core/intrinsics.ts";
import { append, clearSlots } from "./array-storage.ts";
import { asObject, sameValueZero } from "./convert.ts";
import { throwTypeError } from "./errors.ts";
import { HashTable, hashOf } from "./hash-table.ts";
import { BuiltinIterator, PairIterator } from "./iteration.ts";

// As closures, these would each have a header of their own, and no two collections could share their code.
const compact = <T>(array: T[], table: HashTable): void => table.compact(array);
const forget = <T>(array: T[], entry: number): void => clearSlots(array, entry, 1);
const shorten = <T>(array: T[], length: number): void => setLength(array, length);

export abstract class Collection<K> {
  abstract readonly size: number;
  $table = new HashTable(0, 0, 0);
  $keys: K[] = [];

  /** Applies a change to each array that has an element for every entry. */
  $eachArray<A>(change: (array: unknown[], argument: A) => void, argument: A): void {
    change(this.$keys, argument);
  }

  /** The key's entry, or -1. */
  $find(key: K, hash: number): number {
    const table = this.$table;
    let entry = table.firstWith(hash);
    for (; entry >= 0; entry = table.nextAfter(entry)) {
      const stored = peek(this.$keys, entry);
      if (typeof key === "string") {
        if (addressOf(stored) === addressOf(key)) break;
        if (table.hashAt(entry) !== hash) continue;
      }
      if (sameValueZero(stored, key)) break;
    }
    return entry;
  }

  $rebuild(): void {
    unlikely();
    const table = this.$table;
    this.$eachArray(compact, table);
    this.$table = table.rebuilt();
  }

  $addKey(key: K, hash: number): void {
    if (this.$table.used === this.$table.capacity) this.$rebuild();
    // Adding 0 turns -0 into 0.
    append(this.$keys, typeof key === "number" ? ((key + 0) as K) : key);
    this.$table.add(hash);
  }

  $delete(key: K): boolean {
    const entry = this.$find(key, hashOf(key));
    if (entry < 0) return false;
    const table = this.$table;
    table.remove(entry);
    this.$eachArray(forget, entry);
    if (table.used > 32 && table.size < table.used >> 2) this.$rebuild();
    return true;
  }

  $clear(): void {
    if (this.$table.used === 0) return;
    this.$table = this.$table.cleared();
    this.$eachArray(shorten, 0);
  }

  /** The library iterates with this, as a subclass may override the public methods. */
  $eachKey(): CollectionValues<K> {
    return new CollectionValues(this, this.$keys);
  }
}

/** Where an iterator has got to, in a table that its collection may since have replaced. */
interface Place {
  $owner: Collection<unknown>;
  $table: HashTable;
  $entry: number;
}

/** Past any entry, so that an iterator that has finished stays finished. */
const FINISHED = 0x1000_0000;

function advance<P extends Place>(place: P): boolean {
  const table = place.$owner.$table;
  if (place.$table !== table && place.$entry !== FINISHED) {
    place.$entry = table.placeOf(place.$table, place.$entry);
    place.$table = table;
  }
  for (let entry = Math.max(place.$entry + 1, table.first); entry < table.used; entry++) {
    if (table.isDeleted(entry)) continue;
    place.$entry = entry;
    return true;
  }
  place.$entry = FINISHED;
  return false;
}

export class CollectionValues<T> extends BuiltinIterator<T> {
  $table: HashTable;
  $entry = -1;
  $values: T[];
  $owner: Collection<unknown>;

  constructor(owner: Collection<unknown>, values: T[]) {
    super();
    this.$owner = owner;
    this.$table = owner.$table;
    this.$values = values;
  }

  $advance(): boolean {
    return advance(this);
  }

  $current(): T {
    return peek(this.$values, this.$entry);
  }
}

export class CollectionEntries<K, V> extends PairIterator<K, V> {
  $table: HashTable;
  $entry = -1;
  $keys: K[];
  $values: V[];
  $owner: Collection<unknown>;

  constructor(owner: Collection<unknown>, keys: K[], values: V[]) {
    super();
    this.$owner = owner;
    this.$table = owner.$table;
    this.$keys = keys;
    this.$values = values;
  }

  $advance(): boolean {
    return advance(this);
  }

  $key(): K {
    return peek(this.$keys, this.$entry);
  }

  $item(): V {
    return peek(this.$values, this.$entry);
  }
}

export function asCollectionIterator<T>(
  value: T,
): CollectionValues<unknown> | CollectionEntries<unknown, unknown> | undefined {
  if (value instanceof CollectionValues) return value;
  return value instanceof CollectionEntries ? value : undefined;
}

/** @branded */
export class Map<K, V> extends Collection<K> {
  $values: V[] = [];

  constructor(entries?: Iterable<readonly [K, V]> | null) {
    super();
    if (entries === undefined || entries === null) return;
    for (const entry of entries) {
      if (asObject(entry) === undefined) throwTypeError("Iterator value is not an entry object");
      this.set(entry[0], entry[1]);
    }
  }

  override $eachArray<A>(change: (array: unknown[], argument: A) => void, argument: A): void {
    change(this.$keys, argument);
    change(this.$values, argument);
  }

  get size(): number {
    return this.$table.size;
  }

  has(key: K): boolean {
    return this.$find(key, hashOf(key)) >= 0;
  }

  delete(key: K): boolean {
    return this.$delete(key);
  }

  clear(): void {
    this.$clear();
  }

  keys(): CollectionValues<K> {
    return this.$eachKey();
  }

  get(key: K): V | undefined {
    const entry = this.$find(key, hashOf(key));
    return entry < 0 ? undefined : peek(this.$values, entry);
  }

  set(key: K, value: V): this {
    const hash = hashOf(key);
    const entry = this.$find(key, hash);
    if (entry >= 0) {
      poke(this.$values, entry, value);
    } else {
      this.$addKey(key, hash);
      append(this.$values, value);
    }
    return this;
  }

  forEach(visit: (value: V, key: K, map: this) => void, self?: unknown): void {
    for (const entries = this.$eachEntry(); entries.$advance();)
      visit.call(self, entries.$item(), entries.$key(), this);
  }

  values(): CollectionValues<V> {
    return new CollectionValues(this, this.$values);
  }

  $eachEntry(): CollectionEntries<K, V> {
    return new CollectionEntries(this, this.$keys, this.$values);
  }

  entries(): CollectionEntries<K, V> {
    return this.$eachEntry();
  }

  [Symbol.iterator](): CollectionEntries<K, V> {
    return this.$eachEntry();
  }
}

/** @branded */
export class Set<T> extends Collection<T> {
  constructor(values?: Iterable<T> | null) {
    super();
    if (values === undefined || values === null) return;
    for (const value of values) this.add(value);
  }

  get size(): number {
    return this.$table.size;
  }

  has(key: T): boolean {
    return this.$find(key, hashOf(key)) >= 0;
  }

  delete(key: T): boolean {
    return this.$delete(key);
  }

  clear(): void {
    this.$clear();
  }

  keys(): CollectionValues<T> {
    return this.$eachKey();
  }

  add(value: T): this {
    const hash = hashOf(value);
    if (this.$find(value, hash) < 0) this.$addKey(value, hash);
    return this;
  }

  forEach(visit: (value: T, same: T, set: this) => void, self?: unknown): void {
    for (const values = this.$eachKey(); values.$advance();)
      visit.call(self, values.$current(), values.$current(), this);
  }

  values(): CollectionValues<T> {
    return this.$eachKey();
  }

  entries(): CollectionEntries<T, T> {
    return new CollectionEntries(this, this.$keys, this.$keys);
  }

  [Symbol.iterator](): CollectionValues<T> {
    return this.$eachKey();
  }
}
