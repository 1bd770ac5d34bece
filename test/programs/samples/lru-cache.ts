// A cache on a doubly linked list, checked against one on a Map's own order.
interface Link<K, V> {
  key: K;
  value: V;
  before?: Link<K, V>;
  after?: Link<K, V>;
}
interface Cache<K, V> {
  get(key: K): V | undefined;
  put(key: K, value: V): void;
  keys(): K[];
}
class LinkedCache<K, V> implements Cache<K, V> {
  private links = new Map<K, Link<K, V>>();
  private oldest?: Link<K, V>;
  private newest?: Link<K, V>;
  constructor(private capacity: number) {}
  private unlink(link: Link<K, V>) {
    if (link.before) link.before.after = link.after;
    else this.oldest = link.after;
    if (link.after) link.after.before = link.before;
    else this.newest = link.before;
    link.before = link.after = undefined;
  }
  private append(link: Link<K, V>) {
    link.before = this.newest;
    if (this.newest) this.newest.after = link;
    this.newest = link;
    this.oldest ||= link;
  }
  get(key: K) {
    const link = this.links.get(key);
    if (link) {
      this.unlink(link);
      this.append(link);
    }
    return link?.value;
  }
  put(key: K, value: V) {
    const old = this.links.get(key) ?? (this.links.size >= this.capacity ? this.oldest : undefined);
    if (old) {
      this.unlink(old);
      this.links.delete(old.key);
    }
    const link = { key, value };
    this.links.set(key, link);
    this.append(link);
  }
  keys() {
    const keys = [];
    for (let link = this.oldest; link; link = link.after) keys.push(link.key);
    return keys;
  }
}
function mapCache<K, V>(capacity: number): Cache<K, V> {
  const entries = new Map<K, V>();
  return {
    get(key) {
      const value = entries.get(key);
      if (value !== undefined) this.put(key, value);
      return value;
    },
    put(key, value) {
      entries.delete(key);
      entries.set(key, value);
      if (entries.size > capacity) entries.delete(entries.keys().next().value!);
    },
    keys: () => Array.from(entries.keys()),
  };
}
for (const cache of [new LinkedCache<number | string, number>(5), mapCache<number | string, number>(5)]) {
  let hits = 0,
    state = 7;
  for (let i = 0; i < 2000; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    const key = state % 3 === 0 ? `k${state & 3}` : (state & 7) / 2;
    if (cache.get(key) !== undefined) hits++;
    else cache.put(key, i);
  }
  console.log(hits, cache.keys());
}
export {};
