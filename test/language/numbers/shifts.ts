for (const value of [1, -1, 0x7fffffff, -0x80000000, 2 ** 32 + 5, -3.9, 1e21]) {
  for (const count of [0, 1, 31, 32, 33, -1, 256])
    console.log(value << count, value >> count, value >>> count);
  console.log(value & 0xff, value | 0x100, value ^ -1, ~value, Math.clz32(value));
}
