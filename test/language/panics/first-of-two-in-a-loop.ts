// The checks of a loop are made together, but each still names its own line.
function total(rows: number[][], weights: number[], count: number): number {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const weight = weights[i];
    sum += rows[i][i]; // panics: undefined
    sum *= weight;
  }
  return sum;
}

const weights = Array.from({ length: 21 }, (_, i) => i % 3);
const rows = weights.map(() => weights.slice());
for (let count = 19; count < 25; count++) console.log(total(rows, weights, count));
