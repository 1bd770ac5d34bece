// Minimax with alpha-beta pruning.
const enum Cell {
  Empty,
  Red,
  Yellow,
}
const ROWS = 6,
  COLUMNS = 7;
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];
class Board {
  cells: Cell[][] = Array.from({ length: ROWS }, () => Array<Cell>(COLUMNS).fill(Cell.Empty));
  moves: { row: number; column: number }[] = [];
  get turn(): Cell {
    return this.moves.length % 2 ? Cell.Yellow : Cell.Red;
  }
  legal(): number[] {
    return [3, 2, 4, 1, 5, 0, 6].filter((column) => !this.cells[0][column]);
  }
  drop(column: number) {
    let row = ROWS - 1;
    while (this.cells[row][column] !== Cell.Empty) row--;
    this.cells[row][column] = this.turn;
    this.moves.push({ row, column });
  }
  undo() {
    const { row, column } = this.moves.pop()!;
    this.cells[row][column] = Cell.Empty;
  }
  longestRun(): number {
    const last = this.moves.at(-1);
    if (!last) return 0;
    const colour = this.cells[last.row][last.column];
    return Math.max(
      ...DIRECTIONS.map(([dr, dc]) => {
        let run = 1;
        for (const sign of [1, -1]) {
          for (let k = 1; this.cells[last.row + sign * k * dr]?.[last.column + sign * k * dc] === colour; k++)
            run++;
        }
        return run;
      }),
    );
  }
  toString() {
    return this.cells.map((row) => row.map((cell) => ".XO"[cell]).join(" ")).join("\n");
  }
}
let visited = 0;
function search(
  board: Board,
  depth: number,
  alpha = -Infinity,
  beta = Infinity,
): { value: number; column?: number } {
  visited++;
  const run = board.longestRun();
  if (run >= 4) return { value: -100 - depth };
  if (depth === 0 || board.legal().length === 0) return { value: -run };
  let best: { value: number; column?: number } = { value: -Infinity };
  for (const column of board.legal()) {
    board.drop(column);
    const value = -search(board, depth - 1, -beta, -alpha).value;
    board.undo();
    if (value > best.value) best = { value, column };
    alpha = Math.max(alpha, value);
    if (alpha >= beta) break;
  }
  return best;
}
const board = new Board();
while (board.longestRun() < 4 && board.legal().length)
  board.drop(search(board, board.turn === Cell.Red ? 3 : 1).column!);
console.log(board + "");
console.log(board.moves.length, visited);
export {};
