const grid = [[1], [2]];
function at(x: number, y: number): number {
  return grid[y][x]; // panics: undefined
}
console.log(at(0, 1) + at(0, 2));
