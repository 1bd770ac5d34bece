const base = [3, 1, 2];
console.log(base.slice(), base.slice(1), base.slice(-2, -1), base.slice(2, 1), base.concat([4], 5, [6, 7]));
console.log(
  base.map((n, i) => n / 2 + i),
  base.filter((n) => n > 1),
  base.flatMap((n) => (n > 1 ? [n, n] : n)),
);
console.log(
  base.toSorted(),
  base.toReversed(),
  base.with(-1, 0.5),
  base.toSpliced(1, 1, 8, 9),
  base.toSpliced(1),
  base,
);
console.log([1, [2, [3, [4]]]].flat(), [1, [2, [3, [4]]]].flat(2), [[1], [2]].flat(0));
console.log(
  new Array<number>(3).fill(7),
  Array<string>(2).fill("x"),
  new Array(1, 2),
  new Array("3"),
  Array.of(3),
);
console.log(
  Array.from("a😀b"),
  Array.from(new Set([1, 1, 2])),
  Array.from(base, (n, i) => n * i),
);
console.log(
  Array.from({ length: 3 }, (_, i) => i * i),
  Array.from({ length: 2 }),
  Array.from({ length: 2, 0: "a", 1: "b" }),
);
console.log(
  Array.from(new Map([[1, "one"]])),
  [...Array(3).keys()],
  [...Array(2)].map((_, i) => i),
);
console.log(["1", "2.5"].map(Number), [1, 0].map(String), [1, 0, 2].filter(Boolean));

for (const attempt of [() => new Array(-1), () => new Array(1.5), () => base.with(3, 0)]) {
  try {
    attempt();
  } catch (error) {
    console.log(String(error));
  }
}
