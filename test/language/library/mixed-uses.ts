// The library as it meets subclasses, iterables, conversions and bound functions.
class Counter<K> extends Map<K, number> {
  total = 0;
  bump(key: K): this {
    this.total++;
    return this.set(key, (this.get(key) ?? 0) + 1);
  }
}
console.log(new Counter<string>().bump("a").bump("a"));
class Oops extends Error {
  name = "Oops";
  code = 4;
}
try {
  throw new Oops("x");
} catch (e) {
  console.log(`${e}`, e instanceof Oops, Object.keys(e as Oops));
}
const a = [1, 2, 3];
console.log(
  ["1", "2", "3"].map(parseInt),
  Math.max.apply(null, a),
  ([] as number[]).concat(...[[1], [2, 3]]),
  [[1, [2, [3]]]].flat(Infinity as 1),
);
function* g() {
  yield 1;
  yield 2.5;
}
console.log(
  Array.from(g()),
  Array.from({
    *[Symbol.iterator]() {
      yield "q";
    },
  }),
  new Set(g()),
  new Uint8Array(g()),
  g(),
  a.values(),
);
console.log(
  a.reduce<number | undefined>((x, y) => (x ?? 0) + y, undefined),
  a.toSorted(undefined),
  a.join(undefined),
  `${new Uint8Array(2)}`,
  `${new Map()}`,
);
const o = {
  n: 2,
  valueOf() {
    return this.n;
  },
  toString() {
    return "two";
  },
};
console.log(`${o}`, +o, "" + o, [o].join(), Number(o), String(o));
function add(this: { k: number }, x: number, y: number) {
  return this.k + x + y;
}
console.log(
  add.bind({ k: 1 })(2, 3),
  add.bind({ k: 1 }, 5)(3),
  a.map(
    function (this: { k: number }, x) {
      return x * this.k;
    },
    { k: 3 },
  ),
);
const self: unknown[] = [1];
self.push(self);
console.log(self.join(), self);
enum E {
  A,
  B = 5,
}
console.log(E, Object.keys(E), Object.values(E));
console.log(
  new Array(3),
  new Array(200).fill("x"),
  [1.5, "a", [2]],
  Object.entries({ b: 1, 1: 2 }),
  new DataView(new ArrayBuffer(2)).byteLength,
);
console.log({ a: { b: { c: { d: 1 } } }, f() {}, m: new Map([[1, { a: { b: {} } }]]), s: "日本語" });
class A {
  static count = 1;
  #p = 1;
  q = this.#p;
  get r() {
    return 1;
  }
}
console.log(
  A,
  new A(),
  [new A()].map((x) => x.constructor.name),
);
const counts: Record<string, number> = {};
console.log(counts["x"] || 0, "toString" in counts);
