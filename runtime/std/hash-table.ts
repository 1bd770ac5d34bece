// The index behind Map and Set. It knows hashes and positions; the keys and values lie in ordinary arrays.
//
// Entries are numbered in the order they were added, and chained by bucket. A deleted one keeps its number
// until the table is replaced, and the old table then tells iterators where they have got to.
import { fill32 } from "../core/bytes.ts";
import { allocateBytes } from "../core/heap.ts";
import {
  addressOf,
  assumeInteger,
  highWord,
  layout,
  load32,
  lowWord,
  setLength,
  store32,
} from "../core/intrinsics.ts";
import { hashString } from "../core/strings.ts";
import { moveSlots } from "./array-storage.ts";
import { asObject } from "./convert.ts";

/** The end of a chain. */
const NONE = -1;
/** In place of a deleted entry's link. */
const DELETED = -2;
const MIN_CAPACITY = 4;
/** 2^32 divided by the golden ratio, which spreads a hash over its upper bits. */
const SPREAD = -0x61c8_8647;

function plainHash<K>(key: K): number {
  if (typeof key === "number") {
    const integer = key | 0;
    return integer === key ? integer : key !== key ? 0 : highWord(key) ^ Math.imul(lowWord(key), 31);
  }
  if (typeof key === "string") return hashString(key);
  const object = asObject(key);
  return object === undefined ? (key ? 1 : 0) : addressOf(object) >> 3;
}

export function hashOf<K>(key: K): number {
  // Folding the halves keeps keys that differ only in their upper bits apart.
  const hash = plainHash(key);
  return Math.imul(hash ^ (hash >>> 16), SPREAD);
}

export class HashTable {
  /** Entries that have a number, deleted ones included. */
  used = 0;
  size = 0;
  /** All entries below this one are deleted. */
  first = 0;
  successor: HashTable | undefined = undefined;
  readonly capacity: number;
  /** Two buckets for each entry, and then each entry's link and hash. */
  private readonly block: string;
  private readonly shift: number;
  private readonly entryOffset: number;

  /** With room for twice this many entries, or more. */
  constructor(size: number) {
    const capacity = size <= MIN_CAPACITY >> 1 ? MIN_CAPACITY : 1 << (32 - Math.clz32(2 * size - 1));
    this.capacity = capacity;
    this.shift = Math.clz32(capacity);
    this.entryOffset = (layout("bytesStart") + (capacity << 3)) | 0;
    this.block = allocateBytes((layout("bytesStart") + (capacity << 4)) | 0, 0);
    fill32((addressOf(this.block) + layout("bytesStart")) | 0, capacity << 1, NONE);
  }

  private bucket(hash: number): number {
    return (addressOf(this.block) + layout("bytesStart") + ((hash >>> this.shift) << 2)) | 0;
  }

  private link(entry: number): number {
    return (addressOf(this.block) + this.entryOffset + (entry << 3)) | 0;
  }

  /** The first entry that may have this hash, or -1. */
  firstWith(hash: number): number {
    return assumeInteger(load32(this.bucket(hash)), -1, 0x1000_0000);
  }

  nextAfter(entry: number): number {
    return assumeInteger(load32(this.link(entry)), -1, 0x1000_0000);
  }

  hashAt(entry: number): number {
    return load32(this.link(entry) + 4);
  }

  isDeleted(entry: number): boolean {
    return load32(this.link(entry)) === DELETED;
  }

  add(hash: number): void {
    const entry = this.used;
    const bucket = this.bucket(hash);
    const link = this.link(entry);
    store32(link, load32(bucket));
    store32(link + 4, hash);
    store32(bucket, entry);
    this.used = assumeInteger(entry + 1, 0, 0x1000_0000);
    this.size = assumeInteger(this.size + 1, 0, 0x1000_0000);
  }

  remove(entry: number): void {
    let link = this.bucket(this.hashAt(entry));
    while (load32(link) !== entry) link = this.link(load32(link));
    store32(link, this.nextAfter(entry));
    store32(this.link(entry), DELETED);
    this.size = assumeInteger(this.size - 1, 0, 0x1000_0000);
    this.first = this.liveFrom(this.first);
  }

  /** The first entry from this one on that is not deleted, or `used`. */
  liveFrom(start: number): number {
    let entry = Math.max(start, this.first);
    while (entry < this.used && this.isDeleted(entry)) entry++;
    return entry;
  }

  /** A table with the same entries, renumbered to leave out those deleted. */
  rebuilt(): HashTable {
    const table = new HashTable(this.size);
    for (let entry = this.first; entry < this.used; entry++) {
      if (!this.isDeleted(entry)) table.add(this.hashAt(entry));
    }
    return (this.successor = table);
  }

  cleared(): HashTable {
    this.first = this.used;
    return (this.successor = new HashTable(0));
  }

  /** What an entry's number became in the successor. */
  renumber(position: number): number {
    let count = 0;
    for (let entry = this.first; entry < position; entry++) {
      if (!this.isDeleted(entry)) count = assumeInteger(count + 1, 0, 0x1000_0000);
    }
    return count;
  }

  /** Closes the gaps that deleted entries left in an array with an element for each entry. */
  compact(array: unknown[]): void {
    let kept = 0;
    for (let start = this.first; start < this.used && this.size !== this.used;) {
      let end = start;
      while (end < this.used && !this.isDeleted(end)) end++;
      moveSlots(array, kept, start, (end - start) | 0);
      kept = (kept + end - start) | 0;
      start = this.liveFrom(end);
    }
    setLength(array, this.size);
  }
}
