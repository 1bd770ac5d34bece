// The rounding is speculated on, so the code after it is copied as far as the bounds check, which both copies then make.
function sweep(points: { x: number; y: number }[], column: number): number {
  const grid = Array.from({ length: 16 }, (_, i) => i * 3);
  let total = 0;
  for (let i = points.length - 1; i > 0; i--) {
    points[i].y -= Math.floor(points[i].x / 3) % 20;
    total += grid[column + 4] ?? -1;
  }
  return total;
}

const points = [319.5, 320, 7.25, -0.25, Infinity, 6e5].map((x, i) => ({ x, y: x + i }));
for (const column of [2, 12, -5, 2 ** 30, Infinity]) console.log(sweep(points, column));
console.log(points.map(({ y }) => y).join());
