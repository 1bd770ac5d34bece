const {
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  exp,
  expm1,
  log,
  log1p,
  log2,
  log10,
  cbrt,
} = Math;
for (const f of [
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  exp,
  expm1,
  log,
  log1p,
  log2,
  log10,
  cbrt,
]) {
  console.log([0, 0.3, -0.75, 1, 12.5, 1e22, -Infinity].map((x) => f(x).toPrecision(13)).join(" "));
}
for (const x of [0.5, -0.5, 2.5, -2.5, 0.49999999999999994, -0, 2 ** 53 - 1, NaN]) {
  console.log(
    Math.round(x),
    Math.sign(x),
    Math.hypot(x, 4),
    Math.hypot(x, 1, 2),
    Math.atan2(x, -1).toFixed(12),
  );
}
console.log(
  2 ** 10,
  2 ** -3,
  3 ** 20,
  10 ** 22,
  (-8) ** 3,
  (-8) ** 0.5,
  Math.pow(9, 0.5),
  Math.pow(0, -1),
  1.5 ** 3,
);
console.log(
  Math.max(...[1, 5, 2]),
  Math.min(...[0, -0]),
  Math.max(...[]),
  Math.min(...[1, NaN]),
  [1.5, -1.5].map(Math.floor),
);
console.log(Math.PI, Math.E, Math.SQRT2, Math.SQRT1_2, Math.LN2, Math.LN10, Math.LOG2E, Math.LOG10E);

const draws = Array.from({ length: 50 }, () => Math.random());
console.log(
  draws.every((x) => x >= 0 && x < 1),
  new Set(draws).size,
);
