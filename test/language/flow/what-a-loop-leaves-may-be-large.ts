// A loop may run on words while its numbers are small. What it leaves behind need not be.
function descend(start: number, floor: number): number[] {
  let height = start;
  let limit = floor;
  for (let turn = 0; turn < 5 && height >= limit; turn++) height += --limit;
  return [height >> 3, limit | 0, Math.abs(height) < 2 ** 30 ? 1 : 0];
}
for (const start of [7, 2 ** 27 - 3, 2 ** 40 + 77, -Infinity, Infinity]) {
  console.log(descend(start, 5), descend(start, -(2 ** 35) - 9));
}

function walk(cells: number[], start: number, stride: number): number[] {
  let at = start;
  let sum = 0;
  for (let turn = 0; turn < 40; turn++) {
    sum += cells[at] ?? 0;
    at += stride;
  }
  return [sum, at | 0, at > 2 ** 29 ? 1 : 0, at % 7];
}
for (const [start, stride] of [
  [0, 1],
  [1, 2 ** 26 + 1],
  [2 ** 33, 3],
  [0.5, 0.5],
]) {
  console.log(walk([1, 2, 3, 4], start, stride));
}

let depth = -Infinity;
function sink(): void {
  const marks = new Map<number, number>();
  let step = depth === depth ? 5 : depth;
  for (let turn = 0; turn < 5 && depth >= step; turn++) {
    depth += --step;
    marks.set(step & (marks.get(depth) ?? marks.size), 1);
  }
  depth >>= 3;
  console.log(depth, step);
}
sink();

// The first loop's quick version leaves the length as it was, and its checked copy does not.
function swapThenShow(): void {
  const list = [9];
  for (const step of [1, 2]) {
    for (let i = 0; i <= 4; i++) [list[0], list[-step & 3]] = [list[2], list[0]];
    for (const item of list) console.log(item);
  }
}
swapThenShow();

// Adding a large number and taking it away again rounds what was there.
let rounded = 200;
for (let i = 0; i < 40; i++) rounded = rounded + 2 ** 60 - 2 ** 60;
console.log(rounded, rounded > 220);

// A sum is bounded by how often its loops can go round, and no more tightly.
function sumOfSteps(step: number): number[] {
  let [inner, outer, restarted] = [0, 5, 0];
  for (let i = 0; i < 40; i++) {
    for (let j = 30; j > 0; j -= 3) inner += step & 0x7fffff;
    outer -= step & 0x3ffffff;
    restarted = i === 0 ? 2 ** 31 - 30 : restarted + 1;
  }
  return [inner, outer, restarted];
}
console.log(sumOfSteps(-1), sumOfSteps(3));
