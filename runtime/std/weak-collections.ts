// WeakMap and WeakSet, as hash tables of addresses with open addressing. The collector deletes entries from them.
import { fill32 } from "../core/bytes.ts";
import { allocateBytes } from "../core/heap.ts";
import {
  addressOf,
  assumeInteger,
  keepAlive,
  load32,
  peek,
  poke,
  store32,
  unlikely,
} from "../core/intrinsics.ts";
import { DELETED, EMPTY, registerTable, SLOT_COUNT, SLOTS } from "../core/weak-tables.ts";
import { filledArray } from "./array-making.ts";
import { asObject, toText } from "./convert.ts";
import { throwTypeError } from "./errors.ts";
import { hashOf } from "./hash-table.ts";

const FEWEST_SLOTS = 8;

const slotAt = (table: string, index: number): number => (addressOf(table) + SLOTS + (index << 2)) | 0;

/** The slot that holds an address, or else the empty one where the search for it ends. */
function probe(table: string, address: number): number {
  unlikely(); // the collector changes the slots, so no read of one may outlive this call
  const mask = (load32(addressOf(table) + SLOT_COUNT) - 1) | 0;
  let index = hashOf(address) >>> Math.clz32(mask);
  while (load32(slotAt(table, index)) !== address && load32(slotAt(table, index)) !== EMPTY)
    index = (index + 1) & mask;
  return assumeInteger(index, 0, 0x1000_0000);
}

/** The address of what may be a key, or else `EMPTY`. */
function identityOf<K>(key: K): number {
  const object = typeof key === "symbol" && Symbol.keyFor(key) === undefined ? key : asObject(key);
  return object === undefined ? EMPTY : addressOf(object);
}

abstract class WeakCollection<K, V> {
  $table = "";
  $values: (V | undefined)[] = [];
  /** How many more empty slots may be taken. */
  $room = 0;

  abstract $kind(): string;

  $contents(): string[] {
    return ["<items unknown>"];
  }

  /** The key's slot, or -1. */
  $slotOf(key: K): number {
    if (this.$values.length === 0) return -1;
    const index = probe(this.$table, identityOf(key));
    return load32(slotAt(this.$table, index)) === EMPTY ? -1 : index;
  }

  $place(address: number, value: V | undefined): void {
    const index = probe(this.$table, address);
    if (load32(slotAt(this.$table, index)) === EMPTY) this.$room = (this.$room - 1) | 0;
    store32(slotAt(this.$table, index), address);
    poke(this.$values, index, value);
  }

  $rebuild(): void {
    const { $table: oldTable, $values: oldValues } = this;
    let size = 0;
    for (let i = 0; i < oldValues.length; i++) if (load32(slotAt(oldTable, i)) > DELETED) size++;
    const count = assumeInteger(Math.max(FEWEST_SLOTS, 2 << (32 - Math.clz32(size))), 0, 0x1000_0000);
    const values = filledArray<V | undefined>(count, undefined);
    const table = allocateBytes((SLOTS + (count << 2)) | 0, 0);
    store32(addressOf(table) + SLOT_COUNT, count);
    fill32(slotAt(table, 0), count, EMPTY);
    registerTable(addressOf(table), addressOf(values));
    this.$table = table;
    this.$values = values;
    this.$room = (count - (count >> 2)) | 0;
    this.$copyEntries(oldTable, oldValues);
  }

  $copyEntries(table: string, values: readonly (V | undefined)[]): void {
    unlikely(); // as in `probe`
    for (let i = 0; i < values.length; i++)
      if (load32(slotAt(table, i)) > DELETED) this.$place(load32(slotAt(table, i)), peek(values, i));
    keepAlive(table);
  }

  $set(key: K, value: V | undefined, complaint: string): this {
    if (identityOf(key) === EMPTY) throwTypeError(complaint);
    if (this.$room === 0) this.$rebuild();
    this.$place(identityOf(key), value);
    keepAlive(key);
    return this;
  }

  $delete(key: K): boolean {
    const index = this.$slotOf(key);
    if (index < 0) return false;
    store32(slotAt(this.$table, index), DELETED);
    poke(this.$values, index, undefined);
    return true;
  }
}

/** @branded */
export class WeakMap<K, V> extends WeakCollection<K, V> {
  constructor(entries?: Iterable<readonly [K, V]> | null) {
    super();
    if (entries === undefined || entries === null) return;
    for (const entry of entries) {
      if (asObject(entry) === undefined)
        throwTypeError("Iterator value " + toText(entry) + " is not an entry object");
      this.set(entry[0], entry[1]);
    }
  }

  $kind(): string {
    return "WeakMap";
  }

  has(key: K): boolean {
    return this.$slotOf(key) >= 0;
  }

  delete(key: K): boolean {
    return this.$delete(key);
  }

  get(key: K): V | undefined {
    const index = this.$slotOf(key);
    return index < 0 ? undefined : peek(this.$values, index);
  }

  set(key: K, value: V): this {
    return this.$set(key, value, "Invalid value used as weak map key");
  }
}

/** @branded */
export class WeakSet<K> extends WeakCollection<K, undefined> {
  constructor(keys?: Iterable<K> | null) {
    super();
    if (keys === undefined || keys === null) return;
    for (const key of keys) this.add(key);
  }

  $kind(): string {
    return "WeakSet";
  }

  has(key: K): boolean {
    return this.$slotOf(key) >= 0;
  }

  delete(key: K): boolean {
    return this.$delete(key);
  }

  add(key: K): this {
    return this.$set(key, undefined, "Invalid value used in weak set");
  }
}
