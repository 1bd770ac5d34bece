// Rounding keeps the sign of zero, and is right on both sides of where a word stops holding the result.
const sizes = [
  0,
  0.3,
  0.5,
  1,
  1.5,
  2 ** 30 - 0.5,
  2 ** 30 + 0.5,
  2 ** 31 - 0.5,
  2 ** 31 + 0.5,
  2 ** 52 - 0.5,
];
for (const size of [...sizes, 1e300, Infinity, NaN]) {
  for (const x of [size, -size]) {
    const small = x % 8;
    console.log(Math.floor(x), Math.ceil(x), Math.trunc(x), Math.round(x));
    console.log(Math.floor(small), Math.ceil(small), Math.trunc(small));
  }
}
