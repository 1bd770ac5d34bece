const counts: Record<string, number> = { the: 0 };
for (const word of "b the 10 a 2 b -1 01 the".split(" ")) counts[word] = (counts[word] ?? 0) + 1;
console.log(counts, Object.keys(counts), Object.values(counts), "a" in counts, Object.hasOwn(counts, "z"));
delete counts["b"];
delete counts.the;
counts.the = 7;
counts["b"] = 8;
console.log(Object.entries(counts), counts.hasOwnProperty("b"), { ...counts, a: 0 });

const squares: Record<number, string> = {};
for (const n of [3, -1, 0.5, 1, 2 ** 31]) squares[n] = `${n * n}`;
console.log(squares, squares[3], squares[4]);

const target = Object.assign({ a: 1, b: 2 }, { b: 3, c: 4 });
console.log(
  target,
  Object.assign({}, target, { d: 5 }),
  Object.fromEntries(
    new Map([
      ["x", 1],
      ["y", 2],
    ]),
  ),
);
console.log(Object.keys([7, 8]), Object.entries("hi"), Object.values(Object.freeze({ k: "v" })));
console.log(Object.is(NaN, NaN), Object.is(0, -0), Object.is(target, target), Object.is("a", "b"));

class Box {
  width = 2;
  get area(): number {
    return this.width ** 2;
  }
  set side(value: number) {
    this.width = value;
  }
}
const box = new Box();
for (const key of ["side", "width"] as const) box[key] = 3;
for (const key of ["area", "width"] as const) console.log(box[key], key in box, Object.hasOwn(box, key));

// A word that names an inherited method finds it.
const tally: Record<string, number> = {};
for (const word of "a constructor is a function".split(" ")) tally[word] = (tally[word] ?? 0) + 1;
console.log(tally);
