// A literal of constants may be made just once, unless the program can tell.
function neighbours(x: number): number[] {
  const found: number[] = [];
  for (const [dx, weight] of [
    [1, 0.5],
    [-1, 2],
  ])
    found.push((x + dx) * weight);
  return found;
}
console.log(neighbours(1), neighbours(5));

const pairOf = (): number[] => [1, 2];
console.log(pairOf() === pairOf());
const rowsOf = (): { x: number }[] => [{ x: 1 }, { x: 2 }];
console.log(new Set([...rowsOf(), ...rowsOf()]).size);
const handlerOf = (): (() => number) => () => 1;
console.log([handlerOf()].includes(handlerOf()), new Map([[handlerOf(), 1]]).has(handlerOf()));

const countersOf = (): number[][] => [[0], [0]];
const [first, second] = [countersOf(), countersOf()];
first[1][0]++;
console.log(first, second);

// Arrays that are filled by index, in any order.
for (const order of [
  [0, 1, 2, 3, 4, 5, 6],
  [6, 5, 4, 3, 2, 1, 0],
  [3, 0, 5, 1, 9],
]) {
  const grown: string[] = [];
  const sized = new Array<number>(7);
  for (const at of order) {
    grown[at] = "n" + at;
    sized[at] = at / 2 + (sized[at + 1] ?? 0);
  }
  console.log(grown, sized, grown[4], sized[8], sized[20]);
}

// Long copies and fills move words.
const long = Array.from({ length: 40 }, (_, i) => i);
const halves = long.map((each) => each / 2);
console.log([...long, ...halves].join(), halves.slice(5, 30).concat(long).join());
console.log(halves.fill(0.1, 3, 38).join(), long.fill(7, 1).join(), new Array(33).fill("ab").join(""));
