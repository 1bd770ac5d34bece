// Loops of every length near those at which the compiler takes several turns at once, or counts in another way.
const values = Array.from({ length: 64 }, (_, i) => (i * 37) % 29);
const halves = values.map((value) => value / 2);
const shorts = Int16Array.from(values);

function forwards(from: number, to: number): number {
  let sum = 0;
  for (let i = from; i < to; i++) sum += halves[i + 1] - halves[i];
  return sum;
}

function backwards(from: number, to: number): number {
  let hash = 0;
  for (let i = to; i >= from; i -= 2) hash = (hash * 31 + shorts[i]) | 0;
  return hash;
}

function firstAbove(limit: number, count: number): number {
  let i = 0;
  while (i < count && values[i] <= limit) i++;
  return i;
}

function column(stride: number, count: number): number {
  let bits = 0;
  for (let row = 0; row < count; row++) bits ^= values[row * stride + 1] << (bits & 3);
  return bits;
}

function insert(sorted: number[], value: number): number {
  let i = sorted.length - 2;
  for (; i >= 0 && sorted[i] > value; i--) sorted[i + 1] = sorted[i];
  sorted[i + 1] = value;
  return i;
}

for (let count = 0; count < 14; count++) {
  const sorted = values.slice(0, count + 1).sort((a, b) => a - b);
  console.log(forwards(2, count), backwards(1, count), firstAbove(2 * count + 3, count + 5));
  console.log(column(count % 4, count), insert(sorted, 9), sorted.join());
}

/** Starts in small whole numbers, and may leave them in mid-loop. */
function walk(position: number, step: number): number {
  let hits = 0;
  for (let turn = 0; turn < 40; turn++) {
    hits += shorts[position] ?? 100;
    position += step;
  }
  return hits + position;
}

function countBelow(bound: number): string {
  let [below, within, above] = [0, 0, 0];
  for (let i = -20; i < 20; i++) {
    if (i < bound) below++;
    if (i <= bound) within++;
    if (i > bound) above++;
  }
  return `${below} ${within} ${above}`;
}

const odd = [0, -0, 1, -3, 0.5, -2.5, 1e8, -1e8, 2 ** 31, -(2 ** 40), Infinity, -Infinity, NaN];
for (const a of odd) {
  console.log(countBelow(a), odd.map((b) => walk(a, b)).join());
  console.log(values.slice(0, 2).flatMap((b) => [Math.max(a, b), Math.min(a, b)]));
}
