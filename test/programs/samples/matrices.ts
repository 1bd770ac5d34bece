// Linear algebra and fractions, with values that convert themselves.
class Fraction {
  readonly top: number;
  readonly bottom: number;
  static readonly ZERO = new Fraction(0);
  constructor(top: number, bottom = 1) {
    if (bottom === 0) throw new RangeError("zero denominator");
    const divisor = Fraction.gcd(Math.abs(top), Math.abs(bottom)) * Math.sign(bottom);
    this.top = top / divisor;
    this.bottom = bottom / divisor;
  }
  private static gcd(a: number, b: number): number {
    return b ? this.gcd(b, a % b) : a;
  }
  minus(o: Fraction) {
    return new Fraction(this.top * o.bottom - o.top * this.bottom, this.bottom * o.bottom);
  }
  times(o: Fraction) {
    return new Fraction(this.top * o.top, this.bottom * o.bottom);
  }
  over(o: Fraction) {
    return new Fraction(this.top * o.bottom, this.bottom * o.top);
  }
  valueOf() {
    return this.top / this.bottom;
  }
  toString() {
    return this.bottom === 1 ? `${this.top}` : `${this.top}/${this.bottom}`;
  }
}
function solve(system: number[][]): Fraction[] {
  const rows = system.map((row) => row.map((n) => new Fraction(n)));
  rows.forEach((_, column) => {
    const pivot = rows.findIndex((row, i) => i >= column && +row[column] !== 0);
    if (pivot > column) rows.splice(column, 0, ...rows.splice(pivot, 1));
    rows[column] = rows[column].map((cell, _, row) => cell.over(row[column]));
    for (const [i, row] of rows.entries())
      if (i !== column) rows[i] = row.map((cell, j) => cell.minus(row[column].times(rows[column][j])));
  });
  return rows.map((row) => row.at(-1)!);
}
class Matrix {
  data: Float64Array;
  constructor(
    public rows: number,
    public columns: number,
    fill: (r: number, c: number) => number = () => 0,
  ) {
    this.data = new Float64Array(rows * columns);
    for (let r = 0; r < rows; r++) for (let c = 0; c < columns; c++) this.data[r * columns + c] = fill(r, c);
  }
  static identity = (size: number) => new Matrix(size, size, (r, c) => Number(r === c));
  at(r: number, c: number) {
    return this.data[r * this.columns + c];
  }
  times(other: Matrix) {
    return new Matrix(this.rows, other.columns, (r, c) => {
      let sum = 0;
      for (let k = 0; k < this.columns; k++) sum += this.at(r, k) * other.at(k, c);
      return sum;
    });
  }
  power(n: number): Matrix {
    return n === 0
      ? Matrix.identity(this.rows)
      : n % 2
        ? this.times(this.power(n - 1))
        : this.times(this).power(n / 2);
  }
}
const answer = solve([
  [0, 2, 1, 4],
  [3, -1, 2, 7],
  [1, 1, -3, -2],
]);
console.log(answer.join(", "), answer.filter((x) => x > answer[2]).length, Fraction.ZERO);
try {
  solve([
    [1, 2, 3],
    [2, 4, 6],
  ]);
} catch (error) {
  console.log((error as Error).message);
}
console.log(new Matrix(2, 2, (r, c) => (r + c < 2 ? 1 : 0)).power(70).at(0, 1));
console.log(
  new Matrix(
    2,
    2,
    (r, c) =>
      [
        [0.9, 0.1],
        [0.5, 0.5],
      ][r][c],
  ).power(12).data,
);
export {};
