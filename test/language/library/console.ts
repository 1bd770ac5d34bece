class Point {
  constructor(
    public x: number,
    public y: number,
  ) {}
}
class Marked extends Point {}
function named() {}

console.log();
console.log("text", -0, 1.5, true, null, undefined, "é€😀");
console.log("%s is %d%% of %i, %f", "half", 50, 100.5, "2.5x", "extra", 1);
console.log("%s %O %c%s %d", [1], "quoted", "style", -0);
console.log("100%", 5);
console.log(["it's", 'say "it\'s"', "tab\t\\\x01", -0, null, undefined], [], {}, [[]], [{}]);
console.log({ plain: 1, "two words": 2, 3: 3, nested: { a: { b: { c: 1 }, d: [[1]], e: [] } } });
console.log(new Point(1, 2), new Marked(3, 4), Point, Marked, named, [() => 1]);
console.log({
  get a() {
    return 1;
  },
  set b(_: number) {},
});
console.log(Array.from({ length: 120 }, (_, i) => i * 7));
console.log(Array.from({ length: 26 }, (_, i) => "abcdefghijklmnopqrstuvwxyz".slice(i, i + (i % 5))));
console.log(Array.from({ length: 8 }, (_, i) => new Point(i, i / 3)));
console.log({
  title: "a rather long title that fills most of the line",
  subtitle: "and one more\nline".repeat(6),
});
console.log(
  new Map([[{ k: 1 }, new Set([[1, 2]])]]),
  new Map(),
  new Set([1, 2]).values(),
  new Map([[1, 2]]).entries(),
);

interface Ring {
  next?: Ring;
  all: Ring[];
}
const ring: Ring = { all: [] };
ring.next = ring;
ring.all.push(ring);
console.log(ring);

console.group("outer");
console.log("two\nlines");
console.count();
console.groupEnd();
console.count();
