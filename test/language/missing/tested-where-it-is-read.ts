const grid = [[1, 2], [3]];
const counts: Record<string, number> = {};
console.log(
  grid[5]?.[0],
  grid[1][1] ?? 0,
  counts.a || 0,
  grid[1][1] === undefined,
  grid[9] ? "row" : "no row",
);
console.log(typeof grid[0][7], !grid[0][-1], grid[0][0.5] == null, grid[0][2] === 1, grid[0][2]);
const sparse: number[] = [];
sparse[3] = 1;
console.log(sparse.length, sparse[1] ?? "hole", 1 in sparse);
for (let i = 0; i < 3; i++) {
  const neighbour = grid[0][i - 1];
  if (i > 0) console.log(neighbour + 1);
}
