/** Quicker than Math.min, which must mind NaN and -0. */
export function lesser(a: number, b: number): number {
  return a < b ? a : b;
}

/** The distance from the least of three numbers to the greatest. */
export function spread(a: number, b: number, c: number): number {
  return (Math.abs(a - b) + Math.abs(b - c) + Math.abs(c - a)) / 2;
}
