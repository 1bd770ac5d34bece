// Where an object keeps the properties that it has no named field for.
import { assumeDefined, nextOrder, peek, poke } from "../core/intrinsics.ts";
import { append } from "./array-storage.ts";
import { Map } from "./collections.ts";
import { hashOf } from "./hash-table.ts";

export type Key = string | number;

export class OrderedMap<K, V> extends Map<K, V> {
  /** When each key was added, among the object's fields. */
  $orders: number[] = [];

  override $eachArray<A>(change: (array: unknown[], argument: A) => void, argument: A): void {
    change(this.$keys, argument);
    change(this.$values, argument);
    change(this.$orders, argument);
  }

  /** Changes the value of a key that is there, and says whether it was. */
  replace(key: K, value: V): boolean {
    const entry = this.$find(key, hashOf(key));
    if (entry >= 0) poke(this.$values, entry, value);
    return entry >= 0;
  }

  override $addKey(key: K, hash: number): void {
    super.$addKey(key, hash);
    append(this.$orders, nextOrder());
  }
}

/** Names and integers have a map each, so that neither's keys are of mixed kinds. */
export class Extras<V> {
  $names: OrderedMap<string, V> | undefined = undefined;
  $integers: OrderedMap<number, V> | undefined = undefined;

  get(key: Key): V | undefined {
    return typeof key === "string" ? this.$names?.get(key) : this.$integers?.get(key);
  }

  /** Where a key would be if it has been seen before in this very form. */
  mapFor<K>(key: K): OrderedMap<K, V> | undefined {
    const map = typeof key === "string" ? this.$names : typeof key === "number" ? this.$integers : undefined;
    return map as OrderedMap<K, V> | undefined;
  }

  has(key: Key): boolean {
    return (typeof key === "string" ? this.$names?.has(key) : this.$integers?.has(key)) === true;
  }

  set(key: Key, value: V): void {
    if (typeof key === "string") (this.$names ??= new OrderedMap()).set(key, value);
    else (this.$integers ??= new OrderedMap()).set(key, value);
  }

  delete(key: Key): boolean {
    return (typeof key === "string" ? this.$names?.delete(key) : this.$integers?.delete(key)) === true;
  }

  /** The value of a key that is there. */
  present(key: Key): V {
    return typeof key === "string"
      ? valueIn(assumeDefined(this.$names), key)
      : valueIn(assumeDefined(this.$integers), key);
  }
}

function valueIn<K, V>(map: Map<K, V>, key: K): V {
  return peek(map.$values, map.$find(key, hashOf(key)));
}

export interface Extensible<V = unknown> {
  $extras?: Extras<V>;
  /** The functions of the accessors that have no field. */
  $getters?: Extras<unknown>;
  $setters?: Extras<unknown>;
  /** By the text of a key, where `Object.defineProperty` has made them other than usual. */
  $attributes?: Map<string, number>;
  $hasReadOnly?: true;
  $inextensible?: true;
  $sealed?: true;
  $frozen?: true;
  /** A prototype of the library that a computed key is not sought in, or every such read could give all its methods. */
  readonly $endsSearch?: true;
  /** It inherits nothing, or inherits from an object that does not. */
  readonly $bare?: true;
}
