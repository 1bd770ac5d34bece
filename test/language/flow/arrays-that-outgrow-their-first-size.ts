// An array that is made at a fixed size can still grow, shrink and get holes.
function show(row: number[]): void {
  console.log(row.length, row[0], row[3], row[4], row[5], row[9]);
}
const far = [4, 9, 0].map((each) => each);

const grown = new Array<number>(4).fill(1);
for (const at of far) grown[at] = (grown[at] ?? 10) + 1;
for (const at of far) grown[at] += 1;
console.log(grown[0], grown[3], grown[4], grown[5], grown[9], grown.length);

const reversed = [1, 2, 3, 4];
reversed[far[1]] = 5;
reversed.reverse();
console.log(reversed[0], reversed[1], reversed[3], reversed[9]);

const deleted = [1, 2, 3, 4];
delete deleted[far[2]];
console.log(deleted[0], deleted[1]);

const cut = [1, 2, 3, 4];
cut[far[1]] = 5;
cut.length = 2;
console.log(cut[1], cut[2], cut[9]);

const shifted = [1, 2, 3, 4];
shifted[far[0] + 1] = 6;
shifted.shift();
console.log(shifted[2], shifted[3], shifted[4]);
show(shifted.slice());

// Tables that never change lie in the image, beside those that do.
const STEPS = [
  [1, 0],
  [0, -1],
];
const counts = [
  [0, 0],
  [0, 0],
];
const ORIGINS = [
  { x: 1, next: counts[0] },
  { x: 2.5, next: STEPS[1] },
];
for (const [index, [dx, dy]] of STEPS.entries()) counts[index][1] += dx + dy;
console.log(STEPS, counts, ORIGINS, STEPS[1] === ORIGINS[1].next);
