class Tree {
  constructor(
    readonly value: number,
    readonly children: Tree[] = [],
  ) {}
  *[Symbol.iterator](): Generator<number> {
    yield this.value;
    for (const child of this.children) yield* child;
  }
}
console.log([...new Tree(1, [new Tree(2, [new Tree(3)]), new Tree(4)])]);
function* inner(): Generator<string, number, unknown> {
  try {
    console.log("got", yield "a");
    yield "b";
  } finally {
    console.log("inner closed");
  }
  return 7;
}
function* outer(): Generator<string, void, unknown> {
  yield* ["x"];
  yield `result ${yield* inner()}`;
}
const whole = outer();
for (let i = 0; i < 5; i++) console.log(whole.next(i));
for (const value of outer()) if (value === "a") break;
