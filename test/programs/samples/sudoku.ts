// Backtracking: a sudoku by bit masks, and queens by sets.
const PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
class Sudoku {
  private cells: number[];
  private rows = new Uint16Array(9);
  private columns = new Uint16Array(9);
  private boxes = new Uint16Array(9);
  guesses = 0;
  constructor(puzzle: string) {
    this.cells = Array(81).fill(0);
    [...puzzle].forEach((c, i) => c !== "." && this.toggle(i, +c));
  }
  private toggle(i: number, digit: number) {
    const row = Math.floor(i / 9),
      column = i % 9,
      bit = 1 << digit;
    this.rows[row] ^= bit;
    this.columns[column] ^= bit;
    this.boxes[row - (row % 3) + Math.floor(column / 3)] ^= bit;
    this.cells[i] = this.cells[i] ? 0 : digit;
  }
  private free(i: number): number {
    const row = (i / 9) | 0,
      column = i % 9;
    return (
      0b1111111110 &
      ~(this.rows[row] | this.columns[column] | this.boxes[((row / 3) | 0) * 3 + ((column / 3) | 0)])
    );
  }
  solve(): boolean {
    const i = this.cells.indexOf(0);
    if (i === -1) return true;
    for (let options = this.free(i); options; options &= options - 1) {
      const digit = 31 - Math.clz32(options & -options);
      this.guesses++;
      this.toggle(i, digit);
      if (this.solve()) return true;
      this.toggle(i, digit);
    }
    return false;
  }
  *lines() {
    for (let i = 0; i < 81; i += 9) yield this.cells.slice(i, i + 9).join(" ");
  }
}
function* queens(
  size: number,
  placed: number[] = [],
  rising = new Set<number>(),
  falling = new Set<number>(),
): Generator<number[]> {
  const row = placed.length;
  if (row === size) {
    yield [...placed];
    return;
  }
  for (let column = 0; column < size; column++) {
    if (placed.includes(column) || rising.has(row + column) || falling.has(row - column)) continue;
    rising.add(row + column);
    falling.add(row - column);
    placed.push(column);
    yield* queens(size, placed, rising, falling);
    rising.delete(row + column);
    falling.delete(row - column);
    placed.length--;
  }
}
const sudoku = new Sudoku(PUZZLE);
console.log(sudoku.solve(), sudoku.guesses);
for (const line of sudoku.lines()) console.log(line);
console.log(
  [4, 5, 6].map((size) => [...queens(size)].length),
  queens(8).next(),
);
export {};
