let x = 7;
console.log((x += 3), (x -= 0.5), (x *= 2), (x /= 4), (x %= 3), (x **= 2), (x <<= 4), (x >>= 1), (x >>>= 1));
console.log(
  (x |= 0x31),
  (x &= 0x1f),
  (x ^= 5),
  x++,
  x--,
  ++x,
  --x,
  +x,
  -x,
  2 ** -1,
  (-2) ** 3,
  2 ** (3 ** 2),
);
console.log(
  0b101,
  0o17,
  0xff,
  1_000.5,
  1e3,
  Number.MAX_SAFE_INTEGER,
  Math.PI,
  Math.fround(0.1),
  Math.sqrt(2),
);
