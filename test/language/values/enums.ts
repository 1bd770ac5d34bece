enum Direction {
  Up,
  Down = 5,
  Left,
  Both = Up | Down,
}
enum Colour {
  Red = "red",
  Blue = "blue",
}
const enum Flag {
  A = 1 << 0,
  B = 1 << 1,
}
enum Computed {
  Fixed = 1,
  Length = "abc".length,
  Twice = Length * 2,
}
console.log(
  Direction.Left,
  Direction[6],
  Direction["Down"],
  Colour.Blue,
  Flag.A | Flag.B,
  Computed.Twice,
  Computed[3],
);
console.log(Object.keys(Direction).join(), Object.values(Colour).join());
const steps: Record<Direction, number> = { [Direction.Up]: -1, [Direction.Down]: 1, [Direction.Left]: 0.5 };
for (const direction of [Direction.Up, Direction.Left]) console.log(Direction[direction], steps[direction]);
function local(): string {
  enum Inner {
    One = 1,
  }
  return (() => Inner[Inner.One])();
}
console.log(local());
