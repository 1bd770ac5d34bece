const xs = [0.5, 1.5, NaN, -0, 3];
function deep(v: number, n: number): number {
  if (n > 0) {
    console.log("d", n);
    return deep(v, n - 1);
  }
  return v;
}
function get(i: number, n: number): number {
  if (n > 0) {
    console.log("g", n);
    return get(i, n - 1);
  }
  return xs[i];
}
for (let i = 0; i < 7; i++)
  console.log(deep(xs[i], i & 1), get(i, i & 1), get(i, 0) === undefined, 1 / (get(i, 0) ?? 4));
