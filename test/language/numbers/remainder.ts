const values = [7, -7, 3, -3, 0, 5.5, -0.25, 2147483647, -2147483648, -1, 1e20, Infinity];
for (const a of values) console.log(values.map((b) => a % b).join(" "));
for (let i = -9; i <= 9; i += 3)
  console.log(i % 4, i % -4, i % 7, ((i % 5) + 5) % 5, (i / 2) | 0, Math.floor(i / 4));

// Whole numbers with no known bound, on each side of what fits a word.
const wholes = [0, -0, 6, 7, -7, -9, 2 ** 31 - 1, 2 ** 31, 2 ** 32 + 3, 2 ** 53, Infinity, NaN];
for (const whole of wholes) console.log(whole % 7, whole % 2147483647);
