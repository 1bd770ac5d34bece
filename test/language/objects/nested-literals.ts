const levels = [
  { name: "one", size: { w: 1, h: 2 }, rows: [[1, 2], [3]], exit: null },
  { name: "two", size: { w: 0.5, h: 2 }, rows: [[], [4.5]], exit: { x: 1 } },
  { size: { h: 1, w: 9 }, name: "three", rows: [], exit: null, bonus: true },
];
levels[0].rows[1].push(7);
levels[0].size.w += 10;
for (const { name, size, rows, exit, bonus } of levels) console.log(name, size, rows, exit?.x, bonus);
const fresh = () => [1, 2, 3, 4, 5, 6, 7, 8, 9, -0, NaN, 2 ** 31];
const table = () => ["a", 1, null, undefined, true, 0.5, "b", -1, 2, 3];
const [first, second] = [fresh(), table()];
first[0] = 0.25;
second.pop();
console.log(first.join(), fresh()[0], 1 / fresh()[9], second.join(), table().length);
