const values = [NaN, Infinity, -Infinity, 1];
for (const a of values) {
  for (const b of values) {
    console.log(
      a < b,
      a <= b,
      a > b,
      a >= b,
      a === b,
      a !== b,
      !(a < b),
      Math.min(a, b),
      Math.max(a, b),
      a - b,
    );
  }
  console.log(a | 0, a >>> 0, !a, a ? "truthy" : "falsy", a || "other");
}
