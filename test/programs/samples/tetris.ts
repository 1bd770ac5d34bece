// Falling blocks, played by a greedy rule.
type Matrix = number[][];
const PIECES: { [name: string]: Matrix } = {
  I: [[1, 1, 1, 1]],
  O: [
    [1, 1],
    [1, 1],
  ],
  T: [
    [1, 1, 1],
    [0, 1, 0],
  ],
  S: [
    [0, 1, 1],
    [1, 1, 0],
  ],
  L: [
    [1, 0],
    [1, 0],
    [1, 1],
  ],
};
const rotate = (piece: Matrix): Matrix => piece[0].map((_, x) => piece.map((row) => row[x]).reverse());
class Well {
  static readonly WIDTH = 8;
  static readonly HEIGHT = 12;
  rows: (string | null)[][];
  score: number;
  cleared: number;
  constructor() {
    this.rows = [];
    this.score = this.cleared = 0;
    this.refill();
  }
  private refill() {
    while (this.rows.length < Well.HEIGHT) this.rows.unshift(new Array(Well.WIDTH).fill(null));
  }
  collides(piece: Matrix, left: number, top: number): boolean {
    return piece.some((row, y) =>
      row.some((filled, x) => filled && (!this.rows[top + y] || this.rows[top + y][left + x] !== null)),
    );
  }
  landing(piece: Matrix, left: number): number {
    let top = -1;
    while (!this.collides(piece, left, top + 1)) top++;
    return top;
  }
  lock(name: string, piece: Matrix, left: number, top: number) {
    for (const y in piece)
      for (const x in piece[y]) if (piece[y][x]) this.rows[top + +y][left + Number(x)] = name;
    this.rows = this.rows.filter((row) => !row.every(Boolean));
    const lines = Well.HEIGHT - this.rows.length;
    this.cleared += lines;
    this.score += [0, 40, 100, 300, 1200][lines];
    this.refill();
  }
}
function choose(well: Well, shape: Matrix) {
  let best;
  for (let turns = 0, piece = shape; turns < 4; turns++, piece = rotate(piece)) {
    for (let left = 0; left + piece[0].length <= Well.WIDTH; left++) {
      const top = well.landing(piece, left);
      if (top < 0) continue;
      const gaps = piece[piece.length - 1].filter(
        (filled, x) => filled && well.rows[top + piece.length]?.[left + x] === null,
      ).length;
      const merit = top + piece.length / 2 - 3 * gaps;
      if (best === undefined || merit > best.merit) best = { merit, piece, left, top };
    }
  }
  return best;
}
const well = new Well();
const names = Object.keys(PIECES);
let placed = 0;
for (; placed < 60; placed++) {
  const name = names[(placed * placed + 3 * (placed >> 1)) % names.length];
  const move = choose(well, PIECES[name]);
  if (!move) break;
  well.lock(name, move.piece, move.left, move.top);
}
console.log(well.rows.map((row) => `|${row.map((cell) => cell ?? " ").join("")}|`).join("\n"));
console.log({ placed, score: well.score, cleared: well.cleared });
export {};
