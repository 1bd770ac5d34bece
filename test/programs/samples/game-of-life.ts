// Life twice: on a torus of booleans, and on a set of coordinates.
type Grid = boolean[][];
const parse = (picture: string): Grid =>
  picture
    .trim()
    .split("\n")
    .map((line) => [...line.trim()].map((c) => c === "#"));
const render = (grid: Grid) => grid.map((row) => row.map((alive) => (alive ? "#" : ".")).join("")).join("\n");
function neighbours(grid: Grid, x: number, y: number): number {
  const height = grid.length,
    width = grid[0].length;
  let count = 0;
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      if ((dx || dy) && grid[(y + dy + height) % height][(x + dx + width) % width]) count++;
    }
  }
  return count;
}
const step = (grid: Grid): Grid =>
  grid.map((row, y) =>
    row.map((alive, x) => {
      const n = neighbours(grid, x, y);
      return n === 3 || (alive && n === 2);
    }),
  );
function stepSparse(cells: Set<string>): Set<string> {
  const counts = new Map<string, number>();
  for (const cell of cells) {
    const [x, y] = cell.split(",").map(Number);
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        if (dx === 0 && dy === 0) continue;
        const key = [x + dx, y + dy].join();
        counts.set(key, (counts.get(key) || 0) + 1);
      }
    }
  }
  return new Set(
    [...counts].filter(([key, n]) => n === 3 || (n === 2 && cells.has(key))).map(([key]) => key),
  );
}
let grid = parse(`
  .#......
  ..#.....
  ###.....
  ........
  ........
  ........
`);
const seen = new Map([[render(grid), 0]]);
for (let generation = 1; ; generation++) {
  grid = step(grid);
  const picture = render(grid);
  if (generation === 9) console.log(picture);
  if (seen.has(picture)) {
    console.log("repeats after", generation - seen.get(picture)!);
    break;
  }
  seen.set(picture, generation);
}
let cells = new Set(["1,0", "2,0", "0,1", "1,1", "1,2"]);
const sizes: number[] = [];
for (let i = 0; i < 40; i++) sizes.push((cells = stepSparse(cells)).size);
console.log(sizes.join(" "), [...cells].sort().slice(0, 4));
export {};
