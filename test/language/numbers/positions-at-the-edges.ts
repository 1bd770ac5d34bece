// Numbers that are rounded, or compared with limits, in loops: those at the edges of each quick way must come out as well.
const EDGES = [
  0, -0, 0.5, -0.5, 1e-300, -1e-300, 19.999999999999996, 20, 20.000000000000004, -20, -20.000000000000004,
];
const LARGE = [
  319.99999999999994,
  320,
  131071.99999999999,
  131072,
  524288.5,
  524289,
  -524289,
  2 ** 31,
  1e300,
];
const values = [...EDGES, ...LARGE, Infinity, -Infinity, NaN];
const tiles = Array.from({ length: 64 }, (_, i) => i + 1);

for (const x of values) {
  const column = Math.floor(x / 20);
  const row = Math.trunc(x * 0.25);
  const near = Math.round(x) + Math.ceil(x);
  console.log(column, row, near, tiles[row * 4 + column], column % 3, near < 21, tiles[near]);
}

for (const x of values) {
  let side = "inside";
  if (x < 0 || x > 320) side = "outside";
  let held = x;
  if (held <= 20) held = 20;
  if (held >= 320) held = 320;
  console.log(side, held);
}

const counts = values.map(Math.trunc);
for (let i = 0; i < counts.length; i++) {
  const n = counts[i];
  console.log(n === 0, n !== 20, n === 131072, tiles[n % 64], tiles[n + 1], tiles[n - 1]);
}

const finite = [0, -0, 1, -1, 20, 21, 2 ** 21, 2 ** 21 + 1, -(2 ** 40), 2 ** 60];
for (const n of finite) console.log(n > 0, n >= 0, n < 0, n <= 0, n > 20, n >= 20, n < 2 ** 21 - 1, n === 0);

// Several squares have each of these roots.
for (const length of [3, 0.1, 60, 1e-140, 0, -1, NaN, Infinity]) {
  let line = "";
  for (let nudge = -6; nudge <= 6; nudge++) {
    const side = length * (1 + nudge * 2 ** -53);
    const distance = Math.sqrt(side * side + (length * length * Math.abs(nudge)) / 2 ** 53);
    const tests = [distance < 3, distance <= 3, distance > 0.1, distance >= 60, distance > 0, distance === 0];
    tests.push(distance < length, distance <= length, length < distance, length <= distance);
    line += tests.map(Number).join("") + " ";
  }
  console.log(line);
}

// A total that is only compared runs as a word until it overflows.
function crossings(start: number, step: number): number {
  let [total, count] = [start, 0];
  for (let i = 0; i < 100; i++) {
    if (total >= 0) count += tiles[i & 63];
    if (total < step) count++;
    total += step;
  }
  return count + total;
}
for (const step of [...finite, 2 ** 26, -(2 ** 26)]) console.log(crossings(-step, step));

// Limits so near each other that their high words are the same.
let tiny = 0;
for (const x of values) if (x > 0 && x < 1e-320) tiny++;
console.log(tiny);

// What is computed between two tests that become one is no longer known to have passed the first.
function outside(x: number, row: number): number {
  if (x < 0 || x >> 1 === row || x >= 100) return Math.abs(x >> 1) + ((x >> 1) % 5);
  return -1;
}
for (const x of Int32Array.of(-7, -100, 0, 5, 99, 100, -1)) console.log(outside(x, tiny + 2));
for (const x of values) {
  for (const y of [0, -0, 20, NaN, -Infinity])
    console.log(Math.min(x, y), Math.max(x, y), Math.max(y, Math.abs(x)));
}

for (let length = 1; length < 9; length++) {
  let line = "";
  for (let i = -20; i < 20; i++)
    line += `${Math.floor(i / length)} ${(i / length) | 0} ${(i + 1) % length} ${(i + 20) % (length + 19)} `;
  console.log(line);
}
